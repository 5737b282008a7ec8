"""The open documents, and the rulesets that they belong to."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from pygls.uris import to_fs_path

from hexlex.core.diagnostics import Diagnostic
from hexlex.core.limits import Limits
from hexlex.files.folder import MANIFEST
from hexlex.lsp.snapshot import Snapshot


@dataclass
class Document:
    """`path` has its links resolved. A document that is no file gets one made from its URI."""

    uri: str
    path: Path
    root: Path | None
    is_rules: bool
    text: str
    version: int

    @property
    def home(self) -> Path:
        return self.root or self.path


@dataclass
class Project:
    """A ruleset with an open document, or a lone rules file."""

    root: Path | None
    root_uri: str
    snapshot: Snapshot | None = None
    is_stale: bool = True
    diagnostics: list[tuple[Path, Diagnostic]] = field(default_factory=list)


def _normal_lines(text: str) -> str:
    """Lines as the protocol counts them."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _locate(uri: str) -> tuple[Path, Path | None, str]:
    """A document's path, its ruleset's folder, and that folder as the editor spells it."""
    written = to_fs_path(uri)
    try:
        if written:
            path = Path(written).absolute()
            for steps, folder in enumerate(path.parents, 1):
                if os.path.isfile(folder / MANIFEST):  # noqa: PTH113 (never raises)
                    return path.resolve(), folder.resolve(), uri.rsplit("/", steps)[0]
            return path.resolve(), None, ""
    except (OSError, ValueError, RuntimeError):
        pass
    return Path(quote(uri, safe="")), None, ""


class Workspace:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.documents: dict[str, Document] = {}
        self.projects: dict[Path, Project] = {}

    def open(self, uri: str, language: str, text: str, version: int) -> None:
        path, root, root_uri = _locate(uri)
        is_rules = language == "hexlex" or unquote(uri).lower().endswith(".rules")
        if is_rules or root:
            document = self.documents[uri] = Document(uri, path, root, is_rules, "", version)
            self.projects.setdefault(document.home, Project(root, root_uri))
            self.change(uri, text, version)

    def change(self, uri: str, text: str, version: int) -> None:
        if document := self.documents.get(uri):
            document.text, document.version = _normal_lines(text), version
            self._touch(document)

    def close(self, uri: str) -> None:
        if document := self.documents.pop(uri, None):
            if all(other.home != document.home for other in self.documents.values()):
                del self.projects[document.home]
            self._touch(document)

    def _touch(self, document: Document) -> None:
        """A ruleset also reads the files of the one that it extends."""
        for home, project in self.projects.items():
            folders = project.snapshot.folders if project.snapshot else []
            if home == document.home or any(map(document.path.is_relative_to, folders)):
                project.is_stale = True

    def notice_saved_files(self) -> None:
        for project in self.projects.values():
            if project.snapshot and project.snapshot.has_changed_on_disk():
                project.is_stale = True

    def snapshot(self, home: Path) -> Snapshot:
        project, documents = self.projects[home], self.documents.values()
        if project.is_stale or not project.snapshot:
            opened = {
                each.path: each.text for each in documents if each.is_rules and each.home == home
            }
            unsaved = {each.path: each.text for each in documents}
            project.snapshot = Snapshot(
                project.root, opened, unsaved, self.limits, project.snapshot
            )
            project.is_stale = False
        return project.snapshot

    def readers_of(self, path: Path) -> list[Snapshot]:
        return [each for each in map(self.snapshot, self.projects) if path in each.sources]

    def uri_of(self, path: Path) -> str:
        """As the editor spells it, or it would open the same file a second time."""
        for document in self.documents.values():
            if document.path == path:
                return document.uri
        for project in self.projects.values():
            if project.root and path.is_relative_to(project.root):
                relative = path.relative_to(project.root).as_posix()
                return f"{project.root_uri}/{quote(os.fsencode(relative))}"
        return path.as_uri()
