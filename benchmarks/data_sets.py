"""Real tables for the accuracy benchmark, as (X, y) with samples in rows.

Most come from R packages. On Debian:
apt install r-cran-mlbench r-cran-mass r-cran-modeldata r-cran-kernlab r-cran-dslabs
"""

import subprocess
import tempfile
import warnings
from pathlib import Path

import numpy as np
from sklearn import datasets

from lvqnet import read_table, vec2ind

# The name in R: its package, the class column, and the columns that give the class away or are IDs.
TUNED_ON = {
    "BreastCancer": ("mlbench", "Class", "Id"),
    "DNA": ("mlbench", "Class"),
    "Glass": ("mlbench", "Type"),
    "HouseVotes84": ("mlbench", "Class"),
    "Ionosphere": ("mlbench", "Class"),
    "LetterRecognition": ("mlbench", "lettr"),
    "PimaIndiansDiabetes": ("mlbench", "diabetes"),
    "Satellite": ("mlbench", "classes"),
    "Shuttle": ("mlbench", "Class"),
    "Sonar": ("mlbench", "Class"),
    "Soybean": ("mlbench", "Class"),
    "Vehicle": ("mlbench", "Class"),
    "Vowel": ("mlbench", "Class", "V1"),
    "Zoo": ("mlbench", "type"),
    "crabs": ("MASS", "sp", "index"),
}
# Listed before any tuning. Never tune a setting on these: they would stop being a fair test.
UNSEEN = {
    "ad_data": ("modeldata", "Class"),
    "attrition": ("modeldata", "Attrition"),
    "cells": ("modeldata", "class", "case"),
    "credit_data": ("modeldata", "Status"),
    "hpc_data": ("modeldata", "class"),
    "mlc_churn": ("modeldata", "churn"),
    "oils": ("modeldata", "class"),
    "pd_speech": ("modeldata", "class"),
    "penguins": ("modeldata", "species"),
    "scat": ("modeldata", "Species"),
    "musk": ("kernlab", "Class"),
    "promotergene": ("kernlab", "Class"),
    "spam": ("kernlab", "type"),
    "olive": ("dslabs", "area", "region"),
}

_EXPORT = 'data({name}, package = "{package}"); write.csv(as.data.frame({name}), row.names = FALSE)'


def from_r(most, name, package, label, *ignored):
    """Have R write a table as it is, and read it with `read_table`. Keep `most` samples."""
    script = _EXPORT.format(name=name, package=package)
    csv = subprocess.run(["Rscript", "-"], input=script.encode(), capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # they list what was coded and filled
        path = Path(folder, f"{name}.csv")
        path.write_bytes(csv.stdout)
        P, T, _, _ = read_table(path, label=label, ignore=ignored)
    kept = np.arange(P.shape[1])
    if len(kept) > most:
        kept = np.random.default_rng(0).permutation(kept)[:most]
    return P.T[kept], vec2ind(T)[kept]


def from_packages(sets, most=3000):
    return {name: from_r(most, name, *source) for name, source in sets.items()}


def bundled():
    names = ("iris", "wine", "breast_cancer", "digits")
    return {name: getattr(datasets, f"load_{name}")(return_X_y=True) for name in names}
