"""Rules that nobody wrote with words in mind can still be told, briefly and without code."""

import re
from random import Random

import pytest

from compiler.random_rules.expressions import TYPES, Expressions
from compiler.random_rules.rulebooks import Rulebook
from hexlex.analysis.explanation import explain_example, explain_question
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.text.stories import explanation_paragraphs
from support import ROOT

CODE = re.compile(r"[\x00\x01]|==|!=|[a-z]\(|[a-z]_[a-z]+\(")


@pytest.mark.parametrize("seed", range(3))
def test_generated_rules(make_ruleset, seed):
    random = Random(seed)
    ruleset = LoadedRuleset(make_ruleset(Rulebook(seed).text, manifest="players: Colour\n"))
    questions = [Expressions(random).of(random.choice(TYPES), {}, 3).text for _ in range(8)]
    for routine in ruleset.rulebook.routines.values():
        if routine.definitions and all(str(each) == "int" for _, each in routine.parameters):
            questions.append(f"{routine.name}({', '.join('2' * len(routine.parameters))})")
    for question in questions:
        told = " ".join(
            explanation_paragraphs(explain_question(ruleset, question, None, (), (), 1))
        )
        assert 0 < len(told) < 8000, question
        assert "\0" not in told, question


@pytest.mark.parametrize("name", ["ford", "saltmarsh", "spring_tide"])
def test_the_examples_of_a_ruleset_with_no_phrases(name):
    ruleset = LoadedRuleset(ROOT / "tests/released/user" / name)
    for example in ruleset.files.examples:
        explained = explain_example(ruleset, example)
        if not any(step.done and step.done.refusal for step in explained.example.steps):
            told = " ".join(explanation_paragraphs(explained))
            assert told and not CODE.search(re.sub("`.*?`", "", told)), told
