"""Errors as data. `render` turns them into text and JSON."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from hexlex.core.source import Span


@dataclass(frozen=True)
class Diagnostic:
    """One thing that is wrong, where it is, and what to do about it."""

    code: str
    message: str
    span: Span | None = None
    suggestion: str = ""
    severity: Literal["error", "warning"] = "error"
    section: str | None = None
    section_title: str = ""
    related: tuple[tuple[Span, str], ...] = ()

    @property
    def file(self) -> str | None:
        return self.span.source.name if self.span else None

    @property
    def line(self) -> int | None:
        return self.span.line if self.span else None

    @property
    def column(self) -> int | None:
        return self.span.column if self.span else None

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}:{self.column}: " if self.span else ""
        return f"{where}{self.severity}[{self.code}]: {self.message}"


class HexlexError(Exception):
    """The ruleset, a position or the request is at fault; `diagnostics` says how."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class NothingToReadError(HexlexError):
    """The ruleset or file that the user named is not there."""


def error(code: str, message: str, span: Span | None, suggestion: str) -> HexlexError:
    return HexlexError(Diagnostic(code, message, span, suggestion))


@dataclass
class Report:
    """Collects diagnostics, so that one run shows them all."""

    diagnostics: list[Diagnostic] = field(default_factory=list)

    def error(
        self,
        code: str,
        message: str,
        span: Span | None,
        suggestion: str,
        related: Iterable[tuple[Span, str]] = (),
    ) -> None:
        self.diagnostics.append(Diagnostic(code, message, span, suggestion, related=(*related,)))

    def warning(self, code: str, message: str, span: Span | None, suggestion: str) -> None:
        self.diagnostics.append(Diagnostic(code, message, span, suggestion, "warning"))

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Records a `HexlexError` raised in the block, and carries on after the block."""
        try:
            yield
        except HexlexError as raised:
            self.diagnostics.extend(raised.diagnostics)

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)

    def raise_errors(self) -> None:
        if self.failed:
            raise HexlexError(*dict.fromkeys(self.diagnostics))
