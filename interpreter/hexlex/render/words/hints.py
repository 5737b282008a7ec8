"""The reason for a hint, in sentences."""

from __future__ import annotations

from hexlex.core.wording import joined
from hexlex.naming.names import name_of
from hexlex.opponent.planner import Choice
from hexlex.runtime.requests import PASS

_WORTH_TELLING = 0.05
# For each part of a gain, what is said when it is above nothing and when it is below.
_PARTS = {
    "victory": ("it brings victory nearer", "it sets victory back"),
    "goals": ("it wins or guards a place that counts", "it weakens a place that counts"),
    "enemy": ("it harms the enemy", "it helps the enemy"),
    "own": ("it adds to your strength", "it costs some of your strength"),
    "ground": ("it gains ground", "it gives up ground"),
    "safety": ("it is safer from attack", "it is more open to attack"),
    "advice": ("the ruleset's advice favours it", "the ruleset's advice is against it"),
    "duty": ("it helps to let the phase end", "it keeps the phase from ending"),
}


def hint_reason(choice: Choice) -> str:
    """Each figure is a mean over the dice, in the computer's unit of one average piece."""
    gains = sorted(choice.gain._asdict().items(), key=lambda each: -abs(each[1]))
    gains = [
        each for at, each in enumerate(gains) if abs(each[1]) >= (_WORTH_TELLING if at else 0.005)
    ]
    if not gains:
        is_pass = choice.answer is PASS
        return f"Nothing else that was tried looks {'worth doing' if is_pass else 'better'}."

    def told(part: str, amount: float) -> str:
        is_a_march = part == "ground" and amount > 0 and choice.goal and not choice.company
        way = f" towards {name_of(choice.goal)}" if is_a_march else ""
        return f"{_PARTS[part][amount < 0]}{way} ({amount:+.2f})"

    sides = ([told(*each) for each in gains if (each[1] > 0) is is_for] for is_for in (True, False))
    reason = ", though ".join(joined(each) for each in sides if each)
    company = joined(map(name_of, choice.company))
    if choice.target:
        return f"This prepares an attack on {name_of(choice.target)} by {company}: {reason}."
    if choice.company:
        return f"This brings {company} to {name_of(choice.goal)}: {reason}."
    return f"{reason[0].upper()}{reason[1:]}."
