"""The ids of a book's parts, and links to them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from hexlex.checker.model import Section
from hexlex.render.html.markup import Content, Html, group, separated, tag


def anchor(prefix: str, name: str) -> str:
    """Different names never share an id, and an id lasts from one edition to the next."""
    plain = re.sub(r"[^\w. -]", lambda match: f"~{ord(match[0]):x}~", name)
    return f"{prefix}-{plain.replace(' ', '+')}"


def section_id(section: Section) -> str:
    return anchor("s", section.citation)


def to_section(section: Section, *contents: Content, selector: str = "a.cite") -> Html:
    return tag(selector, contents, href=f"#{section_id(section)}", data_citation=section.citation)


def cite(section: Section) -> Html:
    return to_section(section, str(section))


def cite_all(sections: Iterable[Section]) -> Html:
    return separated(map(cite, dict.fromkeys(sections)), " ")


def cite_with_title(section: Section) -> Html:
    return group(cite(section), f" {section.title}".rstrip())
