"""A state as the page draws it. The ground is sent apart, since it seldom changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from hexlex.core.values import Piece, Place, Thing, Value, as_text, brief, show
from hexlex.game.snapshots import PlayerView, digest
from hexlex.loading.position import Position
from hexlex.render.svg import Artist, svg_text
from hexlex.render.text.boards import detail_lines, place_of
from hexlex.runtime.plain import json_value
from hexlex.runtime.world import World
from hexlex.style.overlays import Overlay
from hexlex.style.stylesheet import Style
from hexlex.web.form import Json
from hexlex.web.handles import Handles

_STAGES_KEPT = 8
_SCENES_KEPT = 200
_NEVER_WRAPPED = 100_000
_LEGEND_WIDTH = 520
_MOST_IN_THE_TRAY = 200
_MOST_VARIABLES = 40
_MOST_ITEMS, _MOST_ITEMS_IN_FULL = 8, 200


class Stage:
    """Draws the states of one position. A position with no map has no artist."""

    def __init__(self, position: Position, style: Style) -> None:
        self.artist = Artist(position, style, prefix="map-") if position.world.board else None
        rulebook, rules = position.ruleset.rulebook, position.program.active_rules
        #: The game-wide state that belongs to a section which is not in force.
        self.idle = {
            name
            for name, field in rulebook.variables.items()
            if field.span and (section := rulebook.section_at(field.span))
            if section.options and not rules.has(section)
        }
        self._ground: tuple[str, Json] | None = None

    def ground(self, view: PlayerView) -> Json:
        """Its `key` is the same whenever it looks the same, in any position."""
        artist, board = self.artist, view.world.board
        if artist is None or board is None:
            return {"key": None}
        looks = artist.ground_key(view)
        if self._ground is None or self._ground[0] != looks:
            svg = svg_text(artist.ground(view))
            places = {
                each.name: {"centre": artist.centre(each), "outline": artist.outline(each)}
                for each in view.world.places
            }
            drawn = {"key": digest(svg), "svg": svg, "box": artist.box, "places": places}
            self._ground = (
                looks,
                drawn | {"is_grid": board.is_grid, "needs_paper": bool(board.areas)},
            )
        return self._ground[1]

    def counter(self, view: PlayerView, piece: Piece) -> str | None:
        return svg_text(self.artist.counter(view, piece)) if self.artist else None


@dataclass
class Scene:
    stage: Stage
    view: PlayerView

    def details(self, thing: Thing) -> list[str]:
        return [each.plain.strip() for each in detail_lines(self.view, thing, _NEVER_WRAPPED)]

    def key(self) -> Json:
        """The legend, the game-wide state and the pieces that are off the map."""
        view, artist = self.view, self.stage.artist
        away = [each for each in view.world.pieces.values() if not place_of(view, each)]
        return {
            "legend": svg_text(artist.legend(view, width=_LEGEND_WIDTH)) if artist else None,
            "state": [
                [name, show(value, _MOST_ITEMS_IN_FULL)] for name, value in view.variables().items()
            ],
            "tray": [
                {
                    "piece": each.name,
                    "face": self.stage.counter(view, each),
                    "about": self.details(each)[0],
                }
                for each in away[:_MOST_IN_THE_TRAY]
            ],
            "more": len(away[_MOST_IN_THE_TRAY:]),
        }


class Scenes:
    def __init__(self, kept: int = _SCENES_KEPT) -> None:
        self.handles = Handles[Scene](kept)
        self._stages: dict[World, Stage] = {}

    def stage(self, position: Position, style: Style) -> Stage:
        stage = self._stages.pop(position.world, None) or Stage(position, style)
        self._stages[position.world] = stage
        if len(self._stages) > _STAGES_KEPT:
            del self._stages[next(iter(self._stages))]
        return stage

    def draw(
        self,
        stage: Stage,
        view: PlayerView,
        overlays: Sequence[Overlay] = (),
        lit: Sequence[Piece | Place] = (),
    ) -> Json:
        artist, pieces = stage.artist, view.world.pieces.values()
        lit_pieces = [each for each in lit if isinstance(each, Piece)]
        return {
            "number": self.handles.put(Scene(stage, view)),
            "ground": stage.ground(view)["key"],
            "overlays": svg_text(artist.overlays(overlays)) if artist else None,
            "counters": svg_text(artist.pieces(view, lit_pieces)) if artist else None,
            "pieces": {
                each.name: {
                    "at": json_value(place_of(view, each)),
                    "kinds": sorted(each.kinds),
                    "owner": json_value(view.owner(each)),
                }
                for each in pieces
            },
            "lit": {
                "places": [each.name for each in lit if isinstance(each, Place)],
                "pieces": [each.name for each in lit_pieces],
            },
            "periods": view.periods,
            "state": _state(view, stage.idle),
        }


def _state(view: PlayerView, idle: set[str]) -> list[Json]:
    """What is worth a glance. The key has all of it."""
    shown = [it for it in view.notable_variables().items() if it[0].partition("(")[0] not in idle]
    return [
        {"name": name, "text": _at_a_glance(value), "in_full": show(value, _MOST_ITEMS_IN_FULL)}
        for name, value in shown[:_MOST_VARIABLES]
    ]


def _at_a_glance(value: Value) -> str:
    if type(value) is not tuple:
        return as_text(value)
    return f"{len(value):,} in all" if len(value) > _MOST_ITEMS else ", ".join(map(brief, value))
