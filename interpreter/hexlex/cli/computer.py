"""The options that seat the computer."""

from __future__ import annotations

from collections.abc import Sequence

import click

from hexlex.cli.options import Command
from hexlex.opponent.levels import DEFAULT_LEVEL, LEVELS


def computer_options(command: Command) -> Command:
    command = click.option(
        "--level",
        type=click.IntRange(min(LEVELS), max(LEVELS)),
        metavar="N",
        help=f"How hard the computer tries. By default {DEFAULT_LEVEL}.",
    )(command)
    return click.option(
        "--computer",
        multiple=True,
        metavar="PLAYER",
        help="Let the computer play this side, or `all`, or `none`. PLAYER=N gives its level.",
    )(command)


def require_a_computer(computer: Sequence[str], level: int | None) -> None:
    if level and not computer:
        raise click.UsageError("--level goes with --computer.")
