"""Two browsers that share nothing play hosted games to the end."""

import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from web.hosted import BEACONS, hosting
from web.tabs import Tab

# The page's own script gives the first legal answer to each question, until the game is over.
PLAY_ON = """async () => {
  const { game } = await import("./game.js");
  const answer = async ({ kind, options, actions }) => {
    if (kind !== "offer") return options[0].value;
    let draft = actions[0];
    const act = (...more) => [actions[0].name, ...[...draft.chosen, ...more].map((it) => it.value)];
    while (draft.parameter) {
      const { options: next } = draft.parameter;
      const beacon = next.find(({ place }) => ["high_tor", "bridge", "barrow"].includes(place));
      draft = await game.look("consider", { act: act(beacon ?? next[0]) });
    }
    return act();
  };
  const play = async () => {
    const { question, ending } = game.view;
    if (question) await game.change("answer", { answer: await answer(question) });
    if (!ending) setTimeout(play, question ? 0 : 50);
  };
  play();
}"""
SEND = """async (answers) => {
  const { game } = await import("./game.js");
  for (const answer of answers) await game.change("answer", { answer });
}"""


@pytest.fixture
def open_link(browser):
    """Opens a link in a browser window of its own."""
    tabs = []
    with ExitStack() as stack:

        def open_window(site):
            context = browser.new_context(viewport={"width": 1366, "height": 768})
            stack.callback(context.close)
            context.set_default_timeout(60_000)
            tabs.append(Tab(context.new_page(), site, ""))
            return tabs[-1]

        yield open_window
        assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def host_of(tmp_path):
    with ExitStack() as stack:
        yield lambda ruleset: stack.enter_context(hosting(ruleset, tmp_path))


def photograph(name, *tabs):
    """For whoever wants to look: set HEXLEX_SCREENSHOTS to a folder."""
    for number, tab in enumerate(tabs if (folder := os.environ.get("HEXLEX_SCREENSHOTS")) else ()):
        tab.page.screenshot(path=f"{folder}/{name}-{number}.png")


def test_two_browsers_play_beacons_to_the_end(host_of, open_link):
    host = host_of(BEACONS)
    desk = open_link(host)
    desk("#games select").select_option("raid")
    desk.button("Begin").click()
    addresses = [desk(f'[aria-label="{each}: link"]').input_value() for each in ("west", "east")]
    photograph("host", desk)
    desk.page.close()
    west, east = (open_link(host.at(each)) for each in addresses)
    expect(east("#whose")).to_have_text("You are east")
    expect(east("#tabs")).to_be_hidden()
    for tab in (east, west):
        expect(tab.prompt).to_contain_text("deploy")
    east.page.evaluate(SEND, [["deploy", "east_knights", "fen"]])
    east.has("east_knights", "fen")
    expect(west("#counters [data-piece]")).to_have_count(0)
    for tab, name in ((east, "east"), (west, "west")):
        rest = ["archers", "spears", "decoy", *["knights"] * (tab is west)]
        tab.page.evaluate(SEND, [["deploy", f"{name}_{each}", f"{name}_hall"] for each in rest])
    for tab in (east, west):
        tab.asks("Lay a card face down.")
    east("#question .body button").first.click()
    east.asks("Sealed. Waiting for the others")
    expect(west('#counters [data-piece^="block_"]')).to_have_count(4)
    expect(west('#counters [data-piece^="east_"]')).to_have_count(0)
    photograph("beacons", west, east)
    for tab in (west, east):
        tab.page.evaluate(PLAY_ON)
    for tab in (west, east):
        expect(tab.prompt).to_contain_text("The game is over")
    assert west.prompt.inner_text() == east.prompt.inner_text()
    photograph("beacons-over", west, east)


def test_two_browsers_play_l_attaque_to_the_end(host_of, open_link):
    links = host_of("attaque").begin("demo")
    red, blue = open_link(links["red"]), open_link(links["blue"])
    for tab, side, placed in (
        (red, "red", {"scout_1": "0107"}),
        (blue, "blue", {"flag": "0104", "sergeant_1": "0904"}),
    ):
        expect(tab.prompt).to_contain_text("Which piece is placed next?")
        deployed = [["deploy", side, f"{side}_{name}", at] for name, at in placed.items()]
        tab.page.evaluate(SEND, [*deployed, ["scatter", side]])

    def move(tab, piece, to):
        expect(tab.prompt).to_contain_text("move")
        tab.page.evaluate(SEND, [["move", piece, to]])

    move(red, "red_scout_1", "0106")
    move(blue, "blue_sergeant_1", "0905")
    expect(red.prompt).to_contain_text("move")
    red.button("Undo").click()
    expect(blue("#held-back")).to_contain_text("May red take back")
    photograph("attaque", red, blue)
    blue.button("Refuse").click()
    expect(red("#held-back")).to_contain_text("blue does not agree")
    expect(red('#counters [data-piece^="blue_"]')).to_have_count(0)
    red.counter("red_scout_1").click()
    expect(red('#marks [data-mark="0105"]')).to_be_attached()
    red.click_place("0105")
    expect(red.prompt).to_contain_text("attack")
    red.click_place("0104")
    for tab in (red, blue):
        tab.asks("The game is over: red wins")
