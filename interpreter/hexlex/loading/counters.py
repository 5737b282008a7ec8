"""What YAML files say of each piece, merged from its counter, its scenario and its position."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from hexlex.checker.literals import doubt_mark
from hexlex.checker.model import DeclaredPiece, Rulebook
from hexlex.checker.types import NO_DEFAULT, Kind, described
from hexlex.core.diagnostics import Report, StoppedError, error
from hexlex.core.effort import spend, spend_on_text
from hexlex.core.folding import loosely
from hexlex.core.limits import Limits
from hexlex.core.source import Span
from hexlex.core.wording import suggest
from hexlex.files.listings import RowName
from hexlex.files.yaml_nodes import Mapping, Node, Scalar
from hexlex.syntax.tokens import RESERVED

_OWN_KEYS = ("kind", "counter", "count")


@dataclass(frozen=True)
class Given:
    """A field's value as written. `origin` names its entry, which may be marked `assumed`."""

    key: Scalar
    value: Node
    origin: str
    assumed: Scalar | None


def given_fields(entry: Mapping, origin: str, kind: Kind | None = None) -> dict[str, Given]:
    """With the `kind`, a sheet's headings find their fields, and a full-width `?` is a doubt."""
    assumed = entry.scalar("assumed")
    fields: dict[str, Given] = {}
    for key, value in entry.entries():
        if value is not assumed:
            given = Given(key, value, origin, assumed)
            given = _respelled(given, kind) if kind else given
            if fields.setdefault(given.key.text, given) is not given:
                message = f"`{given.key.text}` has two columns"
                raise error("duplicate-key", message, key.span, "remove one")
    return fields


def _respelled(given: Given, kind: Kind) -> Given:
    name, value = given.key.name_among(kind.fields), given.value
    if name not in kind.fields:
        return given
    if name != given.key.text:
        given = replace(given, key=replace(given.key, text=name))
    if (
        isinstance(value, Scalar)
        and not value.text.isascii()
        and doubt_mark(value, kind.fields[name].type)
    ):
        given = replace(given, value=replace(value, text=value.text[:-1] + "?", typed=None))
    return given


@dataclass
class Specification:
    name: str
    span: Span
    group: str | None = None
    entries: list[tuple[str, Mapping]] = field(default_factory=list)
    declared: DeclaredPiece | None = None  # What the rules say of it, which the entries may change.


class Counters:
    def __init__(self, documents: list[Mapping], rulebook: Rulebook) -> None:
        """A later file's counter changes an earlier one of its name field by field."""
        self._limits = rulebook.limits
        self._kinds = {kind.name: kind for kind in rulebook.kinds() if kind.is_piece}
        self.by_name: dict[str, Specification] = {}
        self._from_sheets: dict[str, str] = {}  # `Heavy Tank` answers to `heavy_tank`.
        self._names: dict[Mapping, Scalar] = {}  # Of the rows that a column `name` names.
        for document in documents:
            everywhere = {"assumed": marker} if (marker := document.scalar("assumed")) else {}
            for name, key in document.keys.items():
                if name != "assumed":
                    entry = document.mapping(name)
                    marked = replace(
                        entry,
                        keys=dict.fromkeys(everywhere, key) | entry.keys,
                        values=everywhere | entry.values,
                    )
                    if isinstance(key, RowName) and key.cell:
                        self._names[marked] = key.cell
                    if key.delimiter:
                        self._from_sheets.setdefault(loosely(name), name)
                    counter = self.by_name.setdefault(name, Specification(name, key.span))
                    counter.entries.append((f"the counter `{name}`", marked))

    def _entries(self, specification: Specification) -> list[tuple[str, Mapping]]:
        """Its own entries, after those of the counters that it starts from."""
        entries, seen = list(specification.entries), set()
        while named := _last(specification.entries, "counter"):
            name = named.name_among(self.by_name)
            if name not in self.by_name:
                name = self._from_sheets.get(loosely(name), name)
            if name not in self.by_name:
                suggestion = suggest(named.text, self.by_name, "list it in counters.yaml")
                raise error(
                    "unknown-counter", f"no counter is `{named.text}`", named.span, suggestion
                )
            if name in seen:
                message = f"the counter `{named.text}` starts from itself"
                raise error("counter-cycle", message, named.span, "remove one `counter`")
            seen.add(name)
            if len(seen) > self._limits.nesting:
                what = "too many counters start from each other"
                raise self._limits.exceeded("nesting", what, named.span)
            specification = self.by_name[name]
            entries[:0] = specification.entries
        spend(sum(2 + 2 * len(entry.keys) for _, entry in entries))
        return entries

    def has_kind(self, specification: Specification) -> bool:
        return _last(self._entries(specification), "kind") is not None

    def resolve(self, specification: Specification) -> tuple[Kind, dict[str, Given]]:
        entries = self._entries(specification)
        named, kinds = _last(entries, "kind"), self._kinds
        declared = specification.declared
        if named is None and declared:
            named = Scalar(declared.kind.name, declared.span)
        if named is None:
            message = f"`{specification.name}` names neither its `kind` nor its `counter`"
            suggestion = "add one; or, to change a scenario's piece, check the name's spelling"
            raise error("missing-key", message, specification.span, suggestion)
        kind = kinds.get(named.name_among(kinds))
        if kind is None:
            message = f"no kind of piece is called `{named.text}`"
            raise error("unknown-type", message, named.span, suggest(named.text, kinds))
        if declared and declared.kind not in kind.lineage():
            message = f"the rules declare `{declared.name}` as {described(declared.kind)}"
            raise error("bad-value", message, named.span, "give this piece another name")
        fields: dict[str, Given] = {}
        for origin, entry in entries:
            fields |= given_fields(entry, origin, kind)
        if "name" in kind.fields and "name" not in fields:
            fields |= self._name_of_row(entries, kind)
        return kind, {name: each for name, each in fields.items() if name not in _OWN_KEYS}

    def _name_of_row(self, entries: list[tuple[str, Mapping]], kind: Kind) -> dict[str, Given]:
        """The column that names a counter also gives a field `name` that has no default."""
        for origin, entry in reversed(entries):
            if (cell := self._names.get(entry)) and kind.fields["name"].default is NO_DEFAULT:
                key = replace(cell, text="name")
                return {"name": Given(key, cell, origin, entry.scalar("assumed"))}
        return {}

    def fitted(self, specification: Specification) -> Iterator[tuple[Kind, dict[str, Given]]]:
        """Its fields under its kind. Without one, under each kind of piece that it could be."""
        if self.has_kind(specification):
            yield self.resolve(specification)
            return
        for kind in self._kinds.values():
            fields: dict[str, Given] = {}
            for origin, entry in self._entries(specification):
                fields |= given_fields(entry, origin, kind)
            yield kind, {name: each for name, each in fields.items() if name not in _OWN_KEYS}


def _last(entries: list[tuple[str, Mapping]], key: str) -> Scalar | None:
    return next((entry.scalar(key) for _, entry in reversed(entries) if key in entry), None)


def listed_pieces(
    layers: list[Mapping], limits: Limits, report: Report, declared: Iterable[DeclaredPiece] = ()
) -> list[Specification]:
    """Those that the rules declare, then each as it was first listed, with groups spelled out."""
    pieces = {each.name: Specification(each.name, each.span, declared=each) for each in declared}
    groups: dict[str, list[Specification]] = {}
    for listed in (layer.mapping("pieces") for layer in layers):
        for name, key in listed.keys.items():
            entry = listed.mapping(name)
            with report.collecting():
                if not name.isidentifier() or name in RESERVED:
                    suggestion = "use letters, digits and `_`, starting with a letter"
                    raise error(
                        "bad-name", f"`{name}` cannot be a piece's name", key.span, suggestion
                    )
                if "count" in entry:
                    count, members = int(entry.text("count")), groups.get(name, [])
                    _make_room(len(pieces) + count - len(members), limits, key)
                    groups[name] = _group(key, count, members, pieces)
                elif name not in groups and name not in pieces:
                    _make_room(len(pieces) + 1, limits, key)
                    pieces[name] = Specification(name, key.span)
                named, origin = groups.get(name) or [pieces[name]], f"the piece `{name}`"
                spend(len(named), key.span)
                for piece in named:
                    piece.entries.append((origin, entry))
    return list(pieces.values())


def _make_room(count: int, limits: Limits, key: Scalar) -> None:
    if count > limits.pieces:
        raise StoppedError(limits.diagnostic("pieces", "there are too many pieces", key.span))


def _group(
    key: Scalar, count: int, members: list[Specification], pieces: dict[str, Specification]
) -> list[Specification]:
    """Grows or shrinks a group. A new member is like the last of the old."""
    spend_on_text(count * len(key.text), key.span)
    added = [f"{key.text}_{number}" for number in range(len(members) + 1, count + 1)]
    for name in (key.text, *added):
        if name in pieces:
            message = f"with this `count`, there would be two things called `{name}`"
            raise error("duplicate-name", message, key.span, "rename one of them")
    for dropped in members[count:]:
        del pieces[dropped.name]
    shared = (
        [each for each in members[-1].entries if each[0].endswith(f"`{key.text}`")]
        if members
        else []
    )
    for name in added:
        pieces[name] = Specification(name, key.span, key.text, list(shared))
    return members[:count] + [pieces[name] for name in added]
