"""YAML's own punctuation, as it is typed on a Japanese keyboard or pasted from a page.

A parser knows only ASCII spaces, colons, brackets and quotes, and no tabs. This pass follows the
file's structure just far enough to retype those, and leaves the inside of every value alone.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass, field

from hexlex.core.folding import DASHES, INVISIBLE, LONG_VOWEL, QUOTED, SPACES, folded_in_place

_BLANK = f"[ \\t{SPACES}{INVISIBLE}]"
_BLANKS = re.compile(f"{_BLANK}*+")
_END = rf"(?={_BLANK}|\n|\Z)"
_DASH = re.compile(f"[-{DASHES}{LONG_VOWEL}]{_END}")
_ANCHOR = re.compile(rf"&[^\s,\[\]{{}}]++{_END}")
_STRAIGHT = re.compile(r""""(?:\\.|[^"\\])*+"|'(?:''|[^'])*+'""", re.DOTALL)
_CURLY = re.compile(
    rf"(?:{QUOTED}|[\u2018\u2019\uff07][^\u2018\u2019\uff07'\n]*+[\u2019\uff07'])"
    rf"(?={_BLANK}*+(?:[\n#:,\]}}\uff03\uff1a\uff0c\u3001\uff3d\uff5d]|\Z))"
)
_REST_IS_BLANK = re.compile(rf"{_BLANK}*+(?:[#\uff03\n]|\Z)")
_BLOCK_TEXT = re.compile(rf"[|>\uff5c\uff1e](?=[-+0-9]*{_REST_IS_BLANK.pattern})")
# After any but an ASCII space, `#1` is more likely part of a title than a comment.
_COMMENT = rf"(?<=[ \t])#|(?<={_BLANK})[#\uff03](?!\d)"
_COLON = rf":{_END}|\uff1a"
_OPENERS, _CLOSERS, _COMMAS = "([{\uff08\uff3b\uff5b", ")]}\uff09\uff3d\uff5d", ",\uff0c\u3001"
_SIGN = re.compile(
    rf"(?P<end>\n|\Z|{_COMMENT})|(?P<colon>{_COLON})|[{re.escape(_OPENERS + _CLOSERS + _COMMAS)}]"
)
_KEY_PART = r"[(\uff08][^\n)\uff09]{0,200}+[)\uff09]|[^\n,:(\uff0c\u3001\uff1a\uff08}\uff5d]"
_NEXT_ENTRY = re.compile(rf"{_BLANK}*+(?:[\n}}\uff5d]|(?:{_KEY_PART}){{1,200}}+[:\uff1a])")


@dataclass
class Retyped:
    """`moves` are pairs of an offset in `text` and the offset in the file that it came from."""

    text: str
    moves: list[tuple[int, int]] = field(default_factory=list)

    def original(self, offset: int) -> int:
        index = bisect_right(self.moves, offset, key=lambda move: move[0])
        ours, theirs = self.moves[index - 1] if index else (0, 0)
        found = theirs + offset - ours
        return min(found, self.moves[index][1]) if index < len(self.moves) else found


def retyped(text: str, tab_width: int, wide_space_width: int) -> Retyped:
    pieces, moves, at, length = [], [], 0, 0
    for start, end, new in _Typist(text, tab_width, wide_space_width).edits():
        pieces += [text[at:start], new]
        length += start - at + len(new)
        at = end
        if len(new) != end - start:
            moves.append((length, end))
    return Retyped("".join([*pieces, text[at:]]), moves)


class _Typist:
    def __init__(self, text: str, tab_width: int, wide_space_width: int) -> None:
        self._text = text
        self._tab_width = tab_width
        self._widths = str.maketrans(
            dict.fromkeys(SPACES, " ")
            | dict.fromkeys(INVISIBLE, "")
            | {"\u3000": " " * wide_space_width}
        )
        self._edits: list[tuple[int, int, str]] = []
        self._at = 0
        self._parent = -1  # The column of the last key or dash.
        self._in_text = False  # Whether a deeper line goes on with a text.
        self._in_block = False  # Whether that text follows a `|` or a `>`.
        self._no_flow_before = 0

    def edits(self) -> list[tuple[int, int, str]]:
        while self._at < len(self._text):
            self._line()
            self._at = self._text.find("\n", self._at) + 1 or len(self._text)
        return self._edits

    def _put(self, end: int, new: str) -> None:
        if self._text[self._at : end] != new:
            self._edits.append((self._at, end, new))
        self._at = end

    def _blanks(self) -> str:
        match = _BLANKS.match(self._text, self._at)
        return match[0] if match else ""

    def _space(self) -> int:
        """Passes any blanks, and gives their number."""
        count = len(self._blanks())
        self._put(self._at + count, " " * count)
        return count

    def _next(self) -> str:
        return self._text[self._at : self._at + 1]

    def _line(self) -> None:
        margin = self._blanks()
        column = len(margin.translate(self._widths).expandtabs(self._tab_width))
        end = self._at + len(margin)
        is_text = self._in_text and column > self._parent
        # Beyond its indentation, a text's spaces are its own.
        if is_text and len(margin) - len(margin.lstrip(" ")) > self._parent:
            return
        self._put(end, " " * column)
        # If the margin is read too deep, a key must fail rather than vanish into the text above.
        if (is_text and self._in_block) or self._comment() or self._next() in "\n":
            return
        self._in_text, is_item = False, False
        while _DASH.match(self._text, self._at):
            self._parent, is_item = column, True
            self._put(self._at + 1, "-")
            column += 1 + self._space()
        if self._key(is_item):
            self._parent = column
        self._value()

    def _comment(self) -> bool:
        if found := self._next() in ("#", "\uff03"):
            is_apart = not self._at or self._text[self._at - 1].isspace()
            self._put(self._at + 1, "#" if is_apart else " #")
            self._at = (self._text.find("\n", self._at) + 1 or len(self._text) + 1) - 1
        return found

    def _key(self, is_item: bool) -> bool:
        start, edits = self._at, len(self._edits)
        if self._quoted():
            self._space()
            if self._next() in (":", "\uff1a"):
                self._colon()
                return True
            self._at = start
            del self._edits[edits:]
        elif (colon := self._find_colon(is_item)) is not None:
            self._pass_text(colon)
            self._colon()
            return True
        return False

    def _find_colon(self, is_item: bool) -> int | None:
        """One between two digits is that of a ratio, unless the line can have no other."""
        depth, in_ratio = 0, None
        for sign in _SIGN.finditer(self._text, self._at):
            depth += (sign[0] in _OPENERS) - (sign[0] in _CLOSERS)
            if sign["end"] is not None:
                break
            if sign["colon"] and depth <= 0:
                if not self._is_in_ratio(sign):
                    return sign.start()
                if not (is_item and self._text[self._at].isdigit()):
                    in_ratio = in_ratio or sign.start()
        return in_ratio

    def _is_in_ratio(self, colon: re.Match[str]) -> bool:
        at = colon.start()
        return self._text[at - 1 : at].isdigit() and self._text[at + 1 : at + 2].isdigit()

    def _colon(self) -> None:
        is_wide = self._next() != ":"
        self._put(self._at + 1, ": " if is_wide else ":")
        self._space()

    def _pass_text(self, end: int) -> None:
        self._at += len(self._text[self._at : end].rstrip(f" \t{SPACES}{INVISIBLE}"))
        self._space()

    def _quoted(self) -> bool:
        curly = _CURLY.match(self._text, self._at)
        if curly and not curly[0].isascii() and (curly[0][0] + curly[0][-1]) != '""':
            quote = folded_in_place(curly[0][0])
            self._put(self._at + 1, quote)
            self._at = curly.end() - 1
            self._put(curly.end(), quote)
        elif straight := _STRAIGHT.match(self._text, self._at):
            self._at = straight.end()
        else:
            return False
        return True

    def _value(self) -> None:
        if anchor := _ANCHOR.match(self._text, self._at):
            self._at = anchor.end()
            self._space()
        if self._comment() or self._next() in "\n":
            return
        if not self._quoted() and not self._whole_flow():
            self._in_text, self._in_block = True, bool(_BLOCK_TEXT.match(self._text, self._at))
            if self._in_block:
                self._put(self._at + 1, folded_in_place(self._next()))
            signs = _SIGN.finditer(self._text, self._at)
            self._pass_text(next(each for each in signs if each["end"] is not None).start())
        self._space()
        self._comment()

    def _whole_flow(self) -> bool:
        """A text may start with a full-width bracket too, but then goes on after it."""
        start, edits, opener = self._at, len(self._edits), self._next()
        if opener not in "[{\uff3b\uff5b" or start < self._no_flow_before:
            return False
        is_closed = self._flow()
        if opener.isascii() or (is_closed and _REST_IS_BLANK.match(self._text, self._at)):
            return True
        self._no_flow_before, self._at = self._at, start
        del self._edits[edits:]
        return False

    def _flow(self) -> bool:
        brackets: list[str] = []
        has_key = False
        while typed := self._next():
            sign = folded_in_place(typed)
            if typed in "[{\uff3b\uff5b":
                brackets.append(sign)
            elif typed in "]}\uff3d\uff5d":
                brackets.pop()
            if typed in "[]{}\uff3b\uff3d\uff5b\uff5d" + _COMMAS:
                self._put(self._at + 1, sign)
                has_key = False
                if not brackets:
                    return True
            elif typed in ":\uff1a":
                self._colon()
                has_key = True
            elif typed == "\n":
                self._at += 1
            elif not (self._space() or self._comment() or self._quoted()):
                self._pass_text(self._end_in_flow(brackets[-1] == "{", has_key))
        return False

    def _end_in_flow(self, in_mapping: bool, has_key: bool) -> int:
        """Full-width punctuation ends a value only where it could not be part of a sentence."""
        depth = int(self._next() in "(\uff08")
        for sign in _SIGN.finditer(self._text, self._at + 1):
            typed = sign[0]
            if sign["end"] is not None or typed in ":,[]{}":
                break
            if typed in _OPENERS or (typed in _CLOSERS and depth):
                depth += 1 if typed in _OPENERS else -1
            elif depth or typed in ")\uff09":
                continue
            elif sign["colon"]:
                is_ratio = self._is_in_ratio(sign) and self._text[self._at].isdigit()
                if not has_key and (in_mapping or not is_ratio):
                    break
            elif typed in _CLOSERS or not (in_mapping and has_key):
                break
            elif _NEXT_ENTRY.match(self._text, sign.end()):
                return sign.start()
        return sign.start()
