"""Zipped files from strangers: Word documents, workbooks and VASSAL modules."""

from __future__ import annotations

import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.limits import Limits
from hexlex.core.source import Span

ZIP_MARK = b"PK\x03\x04"
_Inspector = Callable[[str, dict[str, str]], None]


@contextmanager
def read_by_a_library(what: str, span: Span) -> Iterator[None]:
    """A reader of another program's format may raise anything at a damaged file."""
    try:
        yield
    except HexlexError:
        raise
    except Exception as failure:
        message = f"this cannot be read as {what}: {str(failure) or type(failure).__name__}"
        suggestion = "open it in the program that made it, and save it again without a password"
        raise error("damaged-file", message, span, suggestion) from None


def unpack(
    data: bytes, wanted: Callable[[str], bool], limits: Limits, span: Span
) -> dict[str, bytes]:
    """Every member by its name. Those that are not wanted are left empty."""
    members, room = {}, limits.unpacked_bytes
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            for member in archive.infolist():
                members[member.filename] = b""
                if not wanted(member.filename):
                    continue
                if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise BadZipFile("it is packed by a method whose output cannot be bounded")
                # The sizes that an archive states may be lies, so the reading itself is bounded.
                with archive.open(member) as file:
                    members[member.filename] = file.read(room + 1)
                room -= len(members[member.filename])
                if room < 0:
                    raise limits.exceeded("unpacked_bytes", "this file unpacks to too much", span)
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error) as failure:
        message = f"this cannot be unpacked: {failure}"
        raise error("damaged-file", message, span, "save it again, without a password") from None
    return members


def safe_package(
    data: bytes, limits: Limits, span: Span, inspect: _Inspector | None = None
) -> io.BytesIO:
    """An office document packed anew, with only its XML, so that a library can be given it.

    `inspect` sees every element first, and may refuse the document.
    """
    members = unpack(data, lambda it: it.endswith((".xml", ".rels", "mimetype")), limits, span)
    package = io.BytesIO()
    with ZipFile(package, "w") as archive:
        for name, content in members.items():
            _require_plain_xml(content, limits, span, inspect)
            archive.writestr(name, content)
    package.seek(0)
    return package


def _require_plain_xml(
    content: bytes, limits: Limits, span: Span, inspect: _Inspector | None
) -> None:
    depth = 0

    def doctype(name: str, system: str | None, public: str | None, declares: int) -> None:
        if declares:
            raise declares_entities(span)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > limits.nesting:
            raise limits.exceeded("nesting", "this file's XML is nested too deeply", span)
        if inspect:
            inspect(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler = doctype
    parser.StartElementHandler, parser.EndElementHandler = start, end
    if content.lstrip()[:1] not in (b"", b"a"):  # `mimetype` holds `application/...`.
        with read_by_a_library("XML", span):
            parser.Parse(content, True)


def declares_entities(span: Span) -> HexlexError:
    suggestion = "they can expand without end or name other files: remove the DOCTYPE"
    return error("unsafe-xml", "this file declares XML entities or defaults", span, suggestion)
