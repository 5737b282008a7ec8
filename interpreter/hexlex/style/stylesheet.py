"""A ruleset's `style.yaml`: how its places, edges and pieces look.

A style is lists of entries. Each applies to the things for which its `when` holds, and a later one
prevails. It never affects a result.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from hexlex.checker import types
from hexlex.checker.types import Field, Kind
from hexlex.core.diagnostics import Report, error
from hexlex.core.effort import metered
from hexlex.core.source import Span
from hexlex.core.wording import quoted, suggest
from hexlex.files.ruleset import File
from hexlex.files.yaml_nodes import Mapping, Scalar
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.style.formulas import Formula, read_formula, read_text
from hexlex.style.maps import MapStyle, read_map_style

_TEXTS = ("name", "marker", "top", "left", "middle", "right", "bottom")
_HOURS = ("facing", "aim")


@dataclass(eq=False)
class StyleEntry:
    """`covers` are the fields that it shows or hides, which then need no marker by default.

    `hides` are those of them that it lists under `hide`.
    """

    span: Span
    kind: Kind | None
    when: Formula | None = None
    legend: str | None = None
    settings: dict[str, str] = field(default_factory=dict)
    texts: dict[str, Formula] = field(default_factory=dict)
    hours: dict[str, Formula] = field(default_factory=dict)
    covers: set[Field] = field(default_factory=set)
    hides: set[Field] = field(default_factory=set)

    @property
    def formulas(self) -> list[Formula]:
        return [*filter(None, [self.when]), *self.texts.values(), *self.hours.values()]


@dataclass
class Style:
    places: list[StyleEntry] = field(default_factory=list)
    edges: list[StyleEntry] = field(default_factory=list)
    pieces: list[StyleEntry] = field(default_factory=list)
    score: list[StyleEntry] = field(default_factory=list)
    maps: dict[str, MapStyle] = field(default_factory=dict)


def read_style(ruleset: LoadedRuleset) -> Style:
    """That of the ruleset, after those of the rulesets that it extends. Raises all their errors."""
    style = check_style(ruleset, report := Report())
    report.raise_errors()
    return style


def check_style(ruleset: LoadedRuleset, report: Report) -> Style:
    """The rules must be sound. The style is fit for use only if no error was reported."""
    style = Style()
    for file in ruleset.files.styles:
        with report.collecting():
            document = ruleset.document(file, "style")
            with metered(ruleset.limits, "this style", document.span):
                _StyleReader(ruleset, file, report).read(document, style)
    return style


class _StyleReader:
    def __init__(self, ruleset: LoadedRuleset, file: File, report: Report) -> None:
        self._ruleset = ruleset
        self._file = file
        self._report = report
        self._piece_kinds = {each.name: each for each in ruleset.rulebook.kinds() if each.is_piece}

    def read(self, document: Mapping, style: Style) -> None:
        rulebook = self._ruleset.rulebook
        style.places += [self._entry(each, rulebook.place) for each in document.mappings("places")]
        style.edges += [self._entry(each, rulebook.edge) for each in document.mappings("edges")]
        for written in document.mappings("pieces"):
            with self._report.collecting():
                style.pieces.append(self._entry(written, self._piece_kind(written)))
        for written in document.mappings("score"):
            with self._report.collecting():
                style.score.append(self._score(written))
        maps = document.mapping("maps")
        for name, key in maps.keys.items():
            with self._report.collecting():
                if self._describes_the_map_in_force(key):
                    board = self._ruleset.atlas[name].board
                    style.maps[name] = read_map_style(
                        maps.mapping(name), board, self._file.folder, self._report
                    )

    def _score(self, written: Mapping) -> StyleEntry:
        entry = StyleEntry(written.span, None, legend=written.text("legend"))
        if when := written.scalar("when"):
            entry.when = read_formula(self._ruleset, None, when, types.BOOL)
        if text := written.scalar("text"):
            entry.texts["text"] = read_text(self._ruleset, None, text)
        return entry

    def _describes_the_map_in_force(self, name: Scalar) -> bool:
        """It does not when a ruleset that extends this one has put its own map in that place."""
        files = self._ruleset.files
        if name.text not in files.maps:
            suggestion = suggest(name.text, files.maps, f"add maps/{name.text}.yaml")
            raise error("unknown-map", f"no map is `{name.text}`", name.span, suggestion)
        order = files.folders.index
        return order(files.maps[name.text].folder) <= order(self._file.folder)

    def _piece_kind(self, written: Mapping) -> Kind | None:
        """`None` is for all pieces, where they have no kind in common."""
        kinds = self._piece_kinds
        if name := written.scalar("kind"):
            if name.text not in kinds:
                message = f"no kind of piece is called `{name.text}`"
                raise error("unknown-name", message, name.span, suggest(name.text, kinds))
            return kinds[name.text]
        roots = [each for each in kinds.values() if each.parent is None]
        if len(roots) == 1:
            return roots[0]
        if any(key in written for key in ("when", "hide", *_TEXTS, *_HOURS)):
            message = "this entry must say which kind of piece it is for"
            advice = f"add `kind:` with {quoted(kinds, 'or')}" if kinds else "declare a `kind`"
            raise error("missing-key", message, written.span, advice)
        return None

    def _entry(self, written: Mapping, kind: Kind | None) -> StyleEntry:
        entry = StyleEntry(
            written.span, kind, legend=written.text("legend") if "legend" in written else None
        )
        for key, value in written.values.items():
            if isinstance(value, Scalar) and key not in ("kind", "legend", "hide"):
                with self._report.collecting():
                    self._read_key(entry, key, value)
        if self._draws(written):
            entry.covers = {each for formula in entry.formulas for each in formula.fields}
        for name in written.scalars("hide"):
            assert kind
            if name.text in kind.fields:
                entry.covers.add(kind.fields[name.text])
                entry.hides.add(kind.fields[name.text])
            else:
                message = f"{types.described(kind)} has no field `{name.text}`"
                advice = suggest(name.text, kind.fields)
                self._report.error("unknown-field", message, name.span, advice)
        if entry.legend is None and entry.when is None and "kind" in written:
            entry.legend = written.text("kind")
        return entry

    def _draws(self, written: Mapping) -> bool:
        draws = any(key not in ("kind", "when", "legend", "hide") for key in written.keys)
        if not draws and "hide" not in written:
            advice = "say how it looks, or `hide` a field"
            self._report.error("missing-key", "this entry draws nothing", written.span, advice)
        if "marker_fill" in written and "marker" not in written:
            span = written.keys["marker_fill"].span
            self._report.error("missing-key", "there is no marker to fill", span, "add `marker:`")
        return draws

    def _read_key(self, entry: StyleEntry, key: str, value: Scalar) -> None:
        ruleset, kind = self._ruleset, entry.kind
        if kind and key == "when":
            entry.when = read_formula(ruleset, kind, value, types.BOOL)
        elif kind and key in _TEXTS:
            entry.texts[key] = read_text(ruleset, kind, value)
        elif kind and key in _HOURS:
            entry.hours[key] = read_formula(ruleset, kind, value, types.optional(types.NUMBER))
        else:
            entry.settings[key] = value.text.strip()
