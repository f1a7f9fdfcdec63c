"""Advice in the terms of the way in: Python, the command line, or a script in Octave.

A message is worded where it is raised, and never rewritten, so users' text in it stays as typed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeVar

Dialect = Literal["python", "shell", "octave"]
Words = TypeVar("Words")

_current: Dialect = "python"


@contextmanager
def speaking(dialect: Dialect) -> Iterator[None]:
    """Word the messages of a block, and of its threads, for another way in."""
    global _current
    before, _current = _current, dialect
    try:
        yield
    finally:
        _current = before


def worded(python: Words, *, shell: Words | None = None, octave: Words | None = None) -> Words:
    """Choose the words for the present way in. Python's serve wherever no others are given."""
    words = {"python": python, "shell": shell, "octave": octave}[_current]
    return python if words is None else words
