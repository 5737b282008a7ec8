"""The pages that are read and not cut up: the set-up, and the player aid."""

from __future__ import annotations

from collections.abc import Iterator

from hexlex.checker import ir, types
from hexlex.checker.model import Amendment, Routine, Section, spelled_condition
from hexlex.checker.types import Field
from hexlex.core import decks
from hexlex.core.values import Piece, Value, as_text, show
from hexlex.game.snapshots import PlayerView
from hexlex.loading.position import Position
from hexlex.render.html.charts import table
from hexlex.render.html.links import cite, cite_with_title
from hexlex.render.html.markup import Content, Html, group, separated, tag, wrap
from hexlex.render.html.prose import ProseWriter
from hexlex.render.html.sections import Fragments
from hexlex.render.svg.default_counters import printed_name
from hexlex.render.text.boards import place_of


def set_up_lists(view: PlayerView) -> Html:
    """Where each piece starts and in what state, and the game-wide state."""
    stacks: dict[str, list[Content]] = {}
    namesakes: dict[str, list[Piece]] = {}
    for piece in view.world.pieces.values():
        namesakes.setdefault(printed_name(piece, view.fields(piece)), []).append(piece)
    for name, pieces in namesakes.items():
        alike = set.intersection(*({*view.fields(each).items()} for each in pieces))
        for piece in pieces:
            place = place_of(view, piece)
            told = _piece(view, piece, name, alike)
            stacks.setdefault(place.name if place else "", []).append(told)
    rows = [(name or "Off the map", separated(stacks[name])) for name in sorted(stacks)]
    state = [(code, group(_reading(value))) for code, value in view.notable_variables().items()]
    return group(
        wrap("div.starts", (tag("p", tag("b", name), " ", what) for name, what in each))
        for each in (rows, state)
    )


def _piece(view: PlayerView, piece: Piece, name: str, alike: set[tuple[Field, Value]]) -> Content:
    """Its state, and whatever tells it from the other counters of that name."""
    states = (
        field.name if value is True else f"{field.name} {show(value)}"
        for field, value in view.notable_fields(piece, None).items()
        if not field.locates and (field.changing or (field, value) not in alike)
    )
    words = ", ".join(states).replace("_", " ")
    return [name, tag("i", f" ({words})") if words else None]


def _reading(value: Value) -> str:
    if type(value) is not tuple:
        return show(value)
    is_shuffled = any(type(each) is tuple for each in value)
    cards = (card for layer in value for card in decks.cards_in(layer))
    return "shuffled: " * is_shuffled + ", ".join(map(as_text, cards))


def player_aid(position: Position, fragments: Fragments) -> Iterator[Html]:
    """The tables in force, and all that changes a table or a number, in the rulebook's order."""
    rules = position.program.active_rules
    amended: dict[Section, list[Routine]] = {}
    for routine in position.world.rulebook.routines.values():
        is_number = routine.result and types.is_numeric(types.present(routine.result))
        if (definition := rules.definition(routine)) and (is_number or definition.table):
            amended.setdefault(definition.section, []).append(routine)
    for section in filter(rules.has, position.world.rulebook.sections):
        parts = [chart.html() for chart in fragments.charts.get(section, ())]
        for routine in amended.get(section, ()):
            lines = list(filter(_matters, rules.amendments(routine)))
            parts += [_modifiers(routine, lines, fragments.text)] if lines else []
        if parts:
            heading = tag("h3.heading", cite_with_title(section), _status(section))
            yield tag("section.section", heading, parts)


def _matters(line: Amendment) -> bool:
    """`by 0` and `to it` change nothing, unless they set another line aside."""
    value = line.value
    is_zero = line.verb == "by" and isinstance(value, ir.Constant) and value.value == 0
    is_same = isinstance(value, ir.Read) and value.local is line.it
    return value is not None and (line.prevails or not (is_zero or is_same))


def _status(section: Section) -> Content:
    return None if section.status == "stated" else tag("i", f" ({section.status})")


def _modifiers(routine: Routine, lines: list[Amendment], prose: ProseWriter) -> Html:
    head = tag("tr", (tag("th.key", each) for each in ("Effect", "Why and when", "Rule")))
    title = prose.readable(routine.name)
    rows = map(_modifier, lines)
    return tag("figure.chart.modifiers", table(title, None, head, rows, is_continued=False))


def _modifier(line: Amendment) -> Html:
    """The author's phrase or title says why. The code under it is exact."""
    assert line.value
    code, adds = line.value.span.one_line, line.verb == "by"
    formula = None
    if code.lstrip("+-").isdecimal():
        effect = tag("b", f"{int(code):+}".replace("-", "\u2212") if adds else f"= {code}")
    else:
        effect, formula = group("add" if adds else "becomes"), tag("code.formula", code)
    phrase = line.phrase.words if line.phrase and not line.phrase.names else ""
    why = phrase or line.section.title or line.sections[0].title
    condition = spelled_condition(line, ())
    return tag(
        "tr",
        tag("td.key", effect),
        tag("td.key", formula, why, tag("code.when", f"when {condition}") if condition else None),
        tag("td.key", cite(line.section), _status(line.section)),
    )
