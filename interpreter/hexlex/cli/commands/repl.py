"""`hexlex repl`."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from contextlib import suppress

import click
from rich.text import Text

from hexlex.cli.options import AT_FAULT, Settings, position_options, ruleset_command
from hexlex.cli.piping import piped_lines
from hexlex.cli.repl.dialogue import Dialogue
from hexlex.cli.repl.moments import Opening
from hexlex.cli.terminal import show
from hexlex.core.diagnostics import NothingToReadError, error
from hexlex.game.answers import describe
from hexlex.loading.position import usual_start
from hexlex.render.safety import printable

# Lines that are pasted come together. One that is indented, or closes a bracket, carries on.
_PASTED_LINE_END = re.compile(r"\n++(?![ \t)}])")


@click.command()
@click.argument("ruleset")
@position_options
@click.option("--seed", type=int, help="Have the dice rolled and the draws made for you.")
@ruleset_command
def repl(
    settings: Settings,
    ruleset: str,
    position: str | None,
    changes: tuple[str, ...],
    seed: int | None,
) -> int:
    """Hold a position while you evaluate, act and ask why.

    It starts from the scenario `demo`, or the only one. Type `help` at the prompt.
    """
    if settings.as_json:
        raise click.UsageError(
            "The REPL speaks in text. `hexlex explain --json` asks one question."
        )
    loaded = settings.load(ruleset)
    with suppress(NothingToReadError):  # Among several scenarios, `position` can choose later.
        position = position or usual_start(loaded)
    session = Dialogue(loaded, Opening(position, changes, seed))
    show([Text.assemble(session.heading(), (". Type `help` for the commands.", "dim"))])
    if not sys.stdin.isatty():
        return _follow_script(session)
    _converse(session)
    return 0


def _prompt(session: Dialogue) -> str:
    return printable(session.prompt)


def _converse(session: Dialogue) -> None:
    read: Callable[[str], str] = input
    if sys.stdout.isatty():
        from hexlex.cli.repl.keyboard import keyboard

        read = keyboard(session)
    while not session.is_over:
        try:
            for line in _PASTED_LINE_END.split(read(_prompt(session)).strip()):
                if not session.is_over:
                    session.obey(line)
        except KeyboardInterrupt:
            show([Text("Interrupted. `quit` or Ctrl-D leaves.", "dim")])
        except EOFError:
            return


def _follow_script(session: Dialogue) -> int:
    """Each line is shown as if it had been typed. One that fails does not stop the rest."""
    for line in piped_lines():
        show([Text(_prompt(session) + line)])
        session.obey(line)
        if session.is_over:
            break
    if (request := session.now.request) and not session.is_over:
        message = f"the input ended while the rules wait for {describe(request)}"
        session.complain(error("unanswered", message, None, "answer it, or end with `quit`"))
    return AT_FAULT if session.failed else 0
