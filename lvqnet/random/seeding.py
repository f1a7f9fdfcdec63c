"""Moved to `generators`."""

from .generators import GENERATORS, LEGACY_TWISTER, seeded

__all__ = ["GENERATORS", "LEGACY_TWISTER", "seeded"]
