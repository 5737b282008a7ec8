"""Reading text files, without leaving a ruleset's folder."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from hexlex.core.citations import natural_key
from hexlex.core.diagnostics import Diagnostic, error
from hexlex.core.effort import spend_on_text
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.core.wording import suggest
from hexlex.files.archives import ZIP_MARK
from hexlex.files.columns import Columns
from hexlex.files.encodings import Decoded, decode, unix_lines
from hexlex.files.sheets import SheetText
from hexlex.files.workbooks import FIRST_LINE, sheet_as_csv, without_block, workbook_and_sheet

MANIFEST = "ruleset.yaml"
_LONGEST_PATH = 1_000
_DECLARATION = re.compile(rb"""(?:^|\r)encoding *: *["']?([-\w]{1,40})""", re.MULTILINE)


def resolved(path: Path) -> Path:
    """Like `Path.resolve`, which before Python 3.13 raises at a loop of links."""
    return Path(os.path.realpath(path))


def read_source(path: Path, name: str, limits: Limits, asked_at: Span | None = None) -> Source:
    """Reads a text file. `name` is what messages call it; `asked_at` is the line that wants it."""
    return Source(name, _decoded(path, name, limits, asked_at).text)


def _decoded(
    path: Path, name: str, limits: Limits, asked_at: Span | None, usual: str = ""
) -> Decoded:
    top = asked_at or Source(name, "").whole()
    data = read_bytes(path, name, limits, top)
    spend_on_text(len(data), top)
    return decode(data, name, usual).warn()


def read_bytes(
    path: Path, name: str, limits: Limits, top: Span, limit: str = "file_bytes"
) -> bytes:
    most: int = getattr(limits, limit)
    try:
        if not path.is_file():
            raise error("unreadable", f"`{name}` is not a file", top, "check the file's name")
        with path.open("rb") as file:
            # `read` sets aside all the room that it is asked for.
            data = file.read(min(path.stat().st_size, most) + 1)
    except OSError as failure:
        message = f"cannot read `{name}`: {failure.strerror}"
        raise error("unreadable", message, top, "check the file's permissions") from None
    if len(data) > most:
        raise limits.exceeded(limit, f"`{name}` is too large", top)
    return data


@dataclass(frozen=True)
class Folder:
    """A ruleset's folder. `prefix` starts the names of its files in messages.

    `unsaved` is an editor's text, by resolved path, which is read in place of the file's.
    """

    root: Path
    limits: Limits
    prefix: str = ""
    unsaved: Mapping[Path, str] = field(default_factory=dict, compare=False)
    sources: dict[str, Source] = field(default_factory=dict, compare=False)  # All that was read.
    kept: dict[str, Source] = field(default_factory=dict, compare=False)  # Never read again.
    guesses: dict[object, Diagnostic] = field(default_factory=dict, compare=False)  # Of meanings.
    columns: dict[str, Columns] = field(default_factory=dict, compare=False)  # Of sheets, by path.

    def has(self, relative: str) -> bool:
        path = self.root / relative
        return path.is_symlink() or path.exists()

    @cached_property
    def encoding(self) -> str:
        """The manifest's `encoding`. It is sought in the bytes, since it holds for them too."""
        if not self.has(MANIFEST):
            return ""
        data = self.read_bytes(MANIFEST, Source(self.prefix + MANIFEST, "").whole())
        found = _DECLARATION.search(data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe"))
        return found[1].decode() if found else ""

    def read(self, relative: str, asked_at: Span | None = None) -> Source:
        relative = relative.replace("\\", "/")  # As it is written on Windows.
        if relative in self.kept:
            return self.kept[relative]
        self.sources[relative] = Source(self.prefix + relative, self.text(relative, asked_at).text)
        return self.sources[relative]

    def read_sheet(self, relative: str, asked_at: Span | None = None) -> Source:
        """A CSV file, or a sheet of a workbook, as in `charts.xlsx#Combat`."""
        relative = relative.replace("\\", "/")
        if relative in self.kept:
            return self.kept[relative]
        name, first_line, data = self.prefix + relative, 1, b""
        span = asked_at or Source(name, "").whole()
        file, sheet = workbook_and_sheet(relative) or ("", "")
        # A worker is sent each sheet as CSV, in a file that is named as the sheet is.
        if file and (file == relative or not os.path.lexists(self.root / relative)):
            data = self.read_bytes(file, span)
        if data.startswith(ZIP_MARK):
            text = sheet_as_csv(data, self.prefix + file, sheet, self.limits, span)
            first_line = FIRST_LINE
        else:
            text = self.text(file if data else relative, asked_at).text
        of_the_sheet = replace(self.columns.get(without_block(relative), Columns()), is_shared=True)
        columns = self.columns.get(relative, of_the_sheet)
        self.sources[relative] = SheetText(name, text, first_line, columns, self.guesses)
        return self.sources[relative]

    def text(self, relative: str, asked_at: Span | None = None) -> Decoded:
        name = self.prefix + relative
        path = self._existing(relative, asked_at or Source(name, "").whole())
        if path in self.unsaved:
            return Decoded(unix_lines(self.unsaved[path]).removeprefix("\ufeff"))
        saved = _decoded(path, name, self.limits, asked_at, self.encoding)
        if saved.guess:
            self.guesses.setdefault(relative, saved.guess)
        return saved

    def read_bytes(self, relative: str, asked_at: Span) -> bytes:
        path = self._existing(relative, asked_at)
        return read_bytes(path, self.prefix + relative, self.limits, asked_at)

    def _existing(self, relative: str, span: Span) -> Path:
        name, path = self.prefix + relative, self._inside(relative, span)
        if not os.path.exists(path):  # noqa: PTH110 (never raises)
            siblings = self.names_in(Path(relative).parent.as_posix())
            suggestion = suggest(relative, siblings, "paths start at the ruleset's folder")
            raise error("missing-file", f"there is no file `{name}`", span, suggestion)
        return path

    def _inside(self, relative: str, span: Span) -> Path:
        """Where a path leads, through any links."""
        name = self.prefix + relative
        try:
            path = (self.root / relative).resolve() if len(relative) <= _LONGEST_PATH else None
        except (OSError, ValueError, RuntimeError):
            path = None
        if path is None:
            raise error("unreadable", f"cannot read `{name}`", span, "check the path")
        if not path.is_relative_to(self.root.resolve()):
            message = f"`{name}` lies outside the ruleset's folder"
            raise error("outside-folder", message, span, "copy it into the folder")
        return path

    def names_in(self, subfolder: str) -> list[str]:
        """What a subfolder holds, in reading order, without editors' hidden and backup files."""
        span = Source(self.prefix + subfolder, "").whole()
        path = self._inside(subfolder, span)
        try:
            names = [entry.name for entry in path.iterdir()] if path.is_dir() else []
        except OSError as failure:
            message = f"cannot list `{subfolder}`: {failure.strerror}"
            raise error("unreadable", message, span, "check the folder's permissions") from None
        names = [name for name in names if not name.startswith((".", "#")) and name[-1] != "~"]
        names.sort(key=lambda name: (natural_key(name), name))
        return [(Path(subfolder) / name).as_posix() for name in names]
