"""Cards and chits: what lies in the piles that the rules draw from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from rich.cells import cell_len

from hexlex.checker import ir, types
from hexlex.checker.model import Section
from hexlex.checker.types import Field, Kind
from hexlex.core import decks
from hexlex.core.diagnostics import HexlexError, Report
from hexlex.core.values import Member, Record, Value, as_code, as_text
from hexlex.game.snapshots import view_of
from hexlex.loading.position import Position
from hexlex.render.html.links import cite
from hexlex.render.html.markup import Html, group, separated, tag, wrap
from hexlex.render.html.prose import ProseWriter
from hexlex.render.kit.faces import Cardboard, keys_of
from hexlex.render.kit.paper import Paper, Sheet
from hexlex.render.kit.sheets import marker_face
from hexlex.render.svg import Box
from hexlex.render.svg.looks import Marker

WIDTH, HEIGHT = 62, 86  # To go in a sleeve with a playing card. `kit.css` has these too.
_ACROSS = _DOWN = 3
_ROOMY, _FULL = 480, 1000  # In characters: what fits in the usual type, and in the small.


@dataclass(frozen=True)
class Pile:
    """All the items of one type. Those that nobody holds and that lie in no deck are chits."""

    type: types.Type
    items: Counter[Value]
    are_cards: bool


def find_piles(position: Position, report: Report) -> list[Pile]:
    rulebook, rules = position.world.rulebook, position.program.active_rules
    code = [each.code() for each in rules.in_force(rulebook.passages())]
    sources = [each.source for each in ir.walk(code) if isinstance(each, ir.Draw)]
    drawn_from, drawn = rules.dependencies.footprint(sources).reads, [it.type for it in sources]
    holders: dict[types.Type, list[Field]] = {}
    for field in rulebook.fields:
        item = types.item_hint(field.type)
        if field.changing and item and not isinstance(item, Kind):
            holders.setdefault(item, []).append(field)
    piles = []
    for item, fields in holders.items():
        is_deck = any(isinstance(each.type, types.Deck) for each in fields)
        if is_deck or (drawn_from & {*fields} and item in map(types.item_hint, drawn)):
            items = Counter(card for each in fields for card in _held(position, each))
            if not items:
                items = Counter(item.members.values() if isinstance(item, types.Enum) else ())
                made = f"one of each {item}" if items else "none"
                message = f"`{fields[0].name}` starts empty, so the kit has {made}"
                advice = "give it its contents as its default, or in the scenario"
                report.warning("kit-short", message, fields[0].span, advice)
            piles.append(Pile(item, items, is_deck or any(it.keys or it.owner for it in fields)))
    return piles


def _held(position: Position, field: Field) -> Iterator[Value]:
    for key in keys_of(field, position.world):
        yield from decks.contents(position.state.read(field, key) or ())


def chits(pile: Pile, prose: ProseWriter) -> list[Cardboard]:
    markers = (Marker(prose.readable(as_text(each))) for each in pile.items.elements())
    return [Cardboard(replace(marker_face(each), top=str(pile.type))) for each in markers]


def card_sheets(
    paper: Paper, piles: list[Pile], position: Position, prose: ProseWriter
) -> list[Html]:
    writer = _CardWriter(position, prose)
    cards = [
        card
        for pile in piles
        for item, count in pile.items.items()
        for card in [writer.card(pile.type, item)] * count
    ]
    pages, left, top = [], (paper.width - _ACROSS * WIDTH) / 2, 9
    for number, start in enumerate(range(0, len(cards), _ACROSS * _DOWN), 1):
        some = cards[start : start + _ACROSS * _DOWN]
        rows = -(-len(some) // _ACROSS)
        sheet = Sheet(paper, f"Cards, sheet {number}")
        xs = [left + WIDTH * at for at in range(_ACROSS + 1)]
        ys = [top + HEIGHT * at for at in range(rows + 1)]
        # The cards' own borders are inside the cuts, so the marks may reach to the block.
        sheet.cut_marks(Box(left, top, _ACROSS * WIDTH, rows * HEIGHT).grown(-1.5), xs, ys)
        spots = (
            tag("div.card", each, style=f"left: {xs[at % _ACROSS]}mm; top: {ys[at // _ACROSS]}mm")
            for at, each in enumerate(some)
        )
        pages.append(sheet.html(spots))
    return pages


class _CardWriter:
    def __init__(self, position: Position, prose: ProseWriter) -> None:
        self._prose, self._view = prose, view_of(position)
        self._rulebook, self._rules = position.world.rulebook, position.program.active_rules
        self._naming: dict[Member, dict[Section, None]] = {}
        for passage in self._rules.in_force(self._rulebook.passages()):
            for node in ir.walk(passage.code()):
                if isinstance(node, ir.Constant) and isinstance(node.value, Member):
                    self._naming.setdefault(node.value, {})[passage.sections[0]] = None

    def card(self, type_: types.Type, item: Value) -> Html:
        name = str(type_) if isinstance(item, Record) else self._prose.readable(as_text(item))
        sections = [each for each in self._rulebook.sections if self._rules.has(each)]
        titled = [each for each in sections if each.title.casefold() == name.casefold()]
        naming = list(self._naming.get(item, ())) if isinstance(item, Member) else []
        own = titled or (naming if len(naming) == 1 else [])
        facts = list(self._facts(type_, item))
        length = sum(cell_len(each.prose) + 60 for each in own) + 40 * len(facts)
        texts = (self._prose.paragraphs(each.prose) for each in own)
        cited = (
            group(cite(each), None if each.status == "stated" else f" ({each.status})")
            for each in dict.fromkeys(titled + naming)
        )
        return tag(
            "div.face" + ".full" * (length > _ROOMY),
            tag("h3", name),
            facts,
            texts if length <= _FULL else tag("p", "Its text is too long for a card."),
            wrap("p.cited", separated(cited, " ")),
        )

    def _facts(self, type_: types.Type, item: Value) -> Iterator[Html]:
        """A record's own fields, and the card's row in each table that takes only a card."""
        found: list[tuple[str, Value]] = [("", item)] if isinstance(item, Record) else []
        for routine in self._rulebook.routines.values():
            is_about_it = [each for _, each in routine.parameters] == [type_]
            if routine.category == "table" and is_about_it and self._rules.definition(routine):
                value: Value = "?"
                with suppress(HexlexError):
                    value = self._view.evaluate(f"{routine.name}({as_code(item)})")
                found.append((routine.name, value))
        for name, value in found:
            is_record = isinstance(value, Record)
            for key, part in (
                zip(value.field_names, value, strict=True) if is_record else [(name, value)]
            ):
                if part is not None:
                    yield tag("p.fact", self._prose.readable(key), " ", tag("b", as_text(part)))
