"""Rewrite a script's strings, the text in double quotes, so that Octave gives MATLAB's results.

To Octave, "ash" is three characters, and "\\n" is one. So each string becomes text in single
quotes, and an array of them a cell. What joins, compares or indexes them becomes a call that works
on those. Where we can see that the result would still differ, the script does not run.
"""

import re
from enum import Enum
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from .syntax import KEYWORDS, SEPARATORS, Token, parsed, split, statements

Kind = Enum("Kind", "OTHER STRING ARRAY")

_LOOSEST = (*SEPARATORS, *KEYWORDS, "=", "&", "|", "<", ">", "<=", ">=", ":")
_FORMATS = "printf|error|warning"  # in their first text, MATLAB too reads \n as a new line
_GIVE_A_STRING = ("fullfile", "lower", "sprintf", "strcat", "strrep", "strtrim", "upper")
_SEE_THE_TYPE = ("cat", "class", "double", "horzcat", "iscell", "ischar", "isstring", "vertcat")
_SEE_THE_LETTERS = ("flip", "fliplr", "isempty", "length", "numel", "repmat", "size", "sort")


def with_strings_rewritten(code: str, file: Path, runs_as_it_is: bool = False) -> str:
    """Return the code with the same lines, or raise an error that names the line at fault.

    If the code must run as it is, a string that needs more than other quotes is such a fault.
    """
    rewriter = _Rewriter(code, file)
    for names, target, value in statements(parsed(code)):
        rewriter.statement(names, target, value)
    for token in rewriter.changed if runs_as_it_is else []:
        rewriter.stop(token, "Write the text in single quotes, or use addpath in place of cd")
    return "".join(rewriter.letters)


class _Rewriter:
    """Follows the statements in order, and so knows which variables hold strings."""

    def __init__(self, code: str, file: Path) -> None:
        self.letters = list(code)  # edited in place, so that every token keeps its position
        self.changed: list[Token] = []  # where Octave would go wrong, if it ran the old code
        self._code, self._file = code, file
        self._variables: dict[str, Kind] = {}

    def statement(self, names: list[str], target: list[Token], value: list[Token]) -> None:
        if "function" in names:
            self._variables = {}
        self._operand(target[1:])
        kind = self._expression(value)
        if kind == Kind.ARRAY and names and self._code.endswith("for ", 0, target[0].start):
            self.letters[value[-1].end - 1] += f", {names[0]} = {names[0]}{{1}};"
            kind = Kind.STRING
        if len(target) == 1 or "function" in names:
            self._variables |= dict.fromkeys(names, kind if len(names) == 1 else Kind.OTHER)
        elif names:
            is_entry = len(target) == 2 and target[1].text == "("
            whole = self._variables.get(names[0])
            if is_entry and (whole == Kind.STRING or (whole is None and kind != Kind.OTHER)):
                self.stop(target[0], f"Keep the texts in a cell: {names[0]}{{k}} = 'text'")
            self._variables.setdefault(names[0], Kind.OTHER)

    def _expression(self, tokens: list[Token]) -> Kind:
        if len(parts := split(tokens, _LOOSEST)) > 1:
            for part in parts:
                self._expression(part)
            return Kind.OTHER
        if tokens[:1] and tokens[0].text == "@":
            self._expression(tokens[2:])
            return Kind.OTHER
        for signs in ("==", "~="), ("+",):
            if len(parts := split(tokens, signs)) > 1:
                return self._operation([x for x in tokens if x.text in signs], parts)
        return self._operand(tokens)

    def _operation(self, signs: list[Token], parts: list[list[Token]]) -> Kind:
        if {self._expression(part) for part in parts} == {Kind.OTHER} or not all(parts):
            return Kind.OTHER
        function = {"==": "strcmp", "~=": "~strcmp", "+": "lvqnet_join"}[signs[0].text]
        for sign in signs:
            self._replace(sign, ",")
        self._wrap(f"{function}(", parts[0][0], parts[-1][-1])
        self.changed += signs
        return Kind.STRING if function == "lvqnet_join" else Kind.OTHER

    def _operand(self, tokens: list[Token]) -> Kind:
        kind = Kind.OTHER
        for before, token in pairwise([Token("", 0, 0), *tokens]):
            if token.text[0] == '"' and len(token.text) > 1:
                text = token.text[1:-1].replace('""', '"').replace("'", "''")
                self._replace(token, " " * (before.end == token.start > 0) + f"'{text}'")
                line = self._code[self._code.rfind("\n", 0, token.start) + 1 : token.start]
                self.changed += [token] * ("\\" in text and not re.search(_FORMATS, line))
                kind = Kind.STRING
            elif token.text == "[":
                kind = self._brackets(token)
            elif token.text in ("(", "{") and kind != Kind.OTHER:
                kind = self._indexed(kind, before, token)
            elif token.text in ("(", "{"):
                kind = self._call(before, token)
            elif token.text != "'":
                kind = self._variables.get(token.text, Kind.OTHER)
            elif kind == Kind.STRING:  # the transpose of one string is itself
                self._replace(token, "")
        return kind

    def _entries(self, group: Token) -> list[tuple[list[Token], Kind]]:
        return [(part, self._expression(part)) for part in split(group.inside, SEPARATORS) if part]

    def _brackets(self, group: Token, is_printed: bool = False) -> Kind:
        kinds = [kind for _, kind in self._entries(group)]
        if set(kinds) <= {Kind.OTHER} or is_printed:
            return Kind.OTHER
        if len(kinds) == 1:
            return kinds[0]
        if Kind.OTHER in kinds:
            entries = "".join(self.letters[group.start + 1 : group.end - 1])
            self.stop(group, f"Write [{entries}] to join them, or {{{entries}}} for a list")
        if Kind.ARRAY not in kinds:
            self.letters[group.start], self.letters[group.end - 1] = "{", "}"
            self.changed.append(group)
        return Kind.ARRAY

    def _indexed(self, kind: Kind, name: Token, index: Token) -> Kind:
        self._entries(index)
        if kind == Kind.STRING:
            self.stop(index, f"Leave the index out: {name.text} is one string")
        if index.text == "{":
            return Kind.OTHER
        if any(token.text in (":", "[") for token in index.inside):
            return Kind.ARRAY
        self._wrap("lvqnet_join(", name, index)
        return Kind.STRING

    def _call(self, name: Token, group: Token) -> Kind:
        """Follow a call, or whatever else is in parentheses or braces."""
        function = "" if name.text in self._variables else name.text
        if function == "disp" and [token.text for token in group.inside] == ["["]:
            return self._brackets(group.inside[0], is_printed=True)
        if not (entries := self._entries(group)):
            return Kind.OTHER
        first, kinds = entries[0][1], {kind for _, kind in entries}
        if function in _SEE_THE_TYPE and kinds != {Kind.OTHER}:
            self.stop(group, f"Give {function} text in single quotes, or a cell of it")
        if function in _SEE_THE_LETTERS and first == Kind.STRING:
            self.stop(group, f"{function} sees one entry in a string. For its letters, add char()")
        if function in ("fprintf", "sprintf"):
            self._guard_fractions([part for part, _ in entries])
        if function == "string" and (first == Kind.ARRAY or group.inside[0].text == "{"):
            self._replace(name, "cellstr")
            return Kind.ARRAY
        # Unlike text in single quotes, a string keeps its last spaces in strcat.
        if function == "string" or (function == "strcat" and kinds - {Kind.OTHER} == {Kind.STRING}):
            self.changed.append(name)
            self._replace(Token("", name.start, group.start + 1), "lvqnet_join('', ")
            return Kind.STRING
        if function in _GIVE_A_STRING or (group.text == "(" and not name.text):
            return first
        return Kind.OTHER

    def _guard_fractions(self, arguments: list[list[Token]]) -> None:
        """Given a fraction for %s, Octave 7 prints nothing."""
        while arguments and arguments[0][0].text[0] not in "'\"":
            del arguments[0]  # a file's number
        if arguments and len(arguments[0]) == 1:
            found = re.findall(r"%[-+ #\d.]*(.)", arguments[0][0].text.replace("%%", ""))
            for conversion, argument in zip(found, arguments[1:], strict=False):
                if conversion == "s" and len(found) == len(arguments) - 1:
                    self._wrap("lvqnet_printable(", argument[0], argument[-1], "){:}")

    def _replace(self, token: Token, text: str) -> None:
        self.letters[token.start : token.end] = [text] + [""] * (token.end - token.start - 1)

    def _wrap(self, opening: str, first: Token, last: Token, closing: str = ")") -> None:
        self.letters[first.start] = opening + self.letters[first.start]
        self.letters[last.end - 1] += closing

    def stop(self, token: Token, remedy: str) -> NoReturn:
        line = self._code.count("\n", 0, token.start) + 1
        raise ValueError(
            f'Octave has no "strings", so this line would give another result near line {line} '
            f"of file {self._file}\n{self._code.splitlines()[line - 1].strip()}\n{remedy}."
        )
