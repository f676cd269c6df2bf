"""Tells the expressions that give a value from those that give a piece of the file's text."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from jinja2 import nodes

# Filters that make text on purpose.
TEXT_FILTERS = {"safe", "indent", "comment", "to_yaml", "to_nice_yaml", "to_json", "to_nice_json", "tojson"}
# Filters that make a value of a macro's or a block set's text.
VALUE_FILTERS = {"string", "from_yaml", "from_json", "split", "list"}


class Unsupported(Exception):
    """A construct that autoescape would get wrong."""


@dataclass
class Classifier:
    """Judges whether an expression gives text of the file, or a value.

    A verdict is None for a value. Otherwise it lists the variables that must hold captured text for it to be text.
    A name that a block set binds may be bound to a value elsewhere, which only shows when the template runs.
    """

    macros: set[str] = field(default_factory=set)
    # Files of macros, by the name that they are imported as.
    libraries: set[str] = field(default_factory=set)
    # The targets of block set, and the variables set from them or from macros.
    texts: set[str] = field(default_factory=set)

    def judge_printed(self, node: nodes.Node) -> list[str] | None:
        """Judge an expression that is printed."""
        if isinstance(node, nodes.CondExpr):
            return self._branches([branch for branch in (node.expr1, node.expr2) if branch])
        filters, head = _unchain(node)
        if isinstance(head, nodes.Call) and re.fullmatch(r"super|loop|self\.\w+", _dotted(head.node)):
            # What these return holds placeholders already.
            if not set(filters) <= {"indent", "trim", "safe"}:
                raise Unsupported("a filter on super(), loop() or a block, other than indent and trim")
            return []
        last = next((name for name in filters if name != "trim"), "")
        return [] if last in TEXT_FILTERS else self.judge_captured(node)

    def judge_captured(self, node: nodes.Node) -> list[str] | None:
        """Judge whether an expression gives the output of a macro or a block set."""
        filters, head = _unchain(node)
        if VALUE_FILTERS.intersection(filters):
            return None
        if isinstance(head, nodes.Call):
            callee = _dotted(head.node)
            return [] if callee in self.macros or callee.rpartition(".")[0] in self.libraries else None
        return [_dotted(head)] if _dotted(head) in self.texts else None

    def _branches(self, branches: list[nodes.Expr]) -> list[str] | None:
        literals = [branch.value for branch in branches if isinstance(branch, nodes.Const)]
        if len(literals) == len(branches):
            # {{ "," if not loop.last }} and {{ "#" if disabled else "" }} are syntax, not values.
            marks = [literal for literal in literals if literal != ""]
            return [] if len(marks) == 1 and re.fullmatch(r"\s*[,#;]?\s*", str(marks[0])) else None
        verdicts = [self.judge_printed(branch) for branch in branches if not isinstance(branch, nodes.Const)]
        if None not in verdicts:
            return [name for names in verdicts for name in names or ()]
        if any(verdict is not None for verdict in verdicts):
            raise Unsupported("an inline if with text on one side and a value on the other")
        return None


def _unchain(node: nodes.Node) -> tuple[list[str], nodes.Node]:
    """Split `head | a | b` into ["b", "a"] and head."""
    filters = []
    while isinstance(node, nodes.Filter) and node.node is not None:
        filters.append(node.name.removeprefix("ansible.builtin.").removeprefix("ansible.legacy."))
        node = node.node
    return filters, node


def _dotted(node: nodes.Node) -> str:
    """Return a name such as a.b, or "" for any other expression."""
    if isinstance(node, nodes.Getattr) and _dotted(node.node):
        return f"{_dotted(node.node)}.{node.attr}"
    return node.name if isinstance(node, nodes.Name) else ""
