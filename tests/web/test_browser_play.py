"""Playing in a real browser."""

import json
from fractions import Fraction
from math import comb

from playwright.sync_api import expect

from support import FORD, run
from web.sekigahara import MARKUP
from web.serving import serving


def answers(record):
    lines = map(json.loads, record.read_text("utf-8").splitlines())
    return [each["answer"] for each in lines if "answer" in each]


def test_a_patton_move_a_refusal_and_an_attack(serve, visit):
    site = serve("patton")
    site.game("start", position="demo", seed=1)
    tab = visit(site)
    tab.asks("bombard: which target?")
    tab.button("Pass").click()
    tab.asks("move: which unit?")

    tab.counter("a1").click()
    tab.asks("move a1: to which place?")
    reachable = run("explain", "patton", "destinations(a1)", "--position", "demo", "--json")
    full = {"0810", "0910"}  # Two units are there already.
    assert tab.marked("option") == set(reachable.json["value"]) - full

    tab.counter("k1").click()
    expect(tab(".refusal")).to_contain_text("the enemy holds")
    tab(".refusal .cite", "[movement]").click()
    expect(tab("#rules")).to_contain_text("moves units one at a time")
    expect(tab("#rules")).to_contain_text("can_step")
    tab.button("Close the rule").click()

    tab.click_place("0707")
    expect(tab.button("Instead: force march a1 0707")).to_be_visible()
    tab('[data-option="1110"]').click()
    tab.has("a1", at="1110")
    tab.counter("a3").click()
    tab.asks("move a3: to which place?")
    tab.click_place("1110")  # A friend stands there, so the click may have been meant for it.
    tab.button("Commit").click()
    tab.has("a3", at="1110")
    tab.button("Pass").click()

    tab.asks("attack: which target?")
    tab.counter("k1").click()
    tab.asks("Which units attack 1210?")
    assert tab.marked("lit") == {"1210"}
    expect(tab.button("Commit none")).to_be_disabled()
    tab.button("All").last.click()
    # 7 + 5 against 4 is 3:1, and the town shifts that to the table's 3:2 column.
    column = ["AD", "NE", "EX", "DR", "DR", "DD"]
    assert tab.odds() == {
        "AD (attackers disrupted)": "1/6",
        "NE (no effect)": "1/6",
        "EX (exchange)": "1/6",
        "DR (defenders retreat)": "1/3",
        "DD (defenders retreat, disrupted)": "1/6",
    }
    (record,) = site.records
    assert answers(record)[-1] == ["attack", "1210"]

    tab.button("Commit 2").click()
    tab(".step", "The combat die is").click()
    (die,) = answers(record)[6]
    expect(tab("#log .story")).to_contain_text(f"At 3:2, a {die} gives {column[die - 1]}")
    tab.line(f"combat_result({die}, 3/2)").locator(".fact").click()
    expect(tab("#rules td.hx-lit")).to_have_text(column[die - 1])
    expect(tab("#rules td.hx-lit")).to_be_in_viewport()
    expect(tab(".line.assumed", "roll_combat")).to_be_visible()
    expect(tab("#counters .lit")).to_have_count(2)
    tab(".told", "a1").first.click()
    expect(tab('[aria-selected="true"] > .line')).to_contain_text("a1.at: ")
    assert run("replay", record, "--json").json["verified"]


def test_two_tabs_share_one_game_and_a_reload_loses_nothing(serve, visit):
    site = serve(FORD)
    first, second = visit(site), visit(site)
    for tab in (first, second):
        tab.asks("move: which unit?")
    # The second tab hears no news, and acts on what it last saw.
    held = []
    second.page.route("**/api/pulse", lambda route: held.append(route))
    with second.page.expect_request("**/api/pulse"):
        pass
    first.counter("b1").click()
    first.asks("move b1: to which place?")
    first.click_place("0203")
    first.has("b1", at="0203")
    second.button("Pass").click()
    expect(second("#toast")).to_contain_text("The game has moved on")
    second.has("b1", at="0203")
    assert answers(site.records[0]) == [["move", "b1", "0203"]]

    second.page.unroute("**/api/pulse")
    second.page.reload()
    expect(second(".step").last).to_contain_text("Blue: b1 moves to 0203")
    second.button("Undo").click()
    first.has("b1", at="0103")


def test_a_game_outlives_its_server_and_a_mended_record_is_chosen_again(visit, tmp_path):
    with serving(FORD, tmp_path) as site:
        site.game("answer", answer=["move", "b1", "0203"])
        tab = visit(site)
        tab.asks("move: which unit?")
    expect(tab("#offline")).to_be_visible()
    before = tab("#play").get_attribute("data-revision")
    with serving(FORD, tmp_path, site.http.base_url.port) as site:
        expect(tab("#play")).not_to_have_attribute("data-revision", before)
        expect(tab("#record")).to_have_text("ford-crossing-1.jsonl")
        tab.has("b1", at="0203")

        (mine := tmp_path / "mine.txt").write_text("{}")
        tab.button("Load").click()
        tab("#dialog input[type=file]").set_input_files(mine)
        expect(tab("#dialog .where")).to_have_text("mine.txt:1:1")
        mine.write_bytes(site.records[0].read_bytes())
        tab("#dialog input[type=file]").set_input_files(mine)
        expect(tab("#record")).to_have_text("ford-loaded-1.jsonl")
        tab.page.close()
    tab.faults = [each for each in tab.faults if "net::ERR_" not in each]


def test_a_napoleonic_battle_is_weighed_before_the_pass_that_starts_it(serve, visit):
    site = serve("napoleon")
    view = site.game("start", position="austria-at-war", seed=1)
    while view["player"] != "french":
        view = site.game("answer", answer="pass" if view["question"]["kind"] == "offer" else [])
    tab = visit(site)
    expect(tab.button("Commit none")).to_be_enabled()
    tab.counter("a1").click()
    expect(tab(".refusal")).to_contain_text("a1")
    for answer in ([], ["move", "f3", "austria"], ["f4", "f5", "f6"]):
        site.game("answer", answer=answer)
    tab.has("f6", at="austria")
    tab.button("Pass").click()
    # Only ten hits clear five fresh units from their home. Of 8 dice, a 1 is one hit and a 2 two.
    throws = sum(
        comb(8, twos) * comb(8 - twos, ones) * 4 ** (8 - twos - ones)
        for twos in range(9)
        for ones in range(max(10 - 2 * twos, 0), 9 - twos)
    )
    row = tab("table.odds tr", "only france")
    expect(row).to_contain_text(str(Fraction(throws, 6**8)))
    expect(row.locator(".bar")).to_be_in_viewport(ratio=0.9)
    tab.button("Back").click()
    tab.asks("move: which unit?")
    tab.button("Pass").click()
    tab.button("Commit").click()
    expect(tab(".step", "They roll")).to_have_count(1)


def test_a_game_against_the_random_player_is_saved_and_loaded(serve, visit, tmp_path):
    site = serve(FORD)
    tab = visit(site)
    tab.asks("move: which unit?")
    tab.button("New game").click()
    tab("[name=random][value=red]").check()
    tab.page.get_by_label("Seed").fill("3")
    tab.button("Start").click()
    expect(tab("#dialog")).to_be_hidden()
    tab.button("Pass").click()
    expect(tab("#caption")).to_have_text("Turn 2 / blue moves")
    expect(tab(".step", "red").first).to_be_visible()
    steps = tab(".step").all_inner_texts()

    tab.download("Save a copy").save_as(copy := tmp_path / "copy.jsonl")
    assert copy.read_bytes() == site.records[0].read_bytes()
    tab.button("New game").click()
    tab.button("Start").click()
    expect(tab(".step")).to_have_count(1)
    tab.button("Load").click()
    tab("#dialog input[type=file]").set_input_files(copy)
    expect(tab("#caption")).to_have_text("Turn 2 / blue moves")
    assert tab(".step").all_inner_texts() == steps


def test_the_random_player_can_be_paused_and_replaced(serve, visit):
    site = serve(FORD)
    site.game("start", position="crossing", seed=1, random=["blue", "red"])
    tab = visit(site, "#examples")
    held = []
    tab.page.route("**/api/game/advance", lambda route: held.append(route))
    with tab.page.expect_request("**/api/game/advance"):
        tab.page.get_by_role("link", name="Play").click()
    tab.button("Pause").click()
    tab.asks("Paused")
    # The new game has to wait for the move that is on its way.
    tab.button("New game").click()
    tab("[name=random][value=blue]").uncheck()
    tab.button("Start").click()
    held[0].continue_()
    tab.asks("move: which unit?")
    assert len(answers(site.records[0])) == 1


def test_every_kind_of_request_by_keyboard_in_japanese(serve, visit, sekigahara):
    site = serve(sekigahara)
    site.game("start", position="決戦", own_dice=True)
    tab = visit(site)
    keys = tab.page.keyboard
    tab.asks("Draw the 札")
    keys.press("q")
    tab.enter("霧")

    tab.asks("行軍: which 部隊?")
    tab.enter("家康")
    tab.asks("行軍 家康: to which place?")
    tab.enter("関ケ原")
    tab.has("家康", at="関ケ原")
    tab.asks("行軍: which 部隊?")
    tab.enter("家康")
    tab.asks("行軍 家康: to which place?")
    tab.enter("笹尾山")
    expect(tab(".refusal")).to_contain_text("敵のいる場所には入れない。")
    keys.press("Escape")
    tab.asks("行軍: which 部隊?")

    keys.press("Shift+Tab")
    keys.press("Enter")
    tab.asks("鬨 2")
    keys.press("Enter")
    expect(tab(".step").last).to_contain_text("東軍: 鬨 (2)")
    expect(tab("#state .changed")).to_have_text("得点2")
    tab.asks("行軍: which 部隊?")
    keys.press("Shift+Tab")
    keys.press("Shift+Tab")
    keys.press("Enter")
    tab.asks("射撃: which target?")
    keys.press("ArrowDown")
    keys.press("Enter")
    tab.asks("射撃 三成: which 弾?")
    tab.enter("\N{FULLWIDTH DIGIT TWO}")
    # 2d6 + 1 reaches 10 in 4 + 3 + 2 + 1 of 36 ways.
    assert tab.odds() == {"三成 is now marked “敗走”": "5/18", "no change": "13/18"}
    keys.press("Enter")
    expect(tab.prompt).to_contain_text("Roll 2 dice (賽)")
    tab.enter("7 1")
    expect(tab("#question .problem")).to_contain_text("A d6 has no face 7")
    tab("#question input").clear()
    tab.enter("\N{FULLWIDTH DIGIT FOUR}、5")

    tab.asks("行軍: which 部隊?")
    tab.button("Pass").press("Enter")
    tab.asks("先鋒は誰か")
    tab.enter("三成")
    tab.enter("秀秋")
    expect(tab(".refusal")).to_contain_text(", not 1")
    tab.enter("三成")
    expect(tab.button("Commit 1")).to_be_enabled()
    tab.button("Commit 1").press("Enter")
    tab.asks("陣形は")
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        keys.press(key)
    tab.asks("The game is over: 東軍 wins")
    assert answers(site.records[0]) == [
        "霧",
        ["行軍", "家康", "関ケ原"],
        ["鬨", 2],
        ["射撃", "三成", 2],
        [4, 5],
        "pass",
        ["秀秋"],
        MARKUP,
    ]

    keys.press("/")
    tab.enter("手順")
    tab(".matches a", MARKUP).first.press("Enter")
    for part in ("#rules h3", "#rules .hx-section", "#log .note", "#log .heading"):
        expect(tab(part).first).to_contain_text(MARKUP)
    expect(tab("main img")).to_have_count(0)


def test_the_map_pans_zooms_and_is_played_by_keyboard(serve, visit):
    tab = visit(serve(FORD))
    keys = tab.page.keyboard
    tab.asks("move: which unit?")
    left, right = tab.place("0303"), tab.place("0503")
    tab.page.mouse.move(*left)
    whole = tab("#map").get_attribute("viewBox")
    tab.page.mouse.wheel(0, -200)
    expect(tab("#map")).not_to_have_attribute("viewBox", whole)
    x, y = tab.place("0303")
    assert tab.place("0503")[0] - x > 1.3 * (right[0] - left[0])
    tab.drag((x, y), (x + 30, y))
    assert round(tab.place("0303")[0] - x) == 30
    keys.press("0")
    assert tab.place("0303") == left

    tab.page.mouse.move(*(corner := tab.place("0205")))
    expect(tab("#inspector")).to_contain_text("0205")
    assert tab.middle(tab("#inspector"))[1] < corner[1] / 2
    tab.button("Key").click()
    keys.press("Escape")
    expect(tab("#key")).to_be_hidden()
    keys.press("m")

    for key in ["ArrowLeft"] * 8 + ["ArrowUp"] * 8 + ["ArrowDown"] * 2:
        keys.press(key)
    expect(tab("#inspector")).to_contain_text("b1 at 0103")
    keys.press("Enter")
    tab.asks("move b1: to which place?")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        keys.press(key)
    tab.has("b1", at="0303")
    expect(tab.button("Undo")).to_be_enabled()
    keys.press("Control+z")
    tab.has("b1", at="0103")


def test_an_option_is_given_a_value_for_a_game_and_in_the_sandbox(serve, visit, ford):
    (ford / "rules" / "9-handicap.rules").write_text(
        "[9] Handicap\noption handicap: 0..3 = 1\noption purse: int = 10\n"
    )
    site = serve(ford)
    tab = visit(site)
    tab.asks("move: which unit?")
    tab.button("New game").click()
    tab("#dialog [data-option=handicap]").select_option("3")
    tab("#dialog [data-option=purse]").fill("lots")
    tab.button("Start").click()
    expect(tab("#dialog")).to_contain_text("is not an int")
    tab("#dialog [data-option=purse]").fill("25")
    tab.button("Start").click()
    expect(tab("#dialog")).to_be_hidden()
    assert site.game("view")["options"] == ["handicap=3", "purse=25"]

    tab.page.get_by_role("link", name="Author").click()
    tab("#base-options summary").click()
    tab("#base-options [data-option=handicap]").select_option("2")
    tab("#call").fill("handicap + purse")
    tab.button("Run").click()
    expect(tab.line("handicap + purse")).to_contain_text("= 12")
