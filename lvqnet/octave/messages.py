"""Errors, warnings and advice in the words of a MATLAB script."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ..matlab.not_offered import advice_for
from .files import DRIVE_ADVICE, ON_A_DRIVE
from .scripts import source_of

# What to add to some of Octave's own errors.
_HINTS = {
    "scalar cannot be indexed with .": "For a plot's handle, Octave needs set(h, 'Name', value).",
    "no graphics toolkits": "To draw without a display, install gnuplot and Ghostscript.",
}


def explained(function: str, error: BaseException) -> str:
    """Return the message for a call that failed. As in Octave, the function's name comes first."""
    if isinstance(error, KeyboardInterrupt):
        return "interrupted"
    text = str(error) or repr(error)
    return text if function.startswith("lvqnet_") else f"{function}: {text}"


def failure_report(message: str, places: list[str], script: str) -> str:
    """Say where and why a script stopped. `places` leads from the faulty line to the script's."""
    message = re.sub(r"(?<=undefined) near line \d+, column \d+", "", message)
    message = re.sub(r"\n\nPlease read <.*", "", message, flags=re.DOTALL)
    if syntax := re.search(r" near line (\d+)(?:, column \d+)? (?:of|in) file (.*)", message):
        places = [f"{_original(syntax[2]).name}, line {syntax[1]}", *places]
        message = message.replace(syntax[0], "")
    lines = [line for line in message.strip().splitlines() if line.strip()]
    innermost, *callers = places or [Path(script).name]
    lines += [f"called from {place}" for place in callers]
    lines += _hints(message, Path(script))
    return f"lvqnet: error: {innermost}: " + "\n  ".join(lines)


def _hints(message: str, script: Path) -> Iterator[str]:
    """Yield the remedies for one of Octave's own errors."""
    yield from (hint for words, hint in _HINTS.items() if words in message)
    if (file := re.search(r"unable to find file (\w+)\.mat", message)) and advice_for(file[1]):
        yield advice_for(file[1])  # load cancer_dataset
    if os.name == "nt" or DRIVE_ADVICE in message:
        return
    if re.search(rf"^[^%\n]*{ON_A_DRIVE}", source_of(script), re.MULTILINE):
        yield f"If a file was not found: {DRIVE_ADVICE}"
    elif re.search(r"(?:find|open) file .*\\", message):
        yield "Outside Windows, write / between folders."


def _original(file: str) -> Path:
    note = Path(f"{file}.origin")
    return Path(note.read_text(encoding="utf-8") if note.exists() else file)
