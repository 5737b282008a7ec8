"""A ruleset as the editor has it at one moment, errors and all."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from hexlex.analysis.checkup import check_ruleset
from hexlex.checker.check import in_reading_order
from hexlex.core.data import RULESETS
from hexlex.core.diagnostics import Diagnostic, HexlexError, Report
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.folder import Folder, resolved
from hexlex.files.watching import stamps
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.lsp.index import build_index
from hexlex.lsp.symbols import Index
from hexlex.syntax import tree
from hexlex.syntax.parser import limit_words, parse_file


class Snapshot:
    """`root` is None for a lone file. `opened` is the open rules files, even those never saved.

    `typed` is the latest version of the ruleset whose types had no errors.
    """

    def __init__(
        self,
        root: Path | None,
        opened: dict[Path, str],
        unsaved: dict[Path, str],
        limits: Limits,
        previous: Snapshot | None,
    ) -> None:
        self.root, self.unsaved, self.limits = root, unsaved, limits
        self.loaded: LoadedRuleset | None = None
        self.diagnostics: list[Diagnostic] = []
        self.sources: dict[Path, Source] = {}
        self._paths: dict[str, Path] = {}
        self.folders: list[Path] = previous.folders if previous else [root] if root else []
        self._stamps = stamps(self.folders)
        if root:
            self._load(root)
        for path, text in opened.items():
            if path not in self.sources:
                self._add(path, Source(str(path), text))
                self.diagnostics += self._parse(self.sources[path])[1]
        earlier: LoadedRuleset | None = previous.typed if previous else None
        is_whole = self.loaded and self.loaded.rulebook.types_are_whole
        self.typed: LoadedRuleset | None = self.loaded if is_whole else earlier or self.loaded

    def _load(self, root: Path) -> None:
        try:
            self.loaded = loaded = LoadedRuleset(root, (), self.limits, self.unsaved)
        except HexlexError as failure:
            self.diagnostics += failure.diagnostics
            folder = Folder(root, self.limits, unsaved=self.unsaved)
            with suppress(HexlexError):
                for name in folder.names_in("rules"):
                    if name.lower().endswith(".rules"):
                        self._add(resolved(root / name), folder.read(name))
            return
        self.diagnostics += in_reading_order(loaded.report.diagnostics, loaded.rulebook)
        for file in loaded.files.rules:
            if source := file.folder.sources.get(file.relative):
                self._add(resolved(file.folder.root / file.relative), source)
        folders = [folder.root.resolve() for folder in loaded.files.folders]
        if folders != self.folders:
            self.folders, self._stamps = folders, stamps(folders)

    def _add(self, path: Path, source: Source) -> None:
        self.sources[path], self._paths[source.name] = source, path

    def _parse(self, source: Source) -> tuple[tree.File, list[Diagnostic]]:
        report = Report()
        try:
            limit_words([source], self.limits)
            return parse_file(source, self.limits, report), report.diagnostics
        except HexlexError as failure:
            return tree.File(source, tree.Part(None), []), list(failure.diagnostics)

    @cached_property
    def index(self) -> Index:
        files = [self._parse(source)[0] for source in self.sources.values()]
        return build_index(files, self.loaded.rulebook if self.loaded else None)

    def path_of(self, name: str) -> Path | None:
        """The file that a message names. A bundled ruleset's files start with its name."""
        if name in self._paths or not self.root:
            return self._paths.get(name)
        found = (base / name for base in (self.root, RULESETS))
        return next((path.resolve() for path in found if os.path.isfile(path)), None)  # noqa: PTH113

    def has_changed_on_disk(self) -> bool:
        return stamps(self.folders) != self._stamps

    def check_everything(self) -> list[Diagnostic]:
        """All that `check --prose` finds. It loads afresh, so that it can run on another thread."""
        if not (self.root and self.loaded):
            return self.diagnostics
        try:
            again = LoadedRuleset(self.root, (), self.limits, self.unsaved)
            found = check_ruleset(again, prose=True, is_quick=True).diagnostics
        except HexlexError as failure:
            found = list(failure.diagnostics)
        return [*self.diagnostics, *found]
