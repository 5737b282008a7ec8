"""A comparison of variants, as Python has it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from hexlex.analysis.simulation.variants import Variants
from hexlex.api.chances import Simulation, simulation_of
from hexlex.render.outline import Display
from hexlex.render.safety import plain_text
from hexlex.render.text.variants import variants_json, variants_lines


@dataclass(frozen=True)
class Balance:
    """How each variant went. `str()` gives what `hexlex simulate --vary` prints."""

    #: By labels such as "handicap=2" and "mud on". With nothing varied, the one label is "".
    variants: dict[str, Simulation]
    _found: Variants = field(repr=False, compare=False)

    def __str__(self) -> str:
        return plain_text(variants_lines(self._found, Display().width))

    def json(self) -> dict[str, Any]:
        """What `--json` prints. Its `differences` say which are more than noise."""
        return variants_json(self._found)

    def html(self) -> str:
        """The page that `--report` writes."""
        from hexlex.render.html.balance import balance_page

        return balance_page(self._found)


def balance_of(found: Variants) -> Balance:
    return Balance({label: simulation_of(each) for label, each in found.runs.items()}, found)
