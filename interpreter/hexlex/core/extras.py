"""The libraries that are installed only for those who want them."""

from __future__ import annotations

from importlib.util import find_spec

from hexlex.core.diagnostics import error
from hexlex.core.source import Span


def require_extra(extra: str, module: str, purpose: str, span: Span | None = None) -> None:
    """Raises unless `module`, which the extra installs, is there."""
    if not find_spec(module):
        advice = f"in hexlex's folder, run `pip install '.[{extra}]'`; `.[all]` has every extra"
        raise error("missing-extra", f"{purpose} needs the extra `{extra}`", span, advice)
