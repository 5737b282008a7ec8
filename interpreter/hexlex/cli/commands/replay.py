"""`hexlex replay`."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from hexlex.analysis.examples.excerpt import worked_example
from hexlex.checker.check import with_section
from hexlex.cli.commands.play import seat_options, sit_down, take_seats
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.play.terminal_game import report_fault
from hexlex.cli.terminal import screen, show, show_json
from hexlex.core.diagnostics import Diagnostic, error
from hexlex.core.wording import counted
from hexlex.files.writing import create_file
from hexlex.game.answers import describe
from hexlex.game.game import Game
from hexlex.game.records.fingerprints import fingerprint
from hexlex.game.records.reader import read_record
from hexlex.game.records.replay import Replay, replay_record
from hexlex.game.records.writer import RecordFile
from hexlex.render.labels import ending
from hexlex.render.outline import Display
from hexlex.render.text.diagnostics import diagnostics_json, diagnostics_lines
from hexlex.render.text.explanations import wrapped
from hexlex.render.text.narration import step_line, step_text, stretch_trace, why_lines
from hexlex.render.text.traces import trace_json
from hexlex.runtime.linkage import Mode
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
@click.option(
    "--step", type=click.IntRange(0), metavar="N", help="Explain a step, or resume after it."
)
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
    misuses = {
        "Give one record, after its ruleset if need be.": len(paths) > 2,
        "--example goes without --step and --resume.": example and (resume or step is not None),
        "A game is played in text: --resume goes without --json.": resume and settings.as_json,
        "--out goes with --example.": out and not example,
        "--depth goes with --step.": depth is not None and step is None,
        "--random, --seed and --own-dice go with --resume.": not resume
        and (seats["random"] or seats["own_dice"] or seats["seed"] is not None),
    }
    for advice, is_misused in misuses.items():
        if is_misused:
            raise click.UsageError(advice)
    record = read_record(Path(paths[-1]), settings.limits)
    ruleset = settings.load(paths[0] if paths[1:] else record.ruleset)
    done = replay_record(record, ruleset, Mode.TRACED if resume else Mode.CITED)
    wanted = example[1] if example else step
    if wanted is not None and wanted > len(record.entries):
        length = f"it has {counted(len(record.entries), 'step')}"
        raise error("no-step", f"the record has no step {wanted}", None, length)
    if wanted is not None and wanted > len(done.game.steps):
        step = example = wanted = None  # It lies beyond a difference, which is reported instead.
    if resume and step is not None and not (done.difference and done.difference.step <= step):
        return _resume(done, step, **seats)
    text = _example(done, example, out) if example else None
    if settings.as_json:
        found = _replay_json(done, listing) | ({"example": text} if text else {})
        show_json(found | ({} if step is None else _step_json(done.game, step, Display(depth))))
    else:
        show(step_line(*each) for each in enumerate(done.game.steps if listing else (), 1))
        if text:
            show(map(Text, [f"Wrote {out}."] if out else text.splitlines()))
        elif step is not None:
            show(why_lines(done.game, step, screen(depth=depth)))
        _report(done, with_verdict=wanted is None)
    if done.difference or (done.game.fault and wanted is None):
        return AT_FAULT
    return _resume(done, None, **seats) if resume and done.game.request else 0


def _report(done: Replay, *, with_verdict: bool) -> None:
    if done.difference or not with_verdict:
        show(diagnostics_lines(_diagnostics(done)), sys.stderr)
        return
    show(diagnostics_lines(done.record.warnings), sys.stderr)
    if done.game.fault:
        report_fault(done.game)
    else:
        show(wrapped(_verdict(done), screen().width, style="bold"))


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
        "difference": difference and {"step": difference.step, "sections": difference.sections},
        "diagnostics": diagnostics_json(_diagnostics(done)),
    }
    return found | ({"log": [step_text(each) for each in game.steps]} if listing else {})


def _step_json(game: Game, step: int, view: Display) -> dict[str, Any]:
    stretch = game.story(step)
    citations = [each.citation for each in game.position.sections(stretch.cited)]
    return {"citations": citations, "trace": trace_json(stretch_trace(game, stretch), view)}


def _example(done: Replay, stretch: tuple[int, int], out: Path | None) -> str:
    text = worked_example(done.game, done.record.header.data["position"]["name"], *stretch)
    if out:
        create_file(out, text.encode())
    return text


def _resume(
    done: Replay, step: int | None, random: tuple[str, ...], seed: int | None, own_dice: bool
) -> int:
    """With `step`, whatever came after it is taken back first."""
    header, game = done.record.header.data, done.game
    seed = header.get("seed") if seed is None else seed
    seats = take_seats(game, random or header.get("random", ()), seed, own_dice or seed is None)
    with RecordFile.reopen(done.record) as file:
        if step is not None:
            file.add({"back_to": step})
            game.rewind(step)
            show([Text(f"Back to just after step {step}.", "bold")])
        if done.rules_changed:
            file.add({"rules": fingerprint(game.position)})
        if periods := game.view(None).periods:
            show([Text(f"── {' / '.join(periods)}", "bold")])
        return sit_down(game, seats, file)
