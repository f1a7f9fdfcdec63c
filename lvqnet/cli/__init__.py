"""The command line: `lvqnet` or `python -m lvqnet`."""

from .running import main

__all__ = ["main"]
