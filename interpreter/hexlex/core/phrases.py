"""An author's own words for a part of the rules, as a `say` line gives them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from hexlex.core.source import Span

IT: Final = "it"
AMENDMENTS: Final = "..."


@dataclass(frozen=True)
class Blank:
    """A name in braces, to be filled with its value. `field` is the number of a fixed field."""

    name: str
    field: int | None = None


@dataclass(frozen=True)
class Phrase:
    """`otherwise` follows `else`. `conjunction` ends a list, if the ruleset gives a word for it."""

    parts: tuple[str | Blank, ...]
    otherwise: Phrase | None = None
    conjunction: str | None = None
    span: Span | None = None

    @property
    def names(self) -> set[str]:
        return {each.name for each in self.parts if isinstance(each, Blank)}

    @property
    def words(self) -> str:
        """What the author wrote, without the blanks."""
        return "".join(each for each in self.parts if isinstance(each, str))

    @property
    def is_silent(self) -> bool:
        return not self.parts
