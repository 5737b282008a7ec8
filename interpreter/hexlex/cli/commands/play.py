"""`hexlex play`."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

import click
from rich.text import Text

from hexlex.cli.options import (
    AT_FAULT,
    INTERRUPTED,
    Command,
    Settings,
    ruleset_command,
)
from hexlex.cli.play.terminal_game import TerminalGame, report_fault
from hexlex.cli.terminal import screen, show
from hexlex.core.shells import command_line
from hexlex.game.game import Game
from hexlex.game.records.writer import RecordFile, RecordWriter, free_path
from hexlex.game.seats import Seats, new_seed, player_names, require_known
from hexlex.game.starts import starting_position
from hexlex.render.text.explanations import wrapped
from hexlex.render.text.narration import happenings
from hexlex.runtime.linkage import Mode


def seat_options(command: Command) -> Command:
    for option in (
        click.option("--own-dice", is_flag=True, help="Type in your own rolls and draws."),
        click.option("--seed", type=int, help="For the dice and the random player."),
        click.option(
            "--random",
            "random",
            multiple=True,
            metavar="PLAYER",
            help="Let chance play this side, or `all`, or `none`.",
        ),
    ):
        command = option(command)
    return command


def take_seats(game: Game, random: Iterable[str], seed: int | None, own_dice: bool) -> Seats:
    names = frozenset(name.strip() for given in random for name in given.split(","))
    require_known(names, [*player_names(game.position.ruleset.rulebook), "all", "none"])
    return Seats(new_seed() if seed is None else seed, names, own_dice)


def sit_down(game: Game, seats: Seats, file: RecordFile | None) -> int:
    status = 0
    try:
        TerminalGame(game, seats, file).run()
    except KeyboardInterrupt:
        status = INTERRUPTED
    if game.fault and not status:
        report_fault(game)
        status = AT_FAULT
    elif not (game.request or game.machine.victory or status):
        show([Text("The sequence of play has ended, with no victory.", "bold")])
    if file:
        command = command_line("hexlex", "replay", file.path)
        resume = " --resume" if game.request or status == INTERRUPTED else ""
        show([Text.assemble("The game is saved: ", (command + resume, "bold"))])
    return status


def _introduce(game: Game, name: str, seats: Seats) -> None:
    layers, width = game.position.layers, screen().width
    title, about = (
        (layers[-1].text("title", name), layers[-1].text("about")) if layers else ("", "")
    )
    heading = ": ".join(filter(None, [game.position.ruleset.files.title, title]))
    show(wrapped(heading, width, style="bold underline") + wrapped(about, width))
    dice = "You roll your own dice." if seats.own_dice else f"Seed {seats.seed}."
    show([Text(f"{dice} Type `help` at any question.", "dim"), *happenings(game, width)])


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
@ruleset_command
def play(
    settings: Settings,
    ruleset: str,
    position: str | None,
    random: tuple[str, ...],
    seed: int | None,
    own_dice: bool,
    record: Path | None,
    no_record: bool,
) -> int:
    """Play a game in the terminal. Type `help` at any question."""
    if settings.as_json:
        raise click.UsageError(
            "A game is played in text. `hexlex replay --json` reports on its record."
        )
    if record and no_record:
        raise click.UsageError("Give --record or --no-record, not both.")
    loaded = settings.load(ruleset)
    name, start = starting_position(loaded, position)
    game = Game(start, Mode.TRACED)
    seats = take_seats(game, random, seed, own_dice)
    if no_record:
        _introduce(game, name, seats)
        return sit_down(game, seats, None)
    path = record or free_path(Path(), f"{loaded.files.name}-{Path(name).stem}")
    header = RecordWriter(game).header(path, name, None if own_dice else seats.seed, seats.random)
    with RecordFile.create(path, [header]) as file:
        _introduce(game, name, seats)
        return sit_down(game, seats, file)
