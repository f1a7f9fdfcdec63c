"""Print the tables of docs/accuracy.md: python benchmarks/accuracy.py [PART ...]

The parts are tuned, unseen and rules. data_sets.py says which R packages the first two need.
"""

import sys
import time
import warnings

import data_sets
import numpy as np
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits
from workloads import print_table

from lvqnet.estimator import LVQClassifier, MatrixLVQClassifier


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def lvq(**parameters):
    return LVQClassifier(random_state=0, **parameters)


MODELS = {
    "`fitlvq`": MatrixLVQClassifier(random_state=0),
    "forest": RandomForestClassifier(random_state=0),
    "SVC": scaled(SVC()),
    "`LVQClassifier`": scaled(lvq()),
}


def measure(model, X, y):
    """Return the mean accuracy in %, log loss and CPU seconds of a fit, over five folds."""
    results = []
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(X, y):
        start = time.process_time()
        fitted = clone(model).fit(X[train], y[train])
        seconds, loss = time.process_time() - start, np.nan
        if hasattr(fitted, "predict_proba"):
            right = (fitted.predict_proba(X[test]) * (y[test, None] == fitted.classes_)).sum(axis=1)
            loss = -np.log(right.clip(np.finfo(float).eps)).mean()
        results.append((100 * fitted.score(X[test], y[test]), loss, seconds))
    return np.mean(results, axis=0)


def compare(title, sets):
    found = {name: np.array([measure(m, *sets[name]) for m in MODELS.values()]) for name in sets}
    mean = np.mean(list(found.values()), axis=0)
    rows = [
        [name, "{} x {}, {}".format(*X.shape, len(set(y))), *found[name][:, 0].round(1)]
        for name, (X, y) in sets.items()
    ]
    for label, figures in zip(["accuracy", "log loss", "seconds a fit"], mean.T, strict=True):
        rows.append(
            [f"**mean {label}**", "", *("" if np.isnan(x) else f"{x:.2f}" for x in figures)]
        )
    print_table(title, ["Accuracy, %", "samples x inputs, classes", *MODELS], rows)
    print(f"\nA fit takes {mean[0, 2] / mean[1, 2]:.1f} times as long as the forest's.")


def tuned():
    compare("Sets that the recipes were chosen on", data_sets.from_packages(data_sets.TUNED_ON))
    compare("scikit-learn's sets, also chosen on", data_sets.bundled())


def unseen():
    compare("Sets that nothing was chosen on", data_sets.from_packages(data_sets.UNSEEN))


def rules():
    names = ("learnlv1", "learnolv1", "learnlv21", "learnlv3")
    models = {
        "`LVQClassifier()`": scaled(lvq()),
        **{f"`{rule}`": scaled(lvq(rule=rule)) for rule in names},
        "`learnlv1` from the midpoint, no decay": scaled(
            lvq(rule="learnlv1", init="midpoint", decay="none")
        ),
        "no scaler": lvq(),
        "no scaler, `persistence` 0": lvq(rule_params={"persistence": 0}),
    }
    sets, rows = data_sets.bundled(), []
    folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=2, random_state=0)
    for name, model in models.items():
        scores = [100 * cross_val_score(model, *data, cv=folds).mean() for data in sets.values()]
        rows.append([name, *(f"{score:.1f}" for score in [*scores, np.mean(scores)])])
    print_table("Rules and starts", ["Accuracy, %", *sets, "mean"], rows)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "The least populated class")
    parts = {part.__name__: part for part in (tuned, unseen, rules)}
    with threadpool_limits(1):
        for name in sys.argv[1:] or parts:
            parts[name]()
