"""Its names are now in `lettering`."""

from .lettering import class_key, key, legend

__all__ = ["class_key", "key", "legend"]
