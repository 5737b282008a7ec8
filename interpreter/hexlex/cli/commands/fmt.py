"""`hexlex fmt`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

import click
from rich.text import Text

from hexlex.authoring.reading import no_such_file
from hexlex.cli.options import AT_FAULT, Settings, file_command, wildcards
from hexlex.cli.terminal import show, show_errors, show_json
from hexlex.core.diagnostics import Diagnostic, HexlexError, NothingToReadError, error
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.core.wording import counted
from hexlex.files.encodings import decode
from hexlex.files.folder import MANIFEST, Folder
from hexlex.files.rows import pipe_rows
from hexlex.files.ruleset import ADVICE, File, locate
from hexlex.files.writing import write_file
from hexlex.formatter.layout import formatted
from hexlex.render.text.diagnostics import diagnostics_json

_SUFFIX = ".rules"


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...", callback=wildcards)
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file would change.")
@file_command
def fmt(settings: Settings, paths: tuple[str, ...], check: bool) -> int:
    """Lay out rules files in the standard way.

    A PATH is a ruleset, a folder of rulesets or a .rules file; by default, the present folder.
    """
    files = {
        os.path.abspath(file.folder.root / file.relative): file  # noqa: PTH100 (keeps links)
        for path in paths or (".",)
        for file in _files(path, settings.limits)
    }
    changed, unchanged = list[str](), list[str]()
    faults: list[Diagnostic] = []
    for file in files.values():
        try:
            (changed if _format(file, check) else unchanged).append(_name(file))
        except HexlexError as failure:
            faults += failure.diagnostics
    if settings.as_json:
        found = diagnostics_json(faults)
        show_json({"changed": changed, "unchanged": unchanged, "diagnostics": found})
    else:
        show_errors(faults, False)
        verb = "would change" if check else "formatted"
        counts = [f"{counted(len(changed), 'file')} {verb}", f"{len(unchanged):,} in order"]
        if failed := len(files) - len(changed) - len(unchanged):
            counts.append(f"{failed:,} left alone because of errors")
        show([*(Text(f"{verb} {name}") for name in changed), Text(", ".join(counts), "bold")])
    return AT_FAULT if faults or (check and changed) else 0


def _name(file: File) -> str:
    return file.folder.prefix + file.relative


def _folder(root: Path, limits: Limits) -> Folder:
    return Folder(root, limits, "" if root == Path() else root.as_posix().rstrip("/") + "/")


def _files(given: str, limits: Limits) -> list[File]:
    path = Path(given)
    if os.path.isfile(path) and path.name != MANIFEST:  # noqa: PTH113 (never raises)
        if path.suffix.lower() != _SUFFIX:
            message = f"`{given}` is not a rules file"
            suggestion = f"only `*{_SUFFIX}` files are formatted"
            raise NothingToReadError(Diagnostic("no-rules", message, None, suggestion))
        return [_file(path, limits)]
    if path.suffix.lower() == _SUFFIX and not os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise no_such_file(path)
    start = path if os.path.isdir(path) else locate(given)  # noqa: PTH112 (never raises)
    if found := list(_files_under(start, limits)):
        return found
    message = f"there are no rules files in `{given}`"
    suggestion = f"give a ruleset's folder, or a `{_SUFFIX}` file"
    raise NothingToReadError(Diagnostic("no-rules", message, None, suggestion))


def _file(path: Path, limits: Limits) -> File:
    """A ruleset's file is read through its ruleset, which may name its encoding."""
    root = Path(os.path.normpath(path.parent / ".."))
    if path.absolute().parent.name == "rules" and (root / MANIFEST).exists():
        return File(_folder(root, limits), f"rules/{path.name}")
    return File(_folder(path.parent, limits), path.name)


def _files_under(start: Path, limits: Limits) -> Iterator[File]:
    """Other programs use the suffix too, so below `start` only rulesets' files are taken."""
    for name in _folder(start, limits).names_in("."):
        if name.lower().endswith(_SUFFIX):
            yield _file(start / name, limits)
    for parent, subfolders, names in os.walk(start):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        if MANIFEST in names:
            folder = _folder(Path(parent), limits)
            rules = (name for name in folder.names_in("rules") if name.lower().endswith(_SUFFIX))
            yield from (File(folder, name) for name in (*rules, *filter(folder.has, [ADVICE])))


def _format(file: File, check: bool) -> bool:
    """Whether the file is, or was, out of order."""
    saved = file.folder.text(file.relative)
    source = Source(_name(file), saved.text)
    text = formatted(source, file.folder.limits, pipe_rows)
    if text == saved.text:
        return False
    data, top = saved.encode(text), Source(source.name, "").whole()
    if not _reads_back(data, text, file.folder):
        message = "once formatted, this file's encoding could no longer be told"
        suggestion = "save it as UTF-8, or name its encoding in the first line or in ruleset.yaml"
        raise error("encoding", message, top, suggestion)
    if not check:
        try:
            write_file(file.folder.root / file.relative, data)
        except OSError as failure:
            message = f"cannot write `{source.name}`: {failure.strerror}"
            raise error("unwritable", message, top, "check its permissions and the disk") from None
    return True


def _reads_back(data: bytes, text: str, folder: Folder) -> bool:
    """Formatting can remove the characters, or move the comment, that showed the encoding."""
    try:
        return decode(data, "", usual=folder.encoding).text == text
    except HexlexError:
        return False
