"""The sentences for what happened: a roll, a draw, a choice, a change to the state."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from hexlex.checker.types import Deck, Field, present
from hexlex.core import decks
from hexlex.core.phrases import IT
from hexlex.core.values import Piece, Route, Thing, Value, as_text
from hexlex.core.wording import joined
from hexlex.naming import calls, english
from hexlex.naming.english import spaced
from hexlex.naming.names import filled, name_of, variant
from hexlex.runtime.requests import PASS, Act, Decision, Offer, Request, Roll
from hexlex.runtime.secrets import SECRET, Secret
from hexlex.runtime.trace import Node, nodes

_ANY_DIE = frozenset(["die", "dice", "roll", "rolls", "rolled", "dr", "face", "faces", "result"])
_LINES_FROM_A_NOTE_TO_ITS_CHANGE = 2


def answer_text(request: Request, answer: Value) -> str:
    """A roll, a draw or a decision, as a clause."""
    if answer is SECRET:
        return _secret_answer(request)
    name, value = request.site.name, request.outcome(answer)
    phrase = (
        None if isinstance(request, Offer) else variant(request.site.subject.into.phrase, value)
    )
    if phrase and not english.runs_on(phrase.words) and (text := filled(phrase, {IT: value})):
        return text.rstrip(".")
    about = spaced(name) if english.says_something(name) else ""
    if isinstance(request, Roll):
        return _roll(request, answer, "" if name in _ANY_DIE else about)
    if not isinstance(request, Decision):
        return f"the {f'{about} drawn' if about else 'draw'} is {name_of(answer)}"
    player, chosen = name_of(request.player), name_of(answer)
    if isinstance(request, Offer):
        if answer is PASS:
            return f"{player} {_agreeing('pass', 'es', request.player)}"
        return f"{player}: {act_text(answer)}"
    is_a_noun = english.is_noun([about or "to"]) and not about.endswith("ing")
    role = "" if about in chosen else f" as the {about}" if is_a_noun else f" ({about})"
    if isinstance(answer, Route) and not request.forced:
        chosen, role = f"the way from {chosen}", ""
    if not request.forced:
        return f"{player} {_agreeing('choose', 's', request.player)} {chosen}{role}"
    if answer == ():
        return f"there is nothing for {player} to choose{role}"
    if isinstance(answer, Route):  # There may be others, which differ in nothing that matters.
        return f"the way is from {chosen}"
    return f"the only choice for {player} is {chosen}"


def _secret_answer(request: Request) -> str:
    if not isinstance(request, Decision):
        return f"a {'roll' if isinstance(request, Roll) else 'draw'} is made in secret"
    verb = "act" if isinstance(request, Offer) else "choose"
    return f"{name_of(request.player)} {_agreeing(verb, 's', request.player)} in secret"


def declined(request: Request) -> str:
    """What a pass turns down, at an offer of a single action. Such offers come in runs."""
    if not (isinstance(request, Offer) and request.site.subject.once and request.acts):
        return ""
    names = dict.fromkeys(spaced(each.action.name) for each in request.acts)
    return f" (no {joined(names, 'or')})"


def request_text(request: Request) -> str:
    """What is asked of a player, where the rules give no prompt: "Roll d6 for the weather"."""
    name = request.site.name
    is_bare = not english.says_something(name)
    about = f"the {spaced(name)}" if english.is_noun(spaced(name).split()) else spaced(name)
    if isinstance(request, Roll):
        dice = "a die" if request.count == 1 else f"{request.count} dice"
        section = request.site.section
        purpose = "" if is_bare or name in _ANY_DIE else f" ({spaced(name)})"
        title = f" for {section.label}" if section else ""
        if not request.is_ordinary:
            dice += f" marked {request.marks}"
        elif request.die != "d6":
            dice = request.dice
        return f"Roll {dice}{purpose}{title}"
    verb = "Choose" if isinstance(request, Decision) else "Draw"
    return f"{verb} {'one' if is_bare else about}" if name != "to" else f"{verb} where to"


def act_text(act: Act) -> str:
    return calls.deed(act.action, act.arguments)


def _roll(roll: Roll, faces: tuple[Value, ...], about: str) -> str:
    is_a_roll = about.endswith((" die", " dice", " roll"))
    subject = f"the {about}" if is_a_roll else f"the {about} roll" if about else "the roll"
    if not faces:
        return "there are no dice to roll"
    if len(faces) == 1:
        return f"{subject} is {name_of(faces[0])}"
    if roll.pool:
        shown = english.listed(map(name_of, faces)) if len(faces) < 30 else name_of(faces)
        return f"{subject} is {shown}"
    if roll.reading == "digits":
        return f"{subject} is {roll.outcome(faces)} ({name_of(faces)})"
    return f"{subject} is {sum(faces)}" + (f" ({' + '.join(map(str, faces))})" * (len(faces) < 13))


def ending_sentence(winner: Value) -> str:
    if winner is None:
        return "The game is over: a draw."
    if isinstance(winner, tuple):
        return f"The game is over: {name_of(winner)} win together."
    return f"The game is over: {name_of(winner)} {_agreeing('win', 's', winner)}."


def _agreeing(verb: str, ending: str, player: Value) -> str:
    name = name_of(player)
    return verb if english.ends_in_s(name) and not name.isupper() else verb + ending


def change_text(node: nodes.ChangeNode) -> str:
    if node.is_a_look:
        return ""
    return new_value_text(node.field, node.key, node.old, node.value)


def unphrased_change_text(node: nodes.ChangeNode) -> str:
    """For one that its author leaves untold, but that has been asked about."""
    field = copy(node.field)
    field.phrase = None
    return "" if node.is_a_look else new_value_text(field, node.key, node.old, node.value)


def new_value_text(field: Field, owner: Value, old: Value, new: Value) -> str:
    """Empty if the author has asked for silence."""
    if isinstance(old, Secret) or isinstance(new, Secret):
        return _hidden_change(field, owner, new)
    phrase = variant(field.phrase, new)
    if phrase and phrase.is_silent:
        return ""
    is_a_noun = phrase is field.phrase and phrase and not english.is_whole(phrase.words)
    if phrase and (isinstance(new, bool) or IT in phrase.names or not is_a_noun):
        return filled(phrase, calls.field_values(field, owner, new)) or ""
    if field.locates:
        if new is None:
            return f"{name_of(owner)} leaves the map"
        way = f"goes from {name_of(old)} to" if old else "enters the map at"
        return f"{name_of(owner)} {way} {name_of(new)}"
    if isinstance(new, bool):
        text = calls.field_statement(field, owner, new)
        if " is not " in text or " is " in text:
            return text.replace(
                *((" is ", " is now ") if new else (" is not ", " is no longer ")), 1
            )
        return f"{text} from now on"
    noun = calls.field_noun(field, owner)
    if type(old) is type(new) is tuple:
        is_shuffled = False
        if isinstance(present(field.type), Deck):
            is_shuffled = new == decks.shuffled(new) != decks.contents(new)
            old, new = decks.contents(old), decks.contents(new)
        lost: tuple[Value, ...]
        gained: tuple[Value, ...]
        lost, gained = (
            tuple((Counter(a) - Counter(b)).elements()) for a, b in ((old, new), (new, old))
        )
        told = [f"{name_of(lost)} {'are' if lost[1:] else 'is'} taken from {noun}"] * bool(lost)
        told += [f"{name_of(gained)} {'are' if gained[1:] else 'is'} added to {noun}"] * bool(
            gained
        )
        if is_shuffled and not lost:
            told.append(f"{noun} {english.be(f'the {spaced(field.name)}')} shuffled")
        return ", and ".join(told) or f"the order of {noun} changes"
    is_plural = english.be(f"the {spaced(field.name)}") == "are"
    if old is None or new is None:
        return f"{noun} {'are' if is_plural else 'is'} now {name_of(new)}"
    return f"{noun} {'go' if is_plural else 'goes'} from {name_of(old)} to {name_of(new)}"


def _hidden_change(field: Field, owner: Value, new: Value) -> str:
    """Only the length of a hidden list is seen to change."""
    if field.phrase and field.phrase.is_silent:
        return ""
    noun, length = calls.field_noun(field, owner), getattr(new, "length", None)
    if new != () and length is None:
        return f"{noun} {english.be(noun)} now hidden"
    return f"{noun} now {'hold' if english.be(noun) == 'are' else 'holds'} {length or 'nothing'}"


def sight_texts(run: Sequence[nodes.SightNode]) -> Iterator[tuple[nodes.SightNode, str]]:
    """What is shown or hidden at one moment. A piece's fields are told with the piece."""
    whole = {(each.value if each.is_shown else each.key).name for each in run if not each.field}
    for node in run:
        if node.field and not (isinstance(node.key, Piece) and node.key.name in whole):
            noun = calls.field_noun(node.field, node.key)
            verb, value = english.be(noun), name_of(node.value)
            yield node, f"{noun} {verb} {f'shown: {value}' if node.is_shown else 'now hidden'}"
        elif not node.field and node.is_shown:
            shown = ", ".join(filter(None, (_feature(each, node.value) for each in run)))
            yield (
                node,
                f"{name_of(node.key)} is {name_of(node.value)}" + f" ({shown})" * bool(shown),
            )
        elif not node.field:
            yield node, f"{name_of(node.value)} is hidden, as {name_of(node.key)}"


def _feature(node: nodes.SightNode, piece: Piece) -> str:
    field, value = node.field, node.value
    is_its_own = field and isinstance(node.key, Piece) and node.key.name == piece.name
    if not (field and is_its_own) or value == field.default or field.period:
        return ""
    if name_of(value) in name_of(piece) and isinstance(value, Thing):
        return ""
    return spaced(field.name) if value is True else f"{spaced(field.name)} {name_of(value)}"


def wording_of(node: Node) -> str:
    """Of a note or a period."""
    return as_text(node.label if isinstance(node, nodes.PeriodNode) else node.value)


class Notes:
    """The notes and headings of a stretch of play, which may have told of a change already."""

    def __init__(self, told: Iterable[Node]) -> None:
        texts = (each for each in told if isinstance(each, nodes.NoteNode | nodes.PeriodNode))
        self._said = {each: _spelled(wording_of(each)) for each in texts}
        self.nodes: list[Node] = [*self._said]

    def leave_untold(self, change: nodes.ChangeNode) -> bool:
        """Whether it is news. A mark that only lasts a period is none, unless phrased whole."""
        field, owner, value = change.field, change.key, change.value
        if change.is_a_look:
            return False
        is_phrased = field.phrase and english.is_whole(field.phrase.words)
        if (field.period and not is_phrased) or (owner is None and value is None):
            return False
        owners = owner if isinstance(owner, tuple) else () if owner is None else (owner,)
        if isinstance(value, bool):
            words: list[Value] = [field.name]
        else:
            words = [value] if isinstance(value, Thing | str) else [field.name, value]
        return not any(
            all(_spelled(word) in text for word in words) or (owners and _is_beside(note, change))
            for note, text in self._said.items()
            if all(_spelled(each) in text for each in owners)
        )


def _spelled(value: Value) -> str:
    """Spaced so that one text is in another only as whole words: `hard_rain` in "Hard Rain."."""
    words = re.findall(r"[^\W_]+", as_text(value).casefold())
    return f" {' '.join(words)} "


def _is_beside(note: Node, change: Node) -> bool:
    """In the rules' text, and so likely to say the same in other words."""
    a, b = note.span, change.span
    return a.source is b.source and abs(a.line - b.line) <= _LINES_FROM_A_NOTE_TO_ITS_CHANGE
