"""What compiled code runs against: the state, and beside it the citations, trace and budget."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from hexlex.checker.model import Section, UncertainValue
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.source import Span
from hexlex.core.values import Record, Value
from hexlex.runtime.focus import Focus
from hexlex.runtime.linkage import Link, Mode
from hexlex.runtime.sites import Site, SiteKind
from hexlex.runtime.state import State
from hexlex.runtime.trace import Event

_PLAIN, _CITED, _TRACED = Mode  # A member of an enum is slow to look up.
TracedCall = tuple[int, Event]  # The event that opened a call, after its index in the trace.


class RuleError(HexlexError):
    """The rules cannot go on: a conflict, a gap, an unknown value, a `none` that is needed."""

    def __init__(
        self,
        code: str,
        message: str,
        span: Span | None,
        suggestion: str,
        sections: Iterable[Section] = (),
        related: Iterable[tuple[Span, str]] = (),
    ) -> None:
        super().__init__(Diagnostic(code, message, span, suggestion, related=(*related,)))
        self.sections = list(dict.fromkeys(sections))


class UnknownValueError(RuleError):
    def __init__(self, doubt: UncertainValue) -> None:
        suggestion = "the source does not say: fill it in, with a `?` after it if it is a guess"
        sections = [doubt.section] if doubt.section else []
        super().__init__("unknown", f"{doubt.what} is unknown", doubt.span, suggestion, sections)
        self.doubt = doubt


class SecretError(RuleError):
    """A question that was put to one viewer's world has reached something that is hidden."""

    def __init__(self, what: str, span: Span | None, sections: Iterable[Section] = ()) -> None:
        advice = "only the referee's view can answer it"
        super().__init__("secret", f"this needs a secret: {what}", span, advice, sections)


class CircleError(RuleError):
    """A call of a rule needs its own value."""


class Context:
    __slots__ = (
        "calls",
        "cited",
        "columns",
        "depth",
        "events",
        "focus",
        "fuel",
        "limits",
        "link",
        "notes",
        "sampling",
        "state",
        "thorough",
        "world",
    )

    def __init__(self, link: Link, state: State) -> None:
        self.link = link
        self.world = link.world
        self.limits = link.world.rulebook.limits
        self.state = state
        self.columns = state.columns
        self.cited = 0
        self.events: list[Event] | None = [] if link.mode is _TRACED else None
        self.notes: list[str] = []
        self.focus: Focus | None = None
        # Whether what was tested of every action, taken or not, is cited too.
        self.thorough = False
        self.sampling = False  # Whether any legal action will do: see `ActionTests`.
        self.fuel = self.limits.steps
        self.depth = 0
        self.calls: dict[
            tuple[Site, tuple[Value, ...]], None
        ] = {}  # Of recursive rules, under way.

    def in_mode(self, mode: Mode) -> Context:
        """A fresh context on the same state, for a question that is no part of the run."""
        twin = Context(self.link.in_mode(mode), self.state)
        twin.fuel = self.fuel
        return twin

    def plain(self) -> Context:
        """This context if it records nothing, or else a twin whose `fuel` must be taken back."""
        return self if self.link.mode is _PLAIN else self.in_mode(_PLAIN)

    def for_tests(self) -> Context:
        """Where to test actions: off the record, or if `thorough` cited but not traced.

        That may be this context. Any other has a budget of its own, for `absorb` to settle.
        """
        mode = _CITED if self.thorough else _PLAIN
        return self if self.link.mode is mode else Context(self.link.in_mode(mode), self.state)

    def absorb(self, other: Context) -> None:
        """Takes over what another context has spent and cited, and renews its budget."""
        self.fuel -= self.limits.steps - other.fuel
        self.cited |= other.cited
        other.fuel, other.depth = self.limits.steps, 0

    def forget(self) -> None:
        """Starts the citations, the notes and the trace afresh."""
        self.cited, self.notes = 0, []
        self.events = [] if self.link.mode is _TRACED else None

    # ---- The budget

    def spend(self, steps: int, site: Site) -> None:
        self.fuel -= steps
        if self.fuel < 0:
            raise self.out_of_steps(site)

    def out_of_steps(self, site: Site) -> HexlexError:
        return self.limits.exceeded(
            "steps", "the rules ran too long without a roll or a decision", site.span
        )

    def enter(self, steps: int, site: Site) -> None:
        self.depth += 1
        if self.depth > self.limits.call_depth:
            raise self.too_deep(site.name, site.span)
        self.spend(steps, site)

    def too_deep(self, name: str, span: Span | None) -> HexlexError:
        return self.limits.exceeded("call_depth", f"calls of `{name}` are nested too deeply", span)

    # ---- Calls that are traced only once

    def mark(self) -> int | None:
        """Where the next event will stand, unless the trace is muted."""
        return None if self.events is None else len(self.events)

    def call_at(self, mark: int | None) -> TracedCall | None:
        return None if self.events is None or mark is None else (mark, self.events[mark])

    def repeats(self, site: Site, first: TracedCall | None, value: Value) -> bool:
        """Traces a cached call as a repeat of the first. False if this trace lacks that one."""
        if self.events is None:
            return True
        if first is None or first[0] >= len(self.events) or self.events[first[0]] is not first[1]:
            return False
        self.leaf(site, (first[0],), value)
        return True

    # ---- The trace

    def open(self, site: Site, arguments: tuple[Value, ...] = ()) -> None:
        self._record((site, arguments))

    def close(self, value: Value) -> None:
        if self.events is not None:
            self.events.append((None, value))

    def leaf(self, site: Site, arguments: tuple[Value, ...], value: Value) -> None:
        self._record((site, arguments, value))

    def _record(self, event: Event) -> None:
        if self.events is not None:
            if len(self.events) >= self.limits.trace_events:
                raise self.limits.exceeded("trace_events", "the trace is too long", event[0].span)
            self.events.append(event)

    @contextmanager
    def muted(self, *, citing: bool = False) -> Iterator[None]:
        """Keeps a block's work out of the trace, and out of the citations unless `citing`."""
        saved = self.events, self.cited, self.focus, self.depth
        self.events = self.focus = None
        try:
            yield
        finally:
            self.events, cited, self.focus, self.depth = saved
            if not citing:
                self.cited = cited

    # ---- Assumed and unknown data

    def rely_on(self, doubt: UncertainValue) -> None:
        if not doubt.known:
            raise UnknownValueError(doubt)
        if self.link.mode is not _PLAIN:
            self.cited |= doubt.bit & ~self.link.seen

    def read_cell(self, doubt: UncertainValue, *, traced: bool = True) -> Value:
        self.rely_on(doubt)
        if traced and self.events is not None:
            site = Site(SiteKind.ASSUMPTION, doubt.what, doubt.span, doubt.section)
            self.leaf(site, (), doubt.value)
        value = doubt.value
        return value if type(value) is int else self.world.bind(value, doubt.span)

    def settled(self, value: Value) -> Value:
        """The value with every doubtful cell in it read, as comparing or storing it demands."""
        if isinstance(value, UncertainValue):
            return self.read_cell(value)
        if isinstance(value, tuple):
            make = type(value) if isinstance(value, Record) else tuple
            return make(map(self.settled, value))
        return value
