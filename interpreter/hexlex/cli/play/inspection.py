"""The commands that only look, at the table and in the REPL: `map`, `show` and `cite`."""

from __future__ import annotations

from collections.abc import Iterable

from rich.text import Text

from hexlex.analysis.references import look_up
from hexlex.core.diagnostics import error
from hexlex.core.values import Thing
from hexlex.core.wording import suggest
from hexlex.game.snapshots import PlayerView
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.outline import Display
from hexlex.render.text.boards import area_lines, detail_lines, forces_lines, place_of, state_lines
from hexlex.render.text.explanations import wrapped
from hexlex.render.text.hexmaps import map_lines
from hexlex.render.text.prompts import own_places
from hexlex.render.text.sections import reference_lines


def look_at_section(ruleset: LoadedRuleset, citation: str, display: Display) -> Iterable[Text]:
    if not citation:
        raise error("bad-answer", "`cite` needs a section", None, "give its citation")
    return reference_lines(look_up(ruleset, citation), display.width)


def look_at_map(view: PlayerView, name: str, display: Display) -> Iterable[Text]:
    centre = place_of(view, _thing(view, name)) if name else None
    if not view.world.board or (name and not centre):
        return look_at_position(view, name, display)
    if view.world.board.is_grid:
        focus = [centre] if centre else own_places(view)
        return map_lines(view, focus, (), display.width, display.lines + 4)
    places = [centre, *centre.neighbours] if centre else view.world.places
    return area_lines(view, places, display.width, ways=True)


def look_at_position(view: PlayerView, name: str, display: Display) -> Iterable[Text]:
    if name:
        return detail_lines(view, _thing(view, name), display.width)
    return [
        *wrapped(" / ".join(view.periods), display.width, style="bold"),
        *forces_lines(view, display.width),
        *state_lines(view, display.width),
    ]


def _thing(view: PlayerView, text: str) -> Thing:
    world, name = view.world, text.removeprefix("@").strip('"')
    if name in world.pieces:
        return world.pieces[name]
    if world.board and name in world.board.names:
        return world.place(name, None)
    known = [*world.pieces, *(each.name for each in world.places)]
    advice = suggest(name, known, "`show` lists the pieces")
    raise error("bad-answer", f"there is no piece or place `{name}`", None, advice)
