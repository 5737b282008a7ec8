"""Reading HTML back, strictly: every element must be closed, and in order."""

from __future__ import annotations

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, TreeBuilder

from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.html.book import write_book

_VOID = ("meta", "input")


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.builder = TreeBuilder()
        self.builder.start("page", {})

    def handle_starttag(self, tag, attrs):
        self.builder.start(tag, {key: value or "" for key, value in attrs})
        if tag in _VOID:
            self.builder.end(tag)

    def handle_endtag(self, tag):
        assert self.builder.end(tag).tag == tag

    def handle_data(self, data):
        self.builder.data(data)


def parsed(html: object) -> Element:
    reader = _Reader()
    reader.feed(str(html))
    reader.close()
    reader.handle_endtag("page")
    return reader.builder.close()


def book_of(folder, *options) -> Element:
    return parsed(write_book(LoadedRuleset(folder, options).require_sound()).html)


def text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def classed(element: Element, name: str) -> list[Element]:
    return [each for each in element.iter() if f"hx-{name}" in each.get("class", "").split()]


def texts(element: Element, name: str) -> list[str]:
    return [text(each) for each in classed(element, name)]


def with_id(element: Element, name: str) -> Element:
    (found,) = (each for each in element.iter() if each.get("id") == name)
    return found


def links(element: Element) -> list[str]:
    return [each.get("href") for each in element.iter("a")]


def rows(element: Element) -> list[list[str]]:
    return [[text(cell) for cell in row] for row in element.iter("tr")]


def assert_stands_alone(page: Element) -> None:
    """No script, nothing fetched, no id twice and no link that dangles."""
    ids = [each.get("id") for each in page.iter() if "id" in each.attrib]
    assert len(ids) == len(set(ids))
    targets = set()
    for element in page.iter():
        assert element.tag not in ("script", "link", "img", "iframe", "object", "embed", "form")
        for key, value in element.attrib.items():
            assert not key.startswith("on") and key not in ("src", "style")
            if key.endswith("href") and not value.startswith("data:image/"):
                targets.add(value)
            elif key in ("fill", "stroke", "clip-path", "mask", "filter", "marker-end"):
                targets.update(re.findall(r"url\((.*?)\)", value))
    assert targets - {f"#{each}" for each in ids} == set()
    (style,) = page.iter("style")
    assert "url(" not in style.text and "@import" not in style.text
