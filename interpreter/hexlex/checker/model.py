"""A checked rulebook, with every option's sections in it. `ActiveRules` picks those in force."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from hexlex.checker import ir
from hexlex.checker.types import Declared, Enum, Field, Kind, RecordType, Type
from hexlex.core.diagnostics import StoppedError
from hexlex.core.effort import spend
from hexlex.core.graphs import reachable
from hexlex.core.limits import Limits
from hexlex.core.phrases import Phrase
from hexlex.core.source import Span
from hexlex.core.values import Value, brief, show

if TYPE_CHECKING:
    from hexlex.checker.option_values import ValuedOption
    from hexlex.checker.tables import Table

IDENTITY = ""  # Which piece it is, as one of the parts of it that can be hidden.
_LONGEST_SPELLED = 20
_NAME = re.compile(r"(?<![.\w])[^\W\d]\w*")


@dataclass(eq=False)
class Section:
    citations: list[str]
    title: str
    heading: Span
    extent: Span
    bit: int  # A result's citations are the union of these.
    prose: str = ""
    status: str = "stated"  # stated, inferred or assumed
    why: str = ""
    reveals: str = ""  # Why these sections, by default itself, are meant to give a secret away.
    meant_to_reveal: list[Section] = field(default_factory=list)
    source: str | None = None
    options: dict[str, bool] = field(default_factory=dict)  # Whether each setting must hold.
    valued: dict[str, ValuedOption] = field(default_factory=dict)  # Of its `name=value` settings.
    replaces: list[Section] = field(default_factory=list)
    replaced_by: list[Section] = field(default_factory=list)  # Directly or not.
    code: list[Span] = field(default_factory=list)
    option_phrases: dict[str, Phrase] = field(default_factory=dict)

    @property
    def citation(self) -> str:
        return self.citations[0]

    def __str__(self) -> str:
        return f"[{', '.join(self.citations)}]"

    __repr__ = __str__

    @property
    def label(self) -> str:
        return f"{self} {self.title}".rstrip()


@dataclass(eq=False)
class UncertainValue:
    """A datum that is assumed or unknown: a table's cell, a counter's value, a whole map."""

    what: str
    span: Span
    known: bool
    value: Value = None
    why: str = ""
    section: Section | None = None
    bit: int = 0

    def __repr__(self) -> str:
        return f"{show(self.value)}?" if self.known else "?"


@dataclass(eq=False)
class Passage:
    """Code that stands in a section. `sections` ends with its own citation, if it has one."""

    span: Span
    sections: list[Section]
    parameters: list[ir.Local] = field(default_factory=list)
    phrase: Phrase | None = field(default=None, kw_only=True)

    @property
    def section(self) -> Section:
        return self.sections[-1]

    @property
    def bits(self) -> int:
        return sum({section.bit for section in self.sections})

    def spelled(self, span: Span, arguments: Sequence[Value]) -> str:
        """A stretch of its code on one line, with the arguments in place of the parameters."""
        values = dict(zip(self.parameters, arguments, strict=False))
        reads = {
            (node.span.start, node.span.end): brief(values[node.local])
            for node in ir.walk(self.code())
            if isinstance(node, ir.Read)
            and node.local in values
            and span.start <= node.span.start < span.end
        }
        source, text, at = span.source.text, "", span.start
        named = set(_NAME.findall(span.text))  # `card == fog` must not become `fog == fog`.
        for (start, end), value in sorted(reads.items()):
            is_clearer = len(value) <= _LONGEST_SPELLED and value not in named
            text, at = text + source[at:start] + (value if is_clearer else source[start:end]), end
        return " ".join((text + source[at : span.end]).split())

    def code(self) -> list[object]:
        """Its checked expressions and statements, for `ir.walk`."""
        return list(vars(self).values())


@dataclass(eq=False)
class Definition(Passage):
    """What a routine is by itself. A rule with neither `value` nor `body` has no value."""

    value: ir.Expression | None = None
    body: list[ir.Statement] = field(default_factory=list)
    table: Table | None = None
    choices: list[ir.Expression] = field(default_factory=list)
    player: ir.Expression | None = None
    audience: ir.Expression | None = None  # The players who see an action taken.
    companions: list[Routine] = field(default_factory=list)
    local_phrases: dict[str, Phrase] = field(default_factory=dict)


@dataclass(eq=False)
class Amendment(Passage):
    verb: str = ""  # override, by, to, forbid or permit
    when: ir.Expression | None = None
    guards: list[Span] = field(default_factory=list)  # Its sections' part of `when`.
    value: ir.Expression | None = None
    it: ir.Local | None = None
    yields_to: list[Amendment] = field(default_factory=list)
    follows: list[Amendment] = field(default_factory=list)
    prevails: bool = False  # It has a `despite`.
    has_fellows: bool = False  # Its section amends the same rule in another line too.


@dataclass(eq=False)
class SecrecyLine(Amendment):
    """A `hide`, which is a `forbid` of a rule of sight, or a `show`, which is a `permit`."""

    kind: Kind | None = None
    parts: frozenset[str] = frozenset()  # The kind's fields that it covers, and `IDENTITY`.
    written: ir.Expression | None = None  # Its own `when`.
    target: Span | None = None  # That of the tests which keep it to its kind and parts.

    def code(self) -> list[object]:
        return [self.when]


@dataclass(eq=False)
class Trigger(Passage):
    timing: str = ""  # before, after or instead of; for a period, at start of or at end of
    when: ir.Expression | None = None
    guards: list[Span] = field(default_factory=list)  # Its section's part of `when`.
    it: ir.Local | None = None
    body: list[ir.Statement] = field(default_factory=list)
    yields_to: list[Trigger] = field(default_factory=list)
    follows: list[Trigger] = field(default_factory=list)
    prevails: bool = False  # It has a `despite`.
    heading: str = ""  # Such as `after move`, `after Unit.at changes` or `at end of turn`.


def spelled_condition(
    line: Amendment | Trigger, arguments: Sequence[Value], held: Span | None = None
) -> str:
    """Its section's guard and its own `when`, or just the part that `held`."""
    when = line.written if isinstance(line, SecrecyLine) else line.when
    own = [when.span] if when and when.span not in line.guards else []
    spans = [held] if held else [*line.guards, *own]
    return ", and ".join(line.spelled(each, arguments) for each in spans)


@dataclass(eq=False)
class Invariant(Passage):
    condition: ir.Expression | None = None


@dataclass(eq=False, repr=False)
class Routine:
    """A rule, table, procedure, action or occasion. At most one definition is ever in force."""

    name: str
    category: str
    number: int
    span: Span
    parameters: list[tuple[str, Type]] = field(default_factory=list)
    result: Type | None = None
    definitions: list[Definition] = field(default_factory=list)
    amendments: list[Amendment] = field(default_factory=list)
    triggers: list[Trigger] = field(default_factory=list)
    # From sections that are never in force: lines with only a `when`, and actions `with` it.
    retired: list[Amendment | Trigger] = field(default_factory=list)
    retired_companions: list[tuple[str, Section]] = field(default_factory=list)
    conceals: Field | Kind | None = None  # What it says who sees, if it is a rule of sight.
    is_search: bool = False  # A rule that is one `reach`, which other searches may share.

    @property
    def is_pure(self) -> bool:
        return self.category in ("rule", "table")

    def passages(self) -> list[Passage]:
        """Its definitions, amendments and triggers, under every choice of options."""
        return [*self.definitions, *self.amendments, *self.triggers]

    @property
    def is_occasion(self) -> bool:
        """Whether it is a period's start or end, or a change, and so has only triggers."""
        return self.category == "occasion"

    @property
    def is_named(self) -> bool:
        """Whether an author declared it, and so can call it."""
        return not (self.is_occasion or self.conceals)

    def moment(self, timing: str) -> str:
        """When its triggers of that timing run."""
        return f"at {self.name}" if timing.startswith("at ") else f"{timing} {self.name}"

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(f'{name}: {each}' for name, each in self.parameters)})"

    def __repr__(self) -> str:
        return self.name


@dataclass(eq=False)
class DeclaredPiece:
    """A piece that the rules put in every position, with the fields that they give it."""

    name: str
    kind: Kind
    span: Span
    section: Section | None
    values: dict[Field, Value] = field(default_factory=dict)


@dataclass(eq=False)
class Rulebook:
    limits: Limits
    options: dict[str, str]
    place: Kind
    edge: Kind
    route: RecordType
    players: Enum | None = None
    types_are_whole: bool = False  # No error touches a type, so data can be held to them.
    has_together: bool = False
    sections: list[Section] = field(default_factory=list)
    by_citation: dict[str, Section] = field(default_factory=dict)
    types: dict[str, Declared] = field(default_factory=dict)
    enums_with: dict[str, list[Enum]] = field(default_factory=dict)
    fields: list[Field] = field(default_factory=list)
    variables: dict[str, Field] = field(default_factory=dict)
    valued_options: dict[str, ValuedOption] = field(default_factory=dict)
    pieces: dict[str, DeclaredPiece] = field(default_factory=dict)
    routines: dict[str, Routine] = field(default_factory=dict)
    invariants: list[Invariant] = field(default_factory=list)
    doubts: list[UncertainValue] = field(default_factory=list)  # The assumed cells.
    unknowns: list[UncertainValue] = field(default_factory=list)

    # A bit for each amendment, branch and table entry that an analysis wants to hear of.
    probes: dict[object, int] = field(default_factory=dict)

    assumed_files: list[tuple[Span, str]] = field(default_factory=list)  # Each mark and reason.
    has_secrets: bool = False  # Some section has a `hide` or a `seen by`.
    assumed_bits: int = 0  # Of the assumed sections.
    probe_bits: int = 0

    def next_bit(self, beyond: int = 0) -> int:
        return 1 << 2 * len(self.sections) + len(self.doubts) + len(self.probes) + beyond

    def guesses_in(self, cited: int) -> int:
        """The guesses among some bits, in the form that rests on them without citing them.

        For an assumed section that is its second bit, which lies above all the sections' own.
        """
        count = len(self.sections)
        return ((cited >> count | cited & self.assumed_bits) << count) & ~self.probe_bits

    def plant_probes(self, subjects: Iterable[object]) -> None:
        """Must come before anything is compiled, or any position read."""
        for subject in subjects:
            self.probe_bits |= self.probes.setdefault(subject, self.next_bit())

    def require_bit(self, span: Span, beyond: int = 0) -> None:
        """Each bit is a longer number than the last, so their room grows with their square."""
        if len(self.sections) + len(self.doubts) + beyond >= self.limits.citations:
            what = "there are too many sections and assumed values"
            raise StoppedError(self.limits.diagnostic("citations", what, span))

    def declared(self, name: str) -> Field | ValuedOption | DeclaredPiece | Declared | None:
        """The state, option, piece or type of this name."""
        value = self.variables.get(name) or self.valued_options.get(name) or self.pieces.get(name)
        return value or self.types.get(name)

    def option_texts(self) -> dict[str, str]:
        """Every option, plain or valued, with what it is for."""
        return self.options | {name: each.about for name, each in self.valued_options.items()}

    def kinds(self) -> list[Kind]:
        spend(len(self.types) // 10)
        return [each for each in self.types.values() if isinstance(each, Kind)]

    def passages(self) -> list[Passage]:
        found: list[Passage] = [*self.invariants]
        for routine in self.routines.values():
            found += routine.passages()
        return found

    def companions(
        self, action: Routine, definitions: Callable[[Routine], Iterable[Definition]]
    ) -> list[Routine]:
        """The actions that are offered wherever this one is, going by these definitions."""

        def followers(leader: Routine) -> Iterator[Routine]:
            for routine in self._followers.get(leader, ()):
                if any(leader in each.companions for each in definitions(routine)):
                    yield routine

        return [each for each in reachable(action, followers) if each is not action]

    @cached_property
    def _followers(self) -> dict[Routine, dict[Routine, None]]:
        followers: dict[Routine, dict[Routine, None]] = {}
        for routine in self.routines.values():
            for leader in (each for one in routine.definitions for each in one.companions):
                followers.setdefault(leader, {})[routine] = None
        return followers

    def section_at(self, span: Span) -> Section | None:
        for section in self.sections:
            extent = section.extent
            if extent.source is span.source and extent.start <= span.start <= extent.end:
                return section
        for routine in self.routines.values():
            for definition in routine.definitions:
                if definition.table and definition.table.csv is span.source:
                    return definition.section
        return None
