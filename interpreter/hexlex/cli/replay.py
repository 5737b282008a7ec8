"""`hexlex replay`."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from hexlex.analysis.excerpt import worked_example
from hexlex.checker.check import with_section
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.play import seat_options, sit_down, take_seats
from hexlex.cli.table import report_fault
from hexlex.cli.terminal import screen, show, show_json
from hexlex.core.diagnostics import Diagnostic, error
from hexlex.core.wording import counted
from hexlex.game.answers import describe
from hexlex.game.fingerprints import fingerprint
from hexlex.game.game import Game
from hexlex.game.record import RecordFile, read_record
from hexlex.game.replay import Replay, replay_record
from hexlex.render.diagnostics import diagnostics_json, diagnostics_lines
from hexlex.render.labels import ending
from hexlex.render.narration import step_line, step_text, stretch_trace, why_lines
from hexlex.render.outline import View
from hexlex.render.traces import trace_json
from hexlex.runtime.context import Mode
from hexlex.runtime.plain import json_value


def _stretch(
    context: click.Context, parameter: click.Parameter, given: str | None
) -> tuple[int, int] | None:
    if given is None:
        return None
    ends = re.fullmatch(r"([0-9]{1,9})(?:\.\.([0-9]{1,9}))?", given)
    if not ends or not 1 <= int(ends[1]) <= int(ends[2] or ends[1]):
        raise click.BadParameter("give a step's number, or the first and the last, as in 12..15")
    return int(ends[1]), int(ends[2] or ends[1])


@click.command()
@click.argument("paths", metavar="[RULESET] RECORD", nargs=-1, required=True)
@click.option("--list", "listing", is_flag=True, help="List the steps.")
@click.option("--step", type=click.IntRange(0), metavar="N", help="Explain a step.")
@click.option(
    "--depth", type=click.IntRange(0), metavar="N", help="Show N levels of that step's trace."
)
@click.option(
    "--example", metavar="A..B", callback=_stretch, help="Print these steps as a worked example."
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write that example to a new file.",
)
@click.option("--resume", is_flag=True, help="Play on from the end.")
@seat_options
@ruleset_command
def replay(
    settings: Settings,
    paths: tuple[str, ...],
    listing: bool,
    step: int | None,
    depth: int | None,
    example: tuple[int, int] | None,
    out: Path | None,
    resume: bool,
    **seats: Any,
) -> int:
    """Verify a game record, by playing it again under the present rules.

    Without RULESET, the one that the record names is used.
    """
    if (
        len(paths) > 2
        or sum([step is not None, example is not None, resume]) > 1
        or (resume and settings.as_json)
    ):
        raise click.UsageError(
            "Give one record, and at most one of --step, --example and --resume."
        )
    if (out and not example) or (
        not resume and (seats["random"] or seats["own_dice"] or seats["seed"] is not None)
    ):
        raise click.UsageError(
            "--out goes with --example; --random, --seed and --own-dice with --resume."
        )
    path = Path(paths[-1])
    record = read_record(path, settings.limits)
    ruleset = settings.load(paths[0] if paths[1:] else record.header.data["ruleset"])
    done = replay_record(record, ruleset, Mode.TRACED if resume else Mode.CITED)
    game, found = done.game, _diagnostics(done)
    wanted = step if step is not None else example[1] if example else None
    if wanted is not None and wanted > len(game.steps) and not done.difference:
        raise error(
            "no-step",
            f"the record has no step {wanted}",
            None,
            f"it has {counted(len(game.steps), 'step')}",
        )
    reachable = wanted is not None and wanted <= len(game.steps)
    text = _example(done, example, out) if example and reachable else None
    if settings.as_json:
        explained = _step_json(game, step, View(depth)) if step is not None and reachable else {}
        show_json(
            _replay_json(done, listing)
            | explained
            | ({"example": text} if text else {})
            | {"diagnostics": diagnostics_json(found)}
        )
    else:
        show(step_line(*each) for each in enumerate(game.steps if listing else (), 1))
        if text:
            show(map(Text, [f"Wrote {out}."] if out else text.splitlines()))
        elif step is not None and reachable:
            show(why_lines(game, step, screen(depth=depth)))
        elif game.fault and not done.difference:
            report_fault(game)
            found = record.warnings
        elif not done.difference:
            show([Text(_verdict(done), "bold")])
        show(diagnostics_lines(found), sys.stderr)
    if done.difference or (game.fault and wanted is None):
        return AT_FAULT
    return _resume(done, path, **seats) if resume and game.request else 0


def _diagnostics(done: Replay) -> list[Diagnostic]:
    fault, rulebook = done.game.fault, done.game.position.ruleset.rulebook
    faults = [with_section(each, rulebook) for each in fault.diagnostics] if fault else []
    return [
        *done.record.warnings,
        *([done.difference.diagnostic] if done.difference else []),
        *faults,
    ]


def _verdict(done: Replay) -> str:
    game, victory = done.game, done.game.machine.victory
    changed = ", though the rules have changed" if done.rules_changed else ""
    if game.request:
        standing = f"The rules ask for {describe(game.request)}."
    else:
        standing = f"The game is over: {ending(victory[0]) if victory else 'no victory'}."
    return f"{counted(len(game.steps), 'step')} verified{changed}. {standing}"


def _replay_json(done: Replay, listing: bool) -> dict[str, Any]:
    game, difference = done.game, done.difference
    found = {
        "verified": difference is None,
        "steps": len(game.steps),
        "rules_changed": done.rules_changed,
        "over": game.request is None and not game.fault,
        "winner": json_value(game.machine.victory[0]) if game.machine.victory else None,
        "difference": {"step": difference.step, "sections": difference.sections}
        if difference
        else None,
    }
    return found | ({"log": [step_text(each) for each in game.steps]} if listing else {})


def _step_json(game: Game, step: int, view: View) -> dict[str, Any]:
    first, last = game.episode(step)
    stretch = game.retrace(first, last)
    citations = [each.citation for each in game.position.sections(stretch.cited)]
    return {"citations": citations, "trace": trace_json(stretch_trace(game, stretch, last), view)}


def _example(done: Replay, stretch: tuple[int, int], out: Path | None) -> str:
    text = worked_example(done.game, done.record.header.data["position"]["name"], *stretch)
    if out:
        with out.open("x", encoding="utf-8") as file:
            file.write(text)
    return text


def _resume(
    done: Replay, path: Path, random: tuple[str, ...], seed: int | None, own_dice: bool
) -> int:
    header, game = done.record.header.data, done.game
    recorded = header.get("seed")
    own_dice = own_dice or (seed is None and recorded is None)
    seats = take_seats(
        game, random or header.get("random", ()), recorded if seed is None else seed, own_dice
    )
    with RecordFile(path, done.record.size) as file:
        if done.rules_changed:
            file.add({"rules": fingerprint(game.position)})
        return sit_down(game, seats, file)
