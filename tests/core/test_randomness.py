"""The quick picks keep seeded games what Python's own would make them."""

from random import Random

from hexlex.core.randomness import below, sample


def test_they_use_a_generator_as_python_does():
    ours, theirs = Random(1), Random(1)
    for count in range(1, 40):
        assert below(count, ours) == theirs.randrange(count)
        for size in range(count + 1):
            assert sample(count, size, ours) == theirs.sample(range(count), size)
