"""Numbers, lists and texts for compiled code, which sees this module as `lib`.

`c` is the context of the run. Work that grows with a value is paid for from its budget.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import compress, repeat
from math import ceil, floor
from typing import NoReturn

from hexlex.checker import types
from hexlex.checker.constants import conforms
from hexlex.checker.model import Amendment, UncertainValue
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import Number, Thing, Value, as_text, brief
from hexlex.core.wording import joined, titled
from hexlex.runtime.context import Context
from hexlex.runtime.sites import Site
from hexlex.runtime.support.faults import fault, unfit
from hexlex.runtime.trace.nodes import SetAside

__all__ = ["HexlexError", "UncertainValue", "as_text", "ceil", "floor"]

Items = tuple[Value, ...]
STEPS_FOR_AN_ASIDE = 2_000
SHORT_LIST = 16  # Work on no more items than this is not worth counting.
_STEPS_A_FRACTION = 3
_LONGEST_USUAL_NAME = 40
_MOST_DIGITS = 4_000  # Python reads no longer number.
_MOST_TITLES = 10_000
titles: dict[str, str] = {}  # Of the names met so far. Compiled code looks here first.


def guarded(c: Context, site: Site, value: Value) -> Value:
    c.spend(len(value) if isinstance(value, tuple) else 0, site)
    return value if conforms(value, site.subject) else unfit(site, value)


def unknown(c: Context, site: Site, what: str) -> NoReturn:
    raise fault(site, "unknown", f"the source does not say: {what}", "supply the missing rule")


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
    c.close(SetAside(tuple(compress(lines, applying)), mattered))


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
    if below == 1:
        return above
    c.spend(_STEPS_A_FRACTION + (below.bit_length() >> 6), site)
    return number


def divisor(site: Site, number: Number) -> Number:
    if not number:
        message = f"`{site.span.one_line}` divides by zero"
        raise fault(site, "division-by-zero", message, "test the divisor first")
    return number


def divide(c: Context, site: Site, above: Number, below: Number) -> Number:
    if type(above) is int and type(below) is int and below and not above % below:
        return above // below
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
            c.spend(10 - _STEPS_A_FRACTION, site)
            result = bounded(c, site, result)
    return bounded(c, site, result)


def round_down(c: Context, site: Site, number: Number, items: Items) -> Value:
    c.spend(len(items), site)
    return max([item for item in items if item <= number], default=None)


# ---- Lists and texts


def sized(c: Context, site: Site, length: int) -> None:
    if length > c.limits.list_length:
        raise c.limits.exceeded("list_length", "this has grown too long", site.span)
    c.spend(length >> 3, site)


def nested(c: Context, site: Site, value: Items | None) -> Items | None:
    """Lists of lists share their items, so they can be far dearer to walk than to make."""
    size, waiting = 0, [(value or (), site.subject)]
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
    if last - first > 8 or last - first >= c.limits.list_length:
        sized(c, site, last - first + 1)
    return tuple(range(first, last + 1))


def join(c: Context, site: Site, first: Items, second: Items) -> Items:
    length = len(first) + len(second)
    c.fuel -= length >> 3
    if length > c.limits.list_length or c.fuel < 0:
        sized(c, site, length)
    return first + second


def joined_up(c: Context, site: Site, items: Items) -> Items:
    sized(c, site, len(items))
    return items


def remove(c: Context, site: Site, items: Items, unwanted: Items) -> Items:
    c.fuel -= len(items) + len(unwanted) >> 2
    if c.fuel < 0:
        raise c.out_of_steps(site)
    if not unwanted or not items:
        return items
    if len(unwanted) == 1:
        return remove_one(c, site, items, unwanted[0])
    if len(others := dict.fromkeys(items)) == len(items):
        for item in unwanted:
            if item in others:
                del others[item]
        return tuple(others)
    left, staying = dict.fromkeys(unwanted, 0), []
    for item in unwanted:
        left[item] += 1
    for item in items:
        if left.get(item):
            left[item] -= 1
        else:
            staying.append(item)
    return tuple(staying)


def remove_one(c: Context, site: Site, items: Items, unwanted: Value) -> Items:
    if len(items) > SHORT_LIST:
        c.spend(len(items) >> 2, site)
    at = 0
    if isinstance(unwanted, Thing):  # Python is slow to find two things unequal.
        for item in items:
            if item is unwanted:
                break
            at += 1
        else:
            return items
    elif unwanted in items:
        at = items.index(unwanted)
    else:
        return items
    left = [*items]
    del left[at]
    return tuple(left)


def paid_for(c: Context, site: Site, steps: int, items: Items) -> Iterator[Value]:
    """The items, for a loop that may end early. It pays as it ends each whole `SHORT_LIST`."""
    for end in range(SHORT_LIST, len(items) + SHORT_LIST, SHORT_LIST):
        yield from items[end - SHORT_LIST : end]
        c.spend(steps * SHORT_LIST * (end <= len(items)), site)


def text(c: Context, site: Site, parts: tuple[str, ...]) -> str:
    result = "".join(parts)
    if len(result) > c.limits.list_length or c.fuel < len(result):
        sized(c, site, len(result))
    else:
        c.fuel -= len(result) >> 3
    return result


def title(c: Context, site: Site, value: Value) -> str:
    """`south_france` as "South France", and a list as "A, B and C"."""
    if isinstance(value, Thing) and len(value.name) < _LONGEST_USUAL_NAME:
        if len(titles) >= _MOST_TITLES:
            titles.clear()
        words = titles[value.name] = titles.get(value.name) or titled(value.name)
        return words
    if type(value) is tuple:
        listed = joined((title(c, site, each) for each in value), most=None)
        return text(c, site, (listed or "none",))
    words = titled(text(c, site, (as_text(value),)))
    c.spend(words.count(" ") + 1 >> 1, site)
    return words


def ratio(c: Context, site: Site, number: Number) -> str:
    return f"{number.numerator}:{number.denominator}"


def distinct(c: Context, site: Site, items: Items) -> Items:
    if len(items) > SHORT_LIST:
        c.spend(len(items) >> 1, site)
    return (*dict.fromkeys(items),) if len(items) > 1 else items


def take(c: Context, site: Site, items: Items, count: int) -> Items:
    c.spend(min(count, len(items)) >> 3, site)
    return items[:count]


def drop(c: Context, site: Site, items: Items, count: int) -> Items:
    c.spend(len(items) >> 3, site)
    return items[count:]


def reverse(c: Context, site: Site, items: Items) -> Items:
    c.spend(len(items) >> 3, site)
    return items[::-1]


def die(c: Context, site: Site, count: int, faces: Sequence[Value]) -> Sequence[Value]:
    """The faces, as a range if they are a run of numbers. The site's name is their reading."""
    if not faces:
        raise fault(site, "no-options", "this die has no faces", "test for an empty list first")
    if len(faces) > c.limits.dice:
        raise c.limits.exceeded("dice", f"this die has {len(faces):,} faces", site.span)
    c.spend(len(faces) >> 2, site)
    if site.name == "digits":
        if wrong := [each for each in faces if not 0 <= each <= 9]:
            raise fault(site, "out-of-range", f"the face {wrong[0]} is no digit", "use 0 to 9")
        if count > min(c.limits.digits, _MOST_DIGITS):
            too_large(c, site)
    run = range(faces[0], faces[0] + len(faces)) if isinstance(faces[0], int) else ()
    return run if tuple(run) == tuple(faces) else faces


def victors(c: Context, site: Site, players: Items) -> Value:
    """What a victory holds: None for a draw, a sole winner, or several in their declared order."""
    listed = tuple(sorted(distinct(c, site, players)))
    return listed if len(listed) > 1 else next(iter(listed), None)


def shift(c: Context, site: Site, start: Value, places: int, items: Items) -> Value:
    c.spend(len(items) >> 2, site)
    if start not in items:
        message = f"cannot shift {brief(start)}, which is not among {brief(items)}"
        raise fault(site, "not-in-list", message, "round it to an item first, with `round_down`")
    return items[max(0, min(items.index(start) + places, len(items) - 1))]


def ordered(c: Context, site: Site, items: Items, by: Callable[[Value], Value] | None) -> Items:
    """`sorted`, `least` or `most`, as the site's name says. Its subject is the steps an item."""
    c.spend(len(items) * site.subject, site)
    if site.name == "sorted":
        return tuple(sorted(items, key=by))
    keys = list(map(by, items)) if by else items
    best = (min if site.name == "least" else max)(keys, default=None)
    return tuple([item for item, key in zip(items, keys, strict=True) if key == best])
