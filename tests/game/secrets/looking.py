"""Everything that can be got from a seat, as text, so that two games can be compared."""

from hexlex.api.explanations import Explanation
from hexlex.core.diagnostics import HexlexError
from hexlex.render.svg.maps import MapOptions, draw_map
from hexlex.render.text.narration import entry_json
from hexlex.render.views import seen_json, view_json
from hexlex.runtime.requests import PASS, Act, ChooseSome, Offer


def attempt(look, *arguments):
    try:
        return look(*arguments)
    except HexlexError as failure:
        return [
            (each.code, each.message, each.suggestion, each.line) for each in failure.diagnostics
        ]


def told(explained):
    explanation = Explanation(explained)
    return (
        explanation.json(),
        explanation.text(skipped=True, depth=20),
        explanation.text(words=True),
    )


def every_act(prompt, action, known=()):
    """Each whole action that is legal, in the order that the options come."""
    draft = prompt.draft(action, known)
    if not draft.parameter:
        yield draft.act
    for option in draft.options:
        yield from every_act(prompt, action, (*known, option))


def refusals(seat):
    """Of a pass, of each action begun with each piece, and of a choice of each piece."""
    prompt, pieces = seat.prompt, sorted(seat.position.world.pieces.items())
    request = prompt.request
    if isinstance(request, Offer):
        actions = [
            each.action
            for each in request.acts
            if each.action.parameters and str(each.action.parameters[0][1]) in pieces[0][1].kinds
        ]
        wrong = [PASS] * (not request.may_pass) + [
            Act(action, (piece,))
            for action in actions
            for _, piece in pieces
            if isinstance(attempt(prompt.draft, action, (piece,)), list)
        ]
    else:
        others = [each for _, each in pieces[:2] if each not in request.options]
        wrong = [(each,) if isinstance(request, ChooseSome) else each for each in others]
    return [
        (each.message, each.suggestion) for it in wrong for each in prompt.refusal(it).diagnostics
    ]


def everything(seat, questions=(), *, steps=3):
    """`steps` is how many of the last are asked about."""
    count, prompt = len(seat.steps), seat.prompt
    found = {
        "view": view_json(seat.view()),
        "log": [(entry_json(it), seen_json(it)) for it in map(seat.events_of, range(count + 1))],
        "undo": seat.undo_point(),
        "last": (seat.last_result(), repr(seat.action_under_way()), seat.seed),
        "fault": [each.message for each in seat.fault_diagnostics()],
    }
    if seat.position.world.board:
        found["map"] = draw_map(seat.stage_position, MapOptions(), seat.view()).svg
    for number in range(max(count - steps + 1, 0), count + 1):
        found[f"why {number}"] = told(seat.whole_story(number).explained())
        for line in entry_json(seat.events_of(number))["lines"]:
            if line["line"] is not None:
                cause = seat.cause_of_line(number, line["line"])
                found[f"why {number}, line {line['line']}"] = told(cause.explained())
    for text in questions:
        found[text] = attempt(lambda text=text: told(seat.why_fact(text).working))
        found[f"why {text}"] = attempt(
            lambda text=text: getattr(seat.why_fact(text).cause, "step", None)
        )
    if prompt and not prompt.is_chance and seat.keeps_secrets and seat.position.world.pieces:
        found["refusals"] = refusals(seat)
    if prompt and isinstance(prompt.request, Offer):
        found["acts"] = [repr(it) for each in prompt.options() for it in every_act(prompt, each)]
    elif prompt:
        found["options"] = repr(prompt.options())
    return found
