"""Print the accuracy tables of docs/choosing.md: python benchmarks/accuracy.py"""

import warnings

import numpy as np
from sklearn import datasets
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from workloads import medians, print_table, timed

from lvqnet.estimator import LVQClassifier

DATA = {
    name.replace("_", " "): getattr(datasets, f"load_{name}")(return_X_y=True)
    for name in ("iris", "wine", "breast_cancer", "digits")
}
IMBALANCED = datasets.make_classification(900, 8, n_informative=4, weights=[0.93], random_state=7)


def lvq(**parameters):
    return LVQClassifier(random_state=0, **parameters)


MODELS = {
    "**`LVQClassifier()`**": lvq(),
    "`learnglvq`, `persistence` 0": lvq(rule_params={"persistence": 0}),
    **{f"`{rule}`": lvq(rule=rule) for rule in ("learnlv1", "learnolv1", "learnlv21", "learnlv3")},
    "`learnlv1` from the midpoint, no decay": lvq(rule="learnlv1", init="midpoint", decay="none"),
    "SVC with an RBF kernel": SVC(),
}


def percent(model, data, scoring="accuracy"):
    folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=5, random_state=0)
    return 100 * cross_val_score(model, *data, cv=folds, scoring=scoring, n_jobs=2).mean()


def main():
    warnings.filterwarnings("ignore", ".*zero standard deviation")  # digits has blank pixels
    rows = []
    for name, model in MODELS.items():
        scaled = [percent(make_pipeline(StandardScaler(), model), data) for data in DATA.values()]
        rows.append([name, *(f"{score:.1f}" for score in scaled), f"{np.mean(scaled):.2f}"])
    print_table("Standardised data", ["Accuracy, %", *DATA, "mean"], rows)

    rows = []
    for name, model in [
        *list(MODELS.items())[:2],
        ("nearest centroid", NearestCentroid()),
        ("SVC", SVC()),
    ]:
        raw = [percent(model, data) for data in DATA.values()]
        rows.append(
            [name, *(f"{x:.1f}" for x in [*raw, percent(model, IMBALANCED, "balanced_accuracy")])]
        )
    print_table("Unscaled data", ["Accuracy, %", *DATA, "93 to 7 (balanced accuracy)"], rows)

    X, y = DATA["digits"]
    X = StandardScaler().fit_transform(X)
    seconds = medians({"lvq": timed(lvq().fit, X, y), "svc": timed(SVC().fit, X, y)}, rounds=11)
    print(
        f"\nA digits fit: {seconds['lvq']:.2f} s, {seconds['lvq'] / seconds['svc']:.1f} times SVC's"
    )


if __name__ == "__main__":
    main()
