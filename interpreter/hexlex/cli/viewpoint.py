"""The flag that turns the referee's view into a player's."""

import click

as_option = click.option(
    "--as", "viewer", metavar="PLAYER", help="Show only what this player, or a `spectator`, knows."
)
