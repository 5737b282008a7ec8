"""Reading what a user writes for an option: `NAME` to turn one on, or `NAME=VALUE`."""

from __future__ import annotations

from hexlex.checker import types
from hexlex.checker.model import Rulebook
from hexlex.checker.option_values import ValuedOption
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import folded
from hexlex.core.source import Span, composed
from hexlex.core.wording import suggest
from hexlex.files.yaml_nodes import Scalar


def read_setting(
    ruleset: str, rulebook: Rulebook, written: str, span: Span | None, has_errors: bool
) -> str:
    """Where the rules have errors, one of them may be in the option's own declaration."""
    name, has_value, value = (each.strip() for each in folded(composed(written)).partition("="))
    if option := rulebook.valued_options.get(name):
        return _valued(option, value if has_value else None, span)
    if written in rulebook.options or (has_value and has_errors):
        return written
    if has_value and name in rulebook.options:
        message = f"the option `{name}` is only on or off"
        raise error("bad-option", message, span, f"write `{name}` alone, or leave it out")
    known = [*rulebook.options, *rulebook.valued_options]
    advice = suggest(name, known) if known else "it has none"
    raise error("unknown-option", f"`{ruleset}` has no option `{name}`", span, advice)


def _valued(option: ValuedOption, value: str | None, span: Span | None) -> str:
    if value is None and option.type is types.BOOL:
        return option.setting(True)
    if not value:
        message = f"the option `{option.name}` needs {types.described(option.type)}"
        raise error("bad-option", message, span, f"write `{option.name}=VALUE`, without spaces")
    try:
        return option.setting(option.read(Scalar(value, option.span)))
    except HexlexError as failure:
        found = failure.diagnostics[0]
        message = f"for the option `{option.name}`, {found.message}"
        raise error("bad-option", message, span, found.suggestion) from None
