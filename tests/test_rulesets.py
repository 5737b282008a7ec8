"""One conformance suite, run over every ruleset in the project."""

import pytest
import yaml

import hexlex
from hexlex.analysis.examples.reading import read_example
from hexlex.game.outcome import run_question
from hexlex.game.script import Hints, Script
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode
from support import RULESETS, assert_modes_agree

pytestmark = pytest.mark.parametrize("folder", RULESETS, ids=lambda path: path.name)


def test_it_checks_clean(folder):
    assert [str(each) for each in hexlex.check(folder)] == []


def test_its_examples_pass(folder):
    results = hexlex.load(folder).test()
    assert (results.failed, results.passed > 0) == (0, True), str(results)


def test_what_its_example_of_guesses_cites_is_assumed(folder):
    path, sections = (
        folder / "examples" / "guesses.yaml",
        LoadedRuleset(folder).rulebook.by_citation,
    )
    steps = yaml.safe_load(path.read_text("utf-8"))["steps"] if path.exists() else []
    cited = {each for step in steps for each in step.get("cites", ())}
    assert cited or folder.parent.name != "rulesets"
    assert [each for each in cited if sections[each].status != "assumed"] == []


def in_every_mode(example, machines, question, written=None, known=None):
    outcomes = []
    for machine in machines:
        script = written and Script(
            [(int(face.text), None) for face in written.scalars("dice")],
            written.items("choices"),
            Hints("", ""),
        )
        outcomes.append(run_question(machine, example.questions, question, script, known))
    assert_modes_agree(outcomes, machines)
    return outcomes[0]


def test_its_examples_run_alike_in_every_mode(folder):
    ruleset = LoadedRuleset(folder).require_sound()
    for file in ruleset.files.examples.values():
        example = read_example(ruleset, ruleset.document(file, "example"))
        machines = [example.position.machine(mode, ask_forced=True) for mode in Mode]
        for step in example.steps:
            known = {}
            if step.question:
                before = [each.copy() for each in machines]
                done = in_every_mode(example, machines, step.question, step.written)
                machines = before if done.failure else machines
                known = {step.it: done.value} if step.it else {}
            for expectation in step.expectations:
                in_every_mode(example, machines, expectation.expression, known=known)
