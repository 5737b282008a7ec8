"""`why` and `odds` in the REPL. They take the flags of the commands `explain` and `odds`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any

import click
from rich.text import Text

from hexlex.analysis.causes import cause_of_step
from hexlex.analysis.explanation import Explained, explain_in
from hexlex.cli.commands.explain import explain, openable
from hexlex.cli.repl.moments import TypedCall
from hexlex.cli.terminal import screen
from hexlex.game.answers import written_choices
from hexlex.loading.position import Position
from hexlex.render.outline import Display
from hexlex.render.text.causes import why_lines
from hexlex.render.text.stories import shown_lines
from hexlex.runtime.requests import Offer

Why = Callable[[Display], Iterable[Text]]
FLAGS = {
    "why": (
        "--words",
        "--depth",
        "--open",
        "--skipped",
        "--prose",
        "--full",
        "--dice",
        "--choices",
        "--seed",
    ),
    "odds": ("--of", "--choices", "--policy", "--vary", "--samples", "--seed"),
}
# A text is matched only to be passed over.
_TEXT_OR_FLAG = re.compile(r'"(?:\\.|[^"\\])*"|(?<!\S)(--[a-z]+)(?:=|\s|$)')


def _read_flags(line: str, name: str, like: click.Command) -> tuple[str, dict[str, Any]]:
    """The question, and the flags after it. A value runs to the next flag, with no quotes."""
    flags = [each for each in _TEXT_OR_FLAG.finditer(line) if each[1]]
    starts, words = [*(each.start() for each in flags), len(line)], []
    for flag, end in zip(flags, starts[1:], strict=True):
        value = _unquoted(line[flag.end() : end])
        words.append(f"{flag[1]}={value}" if value else flag[1])
    options = [each for each in like.params if each.opts[0] in FLAGS[name]]
    command = click.Command(name, params=options, add_help_option=False)
    return _unquoted(line[: starts[0]]), command.make_context(name, words).params


def _unquoted(text: str) -> str:
    """The quotes that a shell needs do no harm."""
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == "'" else text


def working(position: Position, line: str) -> tuple[Explained | None, Display]:
    """The question that follows `why`, if there is one, and how to show a trace."""
    question, shown = _read_flags(line, "why", explain)
    dice, choices = shown.pop("dice"), written_choices(shown.pop("choices"), "<choices>")
    seed = shown.pop("seed")
    if (dice or choices or seed is not None) and not question:
        raise click.UsageError("--dice, --choices and --seed go with a call: `why CALL --dice 3,4`")
    opened = frozenset(openable(position.ruleset, name) for name in shown.pop("opened"))
    explained = explain_in(position, question, dice, choices, seed) if question else None
    return explained, screen(opened=opened, **shown)


def why_of_call(call: TypedCall, earlier_steps: int, display: Display) -> list[Text]:
    """The whole call; or, where players take turns in it, the last line's roll or action."""
    steps = call.session.steps
    if call.session.fault or not any(isinstance(each.request, Offer) for each in steps):
        return shown_lines(call.explained(), display)
    latest = range(earlier_steps + 1, len(steps) + 1)
    number = next((n for n in reversed(latest) if steps[n - 1].is_chance), earlier_steps + 1)
    return why_lines(cause_of_step(call.session, number), display)


def odds_of(position: Position, line: str) -> Iterable[Text]:
    # The odds take a while to import, and most uses of the REPL do without them.
    from hexlex.analysis.odds.question import Asked, OddsQuestion
    from hexlex.cli.commands.odds import odds
    from hexlex.render.text.odds import odds_lines

    call, given = _read_flags(line, "odds", odds)
    if not call:
        raise click.UsageError("write `odds CALL`")
    of, choices = given["of"], written_choices(given["choices"], "<choices>")
    asked = Asked(call, of, choices, given["policy"], given["samples"], given["seed"])
    question = OddsQuestion(position, asked, given["vary"])
    return odds_lines(f"{of}, after {call}" if of else call, question, question.answer(), screen())
