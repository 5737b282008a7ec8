"""The book at a phone's width."""

import io

from PIL import Image

import hexlex

DEEP = "".join(f"[{n}] Rule number {n}\nrule r{n}() -> int = r{n + 1}() + 1\n" for n in range(14))
COLUMNS = range(1, 15)
WIDE = (
    "[20] End\nrule r14() -> int = 0\ntable wide(row: int, column: int) -> int:\n"
    f"    | row \\ column | {' | '.join(map(str, COLUMNS))} |\n"
    f"    | 1 | {' | '.join('100' for _ in COLUMNS)} |\n"
    "[21] Small\ntable small(row: int) -> int:\n    | row | value |\n    | 1 | 2 |\n"
)
EXAMPLE = {"examples/a.yaml": "title: Deep\nsteps: [{expect: {r0(): 14}}]"}


def test_a_deep_trace_can_be_read_and_a_wide_table_shows_that_it_goes_on(browser, make_ruleset):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.set_content(hexlex.load(make_ruleset(DEEP + WIDE, EXAMPLE)).book())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    lines = page.evaluate(
        "[...document.querySelectorAll('.hx-step')].map(each => each.getClientRects().length)"
    )
    widths = page.evaluate(
        "[...document.querySelectorAll('.hx-step')].map(each => each.parentNode.clientWidth)"
    )
    assert len(lines) > 14 and max(lines) <= 2 and min(widths) > 150
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    def has_shadow(table):
        picture = Image.open(io.BytesIO(table.screenshot())).convert("RGB")
        red, green, _ = picture.getpixel((picture.width - 4, picture.height - 4))
        return red - green > 25

    wide, small = page.locator(".hx-scroll").first, page.locator(".hx-scroll").last
    assert (has_shadow(wide), has_shadow(small)) == (True, False)
    wide.evaluate("each => each.scrollLeft = 9999")
    assert not has_shadow(wide)
    page.close()
