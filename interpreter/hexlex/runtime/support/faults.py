"""The errors that compiled code raises: failed guards, gaps and conflicts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NoReturn

from hexlex.checker.types import described
from hexlex.core.values import Value, brief, show_call
from hexlex.core.wording import counted, joined
from hexlex.runtime.context import CircleError, Context, RuleError
from hexlex.runtime.requests import Offer
from hexlex.runtime.sites import Site

Items = tuple[Value, ...]
_LONGEST_CIRCLE = 8  # So many of its calls are named.


def fault(site: Site, code: str, message: str, suggestion: str) -> RuleError:
    return RuleError(code, message, site.span, suggestion, [site.section] if site.section else [])


class DeadEndError(RuleError):
    """A player can neither act nor pass. Whether that is their own doing is for `game` to find."""

    there: tuple[Context, dict[str, Value]]  # With the locals, to ask why the player may not pass.

    def __init__(self, offer: Offer, verdict: str = "", within: object = None) -> None:
        message, site = f"{offer.player} has no legal action, and may not pass{verdict}", offer.site
        advice, sections = "let `finish when` hold in this case", filter(None, [site.section])
        super().__init__("dead-end", message, site.span, advice, sections)
        self.offer, self.within = offer, within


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
    raise _conflict(
        first, second, message, "narrow one `when`, or say which prevails with `despite`"
    )


def both_instead(routine: Site, arguments: Items, first: Site, second: Site) -> NoReturn:
    call = show_call(routine.name, arguments)
    message = f"{first.section} and {second.section} both stand instead of `{call}`"
    raise _conflict(
        first,
        second,
        message,
        "narrow one `when`, or relate them with `despite`, `before` or `after`",
    )


def _conflict(first: Site, second: Site, message: str, suggestion: str) -> RuleError:
    sections = [each.section for each in (first, second) if each.section]
    related = [(first.span, "this applies too")]
    return RuleError("conflict", message, second.span, suggestion, sections, related)


def circle(c: Context, site: Site, arguments: Items) -> NoReturn:
    """This call of a rule is already under way."""
    calls = list(c.calls)
    calls = calls[calls.index((site, arguments)) :]
    shown = [f"`{show_call(each.name, given)}`" for each, given in calls[:_LONGEST_CIRCLE]]
    if len(calls) > _LONGEST_CIRCLE:
        shown.append(counted(len(calls) - _LONGEST_CIRCLE, "more call"))
    message = f"{shown[0]} depends on itself"
    if len(calls) > 1:
        message += f": it needs {', which needs '.join([*shown[1:], shown[0]])}"
    suggestion = "add a case that ends the circle, with a value that needs no further call"
    sections = [each.section for each, _ in calls if each.section]
    others = dict.fromkeys(each.span for each, _ in calls[:_LONGEST_CIRCLE] if each is not site)
    related = [(span, "this is on the circle too") for span in others]
    raise CircleError("circle", message, site.span, suggestion, sections, related)


def violated(site: Site, names: Sequence[str], values: Items) -> NoReturn:
    witness = joined(f"{name} = {brief(value)}" for name, value in zip(names, values, strict=True))
    label = site.section.label if site.section else ""
    message = f"the invariant of {label} does not hold" + (f" for {witness}" if witness else "")
    raise fault(site, "invariant", message, "correct the position, or forbid what led to it")
