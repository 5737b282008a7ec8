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


def look_at_section(ruleset: LoadedRuleset, citation: str, view: Display) -> Iterable[Text]:
    if not citation:
        raise error("bad-answer", "`cite` needs a section", None, "give its citation")
    return reference_lines(look_up(ruleset, citation), view.width)


def look_at_map(sight: PlayerView, name: str, view: Display) -> Iterable[Text]:
    centre = place_of(sight, _thing(sight, name)) if name else None
    if not sight.world.board or (name and not centre):
        return look_at_position(sight, name, view)
    if sight.world.board.is_grid:
        focus = [centre] if centre else own_places(sight)
        return map_lines(sight, focus, (), view.width, view.lines + 4)
    places = [centre, *centre.neighbours] if centre else sight.world.places
    return area_lines(sight, places, view.width, ways=True)


def look_at_position(sight: PlayerView, name: str, view: Display) -> Iterable[Text]:
    if name:
        return detail_lines(sight, _thing(sight, name), view.width)
    return [
        *wrapped(" / ".join(sight.periods), view.width, style="bold"),
        *forces_lines(sight, view.width),
        *state_lines(sight, view.width),
    ]


def _thing(sight: PlayerView, text: str) -> Thing:
    world, name = sight.world, text.removeprefix("@").strip('"')
    if name in world.pieces:
        return world.pieces[name]
    if world.board and name in world.board.names:
        return world.place(name, None)
    known = [*world.pieces, *(each.name for each in world.places)]
    advice = suggest(name, known, "`show` lists the pieces")
    raise error("bad-answer", f"there is no piece or place `{name}`", None, advice)
