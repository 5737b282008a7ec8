"""The words of a warning about a leak."""

from __future__ import annotations

from collections.abc import Iterable

from hexlex.checker import ir
from hexlex.checker.secrecy.flow import SecretSource
from hexlex.checker.secrecy.secrets import Secrets
from hexlex.checker.types import Field, Kind
from hexlex.core.diagnostics import Diagnostic
from hexlex.core.source import Span
from hexlex.core.wording import joined

MEANT = "if that is meant, say why in a `reveals:` line under the heading"


def secret_text(secrets: Secrets, sources: Iterable[SecretSource]) -> str:
    """One of them will do: state, if there is any among them."""
    return min(_described(secrets, each) for each in sources)[1]


def _described(secrets: Secrets, source: SecretSource) -> tuple[int, str]:
    if isinstance(source, Field | Kind):
        name = f"`{source.name}`" if isinstance(source, Field) else f"which `{source}` is which"
        return 0, f"{name}, which {joined(map(str, secrets.sections(source)), 'or')} hides"
    if isinstance(source, ir.Pause):
        return 1, f"`{source.into.name}`, which is `seen by` only some (line {source.span.line})"
    return 2, f"the arguments of `{source.span.text}`, which is `seen by` only some"


def leak(message: str, span: Span, advice: str) -> Diagnostic:
    first_line = span.part(0, len(span.text.partition("\n")[0]))
    return Diagnostic("leak", message, first_line, f"{advice}; {MEANT}", severity="warning")
