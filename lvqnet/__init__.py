"""MATLAB's learning vector quantization network, in Python.

Samples are columns. Classes count from 1; positions count from 0.
"""

import lazy_loader

__version__ = "0.4.0"

# __init__.pyi lists the public names. Each loads on first use, which keeps the import quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
