"""Plays random games to order, with whichever hexlex is on the path: this one or the release.

Each line of input is `[way, ruleset, position, first, count]`. Each line of output gives the
processor seconds that those games took, and how they went.
"""

import gc
import json
import sys
import time
from functools import cache
from importlib.util import find_spec
from random import Random

from hexlex.game.chance import random_answer

IS_THE_RELEASE = not find_spec("hexlex.loading")
if IS_THE_RELEASE:
    from hexlex.runtime.position import find_position
    from hexlex.runtime.ruleset import LoadedRuleset

    from hexlex.analysis.simulation import play_one
    from hexlex.runtime.context import Mode
else:
    from hexlex.analysis.simulation.games import play_one
    from hexlex.analysis.simulation.seen import Seen
    from hexlex.loading.position import find_position
    from hexlex.loading.ruleset import LoadedRuleset
    from hexlex.runtime.linkage import Mode

_seen = {}


@cache
def load(ruleset, name):
    return find_position(LoadedRuleset(ruleset).require_sound(), name)


def bare(position, number):
    machine, random, answers = position.machine(Mode.PLAIN), Random(f"0:{number}"), 0
    machine.call(position.world.rulebook.routines["play"], ())
    while machine.request:
        machine.answer(random_answer(machine, random))
        answers += 1
    return answers, str(machine.victory[0]), random.random()


def simulate(position, number):
    more = [] if IS_THE_RELEASE else [(), _seen.setdefault(position.world, Seen(position))]
    played = play_one(position, 0, number, 100_000, *more)[0]
    return played.answers, played.winner if IS_THE_RELEASE else next(iter(played.winners), None)


if __name__ == "__main__":
    for line in sys.stdin:
        way, ruleset, name, first, count = json.loads(line)
        play, position = {"bare": bare, "simulate": simulate}[way], load(ruleset, name)
        gc.collect()
        start = time.process_time()
        games = [play(position, number) for number in range(first, first + count)]
        print(json.dumps([time.process_time() - start, games]), flush=True)
