"""What `Ruleset.map` gives."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from hexlex.api.arguments import Texts, as_optional_string, as_strings, bad_argument
from hexlex.render.svg.maps import DrawnMap, MapOptions, map_json


@dataclass(frozen=True)
class Map:
    """A drawing of a position. `str()` gives the SVG that `hexlex map` prints."""

    _drawn: DrawnMap = field(repr=False)

    def __str__(self) -> str:
        return self._drawn.svg

    def json(self) -> dict[str, Any]:
        """What `hexlex map --json` prints: the SVG, and the places of each overlay."""
        return map_json(self._drawn)

    def _repr_svg_(self) -> str:
        return self._drawn.inline()


def map_options(
    show: Texts, path: Texts, label: str | None, crop: bool, legend: bool
) -> MapOptions:
    shown, paths = as_strings("show", show), as_strings("path", path)
    if label is not None and not (shown or paths):
        raise bad_argument("`label` goes with `show`", 'for every place, add show="Place"')
    return MapOptions(shown, paths, as_optional_string("label", label), crop, legend)
