"""Between offsets in a text and an editor's lines and columns."""

from __future__ import annotations

from dataclasses import dataclass

from lsprotocol import types as lsp

from hexlex.core.source import Source, Span


@dataclass(frozen=True)
class Columns:
    """A column counts code units: of UTF-16, unless the editor asks for another."""

    encoding: str = "utf-16"

    def _units(self, character: str) -> int:
        if self.encoding == "utf-8":
            return len(character.encode("utf-8", "surrogatepass"))
        return 2 if self.encoding == "utf-16" and ord(character) > 0xFFFF else 1

    def position(self, source: Source, offset: int) -> lsp.Position:
        line, column = source.locate(offset)
        before = source.text[offset - column + 1 : offset]
        units = len(before) if before.isascii() else sum(map(self._units, before))
        return lsp.Position(line - 1, units)

    def range(self, span: Span) -> lsp.Range:
        start, end = (self.position(span.source, each) for each in (span.start, span.end))
        return lsp.Range(start, end)

    def offset(self, source: Source, position: lsp.Position) -> int:
        """A position past the end of its line is at that end."""
        line, units = source.line_span(position.line + 1), 0
        for index, character in enumerate(line.text):
            if units >= position.character:
                return line.start + index
            units += self._units(character)
        return line.end
