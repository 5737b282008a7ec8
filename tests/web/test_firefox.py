"""A short game in Firefox. The other tests of the page use Chromium."""

from marionette_driver import By, Wait

from support import FORD


def test_a_move_a_pass_an_attack_and_its_trace(serve, firefox):
    site = serve(FORD)
    site.game("start", position="crossing", seed=4)
    firefox.navigate(site.url)

    def text(selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return firefox.execute_script(script, [selector])

    def shows(selector, words):
        Wait(firefox, 60).until(lambda _: words in text(selector), message=f"no `{words}`")

    def click(selector, times=1):
        mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(0, 0, origin=firefox.find_element(By.CSS_SELECTOR, selector))
        for _ in range(times):
            mouse.pointer_down().pointer_up().pause(100)
        mouse.perform()

    shows("#question h2", "move: which unit?")
    shows("#goal", "Blue wins by owning every town")
    click('#counters [data-piece="b1"]')
    shows("#question h2", "move b1: to which place?")
    click('#ground [data-place="0403"]')
    shows("#log", "b1 moves to 0403")
    shows("#question h2", "move: which unit?")
    click("#question .pass", times=2)
    shows("#question h2", "attack: which target?")
    click('#counters [data-piece="r1"]')
    click('[data-option="b1"]')
    shows("table.odds", "Exact odds")
    click("#question .primary")
    click("#log .step.chance")
    shows("#log .story", "[3.")
    assert [each["text"] for each in site.game("view")["log"]].count("Blue passes") == 1
