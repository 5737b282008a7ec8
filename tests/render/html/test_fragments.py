"""A section as HTML: its prose, tables, code and cross-references."""

import pytest

from hexlex.render.html.links import anchor
from hexlex.render.html.sections import Fragments
from hexlex.render.outline import Display, outline
from render.html.pages import classed, links, parsed, rows, text, texts, with_id

RULES = """
    enum Ground = clear, deep_woods, swamp

    [1.1] Results
    > The CRT is below.

    # Read down, then across.
    table crt(die: 1..6, odds: number) -> int:
        | die \\ odds | ..1:2 | 1:1 | 3:2.. |   # From a blurred photograph.
        | 1..2       | -1    | 0?  | 1     |
        | 3, 5       | 0     | ?   | 2     |   # A guess by eye.
        | else       | 1     | 2   | 3?    |

    [1.2] Ground
    inferred: The example needs it.

    record Effects:
        cost: number
        shift: int
    table ground(type: Ground) -> Effects from "ground.csv"
    table wet(type: Ground) -> bool:
        | type  | wet   |
        | swamp | true  |
        | else  | false |

    [2.1] Cost
    rule cost(to: Ground) -> number = ground(to).cost   # Per hex.

    [2.2] Mud
    option: mud
    modify cost(to) by +1 when wet(to)

    [2.3] Frost
    modify cost(to) by -1 when to == swamp despite [2.2]

    [2.4] Deep mud
    option: mud
    replaces: [2.3]
    """
GROUND = """
    type,shift,cost
    clear,0,1
    deep_woods,-1?,2.5
    swamp,?,3:2
    """


@pytest.fixture(scope="module")
def game(make_game):
    return make_game(RULES, files={"ground.csv": GROUND}, manifest="options: {mud: It rains.}")


@pytest.fixture(scope="module")
def fragments(game):
    return Fragments(game.position.ruleset)


@pytest.fixture(scope="module")
def section(fragments):
    sections = fragments.ruleset.rulebook.by_citation
    return lambda citation, **more: parsed(fragments.section(sections[citation], **more))


def test_a_grid_is_laid_out_as_a_chart(section):
    page = section("1.1")
    assert text(next(page.iter("caption"))) == "CRT"
    assert rows(page) == [
        ["Die", "Odds"],
        ["≤ 1:2", "1:1", "≥ 3:2"],
        ["1\u20132", "\u22121", "0?", "1"],
        ["3, 5a", "0", "?", "2"],
        ["other", "1", "2", "3?"],
    ]
    table, legend = next(page.iter("table")), next(page.iter("figcaption"))
    assert (texts(table, "assumed"), texts(table, "unknown")) == (["0?", "3?"], ["?"])
    assert [text(each) for each in legend][1:] == [
        "From a blurred photograph.",
        "a A guess by eye.",
    ]


def test_a_csv_table_keeps_its_own_columns_and_spellings(section):
    ground, wet = section("1.2").iter("table")
    assert rows(ground) == [
        ["Type", "Shift", "Cost"],
        ["clear", "0", "1"],
        ["deep woods", "\u22121?", "2.5"],
        ["swamp", "?", "3:2"],
    ]
    assert (texts(ground, "assumed"), texts(ground, "unknown")) == (["\u22121?"], ["?"])
    assert rows(wet)[1:] == [["swamp", "yes"], ["other", "no"]]


@pytest.mark.parametrize(
    ("question", "citation", "cell", "keys"),
    [
        ("crt(5, 2)", "1.1", "2", ["≥ 3:2", "3, 5a"]),
        ("crt(6, 1:3)", "1.1", "1", ["≤ 1:2", "other"]),
        ("ground(deep_woods).cost", "1.2", "2.5", ["Cost", "deep woods"]),
        ("cost(clear)", "1.2", "1", ["Cost", "clear"]),
        ("cost(swamp)", "1.2", "3:2", ["Cost", "swamp"]),
        ("ground(clear)", "1.2", "clear01", []),
        ("wet(swamp)", "1.2", "swampyes", []),
    ],
)
def test_a_trace_points_to_the_cell_that_it_read(
    game, fragments, section, question, citation, cell, keys
):
    nodes = (each.node for each in outline(game.ask(question).outcome.trace(), Display()).walk())
    node = next(filter(fragments.cell_id, nodes))
    assert fragments.cell_section(node).citation == citation
    page = section(citation, lit=[fragments.cell_id(node)])
    assert classed(page, "lit") == [with_id(page, fragments.cell_id(node))]
    assert (texts(page, "lit"), texts(page, "lit-key")) == ([cell], keys)


def test_a_line_that_read_no_table_points_to_none(game, fragments):
    node = game.ask("1 + 1").outcome.trace()
    assert fragments.cell_id(node) is fragments.cell_section(node) is None


def test_what_a_spreadsheet_did_to_a_table_is_not_printed(make_game):
    rules = """
        record Hit:
            kill_number: int
            name: text
        [1] Odds
        table hit(odds: number) -> Hit from "hit.csv"
        """
    sheet = "Our chart\nKill Number;Odds;Name\n7;03:01;no_change\n5?;01:02;true\n"
    ruleset = make_game(rules, files={"hit.csv": sheet}).position.ruleset
    page = parsed(Fragments(ruleset).section(ruleset.rulebook.sections[0]))
    assert rows(page) == [
        ["Odds", "Kill Number", "Name"],
        ["3:1", "7", "no_change"],
        ["1:2", "5?", "true"],
    ]


def test_code_keeps_its_comments_and_leaves_out_what_is_printed_above(section):
    lines = classed(section("1.1"), "line")
    assert [(each.get("data-line"), text(each)) for each in lines] == [
        ("6", "# Read down, then across."),
        ("7", "table crt(die: 1..6, odds: number) -> int:"),
        (None, "| as printed above |"),
    ]
    assert texts(section("2.1"), "comment") == ["# Per hex."]


def test_a_word_is_a_keyword_only_where_the_parser_takes_it_so(section):
    (listing,) = classed(section("2.3"), "listing")
    assert [each.text for each in listing.iter("b")] == ["modify", "by", "when", "despite"]
    assert links(listing) == ["#s-2.1", "#s-2.2"]


def test_code_is_folded_unless_asked_for(section):
    assert "open" not in next(section("2.1").iter("details")).attrib
    assert "open" in next(section("2.1", code_open=True).iter("details")).attrib
    assert not list(section("2.4").iter("details"))


def test_amendments_are_linked_both_ways(section):
    assert texts(section("2.1"), "reference") == ["Amended by [2.2] Mud (optional); [2.3] Frost"]
    assert texts(section("2.2"), "reference") == ["Amends [2.1] Cost", "Amended by [2.3] Frost"]
    assert links(classed(section("2.3"), "reference")[0]) == ["#s-2.1", "#s-2.2"]


def test_options_and_replacements_are_told(section):
    assert texts(section("2.3"), "conditions") == [
        "Replaced by [2.4] Deep mud, with the option Mud."
    ]
    assert texts(section("2.4"), "conditions") == [
        "Only with the option Mud. Replaces [2.3] Frost."
    ]
    assert not classed(section("2.3"), "idle")
    assert classed(section("2.3", options={"mud"}), "idle")


def test_a_status_comes_with_its_reason(section):
    assert texts(section("1.2"), "status") == ["Inferred The example needs it."]
    assert texts(section("1.1"), "status") == []


@pytest.mark.parametrize(
    ("prose", "linked"),
    [
        ("As in [1.1], [2.1, 2.2] and [9.9].", ["1.1", "2.1", "2.2"]),
        ("Halve it (1.2), and see 2.1. Rule 2.2 is in case 2.3", ["1.2", "2.1", "2.2", "2.3"]),
        ("2.1を参照。移動\uff081.2\uff09", ["2.1", "1.2"]),
        ("It costs 1.2 points, or (2.1 times) more; see 12.1, see 1.10 and `[1.1]`.", []),
    ],
)
def test_prose_links_citations_but_not_numbers(fragments, prose, linked):
    page = parsed(fragments.prose(prose))
    assert [each.get("data-citation") for each in page.iter("a")] == linked
    assert text(page) == prose.replace("`", "")


def test_prose_has_paragraphs_and_lists(fragments):
    page = parsed(fragments.prose("One\nline.\n\nChoose:\n(a) move\nslowly\n(b) fire\n\n- alone"))
    assert [(each.tag, text(each)) for each in page.iter() if each.tag in ("p", "li")] == [
        ("p", "One line."),
        ("p", "Choose:"),
        ("li", "(a)move slowly"),
        ("li", "(b)fire"),
        ("p", "- alone"),
    ]


def test_japanese_lines_are_joined_without_a_space(fragments):
    assert (
        text(parsed(fragments.prose("敵の支配\n地域では、\n停止する。")))
        == "敵の支配地域では、停止する。"
    )


def test_different_names_have_different_ids():
    names = ["a b", "a-b", "a_b", "a+b", "a~2f~b", "A b", "a.b", "a/b", "移動", "戦闘", "a%20b"]
    assert len({anchor("s", name) for name in names}) == len(names)


def test_a_chart_has_no_quotes_and_one_word_for_true(make_game):
    rules = """
        record Row:
            note: text
            wet: bool
        [1] Ground
        table ground(name: text) -> Row:
            | name       | note   | wet  |
            | "Fen, low" | "a, b" | TRUE |
            | Hill       | ""     | x    |
        """
    ruleset = make_game(rules).position.ruleset
    page = parsed(Fragments(ruleset).section(ruleset.rulebook.sections[0]))
    assert rows(page)[1:] == [["Fen, low", "a, b", "yes"], ["Hill", "", "x"]]
