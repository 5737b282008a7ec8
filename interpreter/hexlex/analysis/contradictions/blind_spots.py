"""Whether trying every case of a rule's `when`s is enough to find all its conflicts and gaps."""

from __future__ import annotations

from itertools import combinations

from hexlex.analysis.contradictions.boundaries import is_open
from hexlex.checker import ir, types
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Amendment, Definition, Passage


def is_total(rule: Definition) -> bool:
    """Whether it is sure to give a value of its own."""
    if rule.body:
        return not can_go_unmatched(rule.body)
    return bool(rule.value or rule.table)


def can_go_unmatched(code: object) -> bool:
    """The checker has seen to it that a `match` on an enum covers every member."""
    ends = (each for each in ir.walk(code) if isinstance(each, ir.Unmatched))
    return any(not isinstance(each.subject.type, types.Enum) for each in ends)


def can_conflict(lines: list[Amendment]) -> bool:
    verbs = [each.verb for each in lines]
    modifiers = verbs.count("to") + verbs.count("by")
    return verbs.count("override") > 1 or ("to" in verbs and modifiers > 1)


def has_open_values(rule: Definition, lines: list[Amendment], dependencies: Dependencies) -> bool:
    """Whether a conflict or a gap may turn on a value that is worked out from an open input.

    `min(it, 12)` and `it - it // 10` agree until `it` is 13, which no `when` shows.
    """
    overrides = [each for each in lines if each.verb == "override"]
    deciding: list[Passage] = [] if is_total(rule) else [rule]
    for one, other in combinations(overrides, 2):
        if one not in other.yields_to and other not in one.yields_to:
            deciding += [one, other]
    if _may_be_unordered(lines):
        deciding += [rule, *lines]
    return any(_reads_open(each, dependencies) for each in dict.fromkeys(deciding))


def _may_be_unordered(lines: list[Amendment]) -> bool:
    pairs = combinations((each for each in lines if each.verb == "to"), 2)
    return any(
        one.section is not other.section and one not in other.follows and other not in one.follows
        for one, other in pairs
    )


def _reads_open(passage: Passage, dependencies: Dependencies) -> bool:
    parameters = {each for each in passage.parameters if is_open(each.type)}
    if isinstance(passage, Definition) and passage.table:
        return bool(parameters)
    code = passage.value if isinstance(passage, Amendment) else passage.code()
    return any(
        (isinstance(node, ir.Read) and node.local in parameters)
        or (isinstance(node, ir.Variable) and is_open(node.type))
        for node in dependencies.nodes_behind(code)
    )
