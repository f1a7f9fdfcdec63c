"""Make a copy of a script that Octave reads as MATLAB would. The user's file is never changed.

The copy is in UTF-8, and has the same line numbers. The script's own functions go into a folder
"private" beside it, where Octave finds them before any other, and `clear all` cannot remove them.
Beside each copied file, NAME.m.origin holds the path of the file that it came from.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from .. import checks
from ..tablefiles.text import encoding_of

_TOKEN = re.compile(
    r"""
      ^[ \t]*%\{[ \t]*\n (?s:.*?) ^[ \t]*%\}[ \t]*$   # a block comment
    | (?: [%\#] | \.\.\. ) .*                         # a comment
    | (?<![\w)\]}.']) '(?:[^'\n]|'')*' | "[^"\n]*"    # text; any other ' is a transpose
    | \.\w+                                           # a field
    | (?P<code> [A-Za-z_]\w* | [][(){}] | \d )
    """,
    re.MULTILINE | re.VERBOSE,
)
_OPENERS = ("function", "if", "for", "parfor", "while", "switch", "try", "unwind_protect")
_CLOSERS = ("end", "end_try_catch", "end_unwind_protect", *(f"end{word}" for word in _OPENERS))
_FUNCTION_NAME = re.compile(r"function\s*(?:(?:\[[^\]]*\]|\w+)\s*=)?(?:\s|\.\.\..*)*(\w+)")
_PLUS = re.compile(r"[ \t]*\+")
_WARNING_ON = re.compile(
    r"""(^|[;,])[ \t]*warning(?: +on(?: +all)?|\s*\(\s*['"]on['"](?:\s*,\s*['"]all['"])?\s*\))"""
    r"(?=[ \t]*(?:[;,%]|$))",
    re.MULTILINE,
)


def source_of(path: Path, encoding: str | None = None) -> str:
    """Read an .m file. Unless an encoding is given, it is detected."""
    content = path.read_bytes()
    text = content.decode(encoding or encoding_of(content) or "utf-8", errors="replace")
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def _tokens(text: str) -> Iterator[re.Match[str]]:
    return (token for token in _TOKEN.finditer(text) if token["code"])


def _local_functions(text: str) -> list[tuple[int, int]]:
    """Return where each function in a script starts and ends. A function file has none."""
    spans, blocks, brackets, start = [], 0, 0, None
    for count, token in enumerate(_tokens(text)):
        word = token["code"]
        if count == 0 and word in ("function", "classdef"):
            break
        brackets += (word in "([{") - (word in ")]}")
        if brackets:  # here, `end` is an index
            continue
        if word == "function" and start is None:
            start, blocks = token.start(), 0
        blocks += (word in _OPENERS) - (word in _CLOSERS)
        if start is not None and blocks == 0:
            spans.append((start, token.end()))
            start = None
    return spans


def _used_files(script: Path, encoding: str | None) -> tuple[dict[Path, str], set[str]]:
    """Return the text of a script and of the files beside it that it calls, and all their words."""
    beside = {path.stem: path for path in script.parent.glob("*.m") if path.is_file()}
    texts: dict[Path, str] = {}
    words, waiting = set[str](), [script]
    while waiting:
        if (path := waiting.pop()) not in texts:
            texts[path] = source_of(path, encoding)
            words |= {token["code"] for token in _tokens(texts[path])}
            waiting += [beside[word] for word in words & beside.keys()]
    return texts, words


def _warn_of_joined_strings(text: str, file: Path) -> None:
    """In MATLAB, "rate: " + 5 joins the two. Octave adds 5 to each letter's code, and goes on."""
    for token in _TOKEN.finditer(text):
        if token[0].startswith('"') and _PLUS.match(text, token.end()):
            line = text.count("\n", 0, token.start()) + 1
            checks.warn(
                f'{file.name}, line {line}: Octave cannot join "text" with +, and gives numbers '
                "instead. Write ['text' num2str(x)], or use sprintf."
            )
            return


def _write(copy: Path, text: str, origin: Path) -> None:
    copy.write_text(_WARNING_ON.sub(r"\1 lvqnet_warning_on", text), encoding="utf-8")
    Path(f"{copy}.origin").write_text(str(origin), encoding="utf-8", errors="replace")


def copy_for_octave(script: Path, copy: Path, encoding: str | None) -> list[str]:
    """Write the copy, with its private folder. Return the words that the code uses."""
    private = copy.with_name("private")
    private.mkdir()
    helpers, words = _used_files(script, encoding)
    text = helpers.pop(script)
    _warn_of_joined_strings(text, script)
    for path in script.with_name("private").glob("*.m"):
        _write(private / path.name, source_of(path, encoding), path)
    # A private file is seen only by the copy and by other private files, so all or none are copied.
    as_octave_reads = {path: source_of(path, "utf-8") for path in helpers}
    if helpers != as_octave_reads or any(map(_local_functions, helpers.values())):
        for path, helper in helpers.items():
            quoted = str(path).replace("'", "''")
            if _local_functions(helper):  # a script, which needs a private folder of its own
                (private / path.name).write_text(f"lvqnet_run('{quoted}');\n", encoding="utf-8")
            else:
                _write(private / path.name, helper, path)
    for start, end in reversed(_local_functions(text)):
        before, function, after = text[:start], text[start:end], text[end:]
        if name := _FUNCTION_NAME.match(function):
            _write(private / f"{name[1]}.m", "\n" * before.count("\n") + function + "\n", script)
            text = before + "\n" * function.count("\n") + after
    _write(copy, text, script)
    return sorted(words)
