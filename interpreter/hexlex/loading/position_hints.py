"""Saying which `--position` to give, when a question without one names a piece or a place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.shells import command_line
from hexlex.core.wording import joined
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset

_UNKNOWN = ("unknown-name", "unknown-piece", "unknown-place", "no-map")
_MOST_NAMED = 4


def with_position_hints(ruleset: LoadedRuleset, found: Iterable[Diagnostic]) -> list[Diagnostic]:
    @cache
    def things_in(position: str) -> dict[str, str]:
        with suppress(HexlexError):  # A broken position is for `check` to report.
            world = find_position(ruleset, position).world
            return {
                **{each.name: "a place" for each in world.places},
                **dict.fromkeys(world.groups, "a group of pieces"),
                **dict.fromkeys(world.pieces, "a piece"),
            }
        return {}

    def hinted(each: Diagnostic) -> Diagnostic:
        if not each.span or each.code not in _UNKNOWN:
            return each
        name = each.span.code.removeprefix("@").strip('"')
        kinds = {"scenario": ruleset.files.scenarios, "example": ruleset.files.examples}
        for kind, positions in kinds.items():
            homes = [home for home in positions if name in things_in(home)]
            if not homes:
                continue
            first, *others = sorted(homes, key=lambda home: home != "demo")
            what = things_in(first)[name]
            if what == "a place" and each.code == "unknown-name":
                break  # It lacks its `@`, which the advice already says.
            advice = f"it is {what} of the {kind} `{first}`: add `--position {command_line(first)}`"
            more = f" (it is also in {joined(others, most=_MOST_NAMED)})" if others else ""
            return replace(each, suggestion=advice + more)
        return each

    return list(map(hinted, found))


@contextmanager
def hinting_at_positions(ruleset: LoadedRuleset, position: object | None) -> Iterator[None]:
    try:
        yield
    except HexlexError as failure:
        if position is not None or not any(it.code in _UNKNOWN for it in failure.diagnostics):
            raise
        raise HexlexError(*with_position_hints(ruleset, failure.diagnostics)) from None
