"""`hexlex infer`."""

from __future__ import annotations

import click

from hexlex.analysis.inference.inferrer import Inferrer
from hexlex.cli.options import AT_FAULT, Settings, ruleset_command
from hexlex.cli.terminal import progress, screen, show, show_json
from hexlex.core.diagnostics import Diagnostic, error
from hexlex.core.wording import suggest
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.text.diagnostics import diagnostics_json
from hexlex.render.text.inferences import clash_text, inference_json, inference_lines


@click.command()
@click.argument("ruleset")
@click.argument("table")
@click.option(
    "--values", metavar="0..4", help="What a cell may be. By default every value of a finite type."
)
@click.option("--from-source", is_flag=True, help="Count only the examples that a source prints.")
@click.option(
    "--example", "examples", multiple=True, metavar="NAME", help="Count only this example."
)
@click.option("--keep-known", is_flag=True, help="Infer only the cells that are `?` or assumed.")
@ruleset_command
def infer(
    settings: Settings,
    ruleset: str,
    table: str,
    values: str | None,
    from_source: bool,
    examples: tuple[str, ...],
    keep_known: bool,
) -> int:
    """Find every filling of a TABLE that satisfies the worked examples.

    For a table of records, name one column: TABLE.FIELD.
    """
    loaded = settings.load(ruleset)
    inferrer = Inferrer(loaded, table, values, keep_known)
    names = _chosen(loaded, examples, from_source)
    with progress("Runs", None) as advance:
        inference = inferrer.infer(names, advance)
    if settings.as_json:
        failures = []
        if inference.clash:
            suggestion = "look for a misprint there, or widen `--values`"
            failures.append(Diagnostic("no-solution", clash_text(inference), None, suggestion))
        show_json(inference_json(inference) | {"diagnostics": diagnostics_json(failures)})
    else:
        show(inference_lines(inference, screen().width))
    return 0 if inference.solutions else AT_FAULT


def _chosen(ruleset: LoadedRuleset, named: tuple[str, ...], from_source: bool) -> list[str]:
    """The source's own come first, so that they get the credit for what they force."""
    files = ruleset.files.examples
    for name in named:
        if name not in files:
            raise error("no-example", f"no example is called `{name}`", None, suggest(name, files))
    names = list(dict.fromkeys(named or files))
    printed = [name for name in names if "source" in ruleset.document(files[name], "example")]
    if from_source and not printed:
        suggestion = "mark each printed example with `source: KEY`"
        raise error("no-example", "no example comes from a source", None, suggestion)
    return printed if from_source else printed + [each for each in names if each not in printed]
