"""A bot that plays Blue in the tutorial game, against a Red that plays at random.

It tries every legal answer on a copy of the game, and gives the one that leaves Blue best placed.

    python examples/bot.py [GAMES]
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import hexlex

FORD = Path(__file__).parent / "ford"

# In the rules' own language: hold the town, stay near it, and wear the enemy down.
SCORE = """(
    (100 if winner() == blue else 0)
    - sum(distance(u.at, @0603) for u in Unit if u.side == blue and u.at != none)
    + 3 * sum(strength(u) * (1 if u.side == blue else -1) for u in Unit if u.at != none)
    + 2 * count(u for u in Unit if u.fought)
)"""


def actions(game: hexlex.Game, *words: str) -> Iterator[object]:
    """An offer is asked a word at a time: the action's name, then each argument."""
    options = game.options(*words)
    if not options:
        yield "pass" if words == ("pass",) else list(words)
    for option in options:
        yield from actions(game, *words, option)


def candidates(game: hexlex.Game, request: hexlex.Request) -> list[object]:
    if request.kind == "offer":
        return list(actions(game))
    if request.kind == "choose_some":
        return [game.options()]  # Attack with everything.
    return game.options()


def score_after(game: hexlex.Game, answer: object, random: Random) -> int:
    trial = game.copy()
    trial.answer(answer)
    # Play out a battle that this has started, with dice of our own.
    while trial.request and trial.request.kind != "offer":
        trial.answer(trial.random_answer(random))
    return int(trial.evaluate(SCORE))


def play(ruleset: hexlex.Ruleset, seed: int) -> str | None:
    game, random = ruleset.start("crossing"), Random(seed)
    while request := game.request:
        if request.player == "blue":
            answers = candidates(game, request)
            game.answer(max(answers, key=lambda answer: score_after(game, answer, random)))
        else:  # Red's decisions, and the dice.
            game.answer(game.random_answer(random))
    return game.winner


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 10
    ford = hexlex.load(FORD)
    wins = sum(play(ford, seed) == "blue" for seed in range(games))
    print(f"The bot won {wins} of {games} games as Blue.")
