"""`hexlex odds`."""

from __future__ import annotations

import sys

import click
from rich.text import Text

from hexlex.analysis.odds.decisions import POLICIES
from hexlex.analysis.odds.question import Asked
from hexlex.analysis.odds.report import work_out_odds
from hexlex.cli.options import AT_FAULT, Settings, position_options, ruleset_command
from hexlex.cli.strictness import show_errors, strict_option, with_errors
from hexlex.cli.terminal import screen, show, show_json
from hexlex.game.answers import written_choices
from hexlex.render.text.odds import all_assumptions, footer_lines, odds_lines
from hexlex.render.text.odds_data import odds_csv, odds_json


@click.command()
@click.argument("ruleset")
@click.argument("call")
@click.option("--of", metavar="EXPR", help="What to read afterwards. The call's result is `it`.")
@position_options
@click.option(
    "--choices",
    default="",
    metavar="A,B",
    help="The players' decisions, in order or as NAME=VALUE.",
)
@click.option(
    "--policy", type=click.Choice(list(POLICIES)), help="How the other decisions are made."
)
@click.option(
    "--vary", metavar="NAME=VALUES", help="Tabulate over a name in CALL, or a part of the state."
)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option("--samples", type=click.IntRange(1), metavar="N", help="Estimate from N random runs.")
@click.option("--seed", type=int, default=0, help="For the samples.")
@strict_option
@ruleset_command
def odds(
    settings: Settings,
    ruleset: str,
    call: str,
    of: str | None,
    position: str | None,
    changes: tuple[str, ...],
    choices: str,
    policy: str | None,
    vary: str | None,
    as_csv: bool,
    samples: int | None,
    seed: int,
    strict: bool,
) -> int:
    """Work out the exact chance of each result of a CALL."""
    if as_csv and settings.as_json:
        raise click.UsageError("Give --csv or --json, not both.")
    loaded = settings.load(ruleset)
    asked = Asked(call, of, written_choices(choices, "<choices>"), policy, samples, seed)
    report = work_out_odds(loaded, asked, position, changes, vary)
    question, answers = report.question, report.answers
    forbidden = all_assumptions(answers) if strict else []
    if settings.as_json:
        show_json(with_errors(odds_json(question, answers), forbidden))
    elif as_csv:
        show(map(Text, odds_csv(question, answers).splitlines()))
        show(footer_lines(question, answers, screen()), sys.stderr)
    else:
        show(odds_lines(report.title, question, answers, screen()))
    if not settings.as_json:
        show_errors(forbidden)
    return AT_FAULT if forbidden else 0
