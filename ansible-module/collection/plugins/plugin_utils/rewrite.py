"""Rewrites a template so that each expression hands its value to a function instead of printing it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateSyntaxError, nodes

from .expressions import Classifier, Unsupported
from .rendering import HEADER

# The functions that the rewritten template calls.
PLACE = "_inlay_place"
LOWER = "_inlay_lower"
CAPTURE = "_inlay_capture"
INCLUDE = "_inlay_include"

# Jinja goes on working with what these tags' bodies print, so they must print the real thing.
CAPTURING_TAGS = {"macro", "call", "filter", "set", "autoescape"}


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass
class Rewriter:
    """Rewrites a template and those that it includes, which share their macros and variables."""

    syntax: dict[str, Any]
    classifier: Classifier = field(default_factory=Classifier)
    # Where each expression stands, by the number that it passes to PLACE.
    places: list[str] = field(default_factory=list)

    def rewrite_main(self, text: str, name: str) -> str:
        """Rewrite the first template, which alone may have a header."""
        header = ""
        if text.startswith(HEADER):
            header, newline, text = text.partition("\n")
            self.syntax = {**self.syntax, **_read_header(header)}
            header += newline
        return header + self.rewrite(text, name, lines_above=header.count("\n"))

    def rewrite(self, text: str, name: str, lines_above: int = 0) -> str:
        text = re.sub(r"\r\n?", "\n", text)  # as the lexer does
        pieces: list[str] = []
        done = 0
        open_tags: list[list[Token]] = []
        for opening, *inner, _ in self._tags(text):
            place = f"line {opening.line + lines_above} of {name}"
            try:
                for edit in self._edits(opening, inner, open_tags, place):
                    pieces += [text[done : edit.start], edit.text]
                    done = edit.end
            except Unsupported as what:
                message = f"autoescape cannot handle {what}: rewrite it, or turn autoescape off"
                raise TemplateSyntaxError(message, opening.line) from None
        return "".join([*pieces, text[done:]])

    def _tags(self, text: str) -> Iterator[list[Token]]:
        """Yield the tokens of each tag, from its opening to its closing, without the spaces."""
        tag: list[Token] = []
        position = 0
        for line, kind, token in Environment(**self.syntax).lex(text):
            # The lexer leaves out only whitespace, so the next match is the token.
            position = text.index(token, position)
            if kind in ("variable_begin", "block_begin", "linestatement_begin") or (tag and kind != "whitespace"):
                tag.append(Token(kind, token, position, line))
            if kind in ("variable_end", "block_end", "linestatement_end"):
                yield tag
                tag = []
            position += len(token)

    def _edits(self, opening: Token, inner: list[Token], open_tags: list[list[Token]], place: str) -> list[Edit]:
        """Return what changes in one tag. open_tags holds the capturing tags around it."""
        word, rest = ("print", inner) if opening.kind == "variable_begin" or not inner else (inner[0].text, inner[1:])
        if word in CAPTURING_TAGS and not (word == "set" and _assigned(rest)):
            open_tags.append(inner)
            if word == "macro":
                self.classifier.macros.update(_texts(rest[:1]))
        elif word.startswith("end") and word[3:] in CAPTURING_TAGS and open_tags:
            opened = open_tags.pop()
            if word == "endset" and not open_tags:
                return [self._note_block_set(opening, inner[0], _target(opened[1:]))]
        elif open_tags and word == "block":
            raise Unsupported("a block inside a macro, filter or block set")
        elif rest and not open_tags:
            return self._edit_statement(word, rest, place)
        return []

    def _edit_statement(self, word: str, rest: list[Token], place: str) -> list[Edit]:
        words = _texts(rest)
        if word == "print":
            return self._edit_expression(rest, place)
        if word in ("include", "extends"):
            return _call(INCLUDE, _included(rest))
        if word == "set" and (sources := self.classifier.judge_captured(_parse(_assigned(rest)))) is not None:
            self.classifier.texts.add(_target(rest))
            return _call(CAPTURE, _assigned(rest), *_values_of(sources))
        if word == "import" and "as" in words:
            self.classifier.libraries.update(words[words.index("as") + 1 :][:1])
        if word == "from" and "import" in words:
            self.classifier.macros.update(words[words.index("import") + 1 :])
        return []

    def _edit_expression(self, tokens: list[Token], place: str) -> list[Edit]:
        node = _parse(tokens)
        sources = self.classifier.judge_printed(node)
        if sources == []:
            return []
        number = str(len(self.places))
        self.places.append(place)
        if sources is None and isinstance(node, nodes.Filter):
            for ending in (["|", "string", "|", "lower"], ["|", "lower"]):
                if _texts(tokens[-len(ending) :]) == ending:
                    operand = tokens[: -len(ending)]
                    return [*_call(LOWER, operand, number), Edit(operand[-1].end, tokens[-1].end, "")]
        return _call(PLACE, tokens, number, *_values_of(sources or []))

    def _note_block_set(self, opening: Token, endset: Token, target: str) -> Edit:
        """Follow endset with a second tag, which inherits its closing and so its whitespace control."""
        self.classifier.texts.add(target)
        between = self.syntax["block_end_string"] + self.syntax["block_start_string"]
        if opening.kind == "linestatement_begin":
            between = "\n" + opening.text
        return Edit(endset.end, endset.end, f" {between} set _inlay_unused = {CAPTURE}(({target})) ")


def _call(function: str, tokens: list[Token], *arguments: str) -> list[Edit]:
    """Make the tokens the first argument of a call."""
    start, end = tokens[0].start, tokens[-1].end
    return [Edit(start, start, f" {function}(("), Edit(end, end, f"), {', '.join(arguments)}) ")]


def _values_of(names: list[str]) -> list[str]:
    return [f"{name} | default(none)" for name in names]


def _texts(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens]


def _parse(tokens: list[Token]) -> nodes.Node:
    try:
        template = Environment().parse("{{ (" + " ".join(_texts(tokens)) + ") }}")
    except TemplateSyntaxError as error:
        error.lineno = tokens[0].line
        raise
    return next(template.body[0].iter_child_nodes())


def _end_of_target(tokens: list[Token]) -> int:
    return next((i for i, token in enumerate(tokens) if token.text in ("=", "|")), len(tokens))


def _target(tokens: list[Token]) -> str:
    """Return the name that a set tag binds."""
    return "".join(_texts(tokens[: _end_of_target(tokens)]))


def _assigned(tokens: list[Token]) -> list[Token]:
    """Return the expression of a set tag, and nothing for a block set."""
    rest = tokens[_end_of_target(tokens) :]
    return rest[1:] if _texts(rest[:1]) == ["="] else []


def _included(tokens: list[Token]) -> list[Token]:
    """Return the expression of an include tag, without the words that may follow it."""
    for ending in (["without", "context"], ["with", "context"], ["ignore", "missing"]):
        if len(tokens) > 2 and _texts(tokens[-2:]) == ending:
            if ending[0] == "without":
                raise Unsupported("an include without context")
            tokens = tokens[:-2]
    return tokens


def _read_header(header: str) -> dict[str, Any]:
    """Return the settings in a #jinja2: line that bear on where the tags are."""
    pairs = (pair.partition(":") for pair in header.removeprefix(HEADER).split(","))
    try:
        settings = {key.strip(): ast.literal_eval(value.strip()) for key, _, value in pairs}
    except (SyntaxError, ValueError):
        raise TemplateSyntaxError("the #jinja2: header must be a list of key:value with Python's literals", 0) from None
    return {key: value for key, value in settings.items() if key.endswith(("_string", "_prefix", "_blocks"))}
