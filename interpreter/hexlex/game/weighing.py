"""Looking through a decision's options, so that the run rests on the guesses behind them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations
from typing import TypeVar

from hexlex.checker import ir, types
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.guesses import sections_behind
from hexlex.core.diagnostics import HexlexError
from hexlex.runtime.context import Context
from hexlex.runtime.linkage import Mode
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import ChooseSome, Offer
from hexlex.runtime.world import World

T = TypeVar("T")
_MOST_OPTIONS_TRIED = 8


def weighed(machine: Machine, look: Callable[[Machine], T]) -> T:
    """What `look` finds among the options of the pending request.

    An answer that is given rests only on its own legality. One that is picked from the options, at
    random or as the best, also rests on whatever kept the others in or out.
    """
    c, request = machine.context, machine.request
    if c.link.mode is Mode.PLAIN or not c.world.has_guesses:
        return look(machine)
    if isinstance(request, ChooseSome):
        c.cited |= _behind_subsets(c, request)
    if c.thorough or not isinstance(request, Offer):
        return look(machine)
    twin = machine.copy(Mode.CITED)
    twin.context.thorough = True
    twin.context.forget()
    try:
        return look(twin)
    finally:
        c.cited |= c.world.rulebook.guesses_in(twin.context.cited)


def _behind_subsets(run: Context, request: ChooseSome) -> int:
    """Tries every subset of a few options. Of many, it goes by the text of the condition."""
    world, options, choice = run.world, request.options, request.site.subject
    if request.where is None:
        return 0
    if choice not in world.links:
        world.links[choice] = _within_reach(world, choice.where)
    possible: int = world.links[choice] & ~run.cited
    if not possible or len(options) > _MOST_OPTIONS_TRIED:
        return possible
    c = Context(run.link.in_mode(Mode.CITED), run.state)
    try:
        for size in range(len(options) + 1):
            for subset in combinations(options, size):
                c.link.function(request.where)(c, subset, *request.known)
    except HexlexError:
        return possible
    return world.rulebook.guesses_in(c.cited)


def _within_reach(world: World, code: ir.Expression) -> int:
    """Every guess that some code might meet."""
    rulebook, graph = world.rulebook, Dependencies(world.rulebook)
    sections = set(sections_behind(code, graph, rulebook))
    doubts = [each for each in rulebook.doubts if each.section in sections]
    footprint = graph.footprint(code)
    bits = sum(each.bit for each in sections)
    if not footprint.reads.isdisjoint(world.assumed_fields):
        doubts += world.doubts
        homes = (rulebook.section_at(each.span) for each in footprint.reads if each.span)
        bits |= sum({each.bit for each in homes if each})
    mapped = (rulebook.place, rulebook.edge)
    nodes = (each for each in graph.nodes_behind(code) if isinstance(each, ir.Expression))
    if any(types.innermost(each.type) in mapped for each in nodes):
        bits |= world.map_bit | sum(set(world.assumed_links.values()))
    return rulebook.guesses_in(bits | sum(each.bit for each in doubts))
