"""Working a value out in a changed copy of the state. The copy has its own caches."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from hexlex.core.values import Value, brief
from hexlex.runtime.context import Context
from hexlex.runtime.sites import Site
from hexlex.runtime.state import OCCUPANTS, State
from hexlex.runtime.support.faults import fault
from hexlex.runtime.trace.nodes import Supposed

_STEPS_A_COPY = 10


def value_supposing(
    c: Context,
    site: Site,
    changes: tuple[tuple[Value, ...], ...],
    work: Callable[..., Value],
    *known: Value,
) -> Value:
    """Each change is a field, its key and a value. `work` takes the context and the `known`."""
    supposed = tuple([Supposed(*each) for each in changes])
    with supposed_state(c, site, supposed):
        c.open(site, supposed)
        c.close(value := work(c, *known))
    return value


@contextmanager
def supposed_state(c: Context, site: Site, supposed: tuple[Supposed, ...]) -> Iterator[None]:
    state = _changed(c, site, supposed)
    # The same call is another question in another state, so it closes no circle.
    saved = c.state, c.columns, c.focus, c.calls
    c.state, c.columns, c.focus, c.calls = state, state.columns, None, {}
    try:
        yield
    finally:
        c.state, c.columns, c.focus, c.calls = saved


def _changed(c: Context, site: Site, supposed: tuple[Supposed, ...]) -> State:
    state, given = c.state.copy(), dict[object, Value]()
    copied = len(state.columns) + len(state.caches)
    for each in supposed:
        if (first := given.setdefault((each.field, each.key), each.value)) != each.value:
            both = f"{brief(first)} and {brief(each.value)}"
            message = f"`{each.target}` is supposed to be both {both}"
            raise fault(site, "conflict", message, "suppose one value for it")
        copied += len(state.columns[each.field.number])
        copied += len(state.columns[OCCUPANTS]) * each.field.locates
        state.write(each.field, each.key, each.value)
    c.spend(_STEPS_A_COPY + (copied >> 5), site)
    return state
