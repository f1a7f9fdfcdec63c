"""Moved to `loading`."""

from .loading import can_start_python as can_start_python
