"""Keeping the editor's diagnostics up to date.

Once typing pauses, the rules' own errors go out at once. The rest of `hexlex check` (the other
files, and the hunt for contradictions) takes longer, and follows from another thread.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path

from lsprotocol import types as lsp

from hexlex.core.diagnostics import Diagnostic, Finding, internal_fault
from hexlex.core.source import Span
from hexlex.files.folder import MANIFEST
from hexlex.lsp.positions import Columns
from hexlex.lsp.snapshot import Snapshot
from hexlex.lsp.workspace import Project, Workspace

_PAUSE_SECONDS = 0.15
_SECONDS_BETWEEN_LOOKS = 1.0
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


class Publisher:
    def __init__(
        self, workspace: Workspace, send: Callable[[lsp.PublishDiagnosticsParams], None]
    ) -> None:
        self.columns = Columns()
        self._workspace, self._send = workspace, send
        self._edited = asyncio.Event()
        self._sent: dict[str, tuple[int | None, list[lsp.Diagnostic]]] = {}
        self._glanced: dict[Path, Snapshot] = {}
        self._unchecked: asyncio.Queue[tuple[Project, Snapshot]] = asyncio.Queue()
        self._tasks: list[asyncio.Task[None]] = []

    def wake(self) -> None:
        if not self._tasks:
            self._tasks = [asyncio.create_task(each) for each in (self._glance(), self._check())]
        self._edited.set()

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _was_edited(self, seconds: float) -> bool:
        try:
            await asyncio.wait_for(self._edited.wait(), seconds)
        except TimeoutError:
            return False
        self._edited.clear()
        return True

    async def _glance(self) -> None:
        workspace = self._workspace
        while True:
            if await self._was_edited(_SECONDS_BETWEEN_LOOKS):
                while await self._was_edited(_PAUSE_SECONDS):
                    pass
            workspace.notice_saved_files()
            earlier, self._glanced = self._glanced, {}
            for home, project in workspace.projects.items():
                try:
                    snapshot = self._glanced[home] = workspace.snapshot(home)
                except Exception as failure:
                    project.diagnostics = [(_top(project, home), _internal(failure))]
                    continue
                if snapshot is not earlier.get(home):
                    # What is wrong with the other files stands until they are checked again.
                    kept = [each for each in project.diagnostics if each[0] not in snapshot.sources]
                    found = _placed(snapshot, snapshot.diagnostics, _top(project, home))
                    project.diagnostics = found + kept
                    self._unchecked.put_nowait((project, snapshot))
            self._publish()

    async def _check(self) -> None:
        while True:
            project, snapshot = await self._unchecked.get()
            if project.root and _is_current(project, snapshot):
                try:
                    found = await asyncio.to_thread(snapshot.check_everything)
                except Exception as failure:
                    found = [*snapshot.diagnostics, _internal(failure)]
                if _is_current(project, snapshot):
                    project.diagnostics = _placed(snapshot, found, project.root / MANIFEST)
                    self._publish()

    def _publish(self) -> None:
        """Sends only what differs from what the editor has."""
        workspace = self._workspace
        versions = {uri: document.version for uri, document in workspace.documents.items()}
        # While one ruleset waits to be read again, its open files keep what they show.
        waiting = {
            uri
            for uri, document in workspace.documents.items()
            if workspace.projects[document.home].is_stale and uri in self._sent
        }
        by_uri: dict[str, dict[object, lsp.Diagnostic]] = {uri: {} for uri in versions}
        for project in workspace.projects.values():
            for path, each in project.diagnostics:
                found = by_uri.setdefault(workspace.uri_of(path), {})
                found[each.line, each.column, each.message] = self._converted(each, path, project)
        for uri in [*by_uri, *(self._sent.keys() - by_uri.keys())]:
            now = versions.get(uri), list(by_uri.get(uri, {}).values())
            if uri not in waiting and now != self._sent.get(uri):
                self._send(lsp.PublishDiagnosticsParams(uri, now[1], now[0]))
                self._sent[uri] = now
            if uri not in by_uri:
                del self._sent[uri]

    def _converted(self, found: Diagnostic, path: Path, project: Project) -> lsp.Diagnostic:
        def path_of(span: Span | None) -> Path | None:
            return project.snapshot.path_of(span.source.name) if project.snapshot and span else None

        lines = [found.message, found.suggestion]
        if isinstance(found, Finding):
            lines.append(f"see it with: {found.command}")
        related = [
            lsp.DiagnosticRelatedInformation(
                lsp.Location(self._workspace.uri_of(other), self.columns.range(span)), remark
            )
            for span, remark in found.related
            if (other := path_of(span))
        ]
        top = lsp.Position(0, 0)
        is_there = path_of(found.span) == path
        return lsp.Diagnostic(
            self.columns.range(found.span) if found.span and is_there else lsp.Range(top, top),
            "\n".join(filter(None, lines)),
            _SEVERITIES[found.severity],
            found.code,
            source="hexlex",
            related_information=related or None,
        )


def _is_current(project: Project, snapshot: Snapshot) -> bool:
    return project.snapshot is snapshot and not project.is_stale


def _top(project: Project, home: Path) -> Path:
    """The file that gets what belongs to no file."""
    return project.root / MANIFEST if project.root else home


def _placed(
    snapshot: Snapshot, found: list[Diagnostic], top: Path
) -> list[tuple[Path, Diagnostic]]:
    return [(snapshot.path_of(each.file or "") or top, each) for each in found]


def _internal(failure: Exception) -> Diagnostic:
    logging.getLogger(__name__).error("checking failed", exc_info=failure)
    return internal_fault(failure)
