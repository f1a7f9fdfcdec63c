"""`playground`: a web page on which to place samples and prototypes, and watch them learn."""

from __future__ import annotations

import hashlib
import inspect
import json
import re
import sys
import tempfile
import webbrowser
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from .. import checks
from ..core.rules import RULES, Rule
from ..safe_writing import WEB_PAGE, FilePath, as_path, write_file
from ..tables.coding import Table
from ..toolbox.network import Network, as_network, refuse_metric, rule_of
from .lessons import LIMITS, Lesson, own_lesson, ready_lessons

_FOLDER = Path(__file__).with_name("page")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|function) (\w+))", re.MULTILINE)
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="(\S+)" />')
_GIVEN = '<script id="given" type="application/json">'


@dataclass(frozen=True, repr=False)
class Playground:
    """The page's `html`, and the `path` that it was written to, if any. A notebook shows it."""

    html: str
    path: Path | None = None

    def __repr__(self) -> str:
        return f"<LVQ playground in {self.path or 'a notebook'}>"

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="LVQ playground" srcdoc="{escape(self.html)}" allow="clipboard-write" '
            'style="width: 100%; height: 760px; border: 0"></iframe>'
        )


def playground(
    net: Network | None = None,
    P: ArrayLike | Table | None = None,
    T: ArrayLike | None = None,
    *,
    title: str | None = None,
    note: str | None = None,
    path: FilePath | None = None,
    overwrite: bool = False,
) -> Playground:
    """Show the playground: a web page on which to build a network and watch it learn.

    The page is one HTML file that needs no Python, server or connection. A notebook shows it
    inline. Elsewhere it opens in a browser, and its place is printed. It opens on your own lesson
    if you give any of `net`, `P`, `T`, `title` and `note`, and otherwise on a ready one.

    Parameters
    ----------
    net : Network, optional
        The lesson's network, with two inputs and a built-in rule. It is left unchanged. If its
        neurons are not placed yet, its `initFcn` places them, with seed 0. If it has a
        `processFcn`, the page shows the scaled inputs, between which the network measures its
        distances, and gives the formula. By default, each class gets about two neurons.
    P : array_like, shape (2, Q), or a table from `read_table`, optional
    T : array_like, shape (S2, Q), optional
        The lesson's samples, in the data's units, and their targets. A table needs no `T`.
        By default the plane has no samples.
    title, note : str, optional
        The lesson's name, and what the student should know or do. Both are shown as plain text.
        The defaults are "Lesson" and a hint on how to begin.
    path : str or Path, optional
        Write the page there, and open nothing. By default it goes to a temporary folder.
    overwrite : bool
        Replace the file at `path` even if somebody has edited it or saved work in it.

    Returns
    -------
    Playground
        It has the page's `html` and its `path`.

    Notes
    -----
    The page takes the network's names, rule, `learnParam`, `trainFcn` and `trainParam.decay`. It
    learns until it is paused, so the rest of `trainParam` plays no part.

    It holds up to 2,000 samples, 50 neurons and 10 classes, and more are refused. So is a network
    that it could not train as `train` does: one with a learned metric, a rule of your own, a linear
    decay or a `divideFcn`.

    Examples
    --------
    >>> net = Network([[0, 0], [4, 1]], [[1, 0], [0, 1]])
    >>> playground(net, [[1, 3], [1, 0]], [[1, 0], [0, 1]], path="lesson.html")
    <LVQ playground in lesson.html>
    """
    if net is not None:
        _require_runnable(as_network(net))
    lessons = ready_lessons()
    if any(argument is not None for argument in (net, P, T, title, note)):
        lessons.insert(0, own_lesson(net, P, T, title, note))
    content = WEB_PAGE.added_to(_page(lessons).encode())
    if path is not None:
        write_file(target := as_path(path), content, overwrite, WEB_PAGE)
    elif _in_notebook():
        return Playground(content.decode())
    else:
        target = Path(tempfile.mkdtemp(prefix="lvqnet-"), "playground.html")
        target.write_bytes(content)
        print(f"The playground is in {target}", flush=True)
        if not webbrowser.open(target.as_uri()):
            print("No browser could be opened here. Open that file in one, on any computer.")
    return Playground(content.decode(), target)


def _require_runnable(net: Network) -> None:
    """Refuse a network that the page would train differently from `train`."""
    refuse_metric(net, "the playground")
    rules = list(filter(has_javascript, RULES))
    if net.learnFcn not in rules:
        raise ValueError(
            f"the playground runs only the built-in rules {checks.listed(rules)}, but "
            f"net.learnFcn is {rule_of(net).name!r}. animate(net, P, T) shows any rule."
        )
    if net.trainParam.decay == "linear":
        raise ValueError(
            "the playground has no last epoch, so net.trainParam.decay must be 'none' or a factor "
            "such as 0.9, got 'linear'"
        )
    if net.divideFcn not in (None, "dividetrain"):
        raise ValueError(
            "the playground learns from every sample, so net.divideFcn must be None, "
            f"got {net.divideFcn!r}"
        )


def _described(rule: Rule) -> dict[str, Any]:
    """Return all that the page knows of a rule, apart from how it decides."""
    summary = (inspect.getdoc(rule.decide) or "").split("\n")[0].removeprefix(f"{rule.title}: ")
    return {
        "title": rule.title,
        "idea": summary[:1].upper() + summary[1:],
        "needs": rule.needs,
        "contenders": rule.contenders,
        "defaults": rule.parameters,
        "about": {name: parameter._asdict() for name, parameter in rule.about.items()},
    }


def _in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def script(entry: str) -> str:
    """Return a module after all that it imports. Each keeps its own scope, in `modules`.

    Only `import { a } from "./b.js"`, `export const` and `export function` are understood.
    """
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


def has_javascript(rule: str) -> bool:
    """Whether the page has its own copy of a built-in rule, and so can run it."""
    return f"function {rule}(" in _read("rules.js")


def _page(lessons: list[Lesson]) -> str:
    """Join the template, styles, modules and data. page/types.d.ts lists the data's fields."""
    html = _STYLESHEET.sub(lambda link: f"<style>\n{_read(link[1])}</style>", _read("index.html"))
    html = html.replace(' src="main.js">', f">\n{script('main.js')}")
    # A browser keeps work under this id, so the work returns only to the same lessons.
    page_id = hashlib.sha256(json.dumps(lessons).encode()).hexdigest()[:16]
    rules = {name: _described(rule) for name, rule in RULES.items() if has_javascript(name)}
    given = {"id": page_id, "lessons": lessons, "rules": rules, "most": LIMITS}
    text = json.dumps(given, allow_nan=False)
    # Without a "<", no user's text can close the element that it is in.
    return html.replace(_GIVEN, _GIVEN + text.replace("<", r"\u003c"))
