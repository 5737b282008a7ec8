"""The command group, and the last line of defence against a traceback."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import click
from rich.text import Text

from hexlex.cli import is_interrupt
from hexlex.cli.options import AT_FAULT, INTERRUPTED
from hexlex.cli.terminal import show, show_errors
from hexlex.core.diagnostics import Diagnostic, internal_fault
from hexlex.core.wording import suggest

# Each command's module and function, in the order that the help lists them.
_COMMANDS = {
    "new": "new.new",
    "import": "import_map.import_map",
    "list": "cite.list_command",
    "check": "check.check",
    "fmt": "fmt.fmt",
    "test": "test.test",
    "explain": "explain.explain",
    "cite": "cite.cite",
    "repl": "repl.repl",
    "odds": "odds.odds",
    "infer": "infer.infer",
    "diff": "diff.diff",
    "find": "find.find",
    "play": "play.play",
    "replay": "replay.replay",
    "simulate": "simulate.simulate",
    "map": "map.map_command",
    "book": "book.book",
    "kit": "kit.kit",
    "serve": "serve.serve",
    "lsp": "lsp.lsp",
}


class _Commands(click.Group):
    """Imports only the command that is run, so that it starts sooner."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Each summary whole, where click would cut it short."""
        commands = {name: self.get_command(ctx, name) for name in _COMMANDS}
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, each.get_short_help_str(200)) for name, each in commands.items() if each]
            )

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            raise click.UsageError(
                f"No command is called `{cmd_name}`: {suggest(cmd_name, _COMMANDS, 'see --help')}",
                ctx,
            )
        module, function = _COMMANDS[cmd_name].split(".")
        command: click.Command = getattr(import_module(f"hexlex.cli.commands.{module}"), function)
        return command


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="hexlex")
def hexlex() -> None:
    """Run a board wargame's rulebook.

    RULESET is a folder that holds a ruleset.yaml, or the name of a bundled ruleset.
    """


def run(arguments: Sequence[str] | None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    as_json = "--json" in arguments
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed, or Windows gave us no console.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    sys.set_int_max_str_digits(0)  # Exact odds can run to thousands of digits.
    try:
        status: int = hexlex.main(arguments, "hexlex", standalone_mode=False)
    except click.ClickException as misuse:
        if as_json:
            show_errors(
                [Diagnostic("usage", misuse.format_message(), None, "see `hexlex --help`")], True
            )
        else:
            misuse.show(shown := io.StringIO())
            show(map(Text, (shown.getvalue() or misuse.format_message()).splitlines()), sys.stderr)
        return misuse.exit_code
    except click.Abort:
        return INTERRUPTED
    except Exception as failure:
        if is_interrupt(failure):
            return INTERRUPTED
        if os.environ.get("HEXLEX_DEBUG"):
            raise
        show_errors([_unexpected(failure)], as_json)
        return AT_FAULT
    return status


def _unexpected(failure: Exception) -> Diagnostic:
    if isinstance(failure, OSError):
        where = f" `{failure.filename}`" if failure.filename else ""
        return Diagnostic(
            "system",
            f"cannot use the file{where}: {failure.strerror}",
            None,
            "check the path and the disk",
        )
    if isinstance(failure, MemoryError | RecursionError):
        return Diagnostic(
            "limit",
            "this is too large or too deep for Python",
            None,
            "lower the limits that you raised",
        )
    return internal_fault(failure, "please report it; HEXLEX_DEBUG=1 shows where")
