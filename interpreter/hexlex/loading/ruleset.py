"""A ruleset whose rules have been read and checked."""

from __future__ import annotations

import os
from collections.abc import Iterable
from copy import copy
from pathlib import Path

from hexlex.board.atlas import Atlas
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.check import check_rules, in_reading_order
from hexlex.compiler.program import Program
from hexlex.compiler.writer import ALL_SPEEDUPS, Speedups
from hexlex.core.diagnostics import HexlexError, Report, error
from hexlex.core.limits import Limits
from hexlex.core.source import Span
from hexlex.core.wording import suggest
from hexlex.files.ruleset import File, locate, read_files
from hexlex.files.yaml_nodes import Mapping
from hexlex.loading.sharing import SetupCache


class LoadedRuleset:
    """`options` are on in every position. Nothing may be run unless `require_sound` has passed."""

    def __init__(
        self,
        ruleset: str | os.PathLike[str],
        options: Iterable[str] = (),
        limits: Limits | None = None,
        unsaved: dict[Path, str] | None = None,
        edition: Path | None = None,
    ) -> None:
        self.given_as = os.fspath(ruleset)
        self.root = locate(ruleset)
        self.limits = limits or Limits()
        self.report = Report()
        self.files = read_files(self.root, self.limits, self.report, unsaved, edition)
        self.atlas = Atlas(self.files)
        self.rulebook = check_rules(self.files, self.atlas, self.report)
        self.options = frozenset(self.option(name, None) for name in options)
        self.setups = SetupCache(self.files, self.rulebook)
        self.speedups = ALL_SPEEDUPS
        self._programs: dict[frozenset[str], Program] = {}
        self._documents: dict[File, Mapping] = {}

    def require_sound(self) -> LoadedRuleset:
        if self.report.failed:
            raise HexlexError(*in_reading_order(self.report.diagnostics, self.rulebook))
        return self

    def afresh(self) -> LoadedRuleset:
        """The same files checked again, for an analysis that marks or changes the checked rules."""
        twin = copy(self)
        twin.rulebook = check_rules(self.files, self.atlas, Report())
        twin.setups, twin._programs = SetupCache(self.files, twin.rulebook), {}
        return twin

    def expect_changes(self) -> None:
        """For one who will change the checked rules between runs. Must precede the first run."""
        self.speedups = Speedups.CACHES | Speedups.NEARBY_PIECES

    def option(self, name: str, span: Span | None) -> str:
        if name not in self.files.options:
            suggestion = suggest(name, self.files.options) if self.files.options else "it has none"
            message = f"`{self.files.name}` has no option `{name}`"
            raise error("unknown-option", message, span, suggestion)
        return name

    def program(self, options: frozenset[str]) -> Program:
        if options not in self._programs:
            self._programs[options] = Program(ActiveRules(self.rulebook, options), self.speedups)
        return self._programs[options]

    def document(self, file: File, format_name: str) -> Mapping:
        if file not in self._documents:
            self._documents[file] = file.document(format_name)
        return self._documents[file]
