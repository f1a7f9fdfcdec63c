"""Joining the playground's template, styles and JavaScript modules into one HTML file."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).with_name("page")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|function) (\w+))", re.MULTILINE)
_GIVEN = '<script id="given" type="application/json">'


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def script(entry: str) -> str:
    """Return a module after all that it imports. Each keeps its own scope, in `modules`."""
    joined: dict[str, str] = {}

    def join(name: str) -> None:
        source = _read(name)
        for _, imported in _IMPORT.findall(source):
            if imported not in joined:
                join(imported)
        exports = ", ".join(exported for _, exported in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        joined[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'

    join(entry)
    return "\n".join(["const modules = {};", *joined.values()])


def page(given: dict[str, Any]) -> str:
    """Return the whole page, with `given` in it as JSON."""
    html = re.sub(
        r'<link rel="stylesheet" href="(\S+)" />',
        lambda link: f"<style>\n{_read(link[1])}</style>",
        _read("index.html"),
    )
    html = html.replace(' src="main.js">', f">\n{script('main.js')}")
    # Without a "<", no name can close the element that it is in.
    html = html.replace(_GIVEN, _GIVEN + json.dumps(given, allow_nan=False).replace("<", r"\u003c"))
    return html + _seal(html)


def _seal(html: str) -> str:
    return f"<!-- lvqnet playground {hashlib.sha256(html.encode()).hexdigest()} -->\n"


def is_unedited_page(path: Path) -> bool:
    """Whether a file is as `page` wrote it, so that replacing it loses nobody's work."""
    text, length = path.read_text(encoding="utf-8", errors="replace"), len(_seal(""))
    return text[-length:] == _seal(text[:-length])
