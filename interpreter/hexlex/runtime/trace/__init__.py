"""The trace: what a run did, and under which sections.

While the machine runs, compiled code appends flat tuples, the events, since that is cheap and
survives a pause. Nobody reads them but `events`, which turns them into a tree of the typed nodes
in `nodes` when someone asks. On the way it joins the test of each amendment to its effect, and
folds an event that only says more about a node into that node.

A node holds values, sections and spans, and never words. Readers take nodes apart with `match`,
and word them last, so a pass between the two can change what a viewer is told.
"""

from hexlex.runtime.trace.events import (
    Event,
    build_tree,
    happenings_in,
    outlives_its_call,
    sections_in,
    state_after,
)
from hexlex.runtime.trace.nodes import UNFINISHED, Node

__all__ = [
    "UNFINISHED",
    "Event",
    "Node",
    "build_tree",
    "happenings_in",
    "outlives_its_call",
    "sections_in",
    "state_after",
]
