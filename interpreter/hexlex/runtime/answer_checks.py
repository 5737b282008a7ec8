"""Whether an answer fits a request. Whether an action is legal is for `actions` to say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hexlex.checker import ir
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import Member, Value, brief
from hexlex.core.wording import counted, joined, quoted
from hexlex.naming import calls
from hexlex.naming.english import capitalised
from hexlex.naming.names import name_of
from hexlex.runtime.context import Context
from hexlex.runtime.requests import (
    OPEN,
    Act,
    Choose,
    ChooseSome,
    Decision,
    Draw,
    Offer,
    Request,
    Roll,
)
from hexlex.runtime.subsets.search import allows
from hexlex.runtime.why_not.asking import why_no_option, why_unmet
from hexlex.runtime.why_not.facts import Obstacle
from hexlex.runtime.why_not.wording import sentences


class BadAnswerError(HexlexError):
    """The answer does not fit the request. The machine is unchanged, and still waiting."""

    obstacles: Sequence[Obstacle] = ()  # The rules that decide it, where rules do.


def bad_answer(request: Request, message: str, suggestion: str) -> BadAnswerError:
    return BadAnswerError(Diagnostic("bad-answer", message, request.site.span, suggestion))


def _options(request: Draw | Choose | ChooseSome) -> str:
    return f"the options are {brief(request.options)}"


def _refused(request: Request, obstacles: list[Obstacle], what: str, advice: str) -> BadAnswerError:
    """Leads with the rules that decide, if they could be found."""
    if not obstacles:
        return bad_answer(request, what, advice)
    failure = bad_answer(request, ". ".join(map(str, sentences(obstacles))), f"{what}; {advice}")
    failure.obstacles = obstacles
    return failure


def _no_option(c: Context, request: Draw | Choose | ChooseSome, item: Value) -> BadAnswerError:
    what = f"{brief(item)} is not an option for `{request.site.name}`"
    if item in request.options:
        return _too_often(request, item)
    obstacles = [] if isinstance(request, Draw) else why_no_option(c, request, item)
    return _refused(request, obstacles, what, _options(request))


def _too_often(request: Draw | Choose | ChooseSome, item: Value) -> BadAnswerError:
    times = request.options.count(item)
    how_often = "once" if times == 1 else f"{times} times"
    return bad_answer(request, f"{name_of(item)} can be chosen only {how_often}", _options(request))


def faces(roll: Roll, answer: Sequence[Value]) -> tuple[Value, ...]:
    """The fault is in what was typed, so the error points at no line of the rules."""
    if len(answer) != roll.count:
        message, advice = f"{roll.dice} takes {counted(roll.count, 'face')}", "give one a die"
    else:
        for each in answer:
            if (type(each) is not int and type(each) is not Member) or each not in roll.faces:
                message, advice = f"a {roll.die} has no face {each}", f"give {roll.marks}"
                break
        else:
            return tuple(answer)
    home = f", for the roll in {roll.site.section.label}" if roll.site.section else ""
    raise BadAnswerError(Diagnostic("bad-answer", message, None, advice + home))


def option(c: Context, request: Draw | Choose, answer: Value) -> Value:
    for each in request.options:  # Python is slow to find two things unequal.
        if each is answer:
            return answer
    if answer not in request.options:
        raise _no_option(c, request, answer)
    return answer


def may_not_pass(c: Context, offer: Offer, live: Mapping[str, Value]) -> BadAnswerError:
    """`live` has the locals of the procedure that asks, by their compiled names."""
    finish = offer.site.subject.finish
    known = {each: live[f"l{each.serial}"] for each in ir.free_locals(list(ir.walk(finish)))}
    obstacles = why_unmet(c, offer.site, finish, known)
    return _no_pass(offer, obstacles, "yet" if obstacles else f"until {finish.span.one_line}")


def _no_pass(offer: Offer, obstacles: list[Obstacle], when: str) -> BadAnswerError:
    what = capitalised(f"{name_of(offer.player)} may not pass {when}")
    why = ". ".join([what, *map(str, sentences(obstacles))])
    failure = bad_answer(offer, why, "take an action")
    failure.obstacles = obstacles
    return failure


def not_on_offer(offer: Offer, act: Act) -> BadAnswerError:
    asked, *offered = (
        calls.order(each.action, [... if it is OPEN else it for it in each.arguments])
        for each in (act, *offer.acts)
    )
    if any(map(asked.startswith, offered)):  # They differ in what goes without saying.
        asked = str(act)
    choices = joined(dict.fromkeys(offered), "or")
    message = f"“{asked}” is not on offer: for now {name_of(offer.player)} may only {choices}"
    advice = f"take {quoted(map(str, offer.acts), 'or')}"
    return bad_answer(offer, f"{message} {offer.site.section or ''}".rstrip(), advice)


def refused_in_view(c: Context, request: Decision, answer: Value) -> BadAnswerError:
    """Of a pass or a choice, for a player whose position is `c`'s and who may not see the locals.

    They do know the one that says who is asked.
    """
    asking, site = request.site.subject, request.site
    known = {asking.player.local: request.player} if isinstance(asking.player, ir.Read) else {}
    home = f" {site.section}" if site.section else ""
    if isinstance(request, Offer):
        obstacles = why_unmet(c, site, asking.finish, known)
        return _no_pass(request, obstacles, "yet" if obstacles else f"yet{home}")
    assert isinstance(request, Choose | ChooseSome)
    items = answer if isinstance(request, ChooseSome) else [answer]
    for item in items:
        if items.count(item) > request.options.count(item) > 0:
            return _too_often(request, item)
        if item not in request.options:
            is_known = ir.free_locals(list(ir.walk(asking.source))) <= known.keys()
            told = replace(request, made_from=([(it, None) for it in known], *known.values()))
            obstacles = why_no_option(c, told, item) if is_known else []
            what = f"{name_of(item)} is not an option: the choice is of {name_of(request.options)}"
            return _refused(request, obstacles, what + home, _options(request))
    obstacles = why_unmet(c, site, asking.where, known | {asking.into: tuple(answer)})
    return _unmet(request, tuple(answer), obstacles)


def _unmet(request: Request, chosen: Value, obstacles: list[Obstacle]) -> BadAnswerError:
    assert isinstance(request, ChooseSome)
    condition = "the rule" if obstacles else request.site.subject.where.span.one_line
    what = f"{brief(chosen)} does not satisfy {condition}"
    return _refused(request, obstacles, what, _options(request))


def subset(c: Context, request: ChooseSome, answer: Sequence[Value]) -> tuple[Value, ...]:
    """The answer, in the order of the options."""
    in_order = tuple(filter(set(answer).__contains__, request.options))
    if in_order == answer and request.where is None:
        return in_order
    plain = c.plain()
    if in_order == answer and allows(plain, request, in_order):
        return in_order
    wanted, found = Counter(answer), []
    for each in request.options:
        if wanted[each]:
            wanted[each] -= 1
            found.append(each)
    if extra := tuple(wanted.elements()):
        raise _no_option(plain, request, extra[0])
    chosen = tuple(found)
    if not allows(plain, request, chosen):
        choose = request.site.subject
        read = ir.free_locals(list(ir.walk(choose.where))) - {choose.into}
        known = dict(zip(sorted(read, key=lambda each: each.serial), request.known, strict=True))
        obstacles = why_unmet(plain, request.site, choose.where, known | {choose.into: chosen})
        raise _unmet(request, chosen, obstacles)
    return chosen
