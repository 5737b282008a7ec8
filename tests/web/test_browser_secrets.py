from pathlib import Path

from playwright.sync_api import expect

FOG = Path(__file__).parents[1] / "game" / "secrets" / "fixtures" / "fog"


def test_two_people_pass_the_screen(serve, visit):
    tab = visit(serve(FOG))
    tab.asks("Pass the screen to blue")
    expect(tab.counter("blue_guard")).to_have_count(0)
    tab.button("I am blue").click()
    tab.has("blue_guard", "0101")
    for number in (4, 5):
        tab("#question button", "Pass").click()
        expect(tab(f'#log [data-step="{number}"]')).to_be_visible()
    tab.asks("It is for red to play")
    tab.button("Cover it").click()
    tab.asks("Pass the screen to red")
    expect(tab("#log")).not_to_contain_text("You hold")
    tab.button("I am red").click()
    tab.has("red_guard", "0302")
    expect(tab.counter("blue_guard")).to_have_count(0)
    tab("#new-game").click()
    tab.page.get_by_label("Show the referee's view").check()
    tab.button("Start").click()
    tab.has("blue_guard", "0101")
    tab.has("red_guard", "0302")
