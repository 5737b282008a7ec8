"""The bounds that make a stranger's ruleset safe to load and run."""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.source import Span


@dataclass(frozen=True)
class Limits:
    """Each field is described in docs/limits.md and raised with `--limit NAME=N`."""

    file_bytes: int = 8_000_000
    record_bytes: int = 100_000_000
    words: int = 1_000_000
    nesting: int = 200
    yaml_nodes: int = 500_000
    load_steps: int = 10_000_000
    citations: int = 50_000
    places: int = 250_000
    pieces: int = 50_000
    table_cells: int = 40_000
    steps: int = 10_000_000
    game_steps: int = 100_000_000
    call_depth: int = 1_000
    digits: int = 1_000
    list_length: int = 1_000_000
    dice: int = 10_000
    odds_states: int = 300_000
    odds_depth: int = 2_000
    infer_runs: int = 100_000
    answers: int = 100_000
    trace_events: int = 1_000_000
    take_back: int = 5_000
    document_bytes: int = 200_000_000
    unpacked_bytes: int = 32_000_000

    def diagnostic(self, name: str, what: str, span: Span | None) -> Diagnostic:
        return Diagnostic(
            "limit",
            f"{what}: the limit `{name}` is {getattr(self, name):,}",
            span,
            f"if this is meant, raise it with `--limit {name}=N`",
        )

    def exceeded(self, name: str, what: str, span: Span | None) -> HexlexError:
        return HexlexError(self.diagnostic(name, what, span))
