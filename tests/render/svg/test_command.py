"""`hexlex map` and the `Artist`: whole drawings, their layers, and files."""

import os
import re
import subprocess
import sys
from random import Random

import pytest

from hexlex.files.documents import schema_of
from hexlex.game.chance import random_answer
from hexlex.game.game import Game
from hexlex.game.snapshots import view_of
from hexlex.loading.changes import changed
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.svg import Artist, svg_text
from hexlex.style.overlays import overlay_of
from hexlex.style.stylesheet import Style, read_style
from render.svg.looking import AREAS, GRID, RULES, Drawing, drawn, sample, unit, words
from support import FORD, ROOT, RULESETS, run

HOSTILE = "<script>&\"']]>\u202e\ufffd"
SCENARIOS = [
    pytest.param(folder, path.stem, id=f"{folder.name}-{path.stem}")
    for folder in RULESETS
    for path in sorted(folder.glob("scenarios/*.yaml"))[:2]
    if (folder / "maps").is_dir()
]


def assert_stands_alone(drawing):
    ids = [each.get("id") for each in drawing.root.iter() if each.get("id")]
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#([^")]+)', drawing.text)) <= set(ids)
    for each in drawing.root.iter():
        assert each.tag not in ("script", "style", "foreignObject", "a")
        assert not any(key == "style" or key.startswith("on") for key in each.attrib)
        assert each.get("href", "#").startswith(("#", "data:image/"))
    return set(ids)


@pytest.mark.parametrize(("folder", "name"), SCENARIOS)
def test_a_scenario_is_drawn_whole(folder, name):
    world = find_position(LoadedRuleset(folder), name).world
    drawing = drawn(folder, "--position", name)
    assert list(drawing.places) == [each.name for each in world.places]
    counters = {piece.name for piece, kind in world.kind_of.items() if "at" in kind.fields}
    assert set(drawing.pieces) == counters
    assert_stands_alone(drawing)


@pytest.mark.parametrize("name", ["aslsk3", "napoleon", "patton"])
def test_a_game_is_drawn_as_it_goes(name):
    ruleset, random = LoadedRuleset(name), Random(1)
    start = find_position(ruleset, "demo")
    game, artist = Game(start), Artist(start, read_style(ruleset))
    for step in range(60):
        if game.request:
            game.answer(random_answer(game.machine, random))
        if step % 20 == 19:
            drawing = Drawing(svg_text(artist.pieces(game.view(None))))
            standing = {it: game.evaluate(f"{it}.at") for it in start.world.pieces}
            assert {it: each.get("data-at") for it, each in drawing.pieces.items()} == {
                it: place.name for it, place in standing.items() if place
            }


@pytest.mark.parametrize("board", [GRID, AREAS])
def test_an_authors_words_stay_text(make_ruleset, board):
    written = '"<script>&\\"\']]>\\u202e\\uffff"'
    place = "0101" if board is GRID else "a"
    board += f"title: {written}\nassumed: {written}\nplaces: [{{at: [{place}], name: {written}}}]"
    style = f"pieces: [{{marker: {written}, legend: {written}}}]"
    drawing = drawn(sample(make_ruleset, board, unit("u", place), style))
    safe = HOSTILE.replace("\u202e", "\ufffd")
    assert drawing.root.findtext("title") == safe
    assert {safe, f"The map is assumed. {safe}"} <= set(drawing.legend)
    assert_stands_alone(drawing)


def test_long_words_are_cut_to_fit_and_whole_in_the_tooltip(make_ruleset):
    name = "第" * 30
    counter = drawn(sample(make_ruleset, pieces=unit(name, "0101"))).pieces[name]
    top = counter.find(".//text")
    assert top.text.endswith("…")
    assert len(top.text) * float(top.get("font-size")) < 46
    assert counter.findtext("title").startswith(name)


def test_each_named_look_differs_from_the_others(make_ruleset):
    for section, key in ("places", "pattern"), ("pieces", "symbol"), ("edges", "line"):
        choices = schema_of("style")["properties"][section]["items"]["properties"][key]["enum"]
        folder, drawings = (
            sample(make_ruleset, "grid: {columns: 1, rows: 2}", unit("a", "0101")),
            set(),
        )
        for choice in choices:
            (folder / "style.yaml").write_text(f"{section}: [{{{key}: {choice}}}]")
            drawings.add(drawn(folder, "--no-legend").text)
        assert len(drawings) == len(choices)


def test_another_process_draws_the_same_bytes(make_ruleset):
    board = (ROOT / "rulesets/napoleon/maps/europe.yaml").read_text("utf-8")
    folder = make_ruleset(files={"maps/europe.yaml": board}, manifest="extends: napoleon")
    command = [sys.executable, "-m", "hexlex", "map", folder]
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONIOENCODING": "ascii"}
    printed = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert printed.decode() == drawn(folder).text


# ---- Layers


def test_the_ground_changes_only_with_what_it_shows(make_ruleset):
    rules = RULES.replace("    terrain:", "    var terrain:")
    start = find_position(
        LoadedRuleset(sample(make_ruleset, GRID, unit("a", "0101"), None, rules)), "demo"
    )
    artist = Artist(start, Style())

    def layers(*changes):
        sight = view_of(changed(start, changes))
        return artist.ground_key(sight), *map(
            svg_text, (artist.ground(sight), artist.pieces(sight))
        )

    def differences(change):
        return [a != b for a, b in zip(layers(), layers(change), strict=True)]

    assert differences("a.at=0202") == differences("@0303.flag=north") == [False, False, True]
    assert differences("@0303.terrain=woods") == [True, True, False]


def test_drawings_on_one_page_share_no_id():
    start = find_position(LoadedRuleset("aslsk3"), "tiger")
    artist, overlay = Artist(start, Style()), overlay_of(start, "around(t34.at, 1)")
    first, second = (
        assert_stands_alone(
            Drawing(
                svg_text(artist.draw(view_of(start), [overlay], overlay.places, True, prefix=it))
            )
        )
        for it in ("one-", "two-")
    )
    assert len(first) == len(second) > 3
    assert not first & second


def test_a_counter_and_the_legend_can_be_had_apart():
    start = find_position(LoadedRuleset(FORD), "crossing")
    artist, sight = Artist(start, Style()), view_of(start)
    counter = Drawing(svg_text(artist.counter(sight, start.world.pieces["b3"])))
    assert words(counter.pieces["b3"]) == ["b3", "3-5"]
    assert {"River", "Road", "Woods"} <= set(Drawing(svg_text(artist.legend(sight))).legend)


# ---- The command


def test_it_replaces_its_own_file_and_no_other(tmp_path):
    out = tmp_path / "ford.svg"
    assert run("map", FORD, "--out", out).out == f"Wrote {out}.\n"
    assert run("map", FORD, "--out", out, "--set", "b1.at=0505", "--json").json["file"] == str(out)
    assert Drawing(out.read_text("utf-8")).pieces["b1"].get("data-at") == "0505"
    out.write_text("<svg>a week's work</svg>")
    assert run("map", FORD, "--out", out, "--json").codes == ["exists"]
    assert out.read_text() == "<svg>a week's work</svg>"
    assert run("map", FORD, "--out", tmp_path / "no" / "such.svg", "--json").codes == ["unwritable"]


def test_a_map_can_be_drawn_bare():
    drawing = drawn(FORD, "--map", "valley", "--no-legend")
    assert (len(drawing.places), drawing.pieces, drawing.all("legend")) == (35, {}, [])


@pytest.mark.parametrize(
    ("arguments", "status", "code"),
    [
        ([ROOT / "examples" / "dice_battle"], 1, "no-map"),
        ([FORD, "--map", "vally"], 1, "unknown-map"),
        ([FORD, "--position", "nowhere"], 2, "no-position"),
        ([FORD, "--map", "valley", "--position", "crossing"], 2, "usage"),
        ([FORD, "--label", "it"], 2, "usage"),
        ([FORD, "--out", "ford.png"], 2, "usage"),
    ],
)
def test_a_bad_request_is_refused(arguments, status, code):
    done = run("map", *arguments, "--json")
    assert (done.status, done.codes) == (status, [code])


def test_costs_are_mixed_numbers_and_other_fractions_are_left_alone():
    shown = (FORD, "--no-legend", "--show", "destinations(b1)")
    costs = drawn(*shown).text
    assert {"½", "1½"} <= set(re.findall(">([^<]+)<", costs))
    assert "/2<" not in costs
    assert ">3/2<" in drawn(*shown, "--label", "3/2").text


def test_a_long_title_over_a_small_map_is_wrapped_and_not_cut(make_ruleset):
    title = "The second day of the battle for the crossroads at the windmill"
    ruleset = sample(make_ruleset, f"title: {title}\ngrid: {{columns: 1, rows: 1}}\n")
    assert title in " ".join(each.text for each in drawn(ruleset).root.iter("text"))
