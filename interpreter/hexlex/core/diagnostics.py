"""Errors as data. `render` turns them into text and JSON."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from hexlex.core.shells import command_line
from hexlex.core.source import Span

MOST_ERRORS = 200
_MOST_WARNINGS = 1_000
# One fault may be met many times, as when each piece of a group lacks the same thing.
_MOST_REPEATED_ERRORS = 20_000
_LONGEST_SENTENCE = 2_000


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

    def __post_init__(self) -> None:
        # Both quote the author's text, which may be of any length.
        for name in ("message", "suggestion"):
            if len(text := getattr(self, name)) > _LONGEST_SENTENCE:
                half = _LONGEST_SENTENCE // 2 - 2
                object.__setattr__(self, name, f"{text[:half]}...{text[-half:]}")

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


@dataclass(frozen=True)
class Finding(Diagnostic):
    """`hexlex explain` reproduces it from `witness` and `flags`."""

    ruleset: str = ""
    witness: str = ""
    flags: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    options: frozenset[str] = frozenset()  # Those that are among its flags.

    @property
    def command(self) -> str:
        return command_line("hexlex", "explain", self.ruleset, self.witness, *self.flags)


class HexlexError(Exception):
    """The ruleset, a position or the request is at fault; `diagnostics` says how."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class NothingToReadError(HexlexError):
    """The ruleset or file that the user named is not there."""


class StoppedError(HexlexError):
    """Reading cannot go on to look for further errors. The last diagnostic says why."""


def error(code: str, message: str, span: Span | None, suggestion: str) -> HexlexError:
    return HexlexError(Diagnostic(code, message, span, suggestion))


def internal_fault(failure: Exception, suggestion: str = "please report it") -> Diagnostic:
    message = f"hexlex itself failed: {type(failure).__name__}: {failure}"
    return Diagnostic("internal", message, None, suggestion)


@dataclass
class Report:
    """Collects diagnostics, so that one run shows them all, up to `MOST_ERRORS`."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    _errors: set[Diagnostic] = field(default_factory=set, init=False)

    def add(self, found: Diagnostic) -> None:
        if found.severity == "warning":
            if len(self.diagnostics) < _MOST_WARNINGS:
                self.diagnostics.append(found)
            return
        self._errors.add(found)
        if len(self._errors) > MOST_ERRORS or len(self.diagnostics) > _MOST_REPEATED_ERRORS:
            message = "there are too many errors to list, so reading stops here"
            last = Diagnostic("too-many-errors", message, found.span, "mend the others first")
            raise StoppedError(*dict.fromkeys(self.diagnostics), last)
        self.diagnostics.append(found)

    def error(
        self,
        code: str,
        message: str,
        span: Span | None,
        suggestion: str,
        related: Iterable[tuple[Span, str]] = (),
    ) -> None:
        self.add(Diagnostic(code, message, span, suggestion, related=(*related,)))

    def warning(self, code: str, message: str, span: Span | None, suggestion: str) -> None:
        self.add(Diagnostic(code, message, span, suggestion, "warning"))

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Records a `HexlexError` raised in the block, and carries on after the block."""
        try:
            yield
        except StoppedError as stop:
            raise StoppedError(*dict.fromkeys([*self.diagnostics, *stop.diagnostics])) from None
        except HexlexError as raised:
            for found in raised.diagnostics:
                self.add(found)

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)

    def raise_errors(self) -> None:
        if self.failed:
            raise HexlexError(*dict.fromkeys(self.diagnostics))
