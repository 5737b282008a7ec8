"""Dice with symbols, a way picked on the map and a dead end, in a real browser."""

from playwright.sync_api import expect

RULES = """enum Side = blue, red
enum Face = miss, flag, hit
kind Place:
    town: bool = false
kind Unit:
    side: Side
    var at: Place? = none
    var moved: bool = false
var taken: list of Place = {}
var pile: deck of Face = shuffled(Face)
[1] Marching
search march(u: Unit) = reach(u.at, within=6)
action move(u from Unit, to from march(u)) by u.side:
    choose way from ways(march(u), to, matters=_.town) by u.side "By which way?"
    set u.moved = true
    for p in way.entered:
        set u.at = p
        if p.town: set taken += {p}
forbid move(u, _) when u.moved
[2] The towns must be taken
procedure play():
    roll faces = pool(2, Face)
    offer move to blue finish when count(taken) == 2
    victory Side
"""
FILES = {
    "maps/field.yaml": "grid: {columns: 6, rows: 4}\nplaces: [{town: true, at: [0301, 0502]}]",
    "scenarios/demo.yaml": "map: field\npieces: {b1: {kind: Unit, side: blue, at: 0203}}",
}


def test_symbols_a_way_and_a_dead_end(serve, visit, make_ruleset):
    site = serve(make_ruleset(RULES, FILES, "players: Side\n"))
    site.game("start", position="demo", own_dice=True)
    tab = visit(site)
    tab.button("hit").click()
    tab.button("flag").click()
    expect(tab("#log")).to_contain_text("hit and flag")

    tab.counter("b1").click()
    tab.asks("move b1: to which place?")
    tab.click_place("0401")
    tab.asks("By which way?")
    tab.click_place("0301")
    expect(tab('#question [aria-pressed="true"]')).to_contain_text("0301 → 0401")
    tab.button("Go this way").click()
    expect(tab("#question")).to_contain_text("[2] The towns must be taken bars passing")

    tab.click_place("0502")
    assert tab.marked("chosen") == {"0301", "0502"}
    tab.button("Go this way").click()
    expect(tab.prompt).to_contain_text("blue and red win")


def test_one_click_leaves_a_dead_end(serve, visit, make_ruleset):
    rules = """
        enum Side = blue, red
        var total: int = 0
        [1] Making 21
        action add(n from {4, 7}) by blue: set total += n
        forbid add(_) when total >= 21
        procedure play(): offer add to blue finish when total == 21
    """
    site = serve(make_ruleset(rules, manifest="players: Side\n"))
    for n in (4, 7, 7):
        site.game("answer", answer=["add", n])
    tab = visit(site)
    tab("#question").get_by_text("7", exact=True).click()
    expect(tab("#question")).to_contain_text("takes back your last 3 decisions")
    tab.button("Undo from this dead end").click()
    expect(tab("#undo")).to_be_disabled()
