"""The computer's seat in the workbench, and its hints."""

from playwright.sync_api import expect

from support import FORD


def test_the_computer_takes_a_seat_and_gives_a_hint(serve, visit):
    site = serve(FORD)
    tab = visit(site)
    tab.button("New game").click()
    tab("[name=random][value=red]").check()
    tab("[name=computer][value=red]").check()
    expect(tab("[name=random][value=red]")).not_to_be_checked()
    tab.button("Start").click()
    expect(tab("#dialog")).to_be_hidden()
    tab.button("Hint").click()
    expect(tab("#reply")).to_contain_text("gains ground towards 0603")
    tab.button("Do that").click()
    expect(tab("#reply")).to_be_empty()
    tab.button("Pass").click()
    tab.asks("attack: which target?")
    tab.button("Pass").click()
    expect(tab("#log")).to_contain_text("Turn 2")

    view = site.game("view")
    assert site.game("load", record=view["record"])["seats"]["computer"] == {"red": 2}
