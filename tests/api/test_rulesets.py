"""The public Python API."""

from fractions import Fraction

import pytest

import hexlex
from support import FORD, run


@pytest.fixture(scope="module")
def ford():
    return hexlex.load(FORD)


def test_explain_gives_exact_values_and_prints_as_the_command_does(ford):
    question = "column({b1, b2}, r1)"
    found = ford.explain(question, position="assault")
    assert (found.value, found.assumed, found.refused) == (Fraction(3, 2), ["3.4"], [])
    command = ("explain", FORD, question, "--position", "assault")
    assert str(found).strip() == run(*command).out.strip()
    assert found.trace == run(*command, "--json").json["trace"]


def test_a_call_leaves_the_position_as_it_was(ford):
    found = ford.explain("attack(r1)", position="assault", dice=[6], choices=[["b1", "b2"]])
    assert "3.7" in found.citations
    assert ford.explain("r1.at", position="assault").value == "0503"


@pytest.mark.parametrize("choice", ["a, b", "x: y", True, Fraction(1, 2), None])
def test_choices_of_each_type(make_ruleset, choice):
    type_, options = {
        str: ("text", '{"a, b", "x: y"}'),
        bool: ("bool", "{false, true}"),
    }.get(type(choice), ("number?", "{none, 1/2}"))
    rules = f"""
        enum Side = blue
        [1] T
        procedure pick() -> {type_}:
            choose answer from {options} by blue
            return answer
    """
    ruleset = hexlex.load(make_ruleset(rules, manifest="players: Side"))
    written = f'"{choice}"' if isinstance(choice, str) else choice
    assert ruleset.explain("pick()", choices=[written]).value == choice


def test_a_refusal_is_a_result(ford):
    assert "2.6" in ford.explain("move(b1, @0504)", position="zones").refused


def test_an_error_names_its_place_and_section(ford):
    with pytest.raises(hexlex.HexlexError) as raised:
        ford.explain("attack_strength(b1, @0705)", position="crossing")
    (found,) = raised.value.diagnostics
    assert (found.code, found.file, found.section) == ("none", "rules/3-combat.rules", "3.4")


def test_strict(ford):
    assert ford.explain_example("marching", strict=True).assumed == []
    with pytest.raises(hexlex.HexlexError, match=r"\[3\.4\]"):
        ford.explain_example("assault", strict=True)


def test_results(ford):
    results = ford.test()
    assert (results.failed, results.diagnostics) == (0, [])
    assert [(each.value, each.printed) for each in results.misprints] == [(Fraction(3, 2), 2)]


def test_cite(ford):
    assert (ford.cite("2.7").title, ford.cite("3.4").status) == ("Cavalry", "assumed")
    with pytest.raises(hexlex.HexlexError, match="unknown-section"):
        ford.cite("9.9")


def test_the_graph_is_a_copy(ford):
    graph = ford.graph("crossing")
    assert (len(graph), graph.nodes["0305"]["terrain"]) == (35, "lake")
    assert graph.edges["0403", "0503"] == {"river": True, "road": True}
    graph.clear()
    assert len(ford.graph("crossing")) == 35


def test_options_and_limits():
    muddy = hexlex.load(str(FORD), options=["mud"], limits=hexlex.Limits(list_length=5))
    assert muddy.explain("step_cost(b1, @0103, @0203)", position="crossing").value == 1
    with pytest.raises(hexlex.HexlexError, match="list_length"):
        muddy.explain("1..6")


def test_load_raises_what_check_returns(make_ruleset):
    folder = make_ruleset("[1] T\nrule f() -> int = a\nrule g() -> int = b")
    with pytest.raises(hexlex.HexlexError) as raised:
        hexlex.load(folder)
    assert [str(each) for each in raised.value.diagnostics] == [*map(str, hexlex.check(folder))]
    assert [each.line for each in raised.value.diagnostics] == [2, 3]


@pytest.mark.parametrize("function", [hexlex.load, hexlex.check])
def test_no_such_ruleset(function, tmp_path):
    with pytest.raises(hexlex.HexlexError, match="no-ruleset"):
        function(tmp_path)
