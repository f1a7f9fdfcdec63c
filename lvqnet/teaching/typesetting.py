"""Setting prose and formulas as plain text, Markdown or LaTeX.

A line is prose, with its formulas between dollar signs. A formula is written once, much as one
would type it in MATLAB, and `tex` translates it. One that is never printed may also hold TeX. A
user's text enters a line through `verbatim`, and is never translated.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from textwrap import TextWrapper
from typing import TypeAlias

from .. import checks
from ..core.arrays import Floats
from ..text.escaping import for_latex, for_markdown, pdflatex_characters
from ..text.layout import one_line

Positions: TypeAlias = Sequence[int | None]  # the entries to show; None stands for those left out
Section: TypeAlias = tuple[str, list[str]]  # a heading, and the lines under it

_DIGITS = 5
_COLUMNS = 100
_LONGEST_UNBROKEN = 94  # characters; a longer term would not fit on a line
_GLUE = "\0"  # a space at which no line of plain text breaks
_DOLLAR = "\1"  # a dollar sign that starts no formula

_GREEK = {"lr": r"\alpha", "mu": r"\mu", "epsilon": r"\epsilon", "dw": r"\Delta w"}
_SIGNS = {"*": r"\times", ".*": r"\odot", "<-": r"\leftarrow", "<=": r"\le", "...": r"\cdots"}
_IN_TEX = _GREEK | _SIGNS | {"Hv": "H_v", "Ha": "H_a", "wk": "w_k"}
_WORD_OR_SIGN = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{2,}|\.?\*|<[-=]|\.\.\.")


def verbatim(text: str) -> str:
    """Make a user's text safe to put in a line."""
    return one_line(text).replace("$", _DOLLAR)


# Numbers, vectors and matrices


def number(x: float, digits: int = _DIGITS) -> str:
    """Write five significant digits, or four decimals if that says more."""
    whole_digits = len(str(int(abs(x)))) if abs(x) < 1e11 else 1
    return f"{x + 0:.{min(17, digits + whole_digits - 1)}g}"


def digits_to_tell_apart(a: float, b: float) -> int:
    """Return enough digits for two numbers that differ to look different."""
    return next((n for n in range(_DIGITS, 18) if number(a, n) != number(b, n)), _DIGITS)


def unbroken(term: str) -> str:
    """Keep a term on one line of plain text, if it fits."""
    return term.replace(" ", _GLUE) if len(term) <= _LONGEST_UNBROKEN else term


def entries(values: Floats, positions: Positions) -> list[str]:
    return ["..." if i is None else number(values.flat[i]) for i in positions]


def row(values: Floats, positions: Positions) -> str:
    return unbroken(f"[{' '.join(entries(values, positions))}]")


def column(values: Floats, positions: Positions) -> str:
    return unbroken(f"[{'; '.join(entries(values, positions))}]")


def matrix(values: Floats, rows: Positions, columns: Positions) -> str:
    lines = ["..." if i is None else " ".join(entries(values[i], columns)) for i in rows]
    return unbroken(f"[{'; '.join(map(unbroken, lines))}]")


# TeX


def tex(term: str) -> str:
    """Translate a formula, or one of its terms: ``lr1 * (p - w1)``, ``sqrt(2)``, ``[1 2; 3 4]``."""
    term = re.sub(r"sqrt\((.*)\)", r"\\sqrt{\1}", term.replace(_GLUE, " "))
    term = re.sub(r"(?<=\d)e([-+]\d+)", lambda power: rf"{{\cdot}}10^{{{int(power[1])}}}", term)
    term = re.sub(r"(?<=[A-Za-z])\d+", r"_{\g<0>}", term)
    term = _WORD_OR_SIGN.sub(lambda word: _IN_TEX.get(word[0], rf"\mathrm{{{word[0]}}}"), term)
    term = re.sub(r"\(([^()]*;[^()]*)\)", r"\\left(\1\\right)", term)  # as tall as a matrix
    return re.sub(r"\[(.*?)\]", _tex_matrix, term)


def _tex_matrix(inside: re.Match[str]) -> str:
    rows = [line.split() for line in inside[1].split(";")]
    if len(rows) == 1:  # without braces, TeX would space a minus sign as a subtraction
        return "[" + r"\ \ ".join(f"{{{x}}}" if x[0] == "-" else x for x in rows[0]) + "]"
    gap = [r"\vdots"] * max(map(len, rows))
    return r"\left[" + tex_table([gap if r == [r"\cdots"] else r for r in rows]) + r"\right]"


def tex_table(rows: Sequence[Sequence[str]]) -> str:
    body = r" \\ ".join(" & ".join(cells) for cells in rows)
    return rf"\begin{{array}}{{{'r' * len(rows[0])}}} {body} \end{{array}}"


# Whole pages


class Sheet:
    """A calculation that can be handed out, as a question or as its answer key."""

    _title: str

    def _sections(self, question: bool) -> Iterable[Section]:
        raise NotImplementedError

    def to_markdown(self, *, question: bool = False) -> str:
        """Return Markdown, with its formulas between dollar signs.

        With ``question=True``, return the task alone, with no answers. It must show every number,
        so it can have 16 inputs, 24 neurons and 24 classes.
        """
        return as_markdown(self._title, self._sections(checks.switch("question", question)))

    def to_latex(self, *, question: bool = False) -> str:
        """Return a whole LaTeX document, whose body needs no package. Write it to a file as UTF-8.

        ``question=True`` is as in `to_markdown`. Under pdfLaTeX, a Latin letter loses an accent
        that TeX's basic fonts lack. Other scripts, except for small Greek letters, print as code
        points such as [U+9E22]. For those, add a font with fontspec and use LuaLaTeX.
        """
        rows = [r"\begin{document}", rf"\section*{{{for_latex(one_line(self._title))}}}"]
        for heading, lines in self._sections(checks.switch("question", question)):
            rows += ["", rf"\subsubsection*{{{heading}}}"]
            rows.append(r"\begin{itemize}\raggedright\itemsep0pt\lineskip4pt")
            rows += [rf"\item[] {_written(line, for_latex, _in_latex)}" for line in lines]
            rows.append(r"\end{itemize}")
        body = "\n".join([*rows, r"\end{document}", ""])
        preamble = [r"\documentclass{article}", r"\usepackage[margin=2.2cm]{geometry}"]
        return "\n".join([*preamble, *pdflatex_characters(body), body])


def as_markdown(title: str, sections: Iterable[Section]) -> str:
    rows, gap = [f"### {for_markdown(one_line(title))}"], "\n"
    for heading, lines in sections:
        items = [f"- {_written(line, for_markdown, _in_dollars)}" for line in lines]
        if any(r"\begin{array}" in item for item in items):
            gap = "\n\n"  # from here on, or two matrices would touch and look like one
        rows += ["", f"#### {heading}", "", gap.join(items)]
    return "\n".join([*rows, ""])


def as_text(title: str, sections: Iterable[Section]) -> str:
    rows = [one_line(title)]
    for heading, lines in sections:
        rows += ["", heading, *(wrapped(line, indent="  ") for line in lines)]
    return "\n".join(rows)


def wrapped(line: str, indent: str = "") -> str:
    """Return one line as plain text. A long formula breaks before an equals sign if it can."""
    wrapper = TextWrapper(
        _COLUMNS, indent, indent + " " * 4, break_long_words=False, break_on_hyphens=False
    )
    text = _written(line, str, lambda terms: " ".join(map(unbroken, terms)))
    return wrapper.fill(text).replace(_GLUE, " ").replace(_DOLLAR, "$")


def _written(line: str, prose: Callable[[str], str], formula: Callable[[list[str]], str]) -> str:
    """Write a line's prose and its formulas. A formula is split before each equals sign."""
    return "".join(
        formula(re.split(" (?== )", part)) if i % 2 else prose(part.replace(_DOLLAR, "$"))
        for i, part in enumerate(line.split("$"))
    )


def _in_dollars(terms: list[str]) -> str:
    """A viewer breaks a line only between formulas, so a chain's terms are set one by one."""
    typeset = [tex(term) for term in terms]
    return "$" + ("$ $" if len(terms) > 2 else " ").join(typeset) + "$"


def _in_latex(terms: list[str]) -> str:
    """LaTeX can break a term: never inside a square, and between entries as a last resort."""
    typeset = re.sub(r"\([^()]*\)\^2", r"{\g<0>}", _in_dollars(terms))
    return typeset.replace(r"\ \ ", r"\ \ \penalty900 ")
