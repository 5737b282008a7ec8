"""Editing a ruleset, and trying it, in a real browser."""

import yaml
from playwright.sync_api import expect

from support import run
from web.serving import edit


def test_a_save_reloads_and_an_error_keeps_the_last_good_rules(serve, visit, ford):
    tab = visit(serve(ford), "#author")
    combat = ford / "rules" / "3-combat.rules"
    expect(tab("#files")).to_contain_text("Examples: 3 passed")
    tab("#settings").fill("r1.reduced=true")
    tab("#call").fill("strength(r1)")
    tab.button("Run").click()
    expect(tab.line("strength(r1)")).to_contain_text("strength(r1) = 2")

    number = edit(combat, "modify strength(u)", "modify strenght(u)")
    expect(tab("#broken")).to_be_visible()
    expect(tab("#files .problem")).to_contain_text(f"rules/3-combat.rules:{number}:8")
    expect(tab("#files .problem mark")).to_have_text("strenght")
    expect(tab("#files .problem")).to_contain_text("Did you mean strength?")
    tab("#call").fill("strength(r1) + 10")
    tab.button("Run").click()
    expect(tab.line("strength(r1)")).to_contain_text("= 12")

    edit(combat, "strenght(u) to ceil(it / 2)", "strength(u) to ceil(it / 4)")
    edit(combat, "by -1 when edge", "by -3 when edge")
    expect(tab("#broken")).to_be_hidden()
    expect(tab.line("strength(r1)")).to_contain_text("= 11")
    expect(tab("#failing")).to_have_text("1")
    tab("#files .example-list a").click()
    expect(tab(".example-head").get_by_role("img", name="fail")).to_be_visible()
    expect(tab(".step-body .problem").first).to_contain_text("examples/assault.yaml")


def test_counters_are_dragged_and_the_result_is_a_worked_example(serve, visit, ford):
    tab = visit(serve(ford), "#author")
    tab.has("b1", at="0103")
    tab.drag(tab.middle(tab.counter("b1")), tab.place("0403"))
    tab.has("b1", at="0403")
    tab.drag(tab.middle(tab.counter("b2")), tab.place("0403"))
    expect(tab("#position-problems")).to_contain_text("The invariant of [1.3] Stacking")
    tab.has("b2", at="0102")

    tab.counter("b2").click()
    tab.button("Take it off the map").click()
    expect(tab.counter("b2")).to_have_count(0)
    tab.drag(tab.middle(tab('#tray [aria-label="b2"]')), tab.place("0402"))
    tab.has("b2", at="0402")

    tab("#call").fill("step_cost(")
    for thing in ("b1", "b1"):
        tab.page.mouse.click(*tab.middle(tab.counter(thing)))
    tab.click_place("0303")
    expect(tab("#call")).to_have_value("step_cost(b1, @0403, @0303)")

    tab("#call").fill("fight({b1, b2}, r1)")
    tab.button("Odds").click()
    # 3 + 3 across the river against 4 is the table's 3:2 column.
    assert tab.odds() == {
        "AL (an attacker takes a loss)": "1/6",
        "NE (no effect)": "1/3",
        "DR (the defender retreats)": "1/3",
        "DL (the defender takes a loss and retreats)": "1/6",
    }

    tab("#dice").fill("6")
    tab("#example-title").fill("渡河")
    tab.page.reload()
    tab.has("b2", at="0402")
    tab.button("Run").click()
    expect(tab.line("fight(")).to_contain_text("= DL")
    saved = tab.download("Download as a worked example")
    saved.save_as(path := ford / "examples" / "渡河.yaml")
    example = yaml.safe_load(path.read_text("utf-8"))
    assert example["pieces"] == {"b1": {"at": "0403"}, "b2": {"at": "0402"}}
    assert example["steps"][0]["expect"]["r1.reduced"] is True
    assert run("test", ford, "--json").json["passed"] == 4
    expect(tab("#files")).to_contain_text("Examples: 4 passed")


def test_the_rule_finder_opens_only_a_citation_and_lists_other_matches(serve, visit, ford):
    tab = visit(serve(ford), "#author")
    expect(tab("#files")).to_contain_text("Examples: 3 passed")
    tab("#find-rule").fill("zone of control")
    tab("#find-rule").press("Enter")
    tab("#rule-text .matches a").first.click()
    expect(tab("#rule-text h3")).to_contain_text("Zones of control")
    tab("#find-rule").fill("Mu")  # A part of the title of [2.10].
    tab("#find-rule").press("Enter")
    expect(tab("#rule-text h3")).to_have_text("“Mu” is in no section")
    tab("#find-rule").fill("2.1")
    tab("#find-rule").press("Enter")
    expect(tab("#rule-text h3")).to_contain_text("Movement")


def test_the_position_outlasts_a_rename_and_a_bad_set(serve, visit, ford):
    tab = visit(serve(ford), "#author")
    tab("#settings").fill("b1.at=0101")
    tab("#call").focus()
    tab.has("b1", at="0101")
    tab.drag(tab.middle(tab.counter("b1")), tab.place("0403"))
    tab.has("b1", at="0403")
    expect(tab("#settings")).to_have_value("")

    tab("#base-options summary").click()
    tab("#base-options [value=mud]").check()
    tab("#settings").fill("b2.at=nowhere")
    edit(ford / "scenarios" / "crossing.yaml", "b1:", "first:")
    expect(tab("#position-problems")).to_contain_text("What you did to b1 is taken back")
    tab.page.reload()
    tab.has("first", at="0103")
    expect(tab("#position-problems")).to_contain_text("nowhere")
    expect(tab("#base-options summary")).to_have_text("Options: mud")

    # The problem goes as Set loses the focus, and must not take the button from under a slow click.
    tab("#call").fill("strength(b2)")
    tab("#settings").fill("b2.reduced=true")
    tab.button("Run").hover()
    with tab.page.expect_response("**/scene/key") as answer:
        tab.page.mouse.down()
    answer.value.finished()
    tab.middle(tab.button("Run"))
    expect(tab("#position-problems")).to_contain_text("nowhere")
    tab.page.mouse.up()
    expect(tab.line("strength(b2)")).to_contain_text("= 2")
    tab("#call").fill("strength(b3)")
    expect(tab.button("Download as a worked example")).to_be_disabled()
    tab.button("Reset").click()
    expect(tab("#base-options summary")).to_have_text("Options")
    expect(tab("#base-options [value=mud]")).not_to_be_checked()


def test_a_failed_example_counts_all_its_steps_and_a_save_leaves_its_rule_open(serve, visit, ford):
    steps = "steps: [{expect: {strength(b1): 9}}, {expect: {b1.at: 0103}}]"
    (path := ford / "examples" / "two.yaml").write_text(f"title: Two\nscenario: crossing\n{steps}")
    tab = visit(serve(ford), "#examples/two/1")
    expect(tab(".progress")).to_have_text("Step 1 of 2")
    tab.line("strength(b1)").locator(".cite").click()
    expect(tab("#rules")).to_be_visible()
    edit(path, "title: Two", "title: Saved")
    expect(tab(".example-head h2")).to_contain_text("Saved")
    expect(tab("#rules")).to_be_visible()


def test_from_a_new_ruleset_to_a_drawn_map_and_a_scenario(serve, visit, tmp_path):
    run("new", mine := tmp_path / "mine")
    (scan := tmp_path / "scan.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"/>'
    )
    tab = visit(serve(mine), "#author/map")

    def between(*places):
        return tuple(sum(axis) / len(places) for axis in zip(*map(tab.place, places), strict=True))

    def draw(tool, start, end, told):
        tab.button(tool).click()
        tab.drag(between(*start), between(*end))
        expect(tab("#written")).to_contain_text(told)

    draw("terrain: woods", ["0101"], ["0102"], "2 places")
    draw("stream: Draw", ["0501", "0401", "0502"], ["0401", "0502", "0402"], "stream")
    draw("road: Draw", ["0201"], ["0203"], "road")
    draw("terrain: town", ["0604"], ["0604"], "town")
    tab.page.keyboard.press("Control+z")
    expect(tab("#written")).to_contain_text("Undone")
    text = (mine / "maps" / "field.yaml").read_text()
    for drawn in ("0303, 0101, 0102]", "0104/0204, 0401/0502]", "along: [0201, 0202, 0203]"):
        assert drawn in text
    assert "0604" not in text

    tab("#scan-file").set_input_files(scan)
    for number, (across, down) in enumerate([(0.1, 0.1), (0.9, 0.2), (0.1, 0.9)], 1):
        expect(tab("#pinning")).to_contain_text(f"Pin {number} of 3")
        box = tab("#loose-scan image").bounding_box()
        tab.page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])
    expect(tab("#scan image")).to_have_count(1)
    assert "0101: [40, 30], 0104: [40, 270], 0601: [360, 60]" in (mine / "style.yaml").read_text()

    tab("#to-position").click()
    tab.has("b1", at="0202")
    tab.button("Place it").click()
    tab.click_place("0404")
    tab.has("infantry_1", at="0404")
    tab("#scenario-title").fill("Day two")
    tab.button("Save as new").click()
    expect(tab("#base")).to_have_value("day-two")
    saved = (mine / "scenarios" / "day-two.yaml").read_text()
    assert "infantry_1: {counter: infantry, side: blue, at: 0404}" in saved

    tab("#to-map").click()
    tab("#new-map summary").click()
    for name, text in {"title": "Plain", "columns": "2", "rows": "3..1", "labels": "RRCC"}.items():
        tab(f"#map-{name}").fill(text)
    tab.button("Add the map").click()
    expect(tab('#ground [data-place="0302"]')).to_be_visible()
    expect(tab("#drawn-map")).to_have_value("plain")
    draw("missing: Cut out", ["0302"], ["0202"], "cut out 2 places")
    expect(tab('#ground [data-place="0302"]')).to_have_count(0)


def test_a_roster_is_set_up_a_row_to_a_click(serve, visit, ford):
    rows = "name,counter,side\n1st Foot,infantry,blue\nGuard,infantry,red\n"
    (ford / "counters.csv").write_text(rows)
    tab = visit(serve(ford), "#author")
    tab.has("b1", at="0103")
    tab("#new-counter > select").select_option("1st Foot")
    tab.button("Place it").click()
    for piece, place in ("piece_1st_foot", "0201"), ("guard", "0301"):
        tab.click_place(place)
        tab.has(piece, at=place)
    expect(tab.button("Place it")).to_have_attribute("aria-pressed", "false")
