"""Breaking a statement into lines.

A statement is a tree of groups. A group that fits stays on its line; otherwise it breaks in the way
that its style says, and its parts are tried in turn. Where the author broke a line has no say.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from rich.cells import cell_len

WIDTH = 100
STEP = 4
_NEVER_FITS = 10 * WIDTH


class LineStyle(Enum):
    RUN = auto()  # Has no breaks of its own.
    CLAUSE = auto()  # Moves to the next line as a whole: `when ...`.
    VALUE = auto()  # Follows `=`: moves to the next line, or opens its brackets where it is.
    CHAIN = auto()  # A part a line: `and ...`.
    LINK = auto()  # A chain that shares the margin of the chain around it.
    BRACKETS = auto()
    WORDS = auto()  # As many to a line as fit.


@dataclass
class SpacedToken:
    """A token, with what parts it from the last: a space, and any comments."""

    text: str
    spaced: bool = True
    remark: str = ""  # It ends the line before.
    above: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.first = self
        self.width = self.head = cell_len(self.text)
        self.can_break = False

    @property
    def has_comments(self) -> bool:
        return bool(self.remark or self.above)


class Group:
    """`head` is the width up to its first possible break. `opened` keeps it from one line."""

    def __init__(self, style: LineStyle, parts: list[Part], opened: bool = False) -> None:
        self.style, self.parts, self.opened = style, parts, opened
        self.first: SpacedToken = parts[0].first
        self.width: int = _width(parts) + opened * _NEVER_FITS
        self.head: int = 0
        self.can_break: bool = style is not LineStyle.RUN
        if style not in (LineStyle.CLAUSE, LineStyle.VALUE):
            for index, part in enumerate(parts if style is LineStyle.RUN else parts[:1]):
                self.head += part.head + (bool(index and part.head) and part.first.spaced)
                if part.can_break:
                    self.can_break = True
                    break


Part = SpacedToken | Group


@dataclass
class OutputLine:
    indent: int = 0
    text: str = ""
    remark: str = ""

    @property
    def width(self) -> int:
        return self.indent + cell_len(self.text)


def _gap(part: Part) -> int:
    return _NEVER_FITS if part.first.has_comments else part.first.spaced


def _width(parts: list[Part]) -> int:
    return parts[0].width + sum(_gap(part) + part.width for part in parts[1:])


def _ends_in_brackets(part: Part) -> bool:
    """Whether it is a call or a list. `not` would be lost to sight at the end of a line."""
    while isinstance(part, Group) and part.style is LineStyle.RUN and part.first.text != "not":
        part = part.parts[-1]
    return isinstance(part, Group) and part.style is LineStyle.BRACKETS


def break_lines(statement: Part, indent: int, opens_block: bool) -> list[OutputLine]:
    """A line that opens a block goes on two steps deeper, so that it stands out from the block."""
    writer = _Writer(indent, indent + STEP * (1 + opens_block))
    writer.write(statement, 0)
    return writer.lines


class _Writer:
    """In each method, `rest` is the width of what must follow on the same line."""

    def __init__(self, indent: int, continuation: int) -> None:
        self.lines = [OutputLine(indent)]
        self._base = self._column = indent
        self._continuation = continuation
        self._starts_a_value = False  # A chain that starts here needs no deeper margin.
        self._within_a_chain = False  # A clause would seem to be part of this line.

    def write(self, part: Part, rest: int) -> None:
        if isinstance(part, Group) and part.style is LineStyle.CLAUSE:
            self._clause(part, rest)
            return
        if isinstance(part, Group) and part.style is LineStyle.VALUE:
            self._value(part.parts[0], rest)
            return
        if part.first.has_comments and self.lines[-1].text:
            self._new_line(max(self.lines[-1].indent, self._continuation))
        if isinstance(part, SpacedToken):
            self._piece(part)
        elif part.style is LineStyle.RUN or self._fits(part, rest):
            self._run(part.parts, rest)
        elif part.style is LineStyle.BRACKETS:
            self._brackets(part)
        elif part.style is LineStyle.WORDS:
            self._words(part, rest)
        else:
            self._chain(part, self._margin() if self._starts_a_value else self._deeper(), rest)

    def _margin(self) -> int:
        return self.lines[-1].indent

    def _deeper(self) -> int:
        return self._continuation if self._margin() == self._base else self._margin() + STEP

    def _fits(self, part: Part, rest: int) -> bool:
        gap = _gap(part) if self.lines[-1].text else 0
        return self._column + gap + part.width + rest <= WIDTH

    def _new_line(self, indent: int, starts_a_value: bool = False) -> None:
        self.lines.append(OutputLine(indent))
        self._column, self._starts_a_value, self._within_a_chain = indent, starts_a_value, False

    def _piece(self, piece: SpacedToken) -> None:
        line = self.lines[-1]
        if piece.has_comments:
            self.lines[-2].remark = piece.remark
            indent = line.indent + STEP * (piece.text in (")", "}"))
            self.lines[-1:-1] = [OutputLine(indent, comment) for comment in piece.above]
        space = " " * bool(piece.spaced and line.text)
        line.text += space + piece.text
        self._column += len(space) + piece.width
        self._starts_a_value = False

    def _run(self, parts: list[Part], rest: int) -> None:
        rests = [rest]
        for part in reversed(parts[1:]):
            own = part.head and part.head + part.first.spaced
            rests.append(0 if part.first.has_comments else own + rests[-1] * (not part.can_break))
        for part, following in zip(parts, reversed(rests), strict=True):
            self.write(part, following)

    def _clause(self, clause: Group, rest: int) -> None:
        if self._within_a_chain or not self._fits(clause, rest):
            self._new_line(self._continuation)
        self._run(clause.parts, rest)

    def _value(self, value: Part, rest: int) -> None:
        stays = self._fits(value, rest) or (
            self._continuation + value.width + rest > WIDTH
            and _ends_in_brackets(value)
            and self._column + _gap(value) + value.head <= WIDTH
        )
        if not stays:
            self._new_line(self._continuation, starts_a_value=True)
        self.write(value, rest)

    def _chain(self, chain: Group, indent: int, rest: int) -> None:
        self._starts_a_value = False
        for index, part in enumerate(chain.parts):
            if index:
                self._new_line(indent)
                self._within_a_chain = True
            following = rest if part is chain.parts[-1] else 0
            is_link = isinstance(part, Group) and part.style is LineStyle.LINK
            if isinstance(part, Group) and is_link and not self._fits(part, following):
                self._chain(part, indent, following)
            else:
                self.write(part, following)

    def _words(self, words: Group, rest: int) -> None:
        indent = self._margin() if self._starts_a_value else self._deeper()
        one_a_line = words.opened or any(part.first.has_comments for part in words.parts[1:])
        for index, part in enumerate(words.parts):
            following = rest if part is words.parts[-1] else 0
            if index and (one_a_line or not self._fits(part, following)):
                self._new_line(indent)
            self.write(part, following)

    def _brackets(self, brackets: Group) -> None:
        opener, *items, closer = brackets.parts
        self.write(opener, 0)
        margin, within_a_chain = self._margin(), self._within_a_chain
        together = not brackets.opened and not closer.first.has_comments
        if items and together and margin + STEP + _width(items) <= WIDTH:
            items = [Group(LineStyle.RUN, items)]
        for item in items:
            self._new_line(margin + STEP, starts_a_value=True)
            self.write(item, 0)
        self._new_line(margin)
        self._within_a_chain = within_a_chain
        self.write(closer, 0)
