"""Completion in half-typed code, asked of the real server."""

from random import Random

import pytest

from lsp.client import CURSOR, uri_of
from support import FORD

UNIT = {"side", "strength", "movement", "mounted", "at", "reduced", "moved", "fought"}
PLACE = {"terrain", "owner"}
ROUTE = {"places", "cost", "end", "entered"}
URI = uri_of(FORD / "rules" / "9-unsaved.rules")
PROCEDURE = "procedure p(u: Unit):\n    "


def offered(editor, code):
    return editor.completion(URI, f"[9] New\n{code}" + CURSOR * (CURSOR not in code))


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("rule f(u: Unit) -> int = u.", UNIT),
        ("rule f(u: Unit) -> int = max(1, (u.at.ter", PLACE),
        ("rule f(u: Unit) -> int = not edge(u.at, u.at).", {"river", "road"}),
        ("rule f(u: Unit) -> int = terrain(woods).", {"cost", "shift"}),
        ("rule f(us: list of Unit) -> int = sum(e.‸ for e in us if true", UNIT),
        ("rule f(us: list of Unit) -> int = us.", set()),
        ("rule f(\n    n: int,\n    p: Place?,\n) -> int =\n    p.", PLACE),
        ("modify step_cost(a, _, c) by +1 when c.", PLACE),
        ("action a(u from Unit, to from destinations(u)) by to.", PLACE),
        (PROCEDURE + "let p = u.at\n    for e in Unit at p:\n        if e.", UNIT),
        (PROCEDURE + "choose p from neighbours(u.at) by u.side\n    set p.", PLACE),
        (PROCEDURE + 'note "森🎲 {u.‸}"', UNIT),
        (PROCEDURE + "for w in ways(u.at):\n        set u.at = w.", ROUTE),
        (PROCEDURE + "let n = first(routes(u.at, u.at, within=2)).end.", PLACE),
        (PROCEDURE + "let n = neighbour(u.at, 2).", PLACE),
        (PROCEDURE + "let n = first(sides_crossed(u.at, u.at)).", {"river", "road"}),
        (PROCEDURE + "let s = Side.", {"blue", "red"}),
        (
            PROCEDURE + "do ",
            {"play", "move", "enter", "attack", "fight", "take_loss", "retreat", "p"},
        ),
        (PROCEDURE + "offer move, ", {"move", "attack"}),
        ("var v: int = 0 per ", {"turn", "phase"}),
        ("at end of ", {"turn", "phase"}),
        ("after Unit(u).", UNIT),
        ("after Unit(u).at changes when u.", UNIT),
        ("piece p: ", {"Unit", "Place", "Edge"}),
        ("option who: Side = red\noption: who = ", {"blue", "red"}),
        ("option: not m", {"mud"}),
        ("always @01", {f"010{row}" for row in range(1, 6)}),
        ("> Prose about u.", set()),
        (PROCEDURE + "pass  # u.", set()),
        (PROCEDURE + 'note "u.', set()),
        ("rule ", set()),
    ],
)
def test_just_these_are_offered(editor, code, wanted):
    assert set(offered(editor, code)) == wanted


@pytest.mark.parametrize(
    ("code", "among", "not_among"),
    [
        ("ru", "rule override assumed:", "let strength"),
        ("forbid ", "can_step move", "enter count"),
        ("override ", "step_cost results", "move"),
        ("instead of ", "enter move", "step_cost"),
        ("rule f(u: ", "Unit Side int", "strength"),
        ("rule f() -> list of ", "Unit Place", "count"),
        ("kind K:\n    var n: ", "Unit bool", "count"),
        ("forbid move(u, to) when ", "u to empty count blue despite", "enter let"),
        (PROCEDURE, "let roll u", "rule"),
        (PROCEDURE + "if u.moved: ", "set return", "int"),
        (PROCEDURE + "if true:\n        let a = 1\n    let b = 2\n    let c = ", "u b", "a c"),
        (PROCEDURE + "for a in Side:\n        roll b = d6\n        ", "a b", "rule"),
        (PROCEDURE + "for a in Side:\n        pass\n    note ‸\n    let b = 1", "u", "a b"),
        (PROCEDURE + "let n = count(a for a in Side) + ", "u", "a"),
        ("rule f() -> int = most(Unit, by=_.", "strength terrain", "count"),
    ],
)
def test_what_is_offered_suits_the_place(editor, code, among, not_among):
    found = set(offered(editor, code))
    assert (set(among.split()) - found, found & set(not_among.split())) == (set(), set())


def test_what_is_inserted(editor):
    def edit(code, label):
        found = offered(editor, code)[label].text_edit
        return found.range.start.character, found.range.end.character, found.new_text

    assert edit("modify ste", "step_cost") == (7, 10, "step_cost(u, from, to)")
    assert edit("modify ste‸(a, b, c)", "step_cost") == (7, 10, "step_cost")
    assert edit("permit f(u) despite [2.2, 2.‸]", "2.6") == (26, 28, "2.6")
    assert offered(editor, "replaces: [")["2.6"].detail == "From zone to zone"


def test_fields_and_cells_while_a_kind_is_broken(editor, make_ruleset):
    types = "enum R = hit, miss\nkind Unit:\n    size: int\nkind Tank is Unit:\n    gun: int\n"
    table = "[1] T\ntable t(n: 1..2) -> R:\n    | n | r |\n    | 1 | "
    uri = uri_of(make_ruleset(types) / "rules" / "main.rules")
    assert set(editor.completion(uri, types + table + CURSOR + "\n    | 2 | hit |")) == {
        "hit",
        "miss",
    }
    broken = types.replace("size: int", "size: int\n    var")
    rule = "[1] T\nrule f(u: Unit) -> bool = "
    assert set(editor.completion(uri, broken + rule + "u.‸")) == {"size"}
    assert set(editor.completion(uri, broken + rule + "u in Tank and u.‸")) == {"size", "gun"}


def test_every_request_is_answered_wherever_typing_stops(editor):
    random, text = Random(0), (FORD / "rules" / "3-combat.rules").read_text("utf-8")
    for _ in range(15):
        cut = random.randrange(len(text))
        typed = text[:cut] + CURSOR + text[cut + random.choice([0, 3, 40, len(text)]) :]
        lines = typed.split("\n")
        for each in editor.completion("untitled:1", typed).values():
            assert each.text_edit.range.start.line == text[:cut].count("\n")
        headings = [each for each in editor.outline("untitled:1", typed) if each.name[0] == "["]
        assert all(
            lines[each.range.start.line].strip(CURSOR)[0] in "[0123456789" for each in headings
        )
        assert editor.hover("untitled:1", typed) != ""


@pytest.mark.parametrize(
    "call",
    [
        "row(p)",
        "neighbour(p, hour)",
        "sides_crossed(a, b)",
        "corners_touched(a, b)",
        "take(xs, n)",
        "drop(xs, n)",
        "reverse(xs)",
        "shuffled(xs)",
        "ways(start, goal?",
    ],
)
def test_a_built_in_is_offered_and_described(editor, call):
    name = call.partition("(")[0]
    assert offered(editor, "rule f() -> int = ")[name].detail.startswith(call)
    assert call in editor.hover(URI, f"[9] New\nrule f() -> int = {CURSOR}{name}(1)")


def test_a_declared_piece_in_a_table(editor, make_ruleset):
    text = (
        "kind Card\nkind Chit\npiece ace: Card\npiece king: Card\npiece one: Chit\n"
        "[1] T\ntable t(c: Card) -> int:\n    | c | n |\n    | a‸ce | 1 |\n"
    )
    uri = uri_of(make_ruleset(text.replace(CURSOR, "")) / "rules" / "main.rules")
    assert set(editor.completion(uri, text)) == {"ace", "king"}
    assert [each.range.start.line for each in editor.references(uri, text)] == [2, 8]
