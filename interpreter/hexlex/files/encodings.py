"""A file's bytes as text, and back again as the file was saved."""

from __future__ import annotations

import codecs
import re
from dataclasses import dataclass

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source, Span

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a word processor's document",
    b"\xd0\xcf\x11\xe0": "a workbook or a word processor's document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
# JIS uses only ASCII bytes, and so would pass for UTF-8.
_SHIFT_TO_JIS = b"\x1b$B"
_COMMENT = re.compile(rb'\A(?:[^\r\n]*+\r?\n)?[ \t"]*#[^\r\n]*?coding[:=][ \t]*([-\w]{1,40})')
# Windows saves its own supersets under these names.
_SUPERSETS = {"shift_jis": "cp932", "iso8859-1": "cp1252", "gb2312": "gbk", "euc_kr": "cp949"}
_ALIASES = {"windows-31j": "cp932", "macintosh": "mac-roman"}
# Python also has codecs that unescape, unpack or take quadratic time.
_CHARACTER_SETS = re.compile(
    r"utf-8|utf-16(-[lb]e)?|cp(437|8[56]\d|9[345]\d|125\d)|iso8859-\d+|euc_\w+|gb\w+|big5|koi8-\w"
    r"|mac-\w+"
)
_TITLES = {"cp932": "Shift-JIS", "cp1252": "Windows-1252"}
_LONGEST_SAMPLE = 24


@dataclass(frozen=True)
class Decoded:
    """A file's text, whose lines end in `\\n`, and how it was saved."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    line_end: str = "\n"

    def encode(self, text: str) -> bytes:
        """A whole file, saved as this one was. Raises `UnicodeEncodeError` if it cannot be."""
        return self.mark + text.replace("\n", self.line_end).encode(self.encoding)


def decode(data: bytes, name: str, declared: str | None = None, usual: str = "") -> Decoded:
    """Raises rather than guess. `name` is what messages call the file.

    A byte-order mark or valid UTF-8 settles it. Failing that, `declared` does, and then a comment
    in the file. `usual` is the ruleset's encoding, for files that are not plainly in another.
    """
    mark, encoding = unicode_form(data)
    body = data[len(mark) :]
    for start, what in _NOT_TEXT.items():
        if body.startswith(start):
            suggestion = "save or export it as plain text; from a spreadsheet, as CSV"
            raise error("encoding", f"this file is {what}", Source(name, "").whole(), suggestion)
    if _SHIFT_TO_JIS in body and body.isascii():
        message = "this file is in JIS (ISO-2022-JP), which hexlex does not read"
        span = _span_at("utf-8", body, name, body.index(_SHIFT_TO_JIS))
        raise error("encoding", message, span, "save it as UTF-8 or Shift-JIS")
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as failure:
        if mark or encoding != "utf-8":
            raise _not_in(encoding, body, name, failure.start) from None
        encoding = _other_encoding(body, name, failure.start, declared, usual)
        try:
            text = body.decode(encoding)
        except UnicodeDecodeError as second:
            raise _not_in(encoding, body, name, second.start) from None
    # DOS ended a file with Ctrl-Z, and some tools add a second byte-order mark.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return Decoded(unix_lines(text), encoding, mark, _line_end(text))


def unicode_form(data: bytes) -> tuple[bytes, str]:
    """The byte-order mark, if any, and which UTF the bytes are in if they are Unicode at all."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return mark, encoding
    # Without a mark, UTF-16 shows in the zero halves of its spaces, digits and line ends.
    even, odd = data[0:4000:2].count(0), data[1:4000:2].count(0)
    if abs(even - odd) > max(1, min(len(data), 4000) // 40):
        return b"", "utf-16-be" if even > odd else "utf-16-le"
    return b"", "utf-8"


def encoding_named(name: str, span: Span | None) -> str:
    """Python's name for an encoding that an author has named."""
    try:
        known = codecs.lookup(_ALIASES.get(name.lower(), name)).name
    except (LookupError, ValueError):
        known = ""
    known = _SUPERSETS.get(known, known)
    if not _CHARACTER_SETS.fullmatch(known):
        suggestion = "name one such as `utf-8`, `shift_jis`, `windows-1252` or `euc-jp`"
        raise error("encoding", f"`{name}` is not an encoding that hexlex reads", span, suggestion)
    return known


def unix_lines(text: str) -> str:
    """CR CR LF is what Windows makes of a CRLF that is written in text mode."""
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _line_end(text: str) -> str:
    """The commonest, where they are mixed."""
    if "\r" not in text:
        return "\n"
    both = text.count("\r\n")
    counts = {"\r\n": both, "\n": text.count("\n") - both, "\r": text.count("\r") - both}
    return max(counts, key=counts.__getitem__)


def _other_encoding(data: bytes, name: str, at: int, declared: str | None, usual: str) -> str:
    from hexlex.files import guessing

    if declared:
        return encoding_named(declared, None)
    if comment := _COMMENT.match(data[:1000]):
        return encoding_named(comment[1].decode(), _span_at("utf-8", data, name, comment.start(1)))
    if guessing.is_damaged_utf8(data):
        message = "this file mixes UTF-8 with another encoding, which starts here"
        raise error("encoding", message, _span_at("utf-8", data, name, at), "retype this text")
    usual = usual and encoding_named(usual, None)
    sure = guessing.sure_encoding(data) if not usual or usual in _TITLES else None
    if found := sure or usual:
        return found
    sample = re.split(rb"[\r\n]", data[at : at + _LONGEST_SAMPLE])[0]
    readings = " and ".join(
        f"`{sample.decode(each, 'ignore')}` in {title}"
        for each, title in _TITLES.items()
        if guessing.reading(data, each)
    )
    message = "this file is not UTF-8, and its encoding is in doubt"
    suggestion = (
        "save it as UTF-8, or name its encoding in a first line such as `# encoding: shift_jis`"
    )
    raise error(
        "encoding",
        f"{message}: this would be {readings}" if readings else message,
        _span_at("utf-8", data, name, at),
        suggestion,
    )


def _span_at(encoding: str, data: bytes, name: str, byte: int) -> Span:
    at = len(unix_lines(data[:byte].decode(encoding, "replace")))
    return Span(Source(name, unix_lines(data.decode(encoding, "replace"))), at, at + 1)


def _not_in(encoding: str, data: bytes, name: str, byte: int) -> HexlexError:
    message = f"this file should be {_TITLES.get(encoding, encoding.upper())}, but here it is not"
    span = _span_at(encoding, data, name, byte)
    return error("encoding", message, span, "retype the character, and save the file as UTF-8")
