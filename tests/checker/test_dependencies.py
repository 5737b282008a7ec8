"""What routines call, read and write, worked out by hand from a small rulebook."""

import pytest

from hexlex.checker import ir
from hexlex.checker.dependencies import Dependencies
from hexlex.loading.ruleset import LoadedRuleset

RULES = """
enum Side = blue, red
kind Unit:
    side: Side
    strength: int
    var at: Place? = none
    var moved: bool = false per turn
var rain: bool = false
var score: int = 0
var night: bool = false
[1] Play
procedure play():
    during turn:
        offer move to blue
action move(u from Unit, to from Place): set u.at = to
action rest(u from Unit) with move: set score = 1
after move(u, _): set u.moved = power(u) > 1
rule power(u: Unit) -> int = u.strength
rule crowd(p: Place) -> int = count(Unit at p)
[2] Rain
modify power(_) by -1 when rain
[3] Night
option: dark
modify power(_) by -1 when night
[4] A circle
rule ping(n: int) -> bool = rain if n == 0 else pong(n - 1)
rule pong(n: int) -> bool = night if n == 0 else ping(n - 1)
rule serve() -> bool = ping(3)
"""


@pytest.fixture(scope="module")
def ruleset(make_ruleset):
    manifest = "players: Side\noptions:\n  dark: Night falls\n"
    return LoadedRuleset(make_ruleset(RULES, manifest=manifest)).require_sound()


def under(ruleset, *options):
    return ruleset.program(frozenset(options)).active_rules.dependencies


def names(things):
    return sorted(each.name for each in things)


def test_a_rule_reads_what_its_amendments_in_force_read(ruleset):
    power = ruleset.rulebook.routines["power"]
    assert names(under(ruleset).footprint(power).reads) == ["rain", "strength"]
    assert names(under(ruleset, "dark").footprint(power).state_read) == ["night", "rain"]
    assert names(Dependencies(ruleset.rulebook).footprint(power).state_read) == ["night", "rain"]


def test_an_action_comes_with_its_triggers_and_a_target_is_not_read(ruleset):
    footprint = under(ruleset).footprint(ruleset.rulebook.routines["move"])
    assert names(footprint.writes) == ["at", "moved"]
    assert names(footprint.reads) == ["rain", "strength"]


def test_looking_for_pieces_reads_where_they_are(ruleset):
    footprint = under(ruleset).footprint(ruleset.rulebook.routines["crowd"])
    assert names(footprint.reads) == ["at"]
    assert "count" in footprint.uses


def test_an_offer_calls_companions_and_a_period_resets_its_fields(ruleset):
    play = ruleset.rulebook.routines["play"]
    for graph in (under(ruleset), Dependencies(ruleset.rulebook)):
        assert names(graph.calls(play)) == ["move", "rest"]
        assert names(graph.reached(play)) == ["move", "power", "rest"]
        assert names(graph.own_footprint(play).writes) == ["moved"]
        assert names(graph.footprint(play).writes) == ["at", "moved", "score"]


@pytest.mark.parametrize("first", ["ping", "pong", "serve"])
def test_rules_on_a_circle_share_their_reads_whichever_is_asked_first(ruleset, first):
    graph, routines = Dependencies(ruleset.rulebook), ruleset.rulebook.routines
    for name in (first, "ping", "pong", "serve"):
        assert names(graph.footprint(routines[name]).reads) == ["night", "rain"]
        assert names(graph.reached(routines[name])) == ["ping", "pong"]
    assert names(graph.callers(routines["ping"])) == ["pong", "serve"]


def test_any_statement_or_expression_is_a_subject(ruleset):
    graph = under(ruleset)
    (change,) = ruleset.rulebook.routines["move"].triggers[0].body
    assert names(graph.footprint(change).writes) == ["moved"]
    assert names(graph.footprint(change.value).reads) == ["rain", "strength"]
    assert ir.Change not in graph.footprint(change.value).uses
