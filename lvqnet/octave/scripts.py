"""Make a copy of a script that Octave reads as MATLAB would. The user's file is never changed.

The copy is in UTF-8, has its strings rewritten, and keeps the line numbers. The script's own
functions go into a folder "private" beside it, where Octave finds them before any other, and
`clear all` cannot remove them. Beside each copied file, NAME.m.origin holds the path of the file
that it came from.
"""

import re
import tempfile
from pathlib import Path

from ..matlab.not_offered import advice_for
from ..tablefiles.text import encoding_of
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


def source_of(path: Path, encoding: str | None = None) -> str:
    """Read an .m file. Unless an encoding is given, it is detected."""
    content = path.read_bytes()
    text = content.decode(encoding or encoding_of(content) or "utf-8", errors="replace")
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def _used_files(script: Path, encoding: str | None) -> tuple[dict[Path, str], set[str]]:
    """Return the text of a script and of the files beside it that it calls, and all they call."""
    beside = {path.stem: path for path in script.parent.glob("*.m") if path.is_file()}
    texts: dict[Path, str] = {}
    called, waiting = set[str](), [script]
    while waiting:
        if (path := waiting.pop()) not in texts:
            texts[path] = _rewritten(path, encoding)
            called |= called_names(texts[path])
            waiting += [beside[name] for name in called & beside.keys()]
    return texts, called


def _rewritten(path: Path, encoding: str | None) -> str:
    code = with_strings_rewritten(source_of(path, encoding), path)
    return _WARNING_ON.sub(r"\1 lvqnet_warning_on", code)


def _write(copy: Path, text: str, origin: Path) -> None:
    copy.write_text(text, encoding="utf-8")
    Path(f"{copy}.origin").write_text(str(origin), encoding="utf-8", errors="replace")


def copy_for_octave(scratch: Path, encoding: str | None, name: str) -> tuple[str, str, list[str]]:
    """Return the paths of a script and of its new copy, and what packages may have to supply."""
    if not (script := located(name, ".m", search=True).absolute()).is_file():
        raise FileNotFoundError(f"there is no script {name}")
    folder = Path(tempfile.mkdtemp(prefix="lvqnet_script_", dir=scratch))
    (private := folder / "private").mkdir()
    helpers, called = _used_files(script, encoding)
    text = helpers.pop(script)
    for path in script.with_name("private").glob("*.m"):
        _write(private / path.name, _rewritten(path, encoding), path)
    # A private file is seen only by the copy and by other private files, so all or none are copied.
    as_octave_reads = {path: source_of(path, "utf-8") for path in helpers}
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
    own = {path.stem for path in private.glob("*.m")}
    return str(script), str(copy), sorted(word for word in called - own if not advice_for(word))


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
