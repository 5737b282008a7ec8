"""A trial in English: its position, its question, and what came of it."""

from __future__ import annotations

from collections.abc import Iterable

from hexlex.analysis.witnesses import versions
from hexlex.analysis.witnesses.stages import Address
from hexlex.analysis.witnesses.trials import Deed, Replies, Trial
from hexlex.analysis.witnesses.versions import FINISHED, REFUSED, TrialRun
from hexlex.checker import types
from hexlex.checker.dependencies import Dependencies
from hexlex.checker.model import Routine, UncertainValue
from hexlex.core.values import Piece, Thing, Value, ending
from hexlex.core.wording import counted
from hexlex.game.answers import describe
from hexlex.naming import calls, english
from hexlex.naming.names import arguments_of, name_of, namer_for
from hexlex.runtime.context import RuleError

_MOST_TOLD = 8
_ENDED_EARLY = {
    versions.OTHER_DICE: "not all those dice are rolled",
    versions.OTHER_CHOICES: "not all those choices are made",
}
_ENDINGS = {
    REFUSED: "it is not allowed",
    versions.BARRED_CHOICE: "that choice is not allowed",
    "limit": "the rules run on without end",
    "gap": "the rules give no answer",
}


def sentence(text: str) -> str:
    return english.ended(english.capitalised(text))


def setting_words(trial: Trial) -> str:
    """The pieces, and whatever is not as it starts. Empty if the position does not matter."""
    stage = trial.stage
    read = Dependencies(stage.world.rulebook).footprint(trial.subject or []).reads
    stated = {
        address: value
        for address, value in trial.stated.items()
        if not isinstance(value, UncertainValue)
        if address[0] in read or stage.plain(address) is not types.NO_DEFAULT
    }
    told = [_piece_words(trial, each, stated) for each in trial.pieces]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD:] = [f"the position has {counted(len(told) - _MOST_TOLD, 'more piece')}"]
    alike: dict[tuple[types.Field, Value], list[Value]] = {}
    for (field, key), value in stated.items():
        if not isinstance(key, Piece):
            alike.setdefault((field, value), []).append(key)
    for (field, value), keys in alike.items():
        if keys[1:] and isinstance(keys[0], Thing):
            told.append(f"at {name_of(tuple(sorted(keys)))}, {_field_words(field, value, ' is ')}")
        else:
            told += [calls.supposition(field, key, value) for key in keys]
    for name, _, value in (each.partition("=") for each in sorted(trial.options)):
        told.append(f"{calls.option_noun(name)} is {value or 'on'}")
    return " ".join(map(sentence, told))


def _piece_words(trial: Trial, piece: Piece, stated: dict[Address, Value]) -> str:
    stage, place, name = trial.stage, trial.place_of(piece), name_of(piece)
    what = english.spaced(stage.counter(piece) or stage.world.kind_of[piece].name)
    own = [(f, value) for (f, key), value in stated.items() if key is piece and not f.locates]
    details = [what] * (what.casefold() not in name.casefold())
    details += [_field_words(field, value, ": ") for field, value in own]
    where = f"is at {name_of(place)}" if place else "is off the map"
    aside = f" ({'; '.join(details)})" if details else ""
    return f"{name}{aside} {where if stage.location(piece) else 'is in the game'}"


def _field_words(field: types.Field, value: Value, joint: str) -> str:
    name = english.spaced(field.name)
    return f"{'not ' * (not value)}{name}" if type(value) is bool else name + joint + name_of(value)


def statement_words(run: TrialRun) -> str | None:
    """What a yes-or-no rule has said, as a statement that needs no question before it."""
    routine = run.trial.subject
    if isinstance(routine, Routine) and routine.conceals:
        return None
    if (
        isinstance(routine, Routine)
        and routine.is_pure
        and type(run.value) is bool
        and not run.trial.part
    ):
        return calls.statement(routine, arguments_of(routine, run.trial.arguments), run.value)
    return None


def call_words(trial: Trial) -> str:
    assert isinstance(trial.subject, Routine)
    return calls.order(trial.subject, arguments_of(trial.subject, trial.arguments))


def question_words(trial: Trial) -> str:
    routine = trial.subject
    if routine is None:
        return "Is this position allowed?"
    if not isinstance(routine, Routine):
        return f"Is it so that {trial.code}?"
    if routine.conceals:
        return f"Does {name_of(trial.arguments[0])} see `{trial.seen_code}`?"
    arguments = arguments_of(routine, trial.arguments)
    if not routine.is_pure:
        return f"What comes of “{call_words(trial)}”{_replies_words(trial.replies)}?"
    if routine.result is types.BOOL:
        return f"Is it so that {calls.statement(routine, arguments, True)}?"
    if routine.category == "table" and not calls.definition_of(routine).phrase:
        keys = english.listed(calls.labelled(routine, arguments))
        part = f" as “{english.spaced(trial.part)}”" if trial.part else ""
        return f"What does the table “{english.spaced(routine.name)}” give{part} for {keys}?"
    noun = calls.noun_phrase(routine, arguments)
    if trial.part:
        return f"What is “{english.spaced(trial.part)}” in {noun}?"
    return f"What {english.be(noun)} {noun}?"


def _replies_words(replies: Replies) -> str:
    told = []
    for verb, noun, given in (
        ("rolling", "dice", replies.dice),
        ("choosing", "choices", replies.choices),
    ):
        if len(given) > _MOST_TOLD:
            told.append(f"with {len(given):,} given {noun}")
        elif given:
            told.append(f"{verb} {english.listed(map(reply_words, given))}")
    return "".join(f", {each}" for each in told)


def reply_words(reply: object) -> str:
    if isinstance(reply, Deed):
        return reply.code
    if isinstance(reply, list):
        return "{" + ", ".join(map(reply_words, reply)) + "}"
    return "none" if reply is None else str(reply)


def answer_words(
    run: TrialRun, addresses: Iterable[Address] = (), *, with_value: bool = True
) -> str:
    """How it ended, and the values that it left at those addresses."""
    is_early = run.ending in _ENDED_EARLY and run.waiting is None
    if run.ending != FINISHED and not is_early:
        return _stop_words(run)
    routine = run.trial.subject if isinstance(run.trial.subject, Routine) else None
    value = name_of(namer_for(routine)(run.value))
    if routine is None or routine.is_pure:
        return value
    told = [f"the result is {value}"] if with_value and routine.result and not run.victory else []
    told += [calls.supposition(*each, run.state.read(*each)) for each in addresses]
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD:] = [counted(len(told) - _MOST_TOLD, "more change")]
    if run.victory:
        told.append(f"the game ends: {ending(run.victory[0])}")
    told += [_ENDED_EARLY[run.ending]] if is_early else []
    return "; ".join(told) or "it is allowed"


def _stop_words(run: TrialRun) -> str:
    sections = run.failure.sections if isinstance(run.failure, RuleError) else []
    cited = english.listed(map(str, sections))
    if run.ending == "conflict" and sections[1:]:
        return f"{cited} contradict each other"
    if run.waiting and run.ending in _ENDED_EARLY:
        return f"the rules go on to ask for {describe(run.waiting)}"
    if run.ending == "invariant":
        return f"the position breaks {cited or 'an invariant'}"
    if run.ending in _ENDINGS or run.failure is None:
        return _ENDINGS.get(run.ending, run.ending)
    message = run.failure.diagnostics[0].message
    return message if run.ending == "unknown" else f"the rules stop: {message}"
