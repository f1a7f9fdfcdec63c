"""Print the tables of accuracy: python benchmarks/accuracy.py [PART ...]

The parts are tuned, unseen and rules. data_sets.py says which R packages the first two need.
"""

import sys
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


def lvq(**parameters):
    return LVQClassifier(random_state=0, **parameters)


SMALL = 250  # rows
MODELS = {
    "`fitlvq`": MatrixLVQClassifier(random_state=0),
    "forest": RandomForestClassifier(random_state=0),
    "SVC": make_pipeline(StandardScaler(), SVC()),
    "`LVQClassifier`": lvq(),
}


def measure(model, X, y):
    """Return the mean accuracy in %, and the mean log loss, over five folds."""
    results = []
    for train, test in StratifiedKFold(5, shuffle=True, random_state=0).split(X, y):
        fitted, loss = clone(model).fit(X[train], y[train]), np.nan
        if hasattr(fitted, "predict_proba"):
            right = (fitted.predict_proba(X[test]) * (y[test, None] == fitted.classes_)).sum(axis=1)
            loss = -np.log(right.clip(np.finfo(float).eps)).mean()
        results.append((100 * fitted.score(X[test], y[test]), loss))
    return np.mean(results, axis=0)


def compare(title, sets):
    found = {name: np.array([measure(m, *sets[name]) for m in MODELS.values()]) for name in sets}
    mean = np.mean(list(found.values()), axis=0)
    rows = [
        [name, "{} x {}, {}".format(*X.shape, len(set(y))), *found[name][:, 0].round(1)]
        for name, (X, y) in sets.items()
    ]
    small = [found[name] for name, (_, y) in sets.items() if len(y) <= SMALL]
    means = {
        "accuracy": mean[:, 0],
        f"accuracy of the {len(small)} with up to {SMALL} rows": np.mean(small, axis=0)[:, 0],
        "log loss": mean[:, 1],
    }
    for label, figures in means.items():
        cells = ("" if np.isnan(x) else f"{x:.2f}" for x in figures)
        rows.append([f"**mean {label}**", "", *cells])
    print_table(title, ["Accuracy, %", "samples x inputs, classes", *MODELS], rows)


def tuned():
    sets = data_sets.from_packages(data_sets.TUNED_ON) | data_sets.bundled()
    compare("Sets that the recipes were chosen on", sets)


def unseen():
    compare("Sets that nothing was chosen on", data_sets.from_packages(data_sets.UNSEEN))


def rules():
    names = ("learnlv1", "learnolv1", "learnlv21", "learnlv3")
    models = {
        "`LVQClassifier()`": lvq(),
        **{f"`{rule}`": lvq(rule=rule) for rule in names},
        "`learnlv1` from the midpoint, no decay": lvq(
            rule="learnlv1", init="midpoint", decay="none"
        ),
        "`scale=False`": lvq(scale=False),
        "`scale=False`, `persistence` 0": lvq(scale=False, rule_params={"persistence": 0}),
    }
    sets, rows = data_sets.bundled(), []
    folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=2, random_state=0)
    for name, model in models.items():
        scores = [100 * cross_val_score(model, *data, cv=folds).mean() for data in sets.values()]
        rows.append([name, *(f"{score:.1f}" for score in [*scores, np.mean(scores)])])
    print_table("Rules and starts", ["Accuracy, %", *sets, "mean"], rows)


if __name__ == "__main__":
    warnings.simplefilter("ignore", UserWarning)  # about the rare classes of single folds
    parts = {part.__name__: part for part in (tuned, unseen, rules)}
    with threadpool_limits(1):
        for name in sys.argv[1:] or parts:
            parts[name]()
