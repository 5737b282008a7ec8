"""A worked example's `seen_by`: who sees a roll, a draw, a choice, an action or a note."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from hexlex.analysis.examples.reading import Expected
from hexlex.core.values import Value
from hexlex.core.wording import joined
from hexlex.runtime.trace import Node, nodes
from hexlex.runtime.world import World


def seen_by(players: Collection[Value]) -> str:
    return f"seen by {joined(map(str, sorted(players))) or 'nobody'}"


def wrong_audience(expected: Expected, trace: Node, world: World) -> str | None:
    """What was so instead, unless all that goes by that name is seen by just those players."""
    assert world.rulebook.players
    everyone = frozenset(world.rulebook.players.members.values())
    found = [everyone if each is None else each for each in _audiences(trace, expected.text)]
    wrong = (seen_by(each) for each in found if each != expected.value)
    return next(wrong, None) if found else "no request, action or note goes by that"


def _audiences(trace: Node, name: str) -> Iterator[frozenset[Value] | None]:
    for node in trace.walk():
        match node:
            case nodes.NoteNode(value=text) if text == name:
                yield node.audience
            case nodes.ActionNode() if node.name == name:
                yield node.audience
            case nodes.ChoiceNode(request=request) if node.name == name:
                yield None if request.audience is None else request.audience | {request.player}
            case nodes.AnswerNode() if node.name == name:
                yield node.request.audience
