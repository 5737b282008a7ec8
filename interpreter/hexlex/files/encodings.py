"""A file's bytes as text, and back again as the file was saved."""

from __future__ import annotations

import codecs
import re
import warnings
from dataclasses import dataclass
from math import inf

from hexlex.core.diagnostics import Diagnostic, error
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
JAPANESE, WESTERN = "cp932", "cp1252"
_JAPANESE_WORD = re.compile("[\u3040-\u30ff\u4e00-\u9fff]{2}")
_TITLES = {JAPANESE: "Shift-JIS", WESTERN: "Windows-1252"}


class ReadingDoubt(UserWarning):
    """A file may not mean what it was read as. The argument is a `Diagnostic`."""


class EncodingGuess(ReadingDoubt):
    """A file is not Unicode and does not name its encoding."""


@dataclass(frozen=True)
class Decoded:
    """A file's text, whose lines end in `\\n`, and how it was saved."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    line_end: str = "\n"
    guess: Diagnostic | None = None  # The warning, if the encoding is guessed or in doubt.

    def warn(self) -> Decoded:
        if self.guess:
            warnings.warn(EncodingGuess(self.guess), stacklevel=2)
        return self

    def encode(self, text: str) -> bytes:
        """A whole file, saved as this one was. Raises `UnicodeEncodeError` if it cannot be."""
        return self.mark + text.replace("\n", self.line_end).encode(self.encoding)


def decode(data: bytes, name: str, usual: str = "") -> Decoded:
    """Reads a file's bytes. `name` is what messages call it.

    A byte-order mark or valid UTF-8 settles the encoding. Failing that, a comment in the file does,
    and then `usual`, the ruleset's encoding. Failing those it is guessed, with a warning.
    """
    mark, encoding = unicode_form(data)
    body = data[len(mark) :]
    for start, what in _NOT_TEXT.items():
        if body.startswith(start):
            suggestion = (
                "save or export it as plain text; from a spreadsheet, as CSV, `.xlsx` or `.ods`"
            )
            raise error("encoding", f"this file is {what}", Source(name, "").whole(), suggestion)
    if _SHIFT_TO_JIS in body and body.isascii():
        message = "this file is in JIS (ISO-2022-JP), which hexlex does not read"
        span = _span_at("utf-8", body, name, body.index(_SHIFT_TO_JIS))
        raise error("encoding", message, span, "save it as UTF-8 or Shift-JIS")
    guess = None
    if not mark and encoding == "utf-8" and (at := _first_fault(body, encoding)) is not None:
        encoding = _declared(body, name, usual)
        if not encoding:
            encoding, guess = _guessed(body, name, at)
        elif encoding in _TITLES and not _COMMENT.match(body[:1000]):
            guess = _doubt(body, name, at, encoding)
    if (at := _first_fault(body, encoding)) is not None:
        message = (
            f"this file should be {_TITLES.get(encoding, encoding.upper())}, but here it is not"
        )
        span = _span_at(encoding, body, name, at)
        raise error("encoding", message, span, "retype the character, and save the file as UTF-8")
    # DOS ended a file with Ctrl-Z, and some tools add a second byte-order mark.
    text = body.decode(encoding).lstrip("\ufeff").removesuffix("\x1a")
    return Decoded(unix_lines(text), encoding, mark, _line_end(text), guess)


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


def _first_fault(data: bytes, encoding: str) -> int | None:
    try:
        data.decode(encoding)
    except UnicodeDecodeError as failure:
        return failure.start
    return None


def _declared(data: bytes, name: str, usual: str) -> str:
    """A Japanese ruleset may hold a Western file, and the reverse: that one declares nothing."""
    if comment := _COMMENT.match(data[:1000]):
        return encoding_named(comment[1].decode(), _span_at("utf-8", data, name, comment.start(1)))
    usual = usual and encoding_named(usual, None)
    return "" if usual in _TITLES and _first_fault(data, usual) is not None else usual


def _guessed(data: bytes, name: str, at: int) -> tuple[str, Diagnostic]:
    """The encoding, and a warning at the first byte that is not UTF-8."""
    from charset_normalizer import from_bytes

    # Code would drown the few lines that tell, and a cell such as `1½` is no half-width kana.
    telling = b"\n".join(line for line in data.splitlines() if not line.isascii())
    readings = from_bytes(telling, cp_isolation=[*_TITLES], threshold=inf)
    best = min(
        readings, key=lambda it: it.encoding == JAPANESE and not it.multi_byte_usage, default=None
    )
    if best is None:
        message = "this file is not in UTF-8, Shift-JIS or Windows-1252"
        suggestion = "save it as UTF-8, or name its encoding in a first line: `# encoding: NAME`"
        raise error("encoding", message, _span_at("utf-8", data, name, at), suggestion)
    title = _TITLES[best.encoding]
    message = f"this file is not UTF-8 and names no encoding, so it is read as {title}"
    suggestion = "save it as UTF-8"
    if not data.startswith((b"{", b"<")):  # JSON and XML have no such comments.
        suggestion = (
            f"if that reads rightly, start the file with the line `# encoding: {title.lower()}`; "
            f"if not, name its own encoding there, or {suggestion}"
        )
    span = _span_at(best.encoding, data, name, at)
    return best.encoding, Diagnostic("encoding", message, span, suggestion, "warning")


def _doubt(data: bytes, name: str, at: int, usual: str) -> Diagnostic | None:
    """A warning, if a file that is read in the manifest's encoding looks to be in the other."""
    other = WESTERN if usual == JAPANESE else JAPANESE
    if _first_fault(data, other) is not None:
        return None
    # Western accents stand alone among plain letters, and Japanese characters come in runs.
    is_japanese = bool(_JAPANESE_WORD.search(data.decode(JAPANESE)))
    if is_japanese == (usual == JAPANESE) or _guessed(data, name, at)[0] == usual:
        return None
    message = (
        f"this file is read as {_TITLES[usual]}, as `ruleset.yaml` says, "
        f"but it looks like {_TITLES[other]}"
    )
    line = f"# encoding: {_TITLES[other].lower()}"
    suggestion = f"if it is, start the file with the line `{line}`; or save it as UTF-8"
    return Diagnostic("encoding", message, _span_at(usual, data, name, at), suggestion, "warning")


def _span_at(encoding: str, data: bytes, name: str, byte: int) -> Span:
    at = len(unix_lines(data[:byte].decode(encoding, "replace")))
    return Span(Source(name, unix_lines(data.decode(encoding, "replace"))), at, at + 1)
