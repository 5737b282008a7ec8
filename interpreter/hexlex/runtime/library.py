"""What compiled code calls. It sees this module as `lib`; `c` is the context of the run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import compress, repeat
from math import ceil, floor
from operator import attrgetter
from typing import NoReturn

from hexlex.board.board import Board
from hexlex.checker import types
from hexlex.checker.constants import conforms
from hexlex.checker.model import Amendment, Doubt
from hexlex.checker.types import described
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number, Piece, Place, Value, as_text, brief, show_call
from hexlex.core.wording import joined, suggest
from hexlex.runtime.context import Context, RuleError
from hexlex.runtime.state import OCCUPANTS
from hexlex.runtime.trace import Site

__all__ = ["Doubt", "ceil", "floor"]

Items = tuple[Value, ...]
STEPS_FOR_AN_ASIDE = 2_000
by_index = attrgetter("index")


def fault(site: Site, code: str, message: str, suggestion: str) -> RuleError:
    return RuleError(code, message, site.span, suggestion, [site.section] if site.section else [])


# ---- Guards and dead ends


def unfit(site: Site, value: Value) -> NoReturn:
    """`site.subject` is the type that the value fails to be."""
    subject = site.name or f"`{site.span.one_line}`"
    if value is None:
        message = f"{subject} is none, where {described(site.subject)} is needed"
        raise fault(site, "none", message, "test it with `!= none` first")
    message = f"{subject} is {brief(value)}, which is not {described(site.subject)}"
    if isinstance(value, tuple) and None in value:
        raise fault(site, "none", message, "leave the `none`s out with `if x != none`")
    raise fault(site, "out-of-range", message, "hold it in range with `min` and `max`")


def guarded(c: Context, site: Site, value: Value) -> Value:
    c.spend(len(value) if isinstance(value, tuple) else 0, site)
    return value if conforms(value, site.subject) else unfit(site, value)


def unknown(c: Context, site: Site, what: str) -> NoReturn:
    raise fault(site, "unknown", f"the source does not say: {what}", "supply the missing rule")


def no_value(site: Site, arguments: Items) -> NoReturn:
    message = f"`{show_call(site.name, arguments)}` has no value: no override applies"
    raise fault(site, "gap", message, "add an `override` for this case, or give the rule a value")


def unmatched(site: Site, value: Value) -> NoReturn:
    message = f"no case matches `{site.span.one_line}`, which is {brief(value)}"
    raise fault(site, "gap", message, "add a `case` for it, or `else:`")


def disagree(
    rule: Site, arguments: Items, first: Site, one: Value, second: Site, other: Value
) -> NoReturn:
    call = show_call(rule.name, arguments)
    message = (
        f"{first.section} and {second.section} disagree on `{call}`:"
        f" {first.section} makes it {brief(one)}, and {second.section} makes it {brief(other)}"
    )
    suggestion = "narrow one `when`, or say which prevails with `despite`"
    sections = [each.section for each in (first, second) if each.section]
    raise RuleError(
        "conflict", message, second.span, suggestion, sections, [(first.span, "this applies too")]
    )


def both_instead(routine: Site, arguments: Items, first: Site, second: Site) -> NoReturn:
    call = show_call(routine.name, arguments)
    message = f"{first.section} and {second.section} both stand instead of `{call}`"
    sections = [each.section for each in (first, second) if each.section]
    raise RuleError(
        "conflict",
        message,
        second.span,
        "narrow one `when`",
        sections,
        [(first.span, "this applies too")],
    )


def violated(site: Site, names: Sequence[str], values: Items) -> NoReturn:
    witness = joined(f"{name} = {brief(value)}" for name, value in zip(names, values, strict=True))
    label = site.section.label if site.section else ""
    message = f"the invariant of {label} does not hold" + (f" for {witness}" if witness else "")
    raise fault(site, "invariant", message, "correct the position, or forbid what led to it")


def set_aside(
    c: Context, lines: list[Amendment], applying: Items, when: Callable[[], bool] | None
) -> None:
    """Closes the traced test of an amendment that others have set aside."""
    mattered = True
    if when and c.events is not None:
        fuel, c.fuel = c.fuel, STEPS_FOR_AN_ASIDE
        with c.muted(), suppress(HexlexError, RecursionError):
            mattered = when()
        c.fuel = fuel
    c.close((tuple(compress(lines, applying)), mattered))


# ---- Numbers


@cache
def number_bound(digits: int) -> int:
    bound: int = 10**digits
    return bound


def too_large(c: Context, site: Site) -> NoReturn:
    raise c.limits.exceeded("digits", "this number has grown too large", site.span)


def bounded(c: Context, site: Site, number: Number) -> Number:
    above, below = number.as_integer_ratio()
    bound = number_bound(c.limits.digits)
    if not -bound < above < bound or below >= bound:
        too_large(c, site)
    return above if below == 1 else number


def divisor(site: Site, number: Number) -> Number:
    if not number:
        message = f"`{site.span.one_line}` divides by zero"
        raise fault(site, "division-by-zero", message, "test the divisor first")
    return number


def divide(c: Context, site: Site, above: Number, below: Number) -> Number:
    return bounded(c, site, Fraction(above, divisor(site, below)))


def power(c: Context, site: Site, base: Number, exponent: int) -> Number:
    size = max(map(abs, base.as_integer_ratio())).bit_length() - 1
    if size * abs(exponent) > c.limits.digits * 4:
        too_large(c, site)
    return bounded(c, site, Fraction(divisor(site, base) if exponent < 0 else base) ** exponent)


def total(c: Context, site: Site, items: Items) -> Number:
    c.spend(len(items) >> 2, site)
    result: Number = 0
    for item in items:
        result += item
        if type(result) is not int:
            c.spend(10, site)
            result = bounded(c, site, result)
    return result


def round_down(c: Context, site: Site, number: Number, items: Items) -> Value:
    c.spend(len(items), site)
    return max([item for item in items if item <= number], default=None)


# ---- Lists and texts


def sized(c: Context, site: Site, length: int) -> None:
    if length > c.limits.list_length:
        raise c.limits.exceeded("list_length", "this has grown too long", site.span)
    c.spend(length >> 3, site)


def nested(c: Context, site: Site, value: Items) -> Items:
    """Lists of lists share their items, so they can be far dearer to walk than to make."""
    size, waiting = 0, [(value, site.subject)]
    while waiting and size <= c.limits.list_length:
        items, type_ = waiting.pop()
        size += len(items) + 1
        if types.is_nested(type_):
            parts = types.parts_of(type_)
            pairs = zip(items, parts if len(parts) > 1 else repeat(parts[0]), strict=False)
            waiting += [pair for pair in pairs if isinstance(pair[0], tuple)]
            c.spend(len(items), site)
    sized(c, site, size - 1)
    return value


def numbers(c: Context, site: Site, first: int, last: int) -> Items:
    if last - first > 8:
        sized(c, site, last - first + 1)
    return tuple(range(first, last + 1))


def join(c: Context, site: Site, first: Items, second: Items) -> Items:
    sized(c, site, len(first) + len(second))
    return first + second


def remove(c: Context, site: Site, items: Items, unwanted: Items) -> Items:
    c.spend(len(items) + len(unwanted) >> 2, site)
    if len(unwanted) == 1:
        try:
            at = items.index(unwanted[0])
        except ValueError:
            return items
        return items[:at] + items[at + 1 :]
    left, kept = Counter(unwanted), []
    for item in items:
        if left.get(item):
            left[item] -= 1
        else:
            kept.append(item)
    return tuple(kept)


def text(c: Context, site: Site, *parts: Value) -> str:
    result = "".join(map(as_text, parts))
    sized(c, site, len(result))
    return result


def title(c: Context, site: Site, value: Value) -> str:
    """`south_france` as "South France", and a list as "A, B and C"."""
    if type(value) is tuple:
        return text(c, site, joined((title(c, site, each) for each in value), most=None) or "none")
    return " ".join(
        word[:1].upper() + word[1:] for word in as_text(value).replace("_", " ").split(" ")
    )


def ratio(c: Context, site: Site, number: Number) -> str:
    return f"{number.numerator}:{number.denominator}"


def distinct(c: Context, site: Site, items: Items) -> Items:
    c.spend(len(items) >> 1, site)
    return tuple(dict.fromkeys(items))


def shift(c: Context, site: Site, start: Value, places: int, items: Items) -> Value:
    c.spend(len(items) >> 2, site)
    if start not in items:
        message = f"cannot shift {brief(start)}, which is not among {brief(items)}"
        raise fault(site, "not-in-list", message, "round it to an item first, with `round_down`")
    return items[max(0, min(items.index(start) + places, len(items) - 1))]


def ordered(c: Context, site: Site, items: Items, by: Callable[[Value], Value] | None) -> Items:
    """`sorted`, `least` or `most`, as the site's name says."""
    c.spend(len(items) * site.subject, site)
    if site.name == "sorted":
        return tuple(sorted(items, key=by))
    keys = list(map(by, items)) if by else items
    best = (min if site.name == "least" else max)(keys, default=None)
    return tuple([item for item, key in zip(items, keys, strict=True) if key == best])


# ---- The map


def pieces_at(c: Context, places: Sequence[Place]) -> tuple[Piece, ...]:
    occupants = c.columns[OCCUPANTS]
    c.fuel -= len(places)
    found: tuple[Piece, ...] = ()
    for place in places:
        if stack := occupants[place.index]:
            if found:
                return tuple(
                    sorted({p for each in places for p in occupants[each.index]}, key=by_index)
                )
            found = stack
    return found


def of_kind(pieces: tuple[Piece, ...], kind: str) -> tuple[Piece, ...]:
    return pieces and tuple([piece for piece in pieces if kind in piece.kinds])


def _board(c: Context, site: Site, *, grid: bool = False) -> Board:
    board = c.world.board
    if board is None:
        raise fault(site, "no-map", f"`{site.name}` needs a map", "use a position that has a `map`")
    if grid and not board.is_grid:
        message = f"`{site.name}` needs a hex grid, and this map is made of areas"
        raise fault(site, "no-grid", message, "use `edge`, `distance` or `cost_to` on areas")
    return board


def _places(c: Context, site: Site, indexes: Sequence[int]) -> tuple[Place, ...]:
    c.spend(len(indexes) * 2, site)
    return tuple(map(c.world.places.__getitem__, indexes))


def distance(c: Context, site: Site, a: Place, b: Place) -> int | None:
    board = _board(c, site)
    c.spend(2 if board.is_grid else len(board.labels), site)
    return board.distance(a.index, b.index)


def around(c: Context, site: Site, centre: Place, radius: int) -> tuple[Place, ...]:
    return _places(c, site, _board(c, site).around(centre.index, radius))


def region(c: Context, site: Site, name: str) -> tuple[Place, ...]:
    regions = _board(c, site).regions
    if name not in regions:
        suggestion = suggest(name, regions, "list it under `regions` in the map")
        raise fault(site, "unknown-region", f"this map has no region `{name}`", suggestion)
    return _places(c, site, regions[name])


def line(c: Context, site: Site, a: Place, b: Place) -> Items:
    places, crossed = c.world.places, _board(c, site, grid=True).line(a.index, b.index)
    c.spend(len(crossed) * 20, site)
    return tuple(tuple(None if at is None else places[at] for at in item) for item in crossed)


def bearing(c: Context, site: Site, a: Place, b: Place) -> Number | None:
    c.spend(10, site)
    return _board(c, site, grid=True).bearing(a.index, b.index)
