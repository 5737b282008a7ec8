"""Asking `hexlex odds`, and reading its answer as fractions."""

from __future__ import annotations

from fractions import Fraction

from support import run


def odds(*arguments: object) -> dict:
    answer = run("odds", *arguments, "--json")
    assert answer.status == 0, answer.out
    return answer.json


def chances(answer: dict, key: str = "probability") -> dict[object, Fraction]:
    def hashable(value: object) -> object:
        return tuple(value) if isinstance(value, list) else value

    return {hashable(each["value"]): Fraction(each[key]) for each in answer["outcomes"]}
