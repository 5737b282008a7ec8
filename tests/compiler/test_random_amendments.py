"""Random amendments against the four numbered steps of docs/language.md, done by brute force."""

from dataclasses import dataclass
from itertools import permutations
from random import Random

import pytest

CHANGES = {
    "it * 2": lambda it: it * 2,
    "it * 3": lambda it: it * 3,
    "max(it, 4)": lambda it: max(it, 4),
    "min(it, 9)": lambda it: min(it, 9),
    "it + 1": lambda it: it + 1,
}


@dataclass(eq=False)
class Line:
    section: str
    verb: str
    value: object
    when: list[int]
    despite: list["Line"]
    follows: list["Line"]


def random_lines(random, verbs):
    """Each line names only earlier ones, so that there are no cycles."""
    lines = []
    for number in random.sample(range(1, 30), random.randint(2, 6)):
        verb = random.choice(verbs)
        despite = [each for each in lines if random.random() < 0.15]
        if verb == "permit" and not despite:
            verb, despite = ("permit", lines[-1:]) if lines else (verbs[0], [])
        follows = [each for each in lines if verb == each.verb == "to" and random.random() < 0.5]
        value = random.choice([*CHANGES]) if verb == "to" else random.randint(1, 3)
        when = random.sample(range(8), 5)
        lines.append(Line(f"2.{number}", verb, value, when, despite, follows))
    return lines


def written(line, lines, random):
    head = {
        "override": f"override f(n) to {line.value}",
        "by": f"modify f(n) by {line.value}",
        "to": f"modify f(n) to {line.value}",
    }.get(line.verb, f"{line.verb} f(n)")
    # An order is stated from one end or the other.
    clauses = {
        "despite": line.despite,
        "after": [each for each in line.follows if each.section < line.section],
        "before": [each for each in lines if line in each.follows and line.section > each.section],
    }
    tail = [
        f"{word} [{', '.join(each.section for each in named)}]"
        for word, named in clauses.items()
        if named
    ]
    random.shuffle(tail)
    return f"[{line.section}] Amends\n{head} when n in {set(line.when)} {' '.join(tail)}\n"


def applying(lines, n):
    found = []
    for line in reversed(lines):
        if n in line.when and not any(line in each.despite for each in found):
            found.append(line)
    return found


def ancestors(line):
    return {each for earlier in line.follows for each in (earlier, *ancestors(earlier))}


def number_by_brute_force(lines, own):
    starts = {each.value for each in lines if each.verb == "override"} or {own}
    if len(starts) > 1:
        return "conflict"
    start = starts.pop() + sum(each.value for each in lines if each.verb == "by")
    results = set()
    for order in permutations(each for each in lines if each.verb == "to"):
        if not any(ancestors(line) & set(order[at:]) for at, line in enumerate(order)):
            value = start
            for line in order:
                value = CHANGES[line.value](value)
            results.add(value)
    return results.pop() if len(results) == 1 else "conflict"


def shuffled_game(make_game, random, rule, lines):
    texts = [f"[1] The rule\n{rule}\n", *(written(each, lines, random) for each in lines)]
    random.shuffle(texts)
    return make_game("", files={f"rules/{at}.rules": text for at, text in enumerate(texts)})


@pytest.mark.parametrize("seed", range(60))
def test_numbers(make_game, seed):
    random = Random(seed)
    lines = random_lines(random, ["by", "to", "to", "to", "override", "permit"])
    game = shuffled_game(make_game, random, "rule f(n: int) -> int = n", lines)
    for n in range(8):
        applied, answer = applying(lines, n), game.ask(f"f({n})")
        assert (answer.error or answer.result) == number_by_brute_force(applied, n)
        if not answer.error:
            assert set(answer.citations) == {"1", *(each.section for each in applied)}


@pytest.mark.parametrize("seed", range(20))
def test_forbids_of_a_rule(make_game, seed):
    random = Random(seed)
    lines = random_lines(random, ["forbid", "permit"])
    game = shuffled_game(make_game, random, "rule f(n: int) -> bool = n != 3", lines)
    for n in range(8):
        applied, answer = applying(lines, n), game.ask(f"f({n})")
        assert answer.value == (n != 3 and all(each.verb == "permit" for each in applied))
        assert set(answer.citations) == {"1", *(each.section for each in applied)}


@pytest.mark.parametrize("seed", range(20))
def test_forbids_of_an_action(make_game, seed):
    random = Random(seed)
    lines = random_lines(random, ["forbid", "permit"])
    game = shuffled_game(make_game, random, "action f(n from 0..7): pass", lines)
    for n in range(8):
        reasons = [each.section for each in applying(lines, n) if each.verb == "forbid"]
        assert game.ask(f"f({n})").refused == sorted(reasons)
