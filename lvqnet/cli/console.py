"""Printing that survives a closed pipe and any alphabet, and the exit statuses."""

import errno
import io
import os
import sys
from typing import TextIO

from ..text.layout import one_line

MISMATCH, ERROR, INTERRUPTED = 1, 2, 130


def allow_any_text() -> None:
    """Write UTF-8 to files and pipes, which on Windows would get a small code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="backslashreplace")


def say(text: object) -> None:
    """Print a result."""
    _write(text, sys.stdout)


def tell(kind: str, message: object) -> None:
    """Print an error, a warning or a note, on one line."""
    _write(f"lvqnet: {kind}: {one_line(str(message))}", sys.stderr)


def _write(text: object, stream: TextIO) -> None:
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or Python fails at exit
        # After `| head`, the command still finishes its work and gives its own status.
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is Windows' word for it
            raise
