"""The maps in a book."""

import base64

import pytest

from render.html.pages import assert_stands_alone, book_of, classed, text, with_id

RULES = """
    kind Unit:
        var at: Place? = none
    [1] Walking
    procedure walk(u: Unit, to: Place):
        set u.at = to
    """
FILES = {
    "maps/plain.yaml": "grid: {columns: 20, rows: 20}",
    "scenarios/start.yaml": """
        map: plain
        pieces:
          near: {kind: Unit, at: 0303}
          far: {kind: Unit, at: 1818}
        """,
}
STEPS = {
    "walk": ['do: "walk(near, @0304)"'],
    "look": ["expect: {far.at: 1818}"],
    "there": ['expect: {"distance(@1818, @1817)": 1}'],
    "sum": ["expect: {1 + 1: 2}"],
    "twice": ['do: "walk(near, @0304)"', '{set: {near.at: 1010}, do: "walk(near, @1011)"}'],
}


def examples():
    return {
        f"examples/{name}.yaml": "\n  - ".join(["title: T\nscenario: start\nsteps:", *steps])
        for name, steps in STEPS.items()
    }


@pytest.fixture(scope="module")
def page(make_ruleset):
    return book_of(make_ruleset(RULES, FILES | examples()))


def drawn(page, name):
    """Each figure's caption, and where its pieces stand."""
    return [
        (
            "".join(map(text, figure.iter("figcaption"))),
            {each.get("data-piece"): each.get("data-at") for each in classed(figure, "piece")},
        )
        for figure in with_id(page, name).iter("figure")
    ]


def test_a_scenario_is_drawn_whole(page):
    assert drawn(page, "p-start") == [("", {"near": "0303", "far": "1818"})]


def test_the_cover_owns_up_to_a_map_that_is_made_up(page, make_ruleset):
    assert text(classed(page, "art")[0][-1]) == "Start"
    made_up = FILES | {"maps/plain.yaml": FILES["maps/plain.yaml"] + "\nassumed: Ours."}
    (art,) = classed(book_of(make_ruleset(RULES, made_up)), "art")
    assert text(art[-1]) == "Start, with an assumed map"


def test_an_example_is_cropped_to_what_it_is_about(page):
    assert drawn(page, "e-walk") == [("Before", {"near": "0303"}), ("After", {"near": "0304"})]
    assert drawn(page, "e-look") == drawn(page, "e-there") == [("", {"far": "1818"})]
    assert drawn(page, "e-sum") == []


def test_a_step_that_starts_elsewhere_is_drawn_afresh(page):
    assert drawn(page, "e-twice") == [
        ("Before step 1", {"near": "0303"}),
        ("After step 1", {"near": "0304"}),
        ("Before step 2", {"near": "1010"}),
        ("After step 2", {"near": "1011"}),
    ]


def test_a_maps_picture_is_in_the_book_once(make_ruleset):
    picture = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    style = {
        "land.svg": picture,
        "style.yaml": """
            maps:
              plain:
                background: {image: land.svg, size: [1300, 1500]}
                positions: {0101: [50, 50], 2020: [1190, 1401]}
            """,
    }
    page = book_of(make_ruleset(RULES, FILES | examples() | style))
    (image,) = page.iter("image")
    assert image.get("href").endswith(base64.b64encode(picture).decode())
    assert all(list(each.iter("use")) for each in with_id(page, "examples").iter("svg"))
    assert_stands_alone(page)


def test_a_refused_move_has_an_x_and_no_other_moves_arrow(make_ruleset):
    rules = RULES + (
        "action step(u from Unit, to from neighbours(u.at)):\n        set u.at = to\n"
        "    forbid step(_, to) when to == @0302\n"
    )
    steps = '[{do: "step(near, @0302)", refused: ["1"]}, {do: "step(near, @0304)"}]'
    files = FILES | {"examples/no.yaml": f"title: T\nscenario: start\nsteps: {steps}"}
    refused, made = classed(with_id(book_of(make_ruleset(rules, files)), "e-no"), "move")

    def marks(step):
        overlays = classed(step, "overlays")[0]
        heads = [it for it in overlays.iter("path") if it.get("d").startswith("M0 0L8")]
        return len(heads), [each.text for each in overlays.iter("text")]

    assert marks(refused) == (0, ["X"])
    assert marks(made) == (1, [])
