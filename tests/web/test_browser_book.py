"""The printed rulebook, in a browser that runs no script of the page's."""

import pytest

from support import FORD, run

_A4_TEXT_WIDTH = 680  # In CSS pixels, between the page's margins.
_SPILLS = """() => [...document.querySelectorAll("table, svg, pre")].filter(each => {
    const room = each.closest(".hx-scroll, main, header").getBoundingClientRect();
    return each.getBoundingClientRect().right > room.right + 1;
}).map(each => each.textContent.slice(0, 30))"""


def grid(name, columns, cell):
    keys = "".join(f" {each} |" for each in range(1, columns + 1))
    return (
        f"[{name}] A chart\ntable {name}(a: 1..1, b: 1..{columns}) -> text:\n"
        f"    | a \\ b |{keys}\n    | 1 |{f' {cell} |' * columns}\n"
    )


@pytest.fixture
def open_book(browser, tmp_path):
    context = browser.new_context(java_script_enabled=False)
    asked = []
    context.on("request", lambda request: asked.append(request.url))

    def open_(ruleset):
        assert run("book", ruleset, "--out", tmp_path / "book.html").status == 0
        page = context.new_page()
        page.goto((tmp_path / "book.html").as_uri())
        return page

    yield open_
    context.close()
    assert asked == [(tmp_path / "book.html").as_uri()]


def test_code_folds_and_a_trace_leads_to_its_cell(open_book):
    page = open_book(FORD)
    section = page.locator('[id="s-3.5"]')
    assert not section.locator("pre").is_visible()
    section.locator("summary").click()
    assert section.locator("pre").is_visible()
    working = page.locator("details.hx-working", has_text="results(6, 3/2) = DL").first
    working.locator("summary").first.click()
    working.get_by_role("link", name="results(6, 3/2) = DL").click()
    assert section.locator("td:target").inner_text() == "DL"
    page.get_by_label("Leave out examples").check()
    assert not page.locator("#examples").is_visible()


def test_no_table_runs_off_the_printed_page(open_book, make_ruleset):
    cells = {"short": "7", "capitals": "2DR1", "words": "no effect", "kanji": "効果なし"}
    rules = "".join(
        grid(f"{name}{columns}", columns, cell)
        for name, cell in cells.items()
        for columns in (5, 7, 9, 12, 17, 24, 60)
    )
    page = open_book(make_ruleset(rules))
    page.set_viewport_size({"width": _A4_TEXT_WIDTH, "height": 1000})
    page.emulate_media(media="print")
    assert page.locator('[id="s-kanji60"] td').all_inner_texts() == ["効果なし"] * 60
    assert page.evaluate(_SPILLS) == []
