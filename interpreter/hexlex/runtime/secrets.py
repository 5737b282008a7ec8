"""What stands in for a secret in one viewer's copy of a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from hexlex.checker.model import UncertainValue
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source, Span
from hexlex.core.values import Piece, Value, as_text
from hexlex.core.wording import joined, titled

_NOWHERE = Source("<secret>", "").whole()


class Secret(UncertainValue):
    """A value that the viewer does not know. Of a list they know the `length`."""

    def __init__(self, length: int | None = None) -> None:
        super().__init__("a secret", _NOWHERE, known=False)
        self.length = length

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Secret) and other.length == self.length

    def __hash__(self) -> int:
        return hash(self.length)

    def __repr__(self) -> str:
        return "?" if self.length is None else f"{self.length:,} hidden"


SECRET = Secret()


class Unidentified(Piece):
    """A piece as it is to a viewer who cannot tell which it is. Its name is a label."""


@dataclass(frozen=True)
class Veil:
    """What a viewer's world leaves out. `viewer` is None for a spectator."""

    viewer: Value
    unseen: Mapping[str, Piece]  # The pieces of the position that go under labels.

    @property
    def whose(self) -> str:
        return str(self.viewer or "spectators")

    def unidentified(self, name: str, span: Span | None) -> HexlexError:
        message = f"this needs a secret: which piece is `{name}` is hidden from {self.whose}"
        return error("secret", message, span, "name a piece by the label that it goes under")


def needs_a_secret(failure: HexlexError | None) -> bool:
    return bool(failure and failure.diagnostics[0].code == "secret")


class Worded(str):
    """A text that keeps the values that it was made from, so that a piece in it can be renamed."""

    __slots__ = ("is_title", "values")
    values: tuple[Value, ...]
    is_title: bool

    def respelled(self, rename: Callable[[Value], Value]) -> str:
        values = [*map(rename, self.values)]
        if all(new is old for new, old in zip(values, self.values, strict=True)):
            return str.__str__(self)
        return _title(values[0]) if self.is_title else "".join(map(as_text, values))


def _title(value: Value) -> str:
    if type(value) is tuple:
        return joined(map(_title, value), most=None) or "none"
    return titled(as_text(value))
