"""How many neurons? A cross-validated search, on two cores or on a Dask cluster.

python how_many_neurons.py                  two local workers
python how_many_neurons.py --dask           a local cluster (pip install "dask[distributed]")
python how_many_neurons.py --dask ADDRESS   your scheduler; its workers need lvqnet
"""

import argparse

import joblib
from sklearn.datasets import load_digits
from sklearn.model_selection import GridSearchCV

from lvqnet.estimator import LVQClassifier


def search(n_jobs):
    grid = {"prototypes_per_class": [1, 2, 4]}
    result = GridSearchCV(LVQClassifier(random_state=0), grid, n_jobs=n_jobs)
    result.fit(*load_digits(return_X_y=True))
    accuracies = result.cv_results_["mean_test_score"]
    for count, accuracy in zip(grid["prototypes_per_class"], accuracies, strict=True):
        print(f"{count} a class: {accuracy:.2%}")
    print(f"best: {result.best_params_['prototypes_per_class']} prototypes a class")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--dask", nargs="?", const="", metavar="ADDRESS")
    address = parser.parse_args().dask
    if address is None:
        search(n_jobs=2)
    else:
        from dask.distributed import Client

        with Client(address or None), joblib.parallel_config(backend="dask"):
            search(n_jobs=-1)
