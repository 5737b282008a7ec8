"""A text in quotes: its escapes, and the expressions in its braces."""

from __future__ import annotations

import re
from collections.abc import Callable

from hexlex.core.diagnostics import error
from hexlex.core.folding import folded
from hexlex.core.phrases import AMENDMENTS, IT
from hexlex.core.source import Span, composed
from hexlex.syntax import tree

_ESCAPES = {'\\"': '"', "\\\\": "\\", "\\n": "\n", "\\{": "{", "\\}": "}", "{{": "{", "}}": "}"}
_SPECIAL = re.compile(r"\\.|\{\{|\}\}|[{}]")


def read_string(quoted: Span, parse: Callable[[Span], tree.Expression]) -> tree.Expression:
    inside = quoted.part(1, len(quoted.text) - 1)
    text, at = inside.text, 0
    parts: list[tree.Expression] = []
    plain = ""
    while special := _SPECIAL.search(text, at):
        plain += text[at : special.start()]
        at = special.end()
        if special[0] in _ESCAPES:
            plain += _ESCAPES[special[0]]
            continue
        end = _closing_brace(text, at) if special[0] == "{" else None
        if end is None:
            message = f"`{special[0]}` has no meaning alone in a text"
            suggestion = 'write `{name}` for a value, or one of \\{ \\} \\" \\\\ \\n'
            raise error("syntax", message, inside.part(*special.span()), suggestion)
        parts += [_plain(quoted, plain), parse(inside.part(at, end))]
        plain, at = "", end + 1
    last = _plain(quoted, plain + text[at:])
    return tree.Interpolation(quoted, [*parts, last]) if parts else last


def read_blank(inside: Span) -> tree.Expression:
    """What a phrase has in braces. It is never worked out, so it can be no more than a name."""
    name = folded(composed(inside.text)).strip().replace("…", AMENDMENTS)
    if not name.isidentifier() and name != AMENDMENTS:
        advice = "write a parameter or a local, `it` for the value, or `...` for the amendments"
        raise error("syntax", "a phrase takes only a name in braces", inside, advice)
    return tree.It(inside) if name == IT else tree.Name(inside, name)


def _plain(span: Span, text: str) -> tree.Literal:
    return tree.Literal(span, composed(text))


def _closing_brace(text: str, start: int) -> int | None:
    depth = 1
    for at in range(start, len(text)):
        depth += (text[at] == "{") - (text[at] == "}")
        if not depth:
            return at
    return None
