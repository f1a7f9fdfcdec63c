"""LVQ as scikit-learn classifiers. Here, and only here, samples are rows."""

try:
    from sklearn.utils.validation import validate_data as _  # noqa: F401
except ImportError as error:
    raise ImportError(
        "lvqnet.estimator needs scikit-learn 1.6 or newer: install lvqnet's sklearn extra"
    ) from error

from .euclidean import LVQClassifier
from .learned import MatrixLVQClassifier

__all__ = ["LVQClassifier", "MatrixLVQClassifier"]
