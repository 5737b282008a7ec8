"""Building HTML so that text can only be text: every `str` is escaped, and only `Html` is not."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import TypeAlias

from hexlex.render.safety import printable

_VOID = frozenset(["br", "input", "meta", "wbr"])


@dataclass(frozen=True, slots=True)
class Html:
    """Markup that is known to be sound. Never make one of an author's text."""

    markup: str = ""

    def __str__(self) -> str:
        return self.markup

    def __bool__(self) -> bool:
        return bool(self.markup)


Content: TypeAlias = "Html | str | Iterable[Content] | None"


def _markup(content: Content) -> str:
    if isinstance(content, Html):
        return content.markup
    if isinstance(content, str):
        return escape(printable(content), quote=False)
    return "".join(map(_markup, content or ()))


def group(*contents: Content) -> Html:
    return Html(_markup(contents))


def tag(selector: str, /, *contents: Content, **attributes: str | int | bool | None) -> Html:
    """`tag("td.a.b", ...)` has the classes `hx-a` and `hx-b`; `data_line` is `data-line`."""
    name, *classes = selector.split(".")
    named = " ".join(f"hx-{each}" for each in classes if each)
    opening = name + (f' class="{escape(named)}"' if named else "")
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += f" {key.replace('_', '-')}"
            opening += "" if value is True else f'="{escape(printable(str(value)))}"'
    return Html(f"<{opening}>" if name in _VOID else f"<{opening}>{_markup(contents)}</{name}>")


def wrap(selector: str, /, *contents: Content, **attributes: str | int | bool | None) -> Html:
    """Like `tag`, but nothing at all if there is nothing to hold."""
    inside = group(contents)
    return tag(selector, inside, **attributes) if inside else inside


def separated(items: Iterable[Content], between: str = ", ") -> Html:
    return Html(_markup(between).join(filter(None, map(_markup, items))))


def listed(items: Iterable[Content], word: str = "and") -> Html:
    """`a, b and c`."""
    parts = list(items)
    return separated([separated(parts[:-1]), parts[-1:]], f" {word} ")
