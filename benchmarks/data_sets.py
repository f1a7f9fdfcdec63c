"""Real tables for the accuracy benchmark, as (X, y) with samples in rows.

Most come from R packages. On Debian:
apt install r-cran-mlbench r-cran-mass r-cran-modeldata r-cran-kernlab r-cran-dslabs
"""

import io
import subprocess

import numpy as np
import pandas as pd
from sklearn import datasets

MOST_SAMPLES = 3000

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
# Listed before any tuning. Never choose a setting by these: they would stop being a fair test.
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

# An ordered factor becomes its rank. Any other becomes text, even if its levels look like numbers.
_EXPORT = """
data({name}, package = "{package}"); table <- as.data.frame({name})
as_cells <- function(x) {{
  if (is.numeric(x) || is.ordered(x)) as.numeric(x) else ifelse(is.na(x), NA, paste0("=", x))
}}
table[] <- lapply(table, as_cells)
write.csv(table, row.names = FALSE)
"""


def from_r(name, package, label, *ignored):
    """Nominal inputs become one-hot (one column for two levels); gaps take the column's mean."""
    script = _EXPORT.format(name=name, package=package)
    csv = subprocess.run(["Rscript", "-"], input=script.encode(), capture_output=True, check=True)
    table = pd.read_csv(io.BytesIO(csv.stdout)).drop(columns=list(ignored))
    if len(table) > MOST_SAMPLES:
        table = table.iloc[np.random.default_rng(0).permutation(len(table))[:MOST_SAMPLES]]
    y = pd.factorize(table.pop(label), sort=True)[0]
    columns = []
    for _, column in table.items():
        if not pd.api.types.is_numeric_dtype(column):
            levels = pd.get_dummies(column, drop_first=column.nunique() == 2, dtype=float)
            column = levels.mask(column.isna(), axis=0)
        columns.append(column.fillna(column.mean()))
    return pd.concat(columns, axis=1).to_numpy(float), y


def from_packages(sets):
    return {name: from_r(name, *source) for name, source in sets.items()}


def bundled():
    names = ("iris", "wine", "breast_cancer", "digits")
    return {name: getattr(datasets, f"load_{name}")(return_X_y=True) for name in names}
