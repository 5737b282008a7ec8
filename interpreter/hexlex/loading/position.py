"""Positions: scenarios, the set-up of worked examples, and files of the same form."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from hexlex.board.mapfile import MapFile
from hexlex.checker.model import Section, UncertainValue
from hexlex.compiler.program import Program
from hexlex.core.citations import natural_key
from hexlex.core.diagnostics import Diagnostic, NothingToReadError, Report, error
from hexlex.core.source import Source, Span
from hexlex.core.wording import quoted, suggest
from hexlex.files.documents import read_document
from hexlex.files.folder import read_source
from hexlex.files.yaml_nodes import Mapping, parse_yaml
from hexlex.loading.invariants import require_kept
from hexlex.loading.rosters import enlist_rosters
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.state import State
from hexlex.runtime.world import World


@dataclass
class Position:
    ruleset: LoadedRuleset
    program: Program
    world: World
    state: State
    layers: list[Mapping]  # Its documents, the scenario that it starts from first.
    assumed: int  # The bits of the assumptions that every result from here rests on.

    @property
    def title(self) -> str:
        return next(filter(None, (each.text("title") for each in reversed(self.layers))), "")

    def machine(self, mode: Mode, *, ask_forced: bool = False) -> Machine:
        return Machine(self.program.link(self.world, mode), self.state, ask_forced=ask_forced)

    def sections(self, cited: int) -> list[Section]:
        found = [each for each in self.world.rulebook.sections if each.bit & cited]
        return sorted(found, key=lambda each: natural_key(each.citation))

    def assumptions(self, cited: int) -> list[Section | UncertainValue]:
        """The guesses that a result with these bits rests on, whether or not it cites them."""
        rulebook = self.world.rulebook
        doubts = [*rulebook.doubts, *self.world.doubts]
        sections = self.sections(rulebook.guesses_in(cited) >> len(rulebook.sections))
        return [*sections, *(each for each in doubts if each.bit & (cited | self.assumed))]


def find_position(ruleset: LoadedRuleset, name: str | os.PathLike[str] | None) -> Position:
    """A scenario or an example by name, or a file. Without one, the only map with nothing on it."""
    if name is None:
        return layered_position(ruleset, [])
    return read_position(ruleset, find_document(ruleset, os.fspath(name)))


def usual_start(ruleset: LoadedRuleset) -> str | None:
    """Where a game begins unless told: the scenario `demo`, or the only one.

    One that builds on another is a variant, and does not count.
    """
    known = ruleset.files.scenarios
    if "demo" in known or len(known) < 2:
        return "demo" if "demo" in known else next(iter(known), None)
    bases = [it for it in known if "scenario" not in ruleset.document(known[it], "position")]
    if len(bases) != 1:
        suggestion = f"give the position: {quoted(known, 'or')}"
        raise NothingToReadError(
            Diagnostic("no-position", "there are several scenarios to start from", None, suggestion)
        )
    return bases[0]


def _own_document(ruleset: LoadedRuleset, name: str) -> Mapping | None:
    """A scenario, or failing that a worked example."""
    files = ruleset.files
    if name in files.scenarios:
        return ruleset.document(files.scenarios[name], "position")
    return ruleset.document(files.examples[name], "example") if name in files.examples else None


def find_document(ruleset: LoadedRuleset, name: str) -> Mapping:
    files = ruleset.files
    if document := _own_document(ruleset, name):
        return document
    if not os.path.lexists(name):
        if name.startswith("{"):  # Spelled out on the command line.
            return position_document(ruleset, Source("<position>", name))
        message = f"there is no scenario, example or file called `{name}`"
        suggestion = suggest(name, [*files.scenarios, *files.examples])
        raise NothingToReadError(Diagnostic("no-position", message, None, suggestion))
    return position_document(ruleset, read_source(Path(name), name, ruleset.limits))


def position_document(ruleset: LoadedRuleset, source: Source) -> Mapping:
    """A position, or an example whose steps are then not run."""
    root = parse_yaml(source, ruleset.limits, Report())
    has_steps = isinstance(root, Mapping) and "steps" in root
    return read_document(source, "example" if has_steps else "position", ruleset.limits)


def read_position(ruleset: LoadedRuleset, document: Mapping) -> Position:
    """The document on top of what it starts from. An example's steps are not run."""
    layers, files = [document], ruleset.files
    while named := layers[0].scalar("scenario"):
        if (base := _own_document(ruleset, named.text)) is None:
            known = [*files.scenarios, *files.examples]
            suggestion = suggest(named.text, known, f"add scenarios/{named.text}.yaml")
            message = f"no scenario or example is `{named.text}`"
            raise error("unknown-scenario", message, named.span, suggestion)
        if base in layers:
            message = f"the position `{named.text}` starts from itself"
            raise error("scenario-cycle", message, named.span, "remove one `scenario`")
        if len(layers) > ruleset.limits.nesting:
            what = "too many scenarios start from each other"
            raise ruleset.limits.exceeded("nesting", what, named.span)
        layers.insert(0, base)
    return layered_position(ruleset, layers)


def layered_position(
    ruleset: LoadedRuleset, layers: list[Mapping], on: frozenset[str] = frozenset()
) -> Position:
    """`on` are further settings of options. Their values replace those of the layers."""
    on = ruleset.overridden(on, ruleset.options)
    if not layers and len(maps := list(ruleset.files.maps)) == 1:
        return build_position(ruleset, [], ruleset.atlas[maps[0]], on)
    named = next((each.scalar("map") for each in reversed(layers) if "map" in each), None)
    if named and named.text not in ruleset.files.maps:
        suggestion = suggest(named.text, ruleset.files.maps, f"add maps/{named.text}.yaml")
        raise error("unknown-map", f"no map is `{named.text}`", named.span, suggestion)
    return build_position(ruleset, layers, ruleset.atlas[named.text] if named else None, on)


def build_position(
    ruleset: LoadedRuleset, layers: list[Mapping], map_file: MapFile | None, on: frozenset[str]
) -> Position:
    """`layers` are the position's documents, the scenario that it starts from first."""
    report, options = Report(), on
    with report.collecting():
        options = ruleset.overridden(stated_options(ruleset, layers), on)
    top = _top_of(layers[-1]) if layers else None
    with report.collecting():
        for layer in layers:
            enlist_rosters(layer, ruleset.files)
        setup = ruleset.setups.build(map_file, layers, top)
    report.raise_errors()
    marks = filter(None, (layer.scalar("assumed") for layer in layers))
    assumed = sum(
        setup.world.assume("the set-up", each.text.strip(), each.span).bit for each in marks
    )
    position = Position(
        ruleset,
        ruleset.program(options),
        setup.world,
        setup.state.copy(),
        layers,
        assumed,
    )
    if top and not ruleset.report.failed:
        require_invariants(position, top)
    return position


def stated_options(ruleset: LoadedRuleset, layers: list[Mapping]) -> frozenset[str]:
    """The settings that a position's own documents give."""
    written = ([(each.text, each.span) for each in layer.scalars("options")] for layer in layers)
    return ruleset.overridden(*map(ruleset.settings, written))


def _top_of(document: Mapping) -> Span:
    return document.keys["pieces"].span if "pieces" in document else document.span.part(0, 0)


def require_invariants(position: Position, top: Span) -> None:
    require_kept(position.program.link(position.world, Mode.PLAIN), position.state, top)
