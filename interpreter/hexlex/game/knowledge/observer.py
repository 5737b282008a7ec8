"""Following a run as one viewer sees it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from random import Random
from typing import NamedTuple

from hexlex.checker.types import Field, Kind
from hexlex.core.values import Piece, Value
from hexlex.game.game import Step
from hexlex.game.knowledge.labels import LabelGroup, Labels, Rank, mentions, rank
from hexlex.game.knowledge.sight import Cell, Sight, secrets_of
from hexlex.game.knowledge.veiling import Renaming, Veiler, concealed
from hexlex.game.snapshots import changed_values, field_value
from hexlex.loading.position import Position
from hexlex.runtime import requests
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import Act, Decision, Request
from hexlex.runtime.secrets import SECRET, Secret
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.state import State
from hexlex.runtime.trace import Event

_UNTOLD = (SECRET, SECRET)  # In place of options: two, so that no choice is seen to be forced.


class Seen(NamedTuple):
    """An event of the viewer's log, with the index of the true event behind it, if there is one."""

    event: Event
    source: int | None = None


class Observer:
    """It has a true state of its own, and the viewer's labels and periods as they stand.

    The viewer *looks* just before each note and period, before anything is hidden from them, and
    when a step ends. They are told what differs since they last looked, and nothing of how.
    """

    def __init__(self, position: Position, viewer: Value) -> None:
        self.start, self.sight = position, Sight(position, viewer)
        self.veiler, self._secrets = Veiler(position, viewer), secrets_of(position)
        self.state = position.state.copy()
        self.hidden = self._hidden_then = self.sight.hidden(self.state)
        self.labels = Labels()
        self.periods = self.state.periods
        self._written: dict[Cell, tuple[Value, int | None]] = {}  # Each old value, and its event.
        # What finished bodies of a `together` left, and whether it was hidden: it is told once.
        self._sealed: dict[Cell, tuple[Value, bool]] = {}
        self._naming_state = [
            field
            for field in position.world.rulebook.fields
            if field.changing
            and any(
                map(self._secrets.may_be_unidentified, [field.type, *dict(field.keys).values()])
            )
        ]
        self._relabel()
        self.periods = tuple((name, self._worded(label)) for name, label in self.periods)

    def fork(self) -> Observer:
        twin = copy(self)
        twin.state, twin._written = self.state.copy(), self._written.copy()
        return twin

    def in_place_of(self, other: Observer, state: State, exchange: Renaming) -> Observer:
        """As `other` stands, but in this one's game, where it is at `state` with other pieces."""
        twin = copy(self)
        twin.state, twin.periods, twin._written = state.copy(), other.periods, {}
        twin.hidden = twin._hidden_then = self.sight.hidden(state)
        twin.labels = Labels(
            LabelGroup(numbers, tuple(sorted(map(exchange, pieces))))
            for numbers, pieces in other.labels.groups
        )
        twin._sealed = {
            (field, exchange.key(key)): (exchange(value), is_hidden)
            for (field, key), (value, is_hidden) in other._sealed.items()
        }
        return twin

    def renaming(self, shuffler: Random | None = None) -> Renaming:
        return self.veiler.renaming(self.hidden, self.labels.numbers(shuffler))

    def position(self) -> Position:
        return self.veiler.position(self.state, self.hidden, self.renaming(), self.periods)

    # ---- Requests and answers

    def is_asked(self, request: Request) -> bool:
        return isinstance(request, Decision) and request.player is self.sight.viewer

    def request(self, request: Request, renaming: Renaming | None = None) -> Request:
        """Only the one who chooses sees the options. Of a secret, others know just who is asked."""
        if self.is_asked(request):
            return _own(request, renaming or self.renaming())
        if not self.sight.is_among(request.audience):
            return self._blank(request)
        match request:
            case requests.Draw():
                return replace(request, options=_UNTOLD)
            case requests.ChooseSome():
                return replace(
                    request, options=_UNTOLD, prompt="", made_from=(), where=None, known=()
                )
            case requests.Choose():
                return replace(request, options=_UNTOLD, prompt="", made_from=())
            case requests.Offer():
                return replace(request, acts=(), may_pass=False)
        return request

    def _blank(self, request: Request) -> Request:
        site, nobody = Site(request.site.kind, "", SECRET.span), frozenset[Value]()
        if isinstance(request, requests.Offer):
            return requests.Offer(site, request.player, (), may_pass=False, audience=nobody)
        if isinstance(request, Decision):
            return requests.Choose(site, request.player, _UNTOLD, "", (), audience=nobody)
        if isinstance(request, requests.Roll):
            return requests.Roll(site, 0, _UNTOLD, "face", audience=nobody)
        return requests.Draw(site, _UNTOLD, audience=nobody)

    def answer(self, step: Step) -> Step:
        """A step that is about to be followed."""
        request, answer = step.request, step.answer
        if not (self.is_asked(request) or self.sight.is_among(self._audience(step))):
            return Step(self._blank(request), SECRET)
        self.single_out(answer)
        renaming = self.renaming()
        return Step(self.request(request, renaming), renaming(answer))

    def _audience(self, step: Step) -> frozenset[Value] | None:
        act, rules = step.answer, self.start.program.active_rules
        definition = rules.definition(act.action) if isinstance(act, Act) else None
        if not (definition and definition.audience):
            return step.request.audience
        machine = replace(self.start, state=self.state).machine(Mode.PLAIN)
        known = dict(zip(definition.parameters, act.arguments, strict=True))
        found = frozenset(machine.evaluate(definition.audience, known))
        players = rules.rulebook.players
        return None if players and len(found) == len(players.members) else found

    # ---- What an answer leads to

    def follow(self, events: Iterable[Event]) -> Iterator[Seen]:
        for index, (site, details, *value) in enumerate(events):
            kind = site and site.kind
            if kind is SiteKind.CHANGE:
                yield from self._write(site.subject, details[0], value[0], index)
            elif kind is SiteKind.VICTORY or (
                kind is SiteKind.NOTE and self.sight.is_among(details[0])
            ):
                yield from self.look()
                yield Seen((site, details, self._worded(value[0])), index)
            elif kind is SiteKind.PERIOD:
                yield from self.look()
                self.state.begin(site.name, details[0])
                self.periods += ((site.name, self._worded(details[0])),)
                yield Seen((site, self.periods[-1][1:]), index)
            elif kind is SiteKind.REWRITE:
                yield from self.look()
                (self._undo if site.name == SiteKind.BODY else self._join)(details)
                yield from self.look()
            elif kind is SiteKind.RESET:
                yield from self.look()
                self.state.end()
                self.periods, self.hidden = self.periods[:-1], self.sight.hidden(self.state)
                yield from (Seen((site, (), None), index), Seen((None, None)))
                yield from self.look()

    def finish(self, state: State | None = None) -> Iterator[Seen]:
        """Ends a step. `state` is the true one, if the events did not lead all the way to it."""
        if state:
            for field, key in changed_values(self.start.world, self.state, state):
                self._written.setdefault((field, key), (self.state.read(field, key), None))
            self.state, self.hidden = state.copy(), self.sight.hidden(state)
            kept = self.periods[: len(state.periods)]
            self.periods = kept + tuple((name, name) for name, _ in state.periods[len(kept) :])
        yield from self.look()
        lifted = {key for field, key in self._sealed if field and field.locates}
        if placeless := [it for it in self._unidentified() if self._is_placeless(it, lifted)]:
            named = self._named_in_state()
            self.labels = self.labels.mixed({each: self._look(each, named) for each in placeless})

    def _write(self, field: Field, key: Value, value: Value, index: int) -> Iterator[Seen]:
        old, hidden = self.state.read(field, key), self.hidden
        if field in self.sight.watched:
            (after := self.state.copy()).write(field, key, value)
            if not (hidden := self.sight.hidden(after)) <= self.hidden:
                yield from self.look()
        first, source = self._written.get((field, key), (old, index))
        self._written[field, key] = first, source if value == old else index
        self.state.write(field, key, value)
        self.hidden = hidden

    def _undo(self, writes: Iterable[tuple[Field, Value, Value]]) -> None:
        """The viewer is told nothing of it, since in the game it does not happen."""
        self._sealed = self._sealed.copy()
        for field, key, value in writes:
            self._sealed[field, key] = self.state.read(field, key), (field, key) in self.hidden
            self.state.write(field, key, value)
        self.hidden = self._hidden_then = self.sight.hidden(self.state)

    def _join(self, writes: Sequence[tuple[Field, Value, Value]]) -> None:
        """All are made at once, so that no state on the way can show anything."""
        before = self.state.copy()
        for write in writes:
            self.state.write(*write)
        self.hidden, told, self._sealed = self.sight.hidden(self.state), self._sealed, {}
        for field, key, value in writes:
            if told.get((field, key)) != (value, (field, key) in self.hidden):
                self._written[field, key] = before.read(field, key), None

    def _worded(self, value: Value) -> Value:
        self.single_out(value)
        return self.renaming()(value)

    def look(self) -> list[Seen]:
        then, now, written = self._hidden_then, self.hidden, self._written
        self._hidden_then, self._written = now, {}
        self._relabel()
        if not (cells := written.keys() | (then ^ now)):
            return []
        numbers = self.labels.numbers()
        renaming, found = self.veiler.renaming(now, numbers), []
        for field, key in cells:
            if field is None:
                is_shown = (None, key) in then
                label = self.veiler.piece(key, then if is_shown else now, numbers[key])
                piece = self.veiler.piece(key, now if is_shown else then, 0)
                event = self._site(SiteKind.SIGHT, None, key), (label, is_shown), piece
                found.append(Seen(event))
            elif self._shows(field, renaming.key(key)):
                found += self._difference((field, key), then, written, renaming)
        return sorted(found, key=_reading_order)

    def _shows(self, field: Field, key: Value) -> bool:
        """A label has no field of a narrower kind than its own."""
        return not isinstance(key, Piece) or str(field.owner) in key.kinds

    def _difference(
        self,
        cell: tuple[Field, Value],
        then: frozenset[Cell],
        written: dict[Cell, tuple[Value, int | None]],
        renaming: Renaming,
    ) -> Iterator[Seen]:
        (field, key), was_hidden, is_hidden = cell, cell in then, cell in self.hidden
        value = self._true(field, key)
        old, source = written.get(cell, (value, None))
        before = concealed(field, old) if was_hidden else renaming(old)
        after = concealed(field, value) if is_hidden else renaming(value)
        view, shown = self._site(SiteKind.SIGHT, field, key), renaming.key(key)
        if was_hidden and not is_hidden and isinstance(before, Secret):
            yield Seen((view, (shown, True), after))
        elif not was_hidden and isinstance(after, Secret) and concealed(field, old) == after:
            yield Seen((view, (shown, False), before))
        elif before != after:
            change = Site(SiteKind.CHANGE, field.name, field.span or SECRET.span, None, field)
            yield Seen((change, (shown, before), after), None if is_hidden else source)

    def _site(self, kind: SiteKind, field: Field | None, key: Value) -> Site:
        """It cites the first section that can hide the thing, which is no secret."""
        subject = field or self._secrets.outward_kind(self.start.world.kind_of[key])
        section = next(iter(self._secrets.sections(subject)), None)
        span = section.heading if section else SECRET.span
        return Site(kind, field.name if field else "", span, section, field)

    def _true(self, field: Field, key: Value) -> Value:
        return (
            self.state.read(field, key) if field.changing else field_value(self.state, key, field)
        )

    # ---- Labels

    def _unidentified(self) -> list[Piece]:
        return [key for field, key in self.hidden if field is None]

    def _kind(self, piece: Piece) -> Kind:
        return self._secrets.outward_kind(self.start.world.kind_of[piece])

    def _is_placeless(self, piece: Piece, lifted: set[Value]) -> bool:
        """A piece that a sealed body has moved is only `lifted` until the bodies are joined."""
        at = self._kind(piece).fields.get("at")
        if piece in lifted:
            value, is_hidden = self._sealed[at, piece]
            return is_hidden or value is None
        return not at or (at, piece) in self.hidden or self._true(at, piece) is None

    def _stand_in(self, piece: Piece) -> int | None:
        if (None, piece) not in self.hidden:
            return None
        return self.labels.group_of[piece].numbers[0] if piece in self.labels.group_of else -1

    def _ranked(self, field: Field, key: Value) -> Rank:
        value = self._true(field, key)
        if (field, key) in self.hidden:
            return 0, rank(concealed(field, value))
        return 1, rank(value, self._stand_in)

    def _look(self, piece: Piece, named: dict[Piece, list[Rank]]) -> Rank:
        """All that the viewer can tell it by."""
        if (None, piece) not in self.hidden:
            return 0, piece.index
        kind = self._kind(piece)
        fields = tuple([self._ranked(each, piece) for each in kind.fields.values()])
        return 1, kind.name, fields, tuple(sorted(named.get(piece, ())))

    def _named_in_state(self) -> dict[Piece, list[Rank]]:
        """Where the state that the viewer sees names each piece."""
        found: dict[Piece, list[Rank]] = {}
        for field in self._naming_state:
            for key in self._keys_of(field):
                is_hidden, keys = (field, key) in self.hidden, key if field.keys else (key,)
                parts = [*keys[: len(field.keys)], None if is_hidden else self._true(field, key)]
                about = tuple([rank(each, self._stand_in) for each in keys])
                for at, part in enumerate(parts):
                    for piece, way in mentions(part, (at,)):
                        place = field.number, way, about, self._ranked(field, key)
                        found.setdefault(piece, []).append(place)
        return found

    def _keys_of(self, field: Field) -> Iterable[Value]:
        if field.keys:
            hidden = {key for each, key in self.hidden if each is field}
            return {*hidden, *self.state.columns[field.number]}
        return self.start.world.members(field.owner) if isinstance(field.owner, Kind) else [None]

    def _relabel(self) -> None:
        """One split can lead to another, where the state names two pieces together."""
        unidentified, labels = self._unidentified(), None
        while self.labels is not labels and (unidentified or self.labels.groups):
            labels, named = self.labels, self._named_in_state()

            def look(piece: Piece, named: dict[Piece, list[Rank]] = named) -> Rank:
                return self._look(piece, named)

            self.labels = labels.split(look).including(unidentified, look)
            labels = labels if self._naming_state else self.labels

    def single_out(self, value: Value) -> None:
        """Parts the pieces that an answer or a note names from those that look like them."""
        ways: dict[Piece, list[tuple[int, ...]]] = {}
        for piece, way in mentions(value):
            ways.setdefault(piece, []).append(way)
        if ways:
            self.labels = self.labels.split(
                lambda piece: (piece not in ways, tuple(sorted(ways.get(piece, ()))))
            )
            self._relabel()


def _own(request: Request, renaming: Renaming) -> Request:
    """The locals that a request carries are left behind, since they may hold secrets."""
    if isinstance(request, requests.Offer):
        return replace(request, acts=tuple(map(renaming, request.acts)))
    assert isinstance(request, requests.Choose | requests.ChooseSome)
    own = replace(request, options=renaming(request.options), prompt=renaming(request.prompt))
    own.made_from = ()
    return replace(own, where=None, known=()) if isinstance(own, requests.ChooseSome) else own


def _reading_order(seen: Seen) -> Rank:
    """What is shown, then what has changed, then what is hidden; each by what it is about."""
    site, (key, detail), _ = seen.event
    stage = 1 if site.kind is SiteKind.CHANGE else 0 if detail else 2
    keys = [*map(rank, key)] if type(key) is tuple else [rank(key)]
    return stage, site.subject is not None, keys, site.subject.number if site.subject else 0
