"""`hexlex explain`."""

from __future__ import annotations

import sys
from typing import Any

import click
from rich.text import Text

from hexlex.analysis.explanation import explain_example, explain_question
from hexlex.cli.options import AT_FAULT, Settings, faces, position_options, ruleset_command
from hexlex.cli.strictness import strict_option
from hexlex.cli.terminal import screen, show, show_json
from hexlex.cli.viewpoint import as_option
from hexlex.core.citations import normal_citation
from hexlex.core.diagnostics import error
from hexlex.core.wording import suggest
from hexlex.game.answers import written_choices
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.text.diagnostics import diagnostics_lines
from hexlex.render.text.explanations import explanation_json, failure_lines
from hexlex.render.text.stories import explanation_paragraphs, shown_lines


@click.command()
@click.argument("ruleset")
@click.argument("question", required=False)
@click.option("--example", metavar="NAME", help="Explain a worked example, step by step.")
@position_options
@as_option
@click.option(
    "--dice", default="", metavar="1,2", callback=faces, help="The faces, in the order rolled."
)
@click.option("--choices", default="", metavar="A,B", help="The answers and draws, in order.")
@click.option("--seed", type=int, help="Settle at random whatever is not given.")
@click.option("--words", is_flag=True, help="Tell it in sentences, as an example of play does.")
@click.option("--depth", type=click.IntRange(0), metavar="N", help="Show N levels, not what fits.")
@click.option(
    "--open",
    "opened",
    multiple=True,
    metavar="NAME",
    help="Show a rule, a section or a search in full.",
)
@click.option("--skipped", is_flag=True, help="Show the amendments that did not apply, and why.")
@click.option("--prose", is_flag=True, help="Show each section's prose.")
@click.option("--full", is_flag=True, help="Show everything, locals too.")
@strict_option
@ruleset_command
def explain(
    settings: Settings,
    ruleset: str,
    question: str | None,
    example: str | None,
    position: str | None,
    changes: tuple[str, ...],
    viewer: str | None,
    dice: list[int | str],
    choices: str,
    seed: int | None,
    opened: tuple[str, ...],
    strict: bool,
    **shown: Any,
) -> int:
    """Trace a result to the sections that produced it.

    QUESTION is an expression, or a call of a procedure or an action.
    """
    if (question is None) == (example is None):
        raise click.UsageError("Give either a QUESTION or --example NAME.")
    if example is not None and (position or changes or dice or choices or seed is not None):
        raise click.UsageError("An example brings its own position, dice and choices.")
    if example is not None and viewer is not None:
        raise click.UsageError(
            "An example is the referee's: give --as a QUESTION and a --position."
        )
    shapes_a_tree = opened or shown["depth"] is not None or shown["skipped"] or shown["prose"]
    if shown["words"] and shapes_a_tree and not settings.as_json:
        raise click.UsageError("--depth, --open, --skipped and --prose go without --words.")
    loaded = settings.load(ruleset)
    display = screen(opened=frozenset(openable(loaded, name) for name in opened), **shown)
    if example is not None:
        explained = explain_example(loaded, example)
    else:
        answers = written_choices(choices, "<choices>")
        explained = explain_question(
            loaded, question or "", position, dice, answers, seed, changes, viewer
        )
    failures = len(explained.diagnostics)
    if strict:
        explained.forbid_assumptions()
    if settings.as_json:
        words = {"words": explanation_paragraphs(explained)} if display.words else {}
        show_json(explanation_json(explained, display) | words)
    else:
        if len(explained.diagnostics) == failures:
            show(shown_lines(explained, display))
        if explained.example and not explained.example.passed:
            show([Text(), *failure_lines(explained.example.failures, None)], sys.stderr)
            show(diagnostics_lines(explained.diagnostics[failures:]), sys.stderr)
        else:
            show(diagnostics_lines(explained.diagnostics), sys.stderr)
    return (
        AT_FAULT
        if explained.diagnostics or (explained.main.refusal and not explained.example)
        else 0
    )


def openable(ruleset: LoadedRuleset, written: str) -> str:
    known = [
        *ruleset.rulebook.routines,
        *ruleset.rulebook.by_citation,
        "reach",
        "cost_to",
        "routes",
    ]
    if (name := normal_citation(written)) not in known:
        suggestion = suggest(
            name, known, "name a rule, a section, or `reach`, `cost_to` or `routes`"
        )
        raise error("unknown-name", f"there is no `{name}` to open", None, suggestion)
    return name
