"""Whether an answer fits a request. Whether an action is legal is for `actions` to say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import Value, brief
from hexlex.core.wording import counted
from hexlex.runtime.context import Context
from hexlex.runtime.requests import Choose, ChooseSome, Draw, Offer, Request, Roll
from hexlex.runtime.subsets.search import allows


class BadAnswerError(HexlexError):
    """The answer does not fit the request. The machine is unchanged, and still waiting."""


def bad_answer(request: Request, message: str, suggestion: str) -> BadAnswerError:
    return BadAnswerError(Diagnostic("bad-answer", message, request.site.span, suggestion))


def _not_listed(request: Draw | Choose | ChooseSome, message: str) -> BadAnswerError:
    return bad_answer(request, message, f"the options are {brief(request.options)}")


def faces(roll: Roll, answer: Sequence[Value]) -> tuple[int, ...]:
    if len(answer) != roll.count:
        raise bad_answer(roll, f"{roll.dice} takes {counted(roll.count, 'face')}", "give one a die")
    for face in answer:
        if type(face) is not int or not 1 <= face <= roll.sides:
            raise bad_answer(roll, f"a d{roll.sides} has no face {face}", f"give 1 to {roll.sides}")
    return tuple(answer)


def option(request: Draw | Choose, answer: Value) -> Value:
    if answer not in request.options:
        raise _not_listed(request, f"{brief(answer)} is not an option for `{request.site.name}`")
    return answer


def require_may_pass(offer: Offer) -> None:
    if not offer.may_pass:
        condition = offer.site.subject.finish.span.one_line
        raise bad_answer(offer, f"{offer.player} may not pass until {condition}", "take an action")


def subset(plain: Context, request: ChooseSome, answer: Sequence[Value]) -> tuple[Value, ...]:
    """The answer, in the order of the options."""
    in_order = tuple(filter(set(answer).__contains__, request.options))
    if in_order == answer and allows(plain, request, in_order):
        return in_order
    wanted, found = Counter(answer), []
    for each in request.options:
        if wanted[each]:
            wanted[each] -= 1
            found.append(each)
    if extra := tuple(wanted.elements()):
        message = f"{brief(extra[0])} is not an option for `{request.site.name}`, or not so often"
        raise _not_listed(request, message)
    chosen = tuple(found)
    if not allows(plain, request, chosen):
        condition = request.site.subject.where.span.one_line
        raise _not_listed(request, f"{brief(chosen)} does not satisfy {condition}")
    return chosen
