"""What the computer would answer in a person's place, and why."""

from __future__ import annotations

from dataclasses import replace
from random import Random

from hexlex.core.diagnostics import error
from hexlex.game.prompts import Prompt
from hexlex.opponent.computer import Computer
from hexlex.opponent.planner import Choice


def hint_for(prompt: Prompt, adviser: Computer, random: Random | None = None) -> Choice:
    """Its pieces are named as the prompt names them. An `adviser` that is kept follows its plan."""
    if prompt.is_chance:
        raise error("no-hint", "there is nothing to decide", None, "the game waits for chance")
    choice = adviser.choose(prompt, random)
    return replace(choice, answer=prompt.shown(choice.answer), company=prompt.shown(choice.company))
