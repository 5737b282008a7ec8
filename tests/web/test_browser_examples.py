"""Stepping through worked examples in a real browser. The values are the examples' own."""

from playwright.sync_api import expect

from web.sekigahara import MARKUP


def test_the_tank_shot_with_its_line_of_sight(serve, visit):
    tab = visit(serve("aslsk3"), "#examples")
    tab('[data-example="tiger-shot"]').click()
    expect(tab(".progress")).to_have_text("Set-up")
    tab.has("tiger", at="uU5")
    expect(tab.counter("t34")).not_to_contain_text("Wreck")

    tab.button("Next step").click()
    expect(tab.line("shoot(")).to_contain_text("shoot(tiger, t34, VTT, AP) = wreck")
    expect(tab.counter("t34")).to_contain_text("Wreck")
    expect(tab(".line.assumed", "facing_hit")).to_contain_text(
        "facing_hit(tiger, t34, turret) = side"
    )

    for _ in range(3):
        tab.button("Next line").click()
    expect(tab("[aria-selected=true] > .line")).to_contain_text("to_hit_chart(VTT, AP")
    expect(tab("#rules td.hx-lit")).to_have_text("9")
    expect(tab.counter("t34")).not_to_contain_text("Wreck")

    tab.line("grain_in_the_way(uU5, vN5)").locator(".fact").click()
    expect(tab("#rules h3")).to_contain_text("Hindrance")
    expect(tab("#marks .lit")).to_have_count(5)
    assert tab.marked("lit") == {"uU5", "vN5", "vO4", "vN4", "vO5"}
    # What is drawn over the map reaches from the firer's hex to the target's, and no further.
    drawn = tab("#overlays").bounding_box()
    (right, top), (left, bottom) = tab.place("uU5"), tab.place("vN5")
    hex_width = tab('#ground [data-place="uU5"]').bounding_box()["width"]
    assert 0 < drawn["width"] - (right - left) < 2 * hex_width
    assert 0 < drawn["height"] - (bottom - top) < 2 * hex_width

    for key in ("ArrowRight", "ArrowRight"):
        tab.page.keyboard.press(key)
        expect(tab.line("line(uU5, vN5)")).to_contain_text("vO4 vN4|vO5")
    expect(tab("[aria-selected=true] > .line")).to_contain_text("line(uU5, vN5)")


def test_the_napoleonic_battle_step_by_step(serve, visit):
    tab = visit(serve("napoleon"), "#examples")
    row = tab('[data-example="qa-06-battle-in-france"]')
    expect(row.get_by_role("img", name="misprint")).to_be_visible()
    row.click()
    steps = [
        "attack_dice(",
        "Misprint: The stack of Austria in France is 0/3, where the source prints 0/4.",
        "routing(france) = {britain, austria}",
        "[towards home]",
        "Italy is not next to France",
        "[rout to sea]",
        "Misprint: The stack of Austria in France is 1/2, where the source prints 2/2.",
        "fire(4) = 3",
        "routing(france) = {}",
    ]
    tab.has("b1", at="france")
    for number, text in enumerate(steps, 1):
        tab.button("Next step").click()
        expect(tab(".progress")).to_have_text(f"Step {number} of 9")
        expect(tab(".step-body")).to_contain_text(text)
        expect(tab(".refusal")).to_have_count(int(number in (4, 5, 6)))
        tab.has("b1", at="france" if number < 7 else "atlantic")
    tab.page.reload()
    expect(tab(".progress")).to_have_text("Step 9 of 9")
    tab.button("Back").click()
    expect(tab(".step-body")).to_contain_text("fire(4) = 3")


def test_an_example_with_a_japanese_name(serve, visit, sekigahara):
    tab = visit(serve(sekigahara), "#examples")
    tab('[data-example="初手"]').click()
    expect(tab(".example-head h2")).to_contain_text(f"家康、前へ {MARKUP}")
    tab.button("Next step").click()
    tab.has("家康", at="関ケ原")
    tab.line("行軍(家康, 関ケ原)").locator(".cite").click()
    expect(tab("#rules")).to_contain_text("隣の空いた場所へ動く。")
    tab.button("Key").click()
    expect(tab('#key [data-piece="秀忠"]')).to_be_visible()
    expect(tab("main img")).to_have_count(0)
