"""The questions that are asked about the allowed subsets of one request."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain, combinations, islice
from math import comb
from random import Random

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.randomness import below, sample
from hexlex.core.values import Value, brief
from hexlex.runtime.context import Context
from hexlex.runtime.linkage import Link, Mode
from hexlex.runtime.requests import ChooseSome
from hexlex.runtime.subsets.graph import Indexes, SubsetGraph
from hexlex.runtime.subsets.tallies import option_tallies
from hexlex.runtime.support.faults import fault

Subset = tuple[Value, ...]
Graphs = dict[tuple[Link, ChooseSome, Hashable], SubsetGraph | None]

_FEW_OPTIONS = 8  # Their subsets are simply tried.
_MOST_OPTIONS_TRIED = 17  # So are theirs, if no graph can be made.
_MOST_TRIED = 2**_MOST_OPTIONS_TRIED
_FIRST_GUESSES, _LAST_GUESSES = 60, 20_000
# The steps that a graph may take, and the fewer that the machine spends before it asks.
_STEPS_FOR_A_GRAPH, _STEPS_BEFORE_ASKING = 3_000_000, 200_000
_STEPS_A_TALLY = 2
_MOST_GRAPHS_KEPT = 8


class TooManySubsetsError(HexlexError):
    """The search was given up, which says nothing of whether any subset is allowed."""


def allows(plain: Context, request: ChooseSome, chosen: Subset) -> bool:
    if request.where is None:
        return True
    allowed: bool = plain.link.function(request.where)(plain, chosen, *request.known)
    return allowed


class SubsetSearch:
    """It spends the context's steps. Searches that are given the same `graphs` share their work.

    Whatever gives a subset raises the fault `dead-end` if there is none.
    """

    def __init__(self, c: Context, request: ChooseSome, graphs: Graphs | None = None) -> None:
        self._context = c
        self._request = request
        self._count = len(request.options)
        self._graphs = graphs

    def require_one(self) -> None:
        """The machine's test before it asks. What is costly to settle is left to the answerer."""
        if self._request.where is None:
            return
        if self._count <= _FEW_OPTIONS:
            if not (self._allows(()) or self._allows(self._request.options)):
                self._first_among(self._from_both_ends())
            return
        is_possible = True
        with self._aside(_STEPS_BEFORE_ASKING) as plain:
            runs = (self._request.options[:size] for size in self._sizes_from_both_ends())
            if not any(allows(plain, self._request, each) for each in runs):
                graph = self._untested_graph(plain)
                is_possible = not graph or any(self._verdicts(plain, graph))
        if not is_possible:
            raise self._dead_end()

    def first(self) -> Subset:
        """The smallest, and of those the earliest in the options' order."""
        if graph := self._graph:
            return self._subset(graph.extreme(largest=False, latest=False))
        return self._first_among(self._of_sizes(range(self._count + 1)))

    def last(self) -> Subset:
        """The largest, and of those the latest."""
        if self.has_repeats and self._count <= _MOST_OPTIONS_TRIED:
            return self.listed(_MOST_TRIED)[-1]
        if graph := self._graph:
            return self._subset(graph.extreme(largest=True, latest=True))
        everything = range(self._count)
        left_out = self._of_sizes(range(self._count + 1))
        return self._first_among(tuple(sorted({*everything} - {*each})) for each in left_out)

    def listed(self, most: int) -> list[Subset]:
        """All of them, from `first` to `last`."""
        graph = self._graph
        if graph and graph.count <= most:
            return list(dict.fromkeys(map(self._subset, graph.listed)))
        if self._count <= _MOST_OPTIONS_TRIED and (self.has_repeats or not graph):
            found = list(dict.fromkeys(self._allowed(self._of_sizes(range(self._count + 1)))))
            if not found:
                raise self._dead_end()
            if len(found) <= most:
                return found
        raise self._too_many()

    def evenly(self, random: Random) -> Subset:
        """One at random, all being equally likely."""
        if graph := self._graph:
            return self._subset(graph.numbered(random.randrange(graph.count)))
        tosses = (
            tuple(index for index in range(self._count) if random.getrandbits(1))
            for _ in range(_LAST_GUESSES)
        )
        for subset in self._allowed(tosses):
            return subset
        raise self._too_many()

    def quickly(self, random: Random) -> Subset:
        """One at random, for a player who need not be even-handed. Seeded games rest on each step.

        It guesses a size and a subset. Failing that, it takes the first one from both ends if that
        is near an end, and otherwise any.
        """
        for _ in range(_FIRST_GUESSES):
            if self._allows(subset := self._subset(self._guess(random))):
                return subset
        if graph := self._graph:
            ends = (graph.extreme(largest=each, latest=False) for each in (False, True))
            nearest = min(ends, key=lambda each: self._from_an_end(len(each)))
            sizes = self._sizes_from_both_ends()
            earlier = sum(comb(self._count, size) for size in sizes[: sizes.index(len(nearest))])
            return self._subset(nearest) if earlier < _MOST_TRIED else self.evenly(random)
        with suppress(TooManySubsetsError):
            return self._first_among(self._from_both_ends())
        for subset in self._allowed(self._guess(random) for _ in range(_LAST_GUESSES)):
            return subset
        raise self._too_many()

    def faults(self) -> Iterator[HexlexError]:
        """The errors that a search can meet."""
        is_possible = False
        try:
            if self._graph:
                return
        except HexlexError as dead_end:
            yield dead_end
            return
        for indexes in islice(self._from_both_ends(), _MOST_TRIED):
            try:
                is_possible |= bool(list(self._allowed([indexes])))
            except HexlexError as failure:
                yield failure
        if not is_possible:
            yield self._not_found()

    # ---- Trying subsets one by one

    def _subset(self, indexes: Iterable[int]) -> Subset:
        return tuple(map(self._request.options.__getitem__, indexes))

    @property
    def has_repeats(self) -> bool:
        return len(set(self._request.options)) < self._count

    def _from_an_end(self, size: int) -> int:
        return min(size, self._count - size)

    def _sizes_from_both_ends(self) -> list[int]:
        return sorted(range(self._count + 1), key=self._from_an_end)

    def _from_both_ends(self) -> Iterator[Indexes]:
        return self._of_sizes(self._sizes_from_both_ends())

    def _of_sizes(self, sizes: Iterable[int]) -> Iterator[Indexes]:
        return chain.from_iterable(combinations(range(self._count), size) for size in sizes)

    def _guess(self, random: Random) -> list[int]:
        size = below(self._count + 1, random)
        return sorted(sample(self._count, size, random)) if size else []

    def _allows(self, subset: Subset) -> bool:
        if self._request.where is None:
            return True
        c, plain = self._context, self._context.plain()
        is_allowed = allows(plain, self._request, subset)
        c.fuel = plain.fuel
        return is_allowed

    def _allowed(self, candidates: Iterable[Iterable[int]]) -> Iterator[Subset]:
        return filter(self._allows, map(self._subset, candidates))

    def _first_among(self, every_subset: Iterable[Indexes]) -> Subset:
        for subset in self._allowed(islice(every_subset, _MOST_TRIED)):
            return subset
        raise self._not_found()

    # ---- The graph

    @cached_property
    def _graph(self) -> SubsetGraph | None:
        """None for few options, and where the condition or its cost rules a graph out."""
        if self._count <= _FEW_OPTIONS:
            return None
        if (graphs := self._graphs) is None:
            graph = self._tested_graph()
        else:
            key = self._context.link, self._request, self._context.state.key()
            if key not in graphs:
                if len(graphs) == _MOST_GRAPHS_KEPT:
                    del graphs[next(iter(graphs))]
                graphs[key] = self._tested_graph()
            graph = graphs[key]
        if graph and not any(graph.allowed):
            raise self._dead_end()
        return graph

    def _tested_graph(self) -> SubsetGraph | None:
        with self._aside(_STEPS_FOR_A_GRAPH) as plain:
            if graph := self._untested_graph(plain):
                graph.allowed = list(self._verdicts(plain, graph))
                return graph
        return None

    def _untested_graph(self, plain: Context) -> SubsetGraph | None:
        if (tallies := option_tallies(plain, self._request)) is None:
            return None
        graph = SubsetGraph()
        for done, tally in enumerate(tallies):
            # No later option has fewer tallies to add to, so a hopeless graph is soon given up.
            if graph.tallies * (self._count - done) * _STEPS_A_TALLY > plain.fuel:
                return None
            plain.fuel -= graph.tallies * _STEPS_A_TALLY
            graph.add_option(*tally)
        return graph

    def _verdicts(self, plain: Context, graph: SubsetGraph) -> Iterator[bool]:
        for indexes in graph.examples():
            plain.spend(_STEPS_A_TALLY + self._count // 8, self._request.site)
            yield allows(plain, self._request, self._subset(indexes))

    @contextmanager
    def _aside(self, steps: int) -> Iterator[Context]:
        """For work that may be dropped: it tests subsets that no player need ever think of, so an
        error only ends it, as does running out of its share of the steps."""
        c, plain = self._context, self._context.in_mode(Mode.PLAIN)
        plain.fuel = share = min(steps, c.fuel // 3)
        with suppress(HexlexError):
            yield plain
        c.fuel -= share - max(plain.fuel, 0)

    # ---- Errors

    @property
    def _wanted(self) -> tuple[str, str]:
        request, where = self._request, self._request.site.subject.where
        choice = f"choice of `{request.site.name}` from {brief(request.options)}"
        return choice, where.span.one_line if where else "the rules"

    def _not_found(self) -> HexlexError:
        return self._dead_end() if self._count <= _MOST_OPTIONS_TRIED else self._too_many()

    def _dead_end(self) -> HexlexError:
        message = "no {} satisfies {}".format(*self._wanted)
        return fault(self._request.site, "dead-end", message, "let `where` hold for some choice")

    def _too_many(self) -> TooManySubsetsError:
        message = "there are too many subsets to search for a {} that satisfies {}"
        suggestion = (
            "give the answer yourself, offer fewer options, or let `where` read the choice only"
            " through `count`, `sum`, `min`, `max`, `any` and `all`"
        )
        span = self._request.site.span
        return TooManySubsetsError(
            Diagnostic("limit", message.format(*self._wanted), span, suggestion)
        )
