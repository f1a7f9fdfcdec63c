"""Just enough of MATLAB's syntax to follow a script: tokens, brackets, statements and variables."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

_TOKEN = re.compile(
    r"""
      ^[ \t]*%\{[ \t]*\n (?s:.*?) ^[ \t]*%\}[ \t]*$ | [%\#].* | \.\.\..*\n?    # no code
    | (?P<operand>
          (?<![\w)\]}.'"]) '(?:[^'\n]|'')*' | "(?:[^"\n]|"")*"   # any other ' is a transpose
        | [A-Za-z_]\w*(?:\.[A-Za-z_]\w*)* | \d+(?:\.\d+)?(?:[eE][-+]?\d+)? | [\[{] )
    | (?P<sign> \.\w+ | [=~<>]= | \S | \n )
    """,
    re.MULTILINE | re.VERBOSE,
)
_OPENERS = ("function", "if", "for", "parfor", "while", "switch", "try", "unwind_protect")
_CLOSERS = ("end", "end_try_catch", "end_unwind_protect", *(f"end{word}" for word in _OPENERS))
KEYWORDS = (*_OPENERS, *_CLOSERS, "case", "catch", "else", "elseif", "otherwise")
SEPARATORS = (",", ";", "\n")


@dataclass
class Token:
    """A word, a number, a text or a sign; or an opening bracket, with all up to its closing one."""

    text: str
    start: int
    end: int
    inside: list["Token"] = field(default_factory=list)


def parsed(code: str) -> list[Token]:
    """Return the tokens, with a comma of no width where only a space parts two operands."""
    groups = [Token("", 0, 0)]
    for match in _TOKEN.finditer(code):
        token, tokens = Token(match[0], *match.span()), groups[-1].inside
        if token.text in (")", "]", "}") and len(groups) > 1:
            groups.pop().end = token.end
        elif match.lastgroup:
            if match["operand"] and tokens and _are_apart(tokens[-1], token):
                tokens.append(Token(",", token.start, token.start))
            tokens.append(token)
            if token.text in ("(", "[", "{"):
                groups.append(token)
    return groups[0].inside


def _are_apart(before: Token, operand: Token) -> bool:
    is_index = operand.text == "{" and before.end == operand.start
    is_whole = before.text not in KEYWORDS and re.match(r"""\.?\w|['"(\[{]""", before.text)
    return bool(is_whole) and not is_index


def split(tokens: list[Token], signs: Collection[str]) -> list[list[Token]]:
    """Return the runs of tokens between these signs."""
    cuts = [-1, *(at for at, token in enumerate(tokens) if token.text in signs), len(tokens)]
    return [tokens[cut + 1 : following] for cut, following in pairwise(cuts)]


def words_in(tokens: list[Token]) -> Iterator[str]:
    """Yield the names of variables and functions, however deep in brackets."""
    for token in tokens:
        if token.text[0].isalpha():
            yield token.text.partition(".")[0]
        yield from words_in(token.inside)


def statements(tokens: list[Token]) -> Iterator[tuple[list[str], list[Token], list[Token]]]:
    """Yield each statement as the names that it assigns, its target and its value.

    A function's heading is all target. It assigns "function", and the names of its arguments.
    """
    for statement in filter(None, split(tokens, SEPARATORS)):
        *targets, value = split(statement, ["="])
        if statement[0].text == "function":
            yield list(words_in(statement)), statement, []
        elif target := [x for part in targets for x in part if x.text not in KEYWORDS]:
            assigned = target[0].inside if target[0].text == "[" else target[:1]
            yield [token.text for token in assigned if token.text[0].isalpha()], target, value
        else:
            yield [], [], value


def called_names(code: str) -> set[str]:
    """Return the names that the code uses before it has assigned them, and so may be functions."""
    called, variables = set[str](), set[str]()
    for names, target, value in statements(parsed(code)):
        if "function" in names:
            variables = set(words_in(target))
        called |= set(words_in(target[1:] + value)) - variables
        variables |= {name.partition(".")[0] for name in names}
    return called.difference(KEYWORDS)


def local_functions(code: str) -> list[tuple[int, int]]:
    """Return where each function in a script starts and ends. A function file has none."""
    tokens = [token for token in parsed(code) if token.text not in SEPARATORS]
    if tokens and tokens[0].text in ("function", "classdef"):
        return []
    spans, blocks, start = [], 0, None
    for token in tokens:
        if token.text == "function" and start is None:
            start, blocks = token.start, 0
        blocks += (token.text in _OPENERS) - (token.text in _CLOSERS)
        if start is not None and blocks == 0:
            spans.append((start, token.end))
            start = None
    return spans
