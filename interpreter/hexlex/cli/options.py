"""The options that several commands share."""

from __future__ import annotations

import glob
import re
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import wraps
from typing import Any, TypeVar

import click

from hexlex.checker.check import in_reading_order
from hexlex.cli.terminal import show_errors
from hexlex.core.diagnostics import Diagnostic, HexlexError, NothingToReadError
from hexlex.core.folding import folded
from hexlex.core.limits import Limits
from hexlex.core.wording import suggest
from hexlex.files.encodings import ReadingDoubt
from hexlex.game.answers import typed_faces
from hexlex.loading.ruleset import LoadedRuleset

Command = TypeVar("Command", bound=Callable[..., Any])
AT_FAULT = 1
NOTHING_TO_READ = 2
INTERRUPTED = 130
_MOST_EFFORT = 1_000_000


@dataclass
class Settings:
    as_json: bool
    options: tuple[str, ...]
    limits: Limits
    loaded: LoadedRuleset | None = None
    guesses: list[Diagnostic] = field(default_factory=list)  # Of how to read a file.
    shows_guesses: bool = True

    def show_warning(self, warning: Warning | str, *where: Any) -> None:
        """Stands in for `warnings.showwarning`."""
        if isinstance(warning, ReadingDoubt):
            self.guesses += warning.args
            show_errors(warning.args if self.shows_guesses else (), as_json=False)
        else:
            sys.stderr.write(warnings.formatwarning(warning, *where[:3]))

    def read(self, ruleset: str) -> LoadedRuleset:
        self.loaded = LoadedRuleset(ruleset, self.options, self.limits)
        return self.loaded

    def load(self, ruleset: str) -> LoadedRuleset:
        return self.read(ruleset).require_sound()


def _limits(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> Limits:
    names, values = [each.name for each in fields(Limits)], {}
    for setting in given:
        name, _, number = setting.partition("=")
        if name not in names:
            raise click.BadParameter(
                f"no limit is called {name!r}; {suggest(name, names, 'use ' + ', '.join(names))}"
            )
        if not re.fullmatch(
            r"0*[1-9][0-9]{0,15}", digits := number.replace("_", "").replace(",", "")
        ):
            raise click.BadParameter(f"write {name}=N, with a whole number above 0")
        values[name] = int(digits)
    return Limits(**values)


limit_option = click.option(
    "--limit",
    "limits",
    multiple=True,
    metavar="NAME=N",
    callback=_limits,
    help="Change a safety limit.",
)


def faces(context: click.Context, parameter: click.Parameter, given: str) -> list[int | str]:
    try:
        return typed_faces(given)
    except HexlexError as failure:
        raise click.BadParameter(failure.diagnostics[0].suggestion) from None


def wildcards(
    context: click.Context, parameter: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...]:
    """The shells of Windows leave `*` and `?` in paths to the program."""
    if sys.platform == "win32":
        found = (sorted(glob.glob(each.replace("[", "[[]"))) or [each] for each in given)  # noqa: PTH207
        given = tuple(path for paths in found for path in paths)
    return given


def position_options(command: Command) -> Command:
    command = click.option(
        "--set",
        "changes",
        multiple=True,
        metavar="X=VALUE",
        help="Change the position's state first.",
    )(command)
    return click.option(
        "--position",
        metavar="NAME",
        help="A scenario, an example's set-up, a file, RECORD@STEP, or {YAML}.",
    )(command)


def _effort(context: click.Context, parameter: click.Parameter, given: float) -> float:
    if not 0 < given <= _MOST_EFFORT:  # Click's own range lets `nan` through.
        raise click.BadParameter(f"give a number above 0, and at most {_MOST_EFFORT:,}")
    return given


def search_options(command: Command) -> Command:
    """For a command that searches for positions."""
    command = click.option(
        "--effort",
        type=float,
        default=1,
        callback=_effort,
        metavar="TIMES",
        help="Search so many times as long as usual.",
    )(command)
    return click.option("--seed", type=int, default=0, help="For the search.")(command)


def ruleset_command(command: Callable[..., int]) -> Callable[..., None]:
    """Adds the shared options as the first argument, and turns the outcome into an exit status."""
    return click.option(
        "--option",
        "options",
        multiple=True,
        metavar="NAME[=VALUE]",
        help="Turn an option of the ruleset on, or give it a value.",
    )(file_command(command))


def file_command(command: Callable[..., int]) -> Callable[..., None]:
    """The same for a command that runs no rules, and so has no use for `--option`."""

    @limit_option
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
    @wraps(command)
    def run(as_json: bool, limits: Limits, options: tuple[str, ...] = (), **arguments: Any) -> None:
        settings = Settings(as_json, tuple(map(folded, options)), limits)
        try:
            with warnings.catch_warnings(action="default", category=ReadingDoubt):
                warnings.showwarning = settings.show_warning  # type: ignore[assignment]
                status = command(settings, **arguments)
        except HexlexError as failure:
            found = list(failure.diagnostics)
            show_errors(
                in_reading_order(found, settings.loaded.rulebook) if settings.loaded else found,
                as_json,
            )
            status = NOTHING_TO_READ if isinstance(failure, NothingToReadError) else AT_FAULT
        raise click.exceptions.Exit(status)

    return run
