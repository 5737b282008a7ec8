"""`hexlex replay`."""

from __future__ import annotations

import re
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from hexlex.analysis.causes import cause_of_step
from hexlex.analysis.examples.excerpt import worked_example
from hexlex.analysis.seats import HotSeat, Seat, seat_at
from hexlex.cli.commands.play import seat_options, sit_down, take_seats
from hexlex.cli.computer import require_a_computer
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.play.terminal_game import report_fault
from hexlex.cli.play.viewed_record import report_to
from hexlex.cli.strictness import show_errors, strict_option, with_errors
from hexlex.cli.terminal import screen, show, show_json
from hexlex.cli.viewpoint import as_option, referee_option
from hexlex.core.diagnostics import Diagnostic, error
from hexlex.core.values import ending, winner_keys
from hexlex.core.wording import counted, joined
from hexlex.files.writing import create_file
from hexlex.game.answers import describe
from hexlex.game.game import Stretch
from hexlex.game.knowledge.viewpoints import viewer_named
from hexlex.game.records.audit import DiceAudit, audit_dice
from hexlex.game.records.reader import read_record
from hexlex.game.records.replay import Replay, replay_record
from hexlex.game.session import Session
from hexlex.render.outline import Display
from hexlex.render.text.audits import audit_json, audit_sentences, doubts_text
from hexlex.render.text.causes import why_lines
from hexlex.render.text.diagnostics import diagnostics_json, diagnostics_lines
from hexlex.render.text.explanations import assumptions_data, wrapped
from hexlex.render.text.narration import step_code, step_line
from hexlex.render.text.traces import trace_json
from hexlex.render.words.paragraphs import told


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
@click.option("--words", is_flag=True, help="Tell that step in sentences.")
@click.option(
    "--example", metavar="A..B", callback=_stretch, help="Print these steps as a worked example."
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write that example to a new file.",
)
@click.option("--resume", is_flag=True, help="Play on from the end, under changed rules too.")
@as_option
@referee_option
@strict_option
@seat_options
@ruleset_command
def replay(
    settings: Settings,
    paths: tuple[str, ...],
    listing: bool,
    step: int | None,
    depth: int | None,
    words: bool,
    example: tuple[int, int] | None,
    out: Path | None,
    resume: bool,
    viewer: str | None,
    referee: bool,
    strict: bool,
    **seats: Any,
) -> int:
    """Verify a game record, by playing it again under the present rules.

    Without RULESET, the one that the record names is used.
    """
    misuses = {
        "Give one record, after its ruleset if need be.": len(paths) > 2,
        "--example goes without --step and --resume.": example and (resume or step is not None),
        "A game is played in text: --resume goes without --json.": resume and settings.as_json,
        "--strict goes without --resume.": strict and resume,
        "--as goes without --resume, --example and --strict.": viewer
        and (resume or example or strict),
        "--referee goes with --resume.": referee and not resume,
        "--out goes with --example.": out and not example,
        "--depth goes with --step.": depth is not None and step is None,
        "--words goes with --step, and without --depth.": words
        and (step is None or depth is not None),
        "--computer and --level go with --resume.": not resume
        and (seats["computer"] or seats["level"]),
        "--random, --seed and --own-dice go with --resume.": not resume
        and (seats["random"] or seats["own_dice"] or seats["seed"] is not None),
    }
    for advice, is_misused in misuses.items():
        if is_misused:
            raise click.UsageError(advice)
    record = read_record(Path(paths[-1]), settings.limits)
    ruleset = settings.load(paths[0] if paths[1:] else record.ruleset)
    done = replay_record(record, ruleset)
    session = Session.replayed(done)
    if viewer:
        seat = seat_at(session, viewer_named(session.start_position.ruleset.rulebook, viewer))
        display, as_json = screen(depth=depth, words=words), settings.as_json
        return report_to(seat, done, display, listing=listing, step=step, as_json=as_json)
    if resume and not referee and (session.has_secrets or session.has_seals):
        return _resume_discreetly(done, session, step, listing, seats)
    wanted = example[1] if example else step
    if wanted is not None and wanted > len(record.entries):
        length = f"it has {counted(len(record.entries), 'step')}"
        raise error("no-step", f"the record has no step {wanted}", None, length)
    audit = audit_dice(record, session.start_position)
    if resume and (way_on := _way_on(done, step)):
        _show_audit(audit)
        return _resume(way_on, step, **seats)
    if wanted is not None and wanted > len(session.steps):
        step = example = wanted = None  # It lies beyond a difference, which is reported instead.
    text = _example(session, example, out) if example else None
    story = None if step is None else session.story(step)
    assumptions = session.start_position.assumptions(story.cited if story else done.cited)
    forbidden = assumptions if strict else []
    if settings.as_json:
        found = _replay_json(done, session, listing) | ({"example": text} if text else {})
        found["dice"] = audit_json(audit)
        found |= _step_json(story, Display(depth, words=words)) if story else {}
        show_json(with_errors(found | assumptions_data(assumptions), forbidden))
    else:
        show(step_line(*each) for each in enumerate(session.steps if listing else (), 1))
        if text:
            show(map(Text, [f"Wrote {out}."] if out else text.splitlines()))
        elif step is not None:
            show(why_lines(cause_of_step(session, step), screen(depth=depth, words=words)))
        _report(done, session, audit, with_verdict=wanted is None)
        if wanted is None:
            _show_audit(audit)
        if assumptions and wanted is None and not (done.difference or resume):
            show([Text(f"This game rests on {counted(len(assumptions), 'assumption')}.", "yellow")])
        show_errors(forbidden)
    if resume and session.prompt and not (done.difference or forbidden):
        return _resume(done, None, **seats)
    is_doubtful = session.fault or done.unchecked
    return AT_FAULT if done.difference or forbidden or (is_doubtful and wanted is None) else 0


def _resume_discreetly(
    done: Replay, session: Session, step: int | None, listing: bool, seats: dict[str, Any]
) -> int:
    if step is not None:
        HotSeat(session).require_referee("rewind it", "add --referee")
    status = report_to(seat_at(session, None), done, screen(), listing=listing)
    _show_audit(audit_dice(done.record, session.start_position))
    is_open = session.prompt and not done.difference
    return _resume(done, None, as_referee=False, **seats) if is_open else status


def _way_on(done: Replay, step: int | None) -> Replay | None:
    """The telling of the game that can be taken up after a step, or past a difference."""
    if step is None:
        retold = done.retold
        goes_on = retold and not retold.difference and Session.replayed(retold).prompt
        return retold if goes_on else None
    tellings = filter(None, (done, done.retold))
    return next((it for it in tellings if not it.difference or step < it.difference.step), None)


def _show_audit(audit: DiceAudit) -> None:
    for each in audit_sentences(audit):
        show(wrapped(each, screen().width, "", "  ", "yellow" if audit.is_in_doubt else "dim"))


def _report(done: Replay, session: Session, audit: DiceAudit, *, with_verdict: bool) -> None:
    if done.difference or not with_verdict:
        show(diagnostics_lines(_diagnostics(done, session)), sys.stderr)
        show(wrapped(_advice(done), screen().width) if done.retold else (), sys.stderr)
        return
    show(diagnostics_lines(done.warnings), sys.stderr)
    if session.fault:
        report_fault(session, Seat(session))
    else:
        show(wrapped(_verdict(done, session, audit), screen().width, style="bold"))


def _advice(done: Replay) -> str:
    assert done.difference
    assert done.retold
    if _way_on(done, None):
        return "Every answer is still legal, so `--resume` goes on under the present rules."
    if illegal := done.retold.difference:
        legal = done.difference.legal_steps
        return (
            f"The answers stay legal up to step {legal}, so `--resume --step {legal}` goes on"
            f" from there. Then {illegal.diagnostic.message}."
        )
    return f"Every answer is still legal. {_standing(Session.replayed(done.retold))}"


def _diagnostics(done: Replay, session: Session) -> list[Diagnostic]:
    difference = [done.difference.diagnostic] if done.difference else []
    return [*done.warnings, *difference, *session.fault_diagnostics()]


def _verdict(done: Replay, session: Session, audit: DiceAudit) -> str:
    steps = counted(len(session.steps), "step")
    agreed = "replayed with no difference" if audit.is_in_doubt else "verified"
    verdict = f"{steps} {agreed}{', though the rules have changed' * done.rules_changed}."
    if done.unchecked:
        verdict = f"{steps} replayed with no difference, but the result cannot be checked."
    if audit.is_in_doubt:
        verdict += f" The dice are in doubt: {doubts_text(audit)}."
    if after := done.record.retold_after:
        verdict += f" Changed rules retold the game after step {joined(map(str, after))}."
    return (
        f"{verdict} {_standing(session, 'By the present rules, the' if done.unchecked else 'The')}"
    )


def _standing(session: Session, the: str = "The") -> str:
    if prompt := session.prompt:
        return f"The rules ask for {describe(prompt.request)}."
    victory = session.victory
    return f"{the} game is over: {ending(victory[0]) if victory else 'no victory'}."


def _replay_json(done: Replay, session: Session, listing: bool) -> dict[str, Any]:
    difference = done.difference
    found = {
        "verified": done.is_verified,
        "steps": len(session.steps),
        "rules_changed": done.rules_changed,
        "over": not (session.prompt or session.fault),
        **winner_keys(session.victory),
        "difference": difference and {"step": difference.step, "sections": difference.sections},
        "legal_steps": difference.legal_steps if difference else len(session.steps),
        "retold_after": done.record.retold_after,
        "diagnostics": diagnostics_json(_diagnostics(done, session)),
    }
    return found | ({"log": [step_code(each) for each in session.steps]} if listing else {})


def _step_json(story: Stretch, display: Display) -> dict[str, Any]:
    citations = [each.citation for each in story.position.sections(story.cited)]
    trace = story.trace()
    found = {"citations": citations, "trace": trace_json(trace, display)}
    return found | ({"words": told(trace)} if display.words else {})


def _example(session: Session, stretch: tuple[int, int], out: Path | None) -> str:
    text = worked_example(session, *stretch)
    if out:
        create_file(out, text.encode())
    return text


def _resume(
    done: Replay,
    step: int | None,
    random: tuple[str, ...],
    seed: int | None,
    own_dice: bool,
    computer: tuple[str, ...],
    level: int | None,
    *,
    as_referee: bool = True,
) -> int:
    """With `step`, whatever came after it is taken back first."""
    header, position = done.record.header.data, Session.replayed(done).start_position
    seed = header.get("seed") if seed is None else seed
    if not (random or computer):  # Whoever names a seat names them all.
        random = header.get("random", ())
        computer = tuple(f"{name}={level or it}" for name, it in header.get("computer", {}).items())
    require_a_computer(computer, level)
    seats = take_seats(position, random, seed, own_dice or seed is None, computer, level)
    with closing(Session.resume(done, seats, back_to=step)) as session:
        show(diagnostics_lines(done.warnings if done.retelling else []), sys.stderr)
        if step is not None:
            show([Text(f"Back to just after step {step}.", "bold")])
        hot_seat = HotSeat(session, as_referee=as_referee)
        if periods := hot_seat.seat.view().periods:
            show([Text(f"── {' / '.join(periods)}", "bold")])
        return sit_down(session, hot_seat)
