"""The index that keeps a large table quick gives what trying each key in turn would."""

from random import Random

import pytest

from hexlex.checker import types
from hexlex.checker.tables import Entry, Key, Table
from hexlex.core.source import Source


def random_key(random):
    if random.random() < 0.1:
        return Key(wildcard=random.choice(["*", "else"]))
    ranges = []
    for _ in range(random.randint(0, 3)):
        ends = sorted(random.choices(range(12), k=2))
        ranges.append(tuple(None if random.random() < 0.15 else end for end in ends))
    return Key(tuple(random.sample([None, *range(12)], random.randint(0, 2))), tuple(ranges))


@pytest.mark.parametrize("seed", range(40))
def test_against_brute_force(seed):
    random, span = Random(seed), Source("table", "").whole()
    keys = [random_key(random) for _ in range(12)]
    entries = [Entry([key], 0, span, "", None, "") for key in keys]
    table = Table(entries, [types.optional(types.INT)], {})
    for value in [None, *range(-1, 13)]:
        expected = sum(1 << index for index, key in enumerate(keys) if key.matches(value))
        assert table.matching(0, [value]) == expected
