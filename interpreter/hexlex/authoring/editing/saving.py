"""Writing an edit: only to the ruleset's own files, as they were saved, and all or none of it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from hexlex.core.data import EDITIONS, RULESETS
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source
from hexlex.core.wording import quoted
from hexlex.files.encodings import Decoded, decode
from hexlex.files.folder import Folder, resolved
from hexlex.files.ruleset import RulesetFiles
from hexlex.files.writing import create_file, write_file

_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")


@dataclass(frozen=True)
class Rewrite:
    """A file's bytes before an edit and after it. None is no file."""

    name: str
    path: Path
    before: bytes | None
    after: bytes | None

    def backwards(self) -> Rewrite:
        return Rewrite(self.name, self.path, self.after, self.before)


def own_folder(files: RulesetFiles) -> Folder:
    return files.folders[-1]


def require_own(files: RulesetFiles, folder: Folder, relative: str, *needed: str) -> Path:
    """Where a file may be written. A copy of it would also need the files that are `needed`."""
    own, path = own_folder(files), resolved(folder.root / relative)
    if any(resolved(own.root).is_relative_to(each) for each in (RULESETS, EDITIONS)):
        message = f"that would change `{path}`, which comes with hexlex"
        advice = f"copy the folder `{resolved(own.root)}` to one of your own, and serve that"
        raise error("not-own-file", message, None, advice)
    roots = [resolved(each.root) for each in files.folders]
    holders = [root for root in roots if path.is_relative_to(root)]
    if not holders:
        message = f"`{relative}` leads to `{path}`, outside the ruleset's folder"
        raise error("not-own-file", message, None, "put a copy in the place of the link")
    if (holder := max(holders, key=lambda root: len(root.parts))) != roots[-1]:
        message = f"that would change `{path}`, of the ruleset that this one extends"
        advice = (
            f"copy {quoted([relative, *needed])} from `{holder}` to the same place in "
            f"`{roots[-1]}`; your copy is then the one that is used"
        )
        raise error("not-own-file", message, None, advice)
    return path


def created(files: RulesetFiles, relative: str, data: bytes) -> Rewrite:
    return Rewrite(relative, require_own(files, own_folder(files), relative), None, data)


def rewritten(files: RulesetFiles, read: Source, text: str) -> Rewrite:
    """`read` is one of the ruleset's own files, as the edit found it."""
    folder, name = own_folder(files), read.name
    path = require_own(files, folder, name)
    before = folder.read_bytes(name, read.whole().part(0, 0))
    saved = decode(before, name, folder.encoding)
    if saved.text != read.text:
        raise _saved_since(name)
    with suppress(UnicodeEncodeError, HexlexError):
        after = _encoded(saved, before, text)
        if decode(after, name, folder.encoding).text == text:
            return Rewrite(name, path, before, after)
    message = f"`{name}` is in {saved.encoding}, in which this change cannot be saved"
    raise error("encoding", message, None, "save the file as UTF-8, and try again")


def _encoded(saved: Decoded, before: bytes, text: str) -> bytes:
    """Where a file's line endings are mixed, each line that stays keeps its own."""
    if saved.encode(saved.text) == before:
        return saved.encode(text)
    raw = _LINE.findall(before[len(saved.mark) :].decode(saved.encoding))
    old, new = _LINE.findall(saved.text), _LINE.findall(text)
    lines = [each.replace("\n", saved.line_end) for each in new]
    for was, now, count in SequenceMatcher(None, old, new).get_matching_blocks():
        lines[now : now + count] = raw[was : was + count]
    return saved.mark + "".join(lines).encode(saved.encoding)


def _saved_since(name: str) -> HexlexError:
    message = f"`{name}` has been saved by another program since, so it is left as it is"
    return error("changed-on-disk", message, None, "look at the change, and make yours again")


def write_all(rewrites: Iterable[Rewrite]) -> None:
    with ExitStack() as undo:
        for each in rewrites:
            _write(each)
            undo.callback(_write, each.backwards())
        undo.pop_all()


def _write(rewrite: Rewrite) -> None:
    path = rewrite.path
    try:
        is_there = path.is_symlink() or path.exists()
        if resolved(path) != path or (path.read_bytes() if is_there else None) != rewrite.before:
            raise _saved_since(rewrite.name)
        if rewrite.after is None:
            path.unlink()
        elif rewrite.before is None:
            path.parent.mkdir(exist_ok=True)
            create_file(path, rewrite.after)
        else:
            write_file(path, rewrite.after)
    except OSError as failure:
        message = f"cannot write `{rewrite.name}`: {failure.strerror}"
        raise error("unwritable", message, None, "check its permissions, and the disk") from None
