"""What a new player meets at the table, in a real browser."""

from playwright.sync_api import expect

from support import FORD
from web.serving import serving

SPRING_TIDE = FORD.parent / "spring_tide"
TO_THE_ATTACK = (["move", "b1", "0403"], "pass")


def ford_after(site, *answers, **settings):
    site.game("start", position="crossing", seed=4, **settings)
    for each in answers:
        site.game("answer", answer=each)
    return site


def steps(site):
    return len(site.game("view")["log"]) - 1


def test_a_pass_says_what_it_ends_and_a_double_click_is_one_answer(serve, visit):
    site = ford_after(serve(FORD), TO_THE_ATTACK[0])
    tab = visit(site)
    expect(tab.button("Pass")).to_have_text("Pass ends “blue moves”")
    expect(tab("#goal")).to_contain_text("Blue wins by owning every town at the end. [1.2]")
    expect(tab("#goal dd")).to_have_text(["0 of 1", "Red"])
    tab.counter("b2").click()
    tab.asks("move b2: to which place?")
    expect(tab.button("Pass")).to_have_count(0)
    tab.button("Back").click()

    mouse = tab.page.mouse
    mouse.click(*tab.middle(tab.button("Pass")))
    tab.asks("attack: which target?")
    mouse.move(*tab.middle(tab.button("Pass")))
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    tab.counter("r1").click()
    expect(tab.button("Commit none")).to_be_visible()
    assert steps(site) == 3
    tab.button("Back").click()
    tab.asks("attack: which target?")
    assert steps(site) == 2


def test_a_click_on_a_friend_takes_it_in_hand(serve, visit):
    site = serve("patton")
    site.game("start", position="demo", seed=1)
    site.game("answer", answer="pass")
    tab = visit(site)
    tab.asks("move: which unit?")
    tab.counter("a1").click()
    tab.asks("move a1: to which place?")
    assert "1109" in tab.marked("option")
    tab.counter("a6").click()
    tab.asks("move a6: to which place?")
    assert steps(site) == 1
    tab.button("Instead: move a1 1109").click()
    tab.has("a1", at="1109")


def test_a_rewind_warns_and_can_be_redone(serve, visit):
    site = ford_after(serve(FORD), *TO_THE_ATTACK, ["attack", "r1"], ["b1"])
    before, count = site.game("view")["log"], steps(site)
    tab = visit(site)
    tab(".step", "b1 moves").click()
    tab.button("Rewind to just before this").click()
    expect(tab("#log .caution")).to_contain_text(f"{count} steps, past a roll or a draw")
    assert steps(site) == count
    tab.button(f"Take back {count} steps").click()
    tab.has("b1", at="0103")
    tab.button("Redo").click()
    expect(tab.button("Redo")).to_be_hidden()
    assert site.game("view")["log"] == before

    tab.button("Load").click()
    tab(".records button", "Turn 1").click()
    expect(tab("#news")).to_contain_text("This record has 1 rewind past a roll or a draw")
    expect(tab("#news li")).to_contain_text(f"from step {count} to step 0 took back die")


def test_a_saved_game_is_offered_after_a_restart(serve, visit, tmp_path):
    with serving(FORD, tmp_path / "games") as site:
        ford_after(site, *TO_THE_ATTACK, random=["red"])
    tab = visit(serve(FORD))
    for words in ("Turn 1 / blue attacks", "blue (person), red (random)", "2 steps"):
        expect(tab("#news")).to_contain_text(words)
    tab.button("Go on with it").click()
    tab.has("b1", at="0403")
    expect(tab("#news")).to_be_empty()


def test_only_the_sides_in_play_are_offered(serve, visit):
    tab = visit(serve("napoleon"))
    expect(tab("#goal")).to_contain_text("wins with at least two")
    expect(tab("#state")).to_contain_text("war_state")
    expect(tab("#state")).not_to_contain_text("ally_a")
    tab.button("New game").click()
    sides = tab("label:has([name=random]):visible")
    expect(sides).to_have_text(["french", "allies"])
    tab("#dialog [value=several_allies]").check()
    expect(sides).to_have_text(["french", "ally_a", "ally_b", "ally_c"])


def test_a_card_shows_all_its_text(serve, visit):
    site = serve(SPRING_TIDE)
    view = site.game("start", position=site.ask("ruleset")["start"], seed=1)
    while view["question"]["kind"] != "offer":
        view = site.game("answer", answer=view["question"]["options"][0]["value"])
    texts = visit(site)(".option small")
    expect(texts.first).to_contain_text("[5.")
    fits = "it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 2"
    assert all(each.evaluate(fits) for each in texts.all())


def test_a_refusal_shows_what_it_rests_on(serve, visit, ford):
    rules = "[9] Caution\nassumed: A guess.\nforbid move(u, to) when to == @0203\n"
    (ford / "rules" / "9-caution.rules").write_text(rules)
    tab = visit(serve(ford))
    tab.asks("move: which unit?")
    tab.counter("b1").click()
    tab.asks("move b1: to which place?")
    tab.click_place("0203")
    expect(tab("#question .assumptions")).to_contain_text("A guess.")
