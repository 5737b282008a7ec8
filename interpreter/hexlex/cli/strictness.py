"""`--strict`, which makes an error of each assumption that an answer rests on."""

from __future__ import annotations

import sys
from typing import Any

import click

from hexlex.analysis.explanation import assumption_errors
from hexlex.checker.model import Section, UncertainValue
from hexlex.cli.terminal import show
from hexlex.render.text.diagnostics import diagnostics_json, diagnostics_lines

strict_option = click.option(
    "--strict", is_flag=True, help="Fail if the result rests on an assumption."
)


def with_errors(data: dict[str, Any], forbidden: list[Section | UncertainValue]) -> dict[str, Any]:
    errors = diagnostics_json(assumption_errors(forbidden))
    return data | {"diagnostics": [*data.get("diagnostics", ()), *errors]} if errors else data


def show_errors(forbidden: list[Section | UncertainValue]) -> None:
    show(diagnostics_lines(assumption_errors(forbidden)), sys.stderr)
