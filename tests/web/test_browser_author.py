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
