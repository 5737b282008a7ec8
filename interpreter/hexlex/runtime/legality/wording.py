"""The words for the reasons of a refusal."""

from __future__ import annotations

from hexlex.checker.model import spelled_condition
from hexlex.core.values import brief
from hexlex.runtime.legality import reasons


def reason_text(reason: reasons.Reason) -> str:
    match reason:
        case reasons.WrongPlayer(owner=owner, player=player):
            return f"it is for {owner} to do, not for {player}"
        case reasons.Forbidden(forbid=line, arguments=arguments, held=held):
            if not line.when:
                return "forbidden"
            return f"forbidden when {spelled_condition(line, arguments, held)}"
        case reasons.NotListed(action=action, known=known, value=value):
            choices = action.spelled(action.choices[len(known)].span, known)
            return f"{brief(value)} is not in {choices}"
        case reasons.NothingFollows(parameter=parameter):
            return f"there is no legal `{parameter}` for it"
        case reasons.WayEnds(place=place):
            return f"the way ends at {place}"
        case reasons.StepBarred(here=here, there=there):
            return f"the step from {here} to {there} is barred"
        case reasons.TooDear(goal=goal, cost=cost, limit=limit, is_open=is_open):
            price = f"{'costs' if is_open else 'would cost at least'} {brief(cost)}"
            return f"the cheapest way to {goal} {price}, and the limit is {brief(limit)}"
    assert isinstance(reason, reasons.NoWay)
    return f"no way leads to {reason.goal}"
