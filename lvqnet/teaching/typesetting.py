"""Setting prose and formulas as plain text, Markdown or LaTeX.

Code that writes a formula is given a `Notation`, called `n` for short, so the same code serves
every format.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from textwrap import TextWrapper
from typing import NamedTuple, TypeAlias

from .. import checks
from ..core.arrays import Floats
from ..text.escaping import for_latex, for_markdown, pdflatex_characters
from ..text.layout import one_line

Positions: TypeAlias = Sequence[int | None]  # the entries to show; None stands for those left out

_DIGITS = 5
_COLUMNS = 100
_GLUE = "\0"  # in plain text, a space at which no line breaks
_LONGEST_UNBROKEN = 94  # characters; a longer term would not fit on a line


class Formula:
    """Terms with equals signs between them. It never holds a user's text."""

    def __init__(self, *terms: str) -> None:
        self.terms = terms

    def __str__(self) -> str:
        return " = ".join(self.terms)


Line: TypeAlias = list[str | Formula]  # a string is prose, which is always escaped


class Section(NamedTuple):
    """A heading, and the lines under it."""

    title: str
    lines: list[Line]


class Notation:
    """Plain text, much as one would type it in MATLAB."""

    times, times_each, becomes, at_most, dots = "*", ".*", "<-", "<=", "..."

    def symbol(self, name: str, index: int | str = "") -> str:
        """Write a variable, such as w1 or lr."""
        return f"{name}{index}"

    def word(self, name: str) -> str:
        """Write the name of a function, or a variable of several letters."""
        return name

    def number(self, x: float, digits: int = _DIGITS) -> str:
        """Write five significant digits, or four decimals if that says more."""
        whole_digits = len(str(int(abs(x)))) if abs(x) < 1e11 else 1
        return f"{x + 0:.{min(17, digits + whole_digits - 1)}g}"

    def sqrt(self, term: str) -> str:
        return f"sqrt({term})"

    def difference(self, a: str, b: str) -> str:
        """Write the difference of two vectors, in parentheses."""
        return f"({a} - {b})"

    def unbroken(self, term: str) -> str:
        """Keep a term on one line."""
        return term.replace(" ", _GLUE) if len(term) <= _LONGEST_UNBROKEN else term

    def entries(self, values: Floats, positions: Positions) -> list[str]:
        return [self.dots if i is None else self.number(values.flat[i]) for i in positions]

    def row(self, values: Floats, positions: Positions) -> str:
        return self.unbroken(f"[{' '.join(self.entries(values, positions))}]")

    def column(self, values: Floats, positions: Positions) -> str:
        return self.matrix(values.reshape(-1, 1), positions, [0])

    def matrix(self, values: Floats, rows: Positions, columns: Positions) -> str:
        lines = [[self.dots] if i is None else self.entries(values[i], columns) for i in rows]
        body = "; ".join(self.unbroken(" ".join(line)) for line in lines)
        return self.unbroken(f"[{body}]")


class Tex(Notation):
    """The TeX that a notebook or a Markdown viewer typesets."""

    times, times_each, becomes = r"\times", r"\odot", r"\leftarrow"
    at_most, dots = r"\le", r"\cdots"
    _between_entries = r"\ \ "

    def symbol(self, name: str, index: int | str = "") -> str:
        greek = {"lr": r"\alpha", "mu": r"\mu", "epsilon": r"\epsilon", "dw": r"\Delta w"}
        letter = greek.get(name, name)
        if isinstance(index, int):
            return f"{letter}_{{{index}}}"
        return f"{letter}_{index}" if index else letter

    def word(self, name: str) -> str:
        return rf"\mathrm{{{name}}}"

    def number(self, x: float, digits: int = _DIGITS) -> str:
        text = super().number(x, digits)
        if not math.isfinite(x):
            return self.word(text)
        mantissa, _, exponent = text.partition("e")
        return rf"{mantissa}{{\cdot}}10^{{{int(exponent)}}}" if exponent else text

    def sqrt(self, term: str) -> str:
        return rf"\sqrt{{{term}}}"

    def difference(self, a: str, b: str) -> str:
        is_tall = a.startswith(r"\left")
        return rf"\left({a} - {b}\right)" if is_tall else super().difference(a, b)

    def unbroken(self, term: str) -> str:
        return term  # a viewer breaks lines only between formulas

    def row(self, values: Floats, positions: Positions) -> str:
        # Without braces, TeX would space a minus sign as a subtraction.
        entries = (f"{{{x}}}" if x[0] == "-" else x for x in self.entries(values, positions))
        return f"[{self._between_entries.join(entries)}]"

    def matrix(self, values: Floats, rows: Positions, columns: Positions) -> str:
        gap = [r"\vdots"] * len(columns)
        cells = [gap if i is None else self.entries(values[i], columns) for i in rows]
        return rf"\left[{self.table(cells)}\right]"

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        body = r" \\ ".join(" & ".join(row) for row in rows)
        return rf"\begin{{array}}{{{'r' * len(rows[0])}}} {body} \end{{array}}"


class Latex(Tex):
    """TeX for a printed page, where a long term may break over two lines."""

    _between_entries = r"\ \ \penalty900 "  # a break between entries is the last resort

    def unbroken(self, term: str) -> str:
        return f"{{{term}}}"


PLAIN, TEX, LATEX = Notation(), Tex(), Latex()


def digits_to_tell_apart(a: float, b: float) -> int:
    """Return enough digits for two numbers that differ to look different."""
    enough = (n for n in range(_DIGITS, 18) if PLAIN.number(a, n) != PLAIN.number(b, n))
    return next(enough, _DIGITS)


def with_formulas(text: str) -> Line:
    """Split one of our own sentences, whose formulas stand between dollar signs."""
    return [Formula(part) if i % 2 else part for i, part in enumerate(text.split("$"))]


class Sheet:
    """A calculation that can be handed out, as a question or as its answer key."""

    _title: str

    def _sections(self, n: Notation, question: bool) -> Iterable[Section]:
        raise NotImplementedError

    def to_markdown(self, *, question: bool = False) -> str:
        """Return Markdown, with its formulas between dollar signs.

        With ``question=True``, return the task alone, with no answers. It must show every number,
        so it can have 16 inputs, 24 neurons and 24 classes.
        """
        return as_markdown(self._title, self._sections(TEX, checks.switch("question", question)))

    def to_latex(self, *, question: bool = False) -> str:
        """Return a whole LaTeX document. Write it to a file as UTF-8.

        ``question=True`` is as in `to_markdown`. Under pdfLaTeX, a Latin letter loses an accent
        that TeX's basic fonts lack. Other scripts, except for small Greek letters, print as code
        points such as [U+9E22]. For those, add a font with fontspec and use LuaLaTeX.
        """
        return as_latex(self._title, self._sections(LATEX, checks.switch("question", question)))


def as_text(title: str, sections: Iterable[Section]) -> str:
    """Return plain text."""
    rows = [one_line(title)]
    for section in sections:
        rows += ["", section.title, *(wrapped(line, indent="  ") for line in section.lines)]
    return "\n".join(rows)


def wrapped(line: Line, indent: str = "") -> str:
    """Return one line as plain text. A long formula breaks before an equals sign if it can."""
    wrapper = TextWrapper(
        _COLUMNS, indent, indent + " " * 4, break_long_words=False, break_on_hyphens=False
    )
    return wrapper.fill(_written(line, str, PLAIN.unbroken)).replace(_GLUE, " ")


def as_markdown(title: str, sections: Iterable[Section]) -> str:
    """Return Markdown, with its formulas between dollar signs."""
    rows = [f"### {for_markdown(one_line(title))}"]
    gap = "\n"
    for section in sections:
        items = [f"- {_written(line, for_markdown, _in_dollars)}" for line in section.lines]
        if any(r"\begin{array}" in item for item in items):
            gap = "\n\n"  # from here on, or two matrices would touch and look like one
        rows += ["", f"#### {section.title}", "", gap.join(items)]
    return "\n".join([*rows, ""])


def as_latex(title: str, sections: Iterable[Section]) -> str:
    """Return a whole document. Its body needs no package."""
    rows = [rf"\section*{{{for_latex(one_line(title))}}}"]
    for section in sections:
        rows += [
            "",
            rf"\subsubsection*{{{section.title}}}",
            r"\begin{itemize}\raggedright\itemsep0pt\lineskip4pt",
            *(rf"\item[] {_written(line, for_latex, _in_dollars)}" for line in section.lines),
            r"\end{itemize}",
        ]
    preamble = [r"\documentclass{article}", r"\usepackage[margin=2.2cm]{geometry}"]
    body = "\n".join([r"\begin{document}", *rows, r"\end{document}", ""])
    return "\n".join([*preamble, *pdflatex_characters(body), body])


def _in_dollars(term: str) -> str:
    return f"${term}$"


def _written(line: Line, prose: Callable[[str], str], math: Callable[[str], str]) -> str:
    """Each term of a formula is set on its own, so that the line can break between them."""

    def written(part: str | Formula) -> str:
        if isinstance(part, str):
            return prose(one_line(part))
        first, *others = part.terms
        return " ".join([math(first), *(math(f"= {term}") for term in others)])

    return "".join(map(written, line))
