"""The one layout of a rules file.

Tokens come from the parser's own tree, and comments from the text between them. The result is
parsed again, and is given out only if it means the same and has the same comments.
"""

from __future__ import annotations

from hexlex.core.diagnostics import Report, error
from hexlex.core.folding import folded_in_place
from hexlex.core.graphs import allow_recursion
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.formatter.comments import (
    LooseLine,
    between,
    comment_in,
    indent_of,
    joined_lines,
)
from hexlex.formatter.groups import LogicalLine, grouped, statements
from hexlex.formatter.lines import STEP, WIDTH, OutputLine, break_lines
from hexlex.formatter.spelling import spelled
from hexlex.formatter.tables import RowReader, aligned_rows
from hexlex.syntax import tree
from hexlex.syntax.grammar import Reduction, Token
from hexlex.syntax.layout import lay_out, split_items
from hexlex.syntax.parser import limit_words, parse_file, reduce_tokens

_FRAMES_A_LEVEL = 15
_MARKS = ("status_mark", "source_mark", "option_mark", "replaces_mark", "guard")
_NOT_CODE = ("heading", "prose", *_MARKS)


def formatted(source: Source, limits: Limits, read_rows: RowReader) -> str:
    """Raises the syntax errors of a file that has any."""
    allow_recursion(limits.nesting * _FRAMES_A_LEVEL + 1000)
    limit_words([source], limits)
    report = Report()
    written = parse_file(source, limits, report)
    report.raise_errors()
    page = _Page(source, read_rows, limits)
    for lines in split_items(source):
        page.add(reduce_tokens("item", lay_out(lines), limits))
    text = page.finish()
    if len(text) > limits.file_bytes:
        raise limits.exceeded("file_bytes", "the result would be too large", source.line_span(1))
    if text != source.text:
        again = parse_file(Source(source.name, text), limits, Report())
        same_comments = again.source.folded.count("#") == source.folded.count("#")
        if not same_comments or meaning(again, read_rows) != meaning(written, read_rows):
            message = "this file cannot be formatted without changing what it says"
            raise error("format", message, source.line_span(1), "please report it, with the file")
    return text


def meaning(node: object, read_rows: RowReader) -> object:
    """A syntax tree as plain data, without its positions."""
    if isinstance(node, list):
        return [meaning(each, read_rows) for each in node]
    if not isinstance(node, tree.Node | tree.Part | tree.File):
        return type(node), node
    parts = {name: each for name, each in vars(node).items() if not isinstance(each, Span | Source)}
    if isinstance(node, tree.Table):
        rows = read_rows(node.rows)
        parts["rows"] = [([cell.text for cell in row.cells], row.note) for row in rows]
    return type(node), {name: meaning(each, read_rows) for name, each in parts.items()}


class _Page:
    def __init__(self, source: Source, read_rows: RowReader, limits: Limits) -> None:
        self._source = source
        self._read_rows = read_rows
        self._limits = limits
        self._lines: list[OutputLine] = []
        self._end = 0  # Of the last token that was written.
        self._last_item = ""
        self._just_opened = False
        self._indents: list[int] = []  # Of each open block, as the author wrote it.

    def add(self, item: Reduction) -> None:
        found = list(statements(item))
        rows = [each.span for each in found if each.kind == "ROW"]
        table = aligned_rows(rows, self._read_rows, self._limits) if rows else {}
        for statement in found:
            span, indent = statement.span, statement.depth * STEP
            if statement.inline:
                self._inline(statement)
            else:
                self._reach(span, statement.depth, item.name if statement is found[0] else "")
                if span in table:
                    self._lines += [OutputLine(indent, text) for text in table[span]]
                elif any(isinstance(n, Token) and n.type == "TEXT" for n in statement.nodes):
                    self._lines += _free_text(item)
                else:
                    self._lines += break_lines(grouped(statement), indent, statement.opens_block)
            self._end, self._just_opened = span.end, statement.opens_block
        self._last_item = item.name

    def finish(self) -> str:
        end = len(self._source.text)
        self._reach(Span(self._source, end, end), 0, "")
        while self._lines and not self._lines[-1].text:
            self._lines.pop()
        return joined_lines(self._lines)

    def _inline(self, statement: LogicalLine) -> None:
        """It stays after its colon only if it fits there."""
        group, last = grouped(statement), self._lines[-1]
        depth = statement.depth
        if last.indent == (depth - 1) * STEP and last.width + 1 + group.width <= WIDTH:
            last.text += " " + break_lines(group, 0, False)[0].text
        else:
            self._lines += break_lines(group, depth * STEP, False)
            self._indents[depth:] = [self._indents[-1] + 1]

    def _reach(self, span: Span, depth: int, item: str) -> None:
        """Writes the comments and blank lines up to a statement, which may start an `item`."""
        remark, loose = between(self._source, self._end, span.start)
        if remark:
            self._lines[-1].remark = remark
        depths = [self._depth_of(line, depth) for line in loose]
        # The comments right above a line, and no deeper, go with it.
        attached = len(loose)
        while attached and loose[attached - 1].text and depths[attached - 1] == depth:
            attached -= 1
        for index in range(len(loose) + 1):
            if index == attached and self._needs_blank(item):
                self._blank()
            if index < len(loose) and loose[index].text:
                self._lines.append(OutputLine(depths[index] * STEP, loose[index].text))
                self._just_opened = False
            elif index < len(loose) and not self._clings(item):
                self._blank()
        # A table's rows need not be indented.
        least = self._indents[depth - 1] + 1 if depth else 0
        self._indents[depth:] = [max(least, indent_of(self._source.line_span(span.line).text))]

    def _depth_of(self, comment: LooseLine, following: int) -> int:
        """A comment at the end of a block stays in the block."""
        return max(following, sum(indent <= comment.indent for indent in self._indents) - 1)

    def _needs_blank(self, item: str) -> bool:
        is_first_code = item not in ("", *_NOT_CODE) and self._last_item in _NOT_CODE
        return item == "heading" or is_first_code

    def _clings(self, item: str) -> bool:
        return self._just_opened or (self._last_item == "heading" and item in _NOT_CODE[1:])

    def _blank(self) -> None:
        if self._lines and self._lines[-1].text:
            self._lines.append(OutputLine())


def _free_text(item: Reduction) -> list[OutputLine]:
    """A heading, prose or a mark. Its words, and where its lines end, are left to the author."""
    start, text = item.children[0], item.children[-2].span.text
    if item.name == "prose":
        return [OutputLine(0, f"> {text[1:] if text[0].isspace() else text}" if text else ">")]
    if isinstance(start, Token) and item.name == "heading":
        # After a space, a title that starts with `#` would be a comment.
        gap = "" if folded_in_place(text).startswith("#") else " "
        return [OutputLine(0, f"{spelled(start)}{gap}{text.strip()}".rstrip())]
    while isinstance(start, Reduction):
        start = start.children[0]
    first, *others = (line.strip() for line in text.split("\n"))
    remark = comment_in(first) if item.name == "source_mark" else ""
    head = OutputLine(0, f"{spelled(start)}: {first.removesuffix(remark)}".rstrip(), remark)
    return [head, *(OutputLine(STEP, line) for line in others if line)]
