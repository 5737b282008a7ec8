"""The frame of a book: its head, title, contents and switches."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hexlex.render.html.markup import Html, group, listed, tag, wrap
from hexlex.render.html.prose import language_of
from hexlex.render.html.sections import STYLESHEET

GENERATOR = tag("meta", name="generator", content="hexlex book")
_BOOK_STYLESHEET = Path(__file__).with_name("book.css")
# Should a fault of ours ever let markup through, the browser will still run and fetch nothing.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'"


@dataclass
class ContentsLine:
    """A line of the contents."""

    id: str
    label: str
    title: str


@dataclass
class BookPart:
    """A chapter of the rules, or an appendix."""

    id: str
    title: str
    body: Html
    entries: Sequence[ContentsLine] = ()
    is_rules: bool = False
    is_only_code: bool = False


def page(title: str, art: Html, sources: Html, parts: list[BookPart]) -> Html:
    rules = [part for part in parts if part.is_rules]
    styles = "".join(each.read_text(encoding="utf-8") for each in (STYLESHEET, _BOOK_STYLESHEET))
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        GENERATOR,
        tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Html(styles + _running_title(title))),
    )
    body = tag(
        "body",
        _cover(title, art, sources, {part.id for part in parts}),
        tag("nav.contents", _switches(), tag("h2", "Contents"), tag("ul", map(_contents, parts))),
        tag(
            "main",
            tag("div.rules", map(_part, rules)),
            (_part(part) for part in parts if not part.is_rules),
        ),
    )
    return group(
        Html("<!DOCTYPE html>\n"), tag("html", head, body, lang=_language(rules)), Html("\n")
    )


def _language(rules: list[BookPart]) -> str:
    text = "".join(part.body.markup for part in rules)
    return language_of(text, sum(len(part.entries) for part in rules))


def _running_title(title: str) -> str:
    """Each character is a CSS escape, so that none can end the string or the element."""
    escaped = "".join(f"\\{ord(char):06x}" for char in " ".join(title.split())[:80])
    return f'@page {{ @bottom-left {{ content: "{escaped}"; }} }}\n'


def _key(parts: Collection[str]) -> Iterator[Html]:
    """A mark is explained only if the book has a register of it."""
    marks = {
        "assumed": "Made up to fill a gap in the source.",
        "inferred": "Not stated by the source, but forced by its examples.",
    }
    for name in (each for each in marks if each in parts):
        yield tag(f"p.status.is-{name}", tag("b", name.capitalize()), " ", marks[name])
    cells = [
        group(tag(f"span.{name}", sign), f" is {name}")
        for name, sign in (("assumed", "4?"), ("unknown", "?"))
        if name in parts
    ]
    yield tag(
        "p.key-line",
        ["In a table, ", listed(cells), ". "] if cells else None,
        None if "assumed" in parts else "Nothing is marked as assumed. ",
        "Every example is worked out by running these rules.",
    )


def _cover(title: str, art: Html, sources: Html, parts: Collection[str]) -> Html:
    return tag(
        "header.cover",
        tag("p.kicker", "Rules of play"),
        tag("h1", title),
        art,
        tag(
            "div.front",
            tag("div", tag("h2", "Sources"), sources) if sources else None,
            tag("div", tag("h2", "How to read this book"), _key(parts)),
        ),
    )


def _switches() -> Html:
    switches = {"code": "Open all code", "brief": "Leave out examples"}
    return tag(
        "div.switches",
        (
            tag("label", tag("input", type="checkbox", id=f"switch-{name}"), " ", label)
            for name, label in switches.items()
        ),
    )


def _contents(part: BookPart) -> Html:
    lines = (
        tag("li", tag("a", each.title, " ", wrap("span.label", each.label), href=f"#{each.id}"))
        for each in part.entries
    )
    return tag(
        "li.only-code" if part.is_only_code else "li",
        tag("a", part.title, href=f"#{part.id}"),
        wrap("ul", lines),
    )


def _part(part: BookPart) -> Html:
    selector = "section.chapter" if part.is_rules else "section.appendix"
    selector += ".only-code" * part.is_only_code
    return tag(selector, tag("h2.title", part.title), part.body, Html("\n"), id=part.id)
