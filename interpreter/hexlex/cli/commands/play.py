"""`hexlex play`."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click
from rich.text import Text

from hexlex.analysis.seats import HotSeat
from hexlex.cli.computer import computer_options, require_a_computer
from hexlex.cli.options import (
    AT_FAULT,
    INTERRUPTED,
    Command,
    Settings,
    ruleset_command,
)
from hexlex.cli.play.terminal_game import TerminalGame, report_fault
from hexlex.cli.terminal import screen, show
from hexlex.cli.viewpoint import referee_option
from hexlex.core.shells import command_line
from hexlex.game.players import Seats
from hexlex.game.session import Session
from hexlex.game.starts import starting_position
from hexlex.loading.position import Position
from hexlex.opponent.levels import DEFAULT_LEVEL
from hexlex.opponent.seating import computer_levels, with_computers
from hexlex.render.text.diagnostics import diagnostics_lines
from hexlex.render.text.explanations import wrapped
from hexlex.render.text.narration import told_lines


def seat_options(command: Command) -> Command:
    for option in (
        click.option("--own-dice", is_flag=True, help="Type in your own rolls and draws."),
        click.option("--seed", type=int, help="For the dice, the random player and the computer."),
        click.option(
            "--random",
            "random",
            multiple=True,
            metavar="PLAYER",
            help="Let chance play this side, or `all`, or `none`.",
        ),
    ):
        command = option(command)
    return computer_options(command)


def take_seats(
    position: Position,
    random: Iterable[str],
    seed: int | None,
    own_dice: bool,
    computer: Iterable[str],
    level: int | None,
) -> Seats:
    names = (name.strip() for given in random for name in given.split(","))
    seats = Seats.taken(position.ruleset.rulebook, names, seed, own_dice=own_dice)
    levels = computer_levels(position.ruleset, computer, level or DEFAULT_LEVEL)
    return with_computers(replace(seats, computer=levels))


def sit_down(session: Session, hot_seat: HotSeat) -> int:
    """Plays at the terminal until the game ends or is left, and gives the exit status."""
    status = 0
    try:
        TerminalGame(session, hot_seat).run()
    except KeyboardInterrupt:
        status = INTERRUPTED
    if session.fault and not status:
        report_fault(session, hot_seat.seat)
        status = AT_FAULT
    elif not (session.prompt or session.victory or status):
        show([Text("The sequence of play has ended, with no victory.", "bold")])
    if session.recorder:
        command = command_line("hexlex", "replay", session.recorder.begin())
        show(diagnostics_lines(hot_seat.seat.take_warnings()), sys.stderr)
        resume = " --resume" if session.prompt or status == INTERRUPTED else ""
        show([Text.assemble("The game is saved: ", (command + resume, "bold"))])
    return status


def _introduce(session: Session, hot_seat: HotSeat) -> None:
    position, width, seed = session.start_position, screen().width, session.seats.seed
    top = position.layers[-1] if position.layers else None
    title, about = (top.text("title", session.name), top.text("about")) if top else ("", "")
    heading = ": ".join(filter(None, [position.ruleset.files.title, title]))
    show(wrapped(heading, width, style="bold underline") + wrapped(about, width))
    dice = "You roll your own dice." if seed is None else f"Seed {seed}."
    dice = "This game keeps secrets." if hot_seat.keeps_secrets else dice
    show([Text(f"{dice} Type `help` at any question.", "dim")])
    if not hot_seat.due:  # Otherwise they are told as they take the screen.
        show(told_lines(hot_seat.seat.events_of(0), width))


@click.command()
@click.argument("ruleset")
@click.option(
    "--position", metavar="NAME", help="Where to start. By default `demo`, or the only scenario."
)
@seat_options
@click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to save the game. By default a new file here.",
)
@click.option("--no-record", is_flag=True, help="Do not save the game.")
@referee_option
@ruleset_command
def play(
    settings: Settings,
    ruleset: str,
    position: str | None,
    random: tuple[str, ...],
    seed: int | None,
    own_dice: bool,
    computer: tuple[str, ...],
    level: int | None,
    record: Path | None,
    no_record: bool,
    referee: bool,
) -> int:
    """Play a game in the terminal. Type `help` at any question."""
    if settings.as_json:
        raise click.UsageError(
            "A game is played in text. `hexlex replay --json` reports on its record."
        )
    if record and no_record:
        raise click.UsageError("Give --record or --no-record, not both.")
    require_a_computer(computer, level)
    loaded = settings.load(ruleset)
    name, start = starting_position(loaded, position)
    seats = take_seats(start, random, seed, own_dice, computer, level)
    with closing(
        Session.start(start, name, seats, folder=None if no_record else Path())
    ) as session:
        if session.recorder:
            session.recorder.begin(record)
        hot_seat = HotSeat(session, as_referee=referee)
        _introduce(session, hot_seat)
        return sit_down(session, hot_seat)
