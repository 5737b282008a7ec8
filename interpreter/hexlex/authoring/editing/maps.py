"""One map of a ruleset, and the edits that can be made to it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cached_property

from hexlex.authoring.editing.edits import Edit
from hexlex.authoring.editing.map_facts import Fact, MapFacts, Spot, fact_of, read_facts
from hexlex.authoring.editing.painting import Brush, Painter, map_source, marked_text
from hexlex.authoring.editing.saving import require_own
from hexlex.authoring.editing.yaml_drafts import YamlDraft, scalar
from hexlex.checker import types
from hexlex.checker.types import NO_DEFAULT, Field
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.folding import folded
from hexlex.core.source import Source, composed
from hexlex.core.values import show
from hexlex.core.wording import counted, suggest
from hexlex.files.yaml_nodes import Scalar
from hexlex.loading.counters import Given
from hexlex.loading.position import Position, build_position, find_position
from hexlex.loading.ruleset import LoadedRuleset


def empty_map(ruleset: LoadedRuleset, name: str) -> Position:
    """The map with nothing on it. Where that cannot stand, the first scenario that uses it."""
    if name not in ruleset.files.maps:
        raise error("unknown-map", f"no map is `{name}`", None, suggest(name, ruleset.files.maps))
    try:
        return build_position(ruleset, [], ruleset.atlas[name], ruleset.options)
    except HexlexError:
        for scenario in ruleset.files.scenarios:
            with suppress(HexlexError):
                position = find_position(ruleset, scenario)
                if position.world.board is ruleset.atlas[name].board:
                    return position
        raise


def choices_for(field: Field) -> list[str] | None:
    """Every value that it can have, if they can be listed."""
    held = types.present(field.type)
    names = [*held.members] if isinstance(held, types.Enum) else ["true", "false"]
    is_listed = isinstance(held, types.Enum) or held is types.BOOL
    return names + ["none"] * (held is not field.type) if is_listed else None


class EditableMap:
    def __init__(self, ruleset: LoadedRuleset, name: str) -> None:
        self.ruleset, self.name = ruleset, name
        self.position = empty_map(ruleset, name)
        self.file, self.map_file = ruleset.files.maps[name], ruleset.atlas[name]
        self.board = self.map_file.board

    @cached_property
    def facts(self) -> MapFacts:
        return read_facts(self.map_file, self.position.world)

    @property
    def file_names(self) -> list[str]:
        return [
            *dict.fromkeys(it.name for it in [map_source(self.map_file), *self.map_file.sheets])
        ]

    def require_own(self) -> None:
        folder = self.file.folder
        sheets = (each.name.removeprefix(folder.prefix) for each in self.map_file.sheets)
        require_own(self.ruleset.files, folder, self.file.relative, *sheets)

    def paint(self, field: str, value: str | None, places: Sequence[str]) -> Edit:
        """With no value, or the field's default, it erases."""
        spots = [(self._index(each),) for each in places]
        return self._painted(Brush(self.ruleset.rulebook.place, field, value), [*spots])

    def draw(self, field: str, value: str | None, edges: Sequence[str]) -> Edit:
        """Each edge is `a/b`. Between areas, a value makes the edge if there was none."""
        return self._painted(Brush(self.ruleset.rulebook.edge, field, value), self._edges(edges))

    def join(self, edges: Sequence[str], is_joined: bool) -> Edit:
        """Makes edges to areas, or removes them with all their fields."""
        self.require_own()
        spots, wanted = self._edges(edges), deepcopy(self.facts)
        if any(max(each) not in self.board.areas for each in spots):
            message = "the grid says which of its places are neighbours"
            raise error("bad-value", message, None, "join an area to another place")
        spots = [each for each in spots if (tuple(sorted(each)) in wanted.links) != is_joined]
        for spot in (tuple(sorted(each)) for each in spots):
            if is_joined:
                wanted.links[spot] = None
            else:
                del wanted.links[spot]
                wanted.fields = {key: it for key, it in wanted.fields.items() if key[0] != spot}
        brush = Brush(self.ruleset.rulebook.edge, None, "" if is_joined else None)
        texts = Painter(self.map_file, brush, spots, self.ruleset.limits).texts({})
        told = f"{'Make' if is_joined else 'Remove'} {counted(len(spots), 'link')}"
        return self._edit(told, texts, wanted)

    def mark(self, region: str, places: Sequence[str], is_inside: bool) -> Edit:
        self.require_own()
        region, wanted = _typed(region, "the region's name").text, deepcopy(self.facts)
        now, asked = wanted.regions.get(region, set()), set(map(self._index, places))
        if not (changing := asked - now if is_inside else asked & now):
            return Edit("")
        wanted.regions[region] = now ^ changing
        if not wanted.regions[region]:
            del wanted.regions[region]
        text = marked_text(self.map_file, region, changing, is_inside, self.ruleset.limits)
        count = counted(len(changing), "place")
        told = f"Add {count} to `{region}`" if is_inside else f"Take {count} out of `{region}`"
        return self._edit(told, {map_source(self.map_file): text}, wanted)

    def cut(self, places: Sequence[str]) -> Edit:
        """Lists cells as `missing`. One that has been drawn on stays, so that nothing is lost."""
        self.require_own()
        gone, labels, facts = set(map(self._index, places)), self.board.labels, self.facts
        if not gone.isdisjoint(self.board.areas):
            message = "only a hex or a square can be cut out"
            raise error("bad-value", message, None, "take an area out of `areas` in your editor")
        drawn = [*facts.fields, *((it, "links") for it in facts.links)]
        for spot, name in [*drawn, *((tuple(at), it) for it, at in facts.regions.items())]:
            if held := gone.intersection(spot):
                message = f"`{labels[min(held)]}` was not cut out, as it has `{name}`"
                raise error("bad-value", message, None, "erase that first")
        if not gone:
            return Edit("")
        draft = YamlDraft(map_source(self.map_file), self.ruleset.limits)
        draft.add_items(draft.root, "missing", [scalar(labels[each]) for each in sorted(gone)])
        draft.settle()
        left = {label for at, label in enumerate(labels) if at not in gone}
        return Edit(
            f"Cut out {counted(len(gone), 'place')}",
            {map_source(self.map_file): draft.text},
            is_as_meant=lambda after: {*after.atlas[self.name].board.labels} == left,
        )

    def _index(self, label: str) -> int:
        return self.position.world.place(label, None).index

    def _edges(self, edges: Sequence[str]) -> list[Spot]:
        spots = [tuple(map(self._index, each.split("/"))) for each in edges]
        for text, spot in zip(edges, spots, strict=True):
            is_pair = len(spot) == len({*spot}) == 2
            if not is_pair or not (
                max(spot) in self.board.areas or spot[1] in self.board.adjacency[spot[0]]
            ):
                message = f"`{text}` is not an edge: its two places must touch"
                raise error("not-adjacent", message, None, "draw from one place to the next")
        return spots

    def _painted(self, brush: Brush, spots: list[Spot]) -> Edit:
        self.require_own()
        brush, fact = self._loaded(brush)
        name, wanted = brush.field or "", deepcopy(self.facts)
        by_spot = {tuple(sorted(each)): each for each in spots}
        changing = [each for each in by_spot if _says(wanted.fields.get((each, name))) != fact]
        guesses = {it: why for it in changing if (why := wanted.links.get(it)) is not None}
        for spot in changing:
            wanted.fields.pop((spot, name), None)
            if fact:
                wanted.fields[spot, name] = fact._replace(why=guesses.get(spot))
                if spot[1:] and spot[1] in self.board.areas:
                    wanted.links.setdefault(spot, None)
        painter = Painter(
            self.map_file, brush, [by_spot[it] for it in changing], self.ruleset.limits
        )
        count = counted(len(changing), brush.kind.name.lower())
        told = f"Erase `{name}` from {count}"
        if brush.value is not None:
            told = f"Give {count} `{name}: {scalar(brush.value)}`"
        return self._edit(told, painter.texts(guesses), wanted)

    def _loaded(self, brush: Brush) -> tuple[Brush, Fact | None]:
        """The brush with its value checked, and what that value says."""
        kind, name, world = brush.kind, brush.field or "", self.position.world
        if name not in kind.fields:
            message = f"{types.described(kind)} has no field `{name}`"
            raise error("unknown-key", message, None, suggest(name, kind.fields))
        field = kind.fields[name]
        if brush.value is None:
            return brush, None
        value = _typed(brush.value, f"a value for `{name}`")
        if types.innermost(field.type) is not types.TEXT:
            value.text = folded(value.text)
        fact = fact_of(kind, Given(Scalar(name, value.span), value, "the map", None), world)
        if field.default is not NO_DEFAULT and fact == Fact(show(field.default)):
            return replace(brush, value=None), None
        return replace(brush, value=value.text), fact

    def _edit(self, told: str, texts: dict[Source, str], wanted: MapFacts) -> Edit:
        def is_as_meant(after: LoadedRuleset) -> bool:
            return EditableMap(after, self.name).facts == wanted

        return Edit(told, texts, is_as_meant=is_as_meant)


def _says(fact: Fact | None) -> Fact | None:
    """Painting a guess with the value that it has already does not make it certain."""
    return fact and fact._replace(why=None)


def _typed(text: str, what: str) -> Scalar:
    text = composed(" ".join(text.split()))
    if not text or not text.isprintable():
        raise error("bad-value", f"{what} is needed", None, "type it, and try again")
    return Scalar(text, Source("<value>", text).whole())
