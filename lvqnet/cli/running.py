"""Run one command, and turn whatever happens into an exit status."""

import sys
import traceback
import warnings
from argparse import Namespace
from collections.abc import Sequence

from ..text.dialect import speaking
from .console import ERROR, INTERRUPTED, allow_any_text, tell
from .parsing import parse


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    allow_any_text()
    try:
        return _run(parse(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(arguments: Namespace) -> int:
    try:
        with warnings.catch_warnings(), speaking("shell"):
            warnings.simplefilter("default", UserWarning)
            warnings.simplefilter("ignore", DeprecationWarning)  # some libraries' are both
            warnings.showwarning = lambda message, *_: tell("warning", message)
            return arguments.run(arguments) or 0
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        tell("error", error)
    except (Exception, SystemExit) as error:  # Python's own status, 1, would pass for a mismatch
        place = traceback.extract_tb(error.__traceback__)[-1]
        tell("error", f"unexpected {error!r} at {place.filename}:{place.lineno}")
    return ERROR
