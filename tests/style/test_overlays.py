"""What an expression or a trace shows on the map."""

from itertools import pairwise

import networkx
import pytest

from hexlex.analysis.explanation import explain_example, explain_question
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.style.overlays import mentions
from render.svg.looking import RULES, drawn, origin, points_of, sample, unit, words
from support import FORD, run

BOARD = "grid: {columns: 6, rows: 5}\nplaces: [{terrain: woods, at: [0202, 0203, 0302]}]"
WOODS = {"0202", "0203", "0302"}
MORE = """
record Price:
    place: Place
    cost: number
rule step(from: Place, to: Place) -> int = 3 if to.terrain == woods else 1
"""


@pytest.fixture(scope="module")
def folder(make_ruleset):
    return sample(make_ruleset, BOARD, unit("a", "0102") + unit("b", "0604"), rules=RULES + MORE)


@pytest.fixture(scope="module")
def graph(folder):
    graph = LoadedRuleset(folder).atlas["m"].board.graph().to_directed()
    networkx.set_edge_attributes(
        graph, {it: 1 + 2 * (it[1] in WOODS) for it in graph.edges}, "weight"
    )
    return graph


def shown(folder, expression, *more):
    return run("map", folder, "--json", "--show", expression, *more).json["overlays"][0]


def region(drawing, serial=0):
    return drawing.places_in(drawing.all("overlay")[serial].find("path").get("d"))


def figures(drawing):
    labels = drawing.all("marker", drawing.layer("overlays"))
    return {drawing.place_at(origin(each)): words(each)[0] for each in labels}


def test_a_reach_is_outlined_and_each_place_has_its_cost(folder, graph):
    costs = networkx.single_source_dijkstra_path_length(graph, "0102", cutoff=4)
    drawing = drawn(folder, "--show", "reach(a.at, cost=step(_, _), within=4)")
    assert region(drawing) == set(costs)
    assert figures(drawing) == {place: str(cost) for place, cost in costs.items() if cost}


def test_a_ring_leaves_its_middle_out(folder, graph):
    assert region(drawn(folder, "--show", "neighbours(@0303)")) == set(graph["0303"])


def test_two_searches_give_no_costs(folder):
    assert shown(folder, "reach(a.at, within=1) + reach(b.at, within=1)")["labels"] == {}


def test_pieces_stand_for_their_places(folder):
    assert shown(folder, "Unit")["places"] == ["0102", "0604"]


def test_a_cost_shows_a_cheapest_way(folder, graph):
    overlay = shown(folder, "cost_to(a.at, @0402, cost=step(_, _))")
    cost, [way] = networkx.dijkstra_path_length(graph, "0102", "0402"), overlay["paths"]
    assert overlay["title"].endswith(f" = {cost}")
    assert (way[0], way[-1]) == ("0102", "0402")
    assert sum(graph.edges[each]["weight"] for each in pairwise(way)) == cost


def test_every_route_is_an_arrow(folder, graph):
    ways = networkx.all_simple_paths(graph, "0101", "0103", cutoff=3)
    overlay = shown(folder, "routes(@0101, @0103, within=3)")
    assert (sorted(overlay["paths"]), overlay["labels"]) == (sorted(ways), {"0103": "2"})


def test_a_path_is_drawn_in_its_own_order(folder):
    drawing = drawn(folder, "--path", "{@0503, @0402, @0401, @0301}")
    [overlay] = drawing.all("overlay")
    shaft = points_of(overlay.find("g/path").get("d"))
    assert [drawing.place_at(shaft[at]) for at in (0, 2, 4)] == ["0503", "0402", "0401"]
    assert drawing.place_at(origin(overlay.find("path"))) == "0301"


def test_records_of_a_place_and_a_number_are_a_mapping(folder):
    overlay = shown(folder, "{Price(place=u.at, cost=distance(u.at, @0101) / 2) for u in Unit}")
    assert overlay["labels"] == {"0102": "1/2", "0604": "3"}


def test_a_label_is_written_on_each_place(folder):
    drawing = drawn(folder, "--show", "{@0202, @0505}", "--label", "it.terrain")
    assert figures(drawing) == {"0202": "woods", "0505": "clear"}


@pytest.mark.parametrize("expression", ["line(@0102, @0502)", "count(line(@0102, @0502)) > 9"])
def test_a_line_of_sight_marks_what_it_crosses(folder, expression):
    drawing = drawn(folder, "--show", expression)
    crossed = drawing.places_in(drawing.layer("crossed").get("d"))
    assert crossed == {"0201", "0202", "0302", "0401", "0402"}
    assert shown(folder, expression)["lines"] == [["0102", "0502"]]


def test_overlays_differ_without_their_colours(folder):
    drawing = drawn(folder, *["--show", "{@0303}"] * 4)
    overlays = drawing.all("overlay")
    assert len({each.find("pattern").get("patternTransform") for each in overlays}) == 4
    assert len({each[-1].get("stroke-dasharray") for each in overlays}) == 4


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["--show", "a.attack"], "bad-type"),
        (["--path", "cost_to(a.at, b.at)"], "bad-type"),
        (["--show", "around(@0909, 1)"], "unknown-place"),
        (["--show", "around(a.at"], "syntax"),
        (["--show", "Place", "--label", "it.nme"], "unknown-field"),
    ],
)
def test_a_bad_expression_is_refused(folder, arguments, code):
    done = run("map", folder, "--json", *arguments)
    assert (done.status, done.codes) == (1, [code])


def test_an_overlay_tells_what_it_assumes(make_ruleset):
    rules = RULES + "[7] Home\nassumed: A guess.\nrule home() -> Place = @0101\n"
    folder = sample(make_ruleset, rules=rules)
    assert shown(folder, "home()")["assumed"] == ["7"]
    assert "It rests on the assumed [7]." in drawn(folder, "--show", "home()").legend


def names(things):
    return [each.name for each in things]


def test_the_tank_shot_mentions_its_tanks_and_its_line():
    found = mentions([explain_example(LoadedRuleset("aslsk3"), "tiger-shot").main.trace()])
    assert names(found.pieces) == ["tiger", "t34"]
    assert list(map(names, found.lines)) == [["uU5", "vN5"]]


def test_a_move_mentions_its_way_and_not_all_that_was_searched():
    explained = explain_question(LoadedRuleset(FORD), "move(b1, @0303)", "crossing", (), (), None)
    found = mentions([explained.main.trace()])
    assert list(map(names, found.paths)) == [["0103", "0203", "0303"]]
    assert sorted(names(found.places)) == ["0103", "0203", "0303"]
