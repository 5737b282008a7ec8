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
from hexlex.files.ruleset import File, locate, read_files
from hexlex.files.yaml_nodes import Mapping
from hexlex.loading.settings import read_setting
from hexlex.loading.sharing import SetupCache


class LoadedRuleset:
    """`options` hold in every position. Nothing may be run unless `require_sound` has passed."""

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
        self.options = self.settings((each, None) for each in options)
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

    def under(self, options: frozenset[str]) -> LoadedRuleset:
        """The same checked rules and worlds with other options, and code of its own."""
        twin = copy(self)
        twin.options, twin._programs = options, {}
        return twin

    def expect_changes(self) -> None:
        """For one who will change the checked rules between runs. Must precede the first run."""
        self.speedups = Speedups.CACHES | Speedups.NEARBY_PIECES

    def option(self, written: str, span: Span | None) -> str:
        """The setting that `NAME` or `NAME=VALUE` stands for."""
        return read_setting(self.files.name, self.rulebook, written, span, self.report.failed)

    def settings(self, written: Iterable[tuple[str, Span | None]]) -> frozenset[str]:
        """Those of one list, which may give an option only one value."""
        report, found = Report(), dict[str, str]()
        for text, span in written:
            with report.collecting():
                setting = self.option(text, span)
                if (other := found.setdefault(self._name_in(setting), setting)) != setting:
                    message = f"both `{other}` and `{setting}` are given"
                    raise error("bad-option", message, span, "keep one of the two")
        report.raise_errors()
        return frozenset(found.values())

    def overridden(self, *layers: Iterable[str]) -> frozenset[str]:
        """All these settings, where a later value of an option replaces an earlier one."""
        settings = {self._name_in(each): each for layer in layers for each in layer}
        return frozenset(settings.values())

    def _name_in(self, setting: str) -> str:
        name = setting.partition("=")[0]
        return name if name in self.rulebook.valued_options else setting

    def program(self, options: frozenset[str]) -> Program:
        if options not in self._programs:
            self._programs[options] = Program(ActiveRules(self.rulebook, options), self.speedups)
        return self._programs[options]

    def document(self, file: File, format_name: str) -> Mapping:
        if file not in self._documents:
            self._documents[file] = file.document(format_name)
        return self._documents[file]
