"""The flags that choose between the referee's view and a player's."""

import click

as_option = click.option(
    "--as", "viewer", metavar="PLAYER", help="Show only what this player, or a `spectator`, knows."
)
referee_option = click.option(
    "--referee", is_flag=True, help="Show all that the rules hide, and never clear the screen."
)
