"""A trial as the text of a worked example, which is then run as any other is."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import yaml

from hexlex.analysis.examples.running import ExampleResult, Failure, run_example
from hexlex.analysis.witnesses.stages import Address
from hexlex.analysis.witnesses.trials import Deed, Replies, Trial, address_code
from hexlex.analysis.witnesses.versions import FINISHED, REFUSED, TrialRun, Version
from hexlex.checker.dependencies import Dependencies, needs_world
from hexlex.checker.model import Routine, Section, UncertainValue
from hexlex.checker.types import Kind
from hexlex.core.diagnostics import HexlexError
from hexlex.core.source import Source
from hexlex.core.values import as_text, winners
from hexlex.files.documents import read_document
from hexlex.loading.position import Position
from hexlex.loading.restating import written_value
from hexlex.runtime.legality.refusals import Refusal

Heading = dict[str, Any]  # The keys that come before the position: its title, and so on.


@dataclass(frozen=True)
class Witness:
    """A worked example that has passed, with the trial that it was written from."""

    trial: Trial
    data: dict[str, Any]
    text: str
    result: ExampleResult
    version: Version

    def traced(self) -> ExampleResult:
        return tested(self.version, self.text, traced=True)

    @property
    def position(self) -> Position:
        assert self.result.example
        return self.result.example.position

    @property
    def assumptions(self) -> list[Section | UncertainValue]:
        return self.position.assumptions(self.result.cited)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """The text "none" is quoted, or it would be read as no value."""
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, '"' if text == "none" else None)


_Dumper.add_representer(str, _text)


def yaml_text(document: dict[str, Any], *, on_one_line: bool = False) -> str:
    style, width = (True, 1 << 30) if on_one_line else (None, 96)
    return yaml.dump(
        document,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=style,
        width=width,
    )


def position_data(trial: Trial) -> dict[str, Any]:
    """The trial's position in full, so that it depends on no scenario."""
    stage, world = trial.stage, trial.stage.world
    pieces: dict[str, dict[str, Any]] = {}
    for piece in trial.pieces:
        counter, is_declared = stage.counter(piece), piece.name in world.rulebook.pieces
        entry = pieces[piece.name] = {"counter": counter} if counter else {}
        if stage.states_kind(piece) or not (counter or is_declared):
            entry["kind"] = world.kind_of[piece].name
    data = {"map": stage.map, "options": sorted(trial.options), "pieces": pieces}
    data |= {"places": {}, "edges": {}, "state": {}}
    for (field, key), value in trial.stated.items():
        if isinstance(field.owner, Kind):
            part = "pieces" if field.owner.is_piece else f"{field.owner.name.lower()}s"
            path = [part, key.name, field.name]
        else:
            path = ["state", field.name, *map(as_text, key or ())]
        holder: Any = data
        for name in path[:-1]:
            holder = holder.setdefault(name, {})
        holder[path[-1]] = "?" if isinstance(value, UncertainValue) else written_value(value)
    data["pieces"] = {name: entry for name, entry in pieces.items() if entry}
    return {key: value for key, value in data.items() if value}


def step_data(
    version: Version, trial: Trial, run: TrialRun, also: Iterable[Address] = ()
) -> dict[str, Any]:
    """The step that expects the run: its result, its changes, and the values at `also`."""
    subject = trial.subject
    is_a_value = not isinstance(subject, Routine) or subject.is_pure
    if is_a_value and run.ending == FINISHED:
        return {"expect": {trial.code: written_value(run.value)}}
    step: dict[str, Any] = {"do": trial.code, **replies_data(run.replies)}
    if run.ending == REFUSED:
        told = version.run(trial, traced=True)
        if told and isinstance(told.failure, Refusal):
            step["refused"] = [each.citation for each in told.failure.sections]
    elif run.ending != FINISHED:
        step["stops"] = run.ending
    else:
        has_result = isinstance(subject, Routine) and subject.result and not run.victory
        expected = {"it": run.value} if has_result else {}
        expected |= {address_code(each): run.state.read(*each) for each in (*also, *run.changed)}
        step["expect"] = {code: written_value(value) for code, value in expected.items()}
        if run.victory:
            step["victory"] = winners(run.victory) or "none"
    return {key: value for key, value in step.items() if value}


def step_again(version: Version, trial: Trial, run: TrialRun) -> dict[str, Any] | None:
    """The same call once more, which shows that the game was not over."""
    after = {each: run.state.read(*each) for each in run.changed}
    again = replace(trial.changed(after), replies=Replies())
    second = version.run(again)
    return step_data(version, replace(again, replies=second.replies), second) if second else None


def replies_data(replies: Replies) -> dict[str, list[Any]]:
    choices = [each.code if isinstance(each, Deed) else each for each in replies.choices]
    return {"dice": list(replies.dice), "choices": choices}


def tested(version: Version, text: str, *, traced: bool = False) -> ExampleResult:
    """As `hexlex test` would run it."""
    ruleset = version.ruleset
    with version.in_force():
        try:
            document = read_document(Source("<witness>", text), "example", ruleset.limits)
        except HexlexError as failure:
            return ExampleResult(
                "witness", "", failures=[Failure(each) for each in failure.diagnostics]
            )
        return run_example(ruleset, "witness", document, always_traced=traced)


def written(
    version: Version, trial: Trial, heading: Heading, steps: list[dict[str, Any]]
) -> Witness | None:
    """None if the example does not pass, as when it holds a value that no file can spell."""
    whole = {**heading, **position_data(trial), "steps": steps}
    drafts = [whole]
    if "map" in whole and trial.subject and whole.keys().isdisjoint(("pieces", "places", "edges")):
        graph = Dependencies(trial.stage.world.rulebook)
        if not any(map(needs_world, graph.nodes_behind(trial.subject))):
            drafts.insert(0, {key: value for key, value in whole.items() if key != "map"})
    for data in drafts:
        if (result := tested(version, text := yaml_text(data))).passed:
            return Witness(trial, data, text, result, version)
    return None
