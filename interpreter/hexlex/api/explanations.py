"""What `Ruleset.explain` and `Ruleset.cite` give."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from hexlex.analysis.explanation import Explained
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import winners
from hexlex.render.outline import Display
from hexlex.render.safety import plain_text
from hexlex.render.text.explanations import explanation_json
from hexlex.render.text.stories import shown_lines
from hexlex.runtime.plain import plain_value


class Explanation:
    """A result with the sections that produced it. `str()` gives what `hexlex explain` prints."""

    def __init__(self, explained: Explained) -> None:
        self._explained = explained
        #: Names stand for members, places and pieces; a record is a dict; numbers are exact.
        self.value: Any = plain_value(explained.value)
        self.citations: list[str] = explained.citations
        #: The sections that are assumed, or that gave an assumed cell.
        self.assumed: list[str] = explained.assumed
        #: The sections that refuse the action; empty if it was carried out.
        self.refused: list[str] = [] if explained.example else explained.refused

    @property
    def decisive(self) -> list[str]:
        """The sections that decide a refusal, or a value that is false, `none` or empty."""
        return self._explained.decisive

    @property
    def winner(self) -> str | None:
        """The first of the `winners`, or None if there are none."""
        return next(iter(self.winners), None)

    @property
    def winners(self) -> list[str]:
        """All who won, if the call ended the game with a victory."""
        return winners(self._explained.main.victory)

    @property
    def trace(self) -> dict[str, Any]:
        """The tree that `hexlex explain --json` prints."""
        tree: dict[str, Any] = self.json()["trace"]
        return tree

    def text(
        self,
        *,
        depth: int | None = None,
        skipped: bool = False,
        prose: bool = False,
        words: bool = False,
    ) -> str:
        """The tree; or with `words`, the sentences that `hexlex explain --words` prints."""
        display = Display(depth, skipped=skipped, prose=prose, words=words)
        return plain_text(shown_lines(self._explained, display))

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<Explanation value={self.value!r} citations={self.citations!r}>"

    def json(self) -> dict[str, Any]:
        """What `hexlex explain --json` prints."""
        return explanation_json(self._explained, Display())

    def _repr_html_(self) -> str:
        from hexlex.render.html.notebook import explanation_html

        return explanation_html(self._explained)


def explanation_of(explained: Explained, strict: bool = False) -> Explanation:
    """Raises if the question met an error or, with `strict`, rests on an assumption."""
    if strict:
        explained.forbid_assumptions()
    if explained.diagnostics:
        raise HexlexError(*explained.diagnostics)
    return Explanation(explained)


@dataclass(frozen=True)
class Section:
    """A section of the rulebook. `amends` and `amended_by` are citations."""

    citation: str
    title: str
    status: str
    prose: str
    code: str
    amends: list[str]
    amended_by: list[str]
    examples: list[str]
