"""Make a copy of a script that Octave reads as MATLAB would. The user's file is never changed.

The copy is in UTF-8, has its strings rewritten, and keeps the line numbers. The script's own
functions go into a folder "private" beside it, where Octave finds them before any other, and
`clear all` cannot remove them. Beside each copied file, NAME.m.origin holds the path of the file
that it came from.
"""

import re
import tempfile
from functools import cache
from pathlib import Path

from ..matlab.not_offered import advice_for
from ..tablefiles.text import encoding_of
from . import settings
from .paths import located
from .strings import with_strings_rewritten
from .syntax import called_names, local_functions

_FUNCTION_NAME = re.compile(r"function\s*(?:(?:\[[^\]]*\]|\w+)\s*=)?(?:\s|\.\.\..*)*(\w+)")
_WARNING_ON = re.compile(
    r"""(^|[;,])[ \t]*warning(?: +on(?: +all)?|\s*\(\s*['"]on['"](?:\s*,\s*['"]all['"])?\s*\))"""
    r"(?=[ \t]*(?:[;,%]|$))",
    re.MULTILINE,
)

# What to add to some of Octave's own errors.
_HINTS = {
    "scalar cannot be indexed with .": "For a plot's handle, Octave needs set(h, 'Name', value).",
    "no graphics toolkits": "To draw without a display, install gnuplot and Ghostscript.",
}
_left_to_octave: set[str] = set()  # the names that scripts call, and that have no copy


def source_of(path: Path) -> str:
    """Read an .m file. Unless the command names its encoding, that is detected."""
    content = path.read_bytes()
    encoding = settings.get("encoding") or encoding_of(content) or "utf-8"
    return re.sub(r"\r\n?", "\n", content.decode(encoding, "replace").removeprefix("\ufeff"))


def _files_called(folder: Path, called: set[str]) -> dict[Path, str]:
    """Return the new text of a folder's files with these names. What they call is added."""
    files = {path.stem: path for path in folder.glob("*.m") if path.is_file()}
    texts: dict[Path, str] = {}
    while waiting := called & files.keys():
        path = files.pop(min(waiting))
        texts[path] = _rewritten(path)
        called |= called_names(texts[path])
    return texts


def _rewritten(path: Path) -> str:
    return _WARNING_ON.sub(r"\1 lvqnet_warning_on", with_strings_rewritten(source_of(path), path))


def _write(copy: Path, text: str, origin: Path) -> None:
    copy.write_text(text, encoding="utf-8")
    Path(f"{copy}.origin").write_text(str(origin), encoding="utf-8", errors="replace")


def copy_for_octave(name: str) -> tuple[str, str, list[str]]:
    """Return the paths of a script and of its new copy, and what packages may have to supply."""
    if not (script := located(name, ".m", search=True).absolute()).is_file():
        raise FileNotFoundError(f"there is no script {name}")
    folder = Path(tempfile.mkdtemp(prefix="lvqnet_script_"))
    (private := folder / "private").mkdir()
    called = called_names(text := _rewritten(script))
    called.discard(script.stem)  # a script named train.m calls the toolbox's
    helpers = _files_called(script.parent, called)
    helpers.pop(script, None)
    for path in script.with_name("private").glob("*.m"):
        _write(private / path.name, _rewritten(path), path)
    # A private file is seen only by the copy and by other private files, so all or none are copied.
    as_octave_reads = {path: path.read_text("utf-8-sig", "replace") for path in helpers}
    if helpers != as_octave_reads or any(map(local_functions, helpers.values())):
        for path, helper in helpers.items():
            quoted = str(path).replace("'", "''")
            if local_functions(helper):  # a script, which needs a private folder of its own
                (private / path.name).write_text(f"lvqnet_run('{quoted}');\n", encoding="utf-8")
            else:
                _write(private / path.name, helper, path)
    for start, end in reversed(local_functions(text)):
        before, function, after = text[:start], text[start:end], text[end:]
        if heading := _FUNCTION_NAME.match(function):
            _write(private / f"{heading[1]}.m", "\n" * before.count("\n") + function + "\n", script)
            text = before + "\n" * function.count("\n") + after
    _write(copy := folder / f"{folder.name}.m", text, script)
    called -= {path.stem for path in private.glob("*.m")}
    _left_to_octave.update(called)
    return str(script), str(copy), sorted(word for word in called if not advice_for(word))


@cache
def copies_of(folder: Path) -> list[Path]:
    """Copy the files with strings in a folder from `addpath`. Return the copies' folder, if any.

    A script need not call them all, so a file that cannot be rewritten fails only when called.
    """
    files, private = ([*filter(Path.is_file, folder.glob(x))] for x in ("*.m", "private/*.m"))
    if not any(b'"' in path.read_bytes() for path in private):
        files = [path for path in files if b'"' in path.read_bytes()]
    is_package = any((each / "packinfo").exists() for each in (folder, *folder.parents))
    if is_package or not files:  # a package is written for Octave
        return []
    (copies := Path(tempfile.mkdtemp())).joinpath("private").mkdir()
    for path in files + private:
        try:
            text = _rewritten(path)
        except ValueError as error:
            text = f"function varargout = f(varargin)\nerror('%s', char({[*str(error).encode()]}));"
        _write(copies / path.relative_to(folder), text, path)
    return [copies]


def refuse_strings_in(folder: Path) -> None:
    """Stop a `cd` to files whose strings matter. No copy can come before the current folder."""
    for path in _files_called(folder, _left_to_octave):
        with_strings_rewritten(source_of(path), path, runs_as_it_is=True)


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
    lines += [hint for words, hint in _HINTS.items() if words in message]
    if file := re.search(r"unable to find file (\w+)\.mat", message):  # load cancer_dataset
        lines += filter(None, [advice_for(file[1])])
    return f"lvqnet: error: {innermost}: " + "\n  ".join(lines)


def _original(file: str) -> Path:
    note = Path(f"{file}.origin")
    return Path(note.read_text(encoding="utf-8") if note.exists() else file)
