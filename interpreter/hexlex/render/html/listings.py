"""A file's code, highlighted by the parser itself, since a word's role depends on its place."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hexlex.checker.model import Rulebook, Section
from hexlex.core.source import Source, Span, composed
from hexlex.render.html.links import to_section
from hexlex.render.html.markup import Content, Html, group, tag
from hexlex.render.html.prose import ProseWriter
from hexlex.syntax import tree
from hexlex.syntax.grammar import Token
from hexlex.syntax.layout import split_items
from hexlex.syntax.parser import parse_item

_CALLED = re.compile(r"[ \t]*\(")
_ROLES = {"NUMBER": "number", "DICE": "number", "PLACE": "number", "STRING": "text"}


class Listing:
    def __init__(self, source: Source, rulebook: Rulebook, prose: ProseWriter) -> None:
        self._source = source
        self._rulebook = rulebook
        self._prose = prose
        self._tokens: dict[int, list[Token]] = {}
        self._not_code: set[int] = set()
        self._rows: set[int] = set()
        self.introduction: list[str] = []  # The prose before the first heading.
        is_preamble = True
        sorts: set[type] = set()
        for lines in split_items(source):
            item = parse_item(lines, rulebook.limits)
            sorts.add(type(item))
            is_preamble &= not isinstance(item, tree.Heading)
            if isinstance(item, tree.Declaration | tree.Phrase):
                self._tokens.update((line.span.line, line.tokens) for line in lines)
            else:
                self._not_code.update(line.span.line for line in lines)
            if isinstance(item, tree.Table) and self._is_printed(item):
                self._rows.update(row.line for row in item.rows)
            if isinstance(item, tree.Prose) and is_preamble:
                self.introduction.append(item.text)
        self.is_only_phrases = sorts == {tree.Phrase}

    def _is_printed(self, table: tree.Table) -> bool:
        """A section that can never be in force is not checked, so its rows stay as code."""
        routine = self._rulebook.routines.get(table.name.text)
        return any(
            each.span.source is self._source
            and table.span.start <= each.span.start < table.span.end
            for each in (routine.definitions if routine else ())
        )

    def code(self, extent: Span, home: Section | None) -> Html:
        """The code and comments of a stretch, without its heading, prose, marks and table rows."""
        last = self._source.locate(extent.end)[0]
        lines: list[Html] = []
        after_a_gap = False
        for number in range(extent.line, last + 1):
            span = self._source.line_span(number)
            if number in self._not_code or not span.text.strip():
                after_a_gap = bool(lines)
            elif number not in self._rows:
                selector = "span.line.apart" if after_a_gap else "span.line"
                lines.append(tag(selector, self._line(span, home), Html("\n"), data_line=number))
                after_a_gap = False
            elif number - 1 not in self._rows:
                lines.append(tag("span.line.comment", "    | as printed above |", Html("\n")))
        return tag("pre.listing", lines) if lines else Html()

    def _line(self, span: Span, home: Section | None) -> Iterator[Content]:
        text, at = self._source.text, span.start
        tokens = self._tokens.get(span.line, [])
        for before, token in zip([None, *tokens], tokens, strict=False):
            yield text[at : token.span.start].expandtabs(4)
            is_field = before is not None and before.text == "."
            yield token.span.text if is_field else self._token(token, home)
            at = token.span.end
        rest = text[at : span.end].expandtabs(4).rstrip()
        yield rest[: len(rest) - len(rest.lstrip())]
        yield tag("span.comment", rest.lstrip()) if rest else None

    def _token(self, token: Token, home: Section | None) -> Content:
        text = token.span.text
        if token.type in _ROLES:
            return tag(f"span.{_ROLES[token.type]}", text)
        if token.type == "CITATION":
            return self._prose.citations(text[1:-1])
        if token.type != "NAME":
            return tag("b", text) if token.text.isidentifier() else text
        name = composed(token.text)
        if name in self._rulebook.types:
            return tag("span.type", text)
        routine = self._rulebook.routines.get(name)
        if routine and routine.definitions and _CALLED.match(self._source.folded, token.span.end):
            homes = [each.sections[0] for each in routine.definitions]
            return text if home in homes else to_section(homes[0], text, selector="a.name")
        return text


def folded(listing: Html, summary: Content, *, is_open: bool = False) -> Html:
    if not listing:
        return group()
    return tag("details.code", tag("summary", summary), listing, open=is_open)
