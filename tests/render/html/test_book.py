"""The whole book, and the command that writes it."""

import re
import subprocess
import sys

import pytest

from hexlex.cli import main
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.html.book import write_book
from render.html.pages import (
    assert_stands_alone,
    book_of,
    classed,
    links,
    parsed,
    rows,
    text,
    texts,
    with_id,
)
from support import FORD, RULESETS, run, write_files, write_ruleset

SUMS = """
    [1] Sums
    rule total(n: int) -> int = n + bonus(n)
    table bonus(n: 1..2) -> int:
        | n | bonus |
        | 1 | 10    |
        | 2 | 20?   |
    """


def chapter(page, name):
    """A chapter with nothing to say is left out."""
    return next((each for each in page.iter() if each.get("id") == name), parsed(""))


def written(folder, pattern):
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob(pattern)))


@pytest.mark.parametrize("folder", RULESETS, ids=lambda each: each.name)
def test_a_book_holds_all_that_its_files_do(folder):
    ruleset = LoadedRuleset(folder).require_sound()
    # Drawing is slow, so a large ruleset lends only a spread of its examples.
    every = list(ruleset.files.examples.items())
    ruleset.files.examples = kept = dict(every[:: 1 + len(every) // 20])
    page = parsed(write_book(ruleset).html)
    assert_stands_alone(page)
    rules, examples = written(folder, "rules/*"), "".join(f.read().text for f in kept.values())
    (body,) = classed(page, "rules")
    sections = classed(body, "section")
    assert len(sections) == len(re.findall(r"^[\[0-9]", rules, re.MULTILINE))
    assert {f"#{each.get('id')}" for each in sections} <= set(links(*classed(page, "contents")))
    assert len(classed(body, "table")) == len(re.findall("^table ", rules, re.MULTILINE))
    printed, assumed = text(body).replace(" ", ""), text(chapter(page, "assumed"))
    for line in re.findall(r"^> (\w.*)", rules, re.MULTILINE):
        assert re.sub("[` ]", "", line) in printed
    data = "\n".join([rules, examples, written(folder, "*.yaml"), written(folder, "[ms]*/*.yaml")])
    for why in re.findall(r"^assumed: (\w.*)", data, re.MULTILINE):
        assert why.replace("`", "") in assumed
    assert len(classed(page, "example")) == len(kept)
    misprints = len(re.findall(r"\bprinted:", examples))
    assert len(rows(chapter(page, "misprints"))) == len(classed(page, "is-misprint")) == misprints


def test_an_example_shows_its_working_and_links_both_ways(make_ruleset):
    example = """
        title: Adding up
        source: notes
        steps:
          - title: The first
            expect: {total(1): {is: 11, printed: 12, because: A slip.}}
          - do: total(2)
        """
    page = book_of(make_ruleset(SUMS, {"examples/a.yaml": example}, "sources: {notes: Old notes}"))
    first, second = classed(with_id(page, "e-a"), "move")
    assert texts(first, "step") == ["total(1) = 11", "bonus(1) = 10"]
    assert texts(second, "step") == ["total(2) = 22", "bonus(2) = 20 assumed"]
    (cell,) = classed(second, "cell")
    assert rows(with_id(page, cell.get("href")[1:])) == [["2", "20?"]]
    assert texts(first, "is-misprint") == [
        "Misprint The total (1) is 11, where the source prints 12. A slip."
    ]
    assert rows(with_id(page, "misprints")) == [
        ["Example 1: The total (1) is 11, where the source prints 12.", "A slip."]
    ]
    assert texts(with_id(page, "e-a"), "reference") == ["Rests on assumed cells in [1]"]
    assert "#e-a" in links(with_id(page, "s-1"))


def test_a_refusal_gives_its_section():
    verdicts = classed(with_id(book_of(FORD), "e-zones"), "verdict")
    assert any(text(each).startswith("Refused") and "#s-2.6" in links(each) for each in verdicts)


def test_every_kind_of_doubt_is_listed(make_ruleset):
    rules = """
        kind Place:
            height: int = 0
        kind Unit:
            strength: int
            speed: int = 1
        [1] Guess
        assumed: No rule is given.
        rule winner() -> int = unknown("who wins")
        [2] Chart
        inferred: It must be so.
        table t(a: 1..2, b: 1..2) -> int:
            | a \\ b | 1  | 2  | # Torn off.
            | 1     | 1? | 2? |
            | 2     | ?  | 4  |
        """
    files = {
        "counters.yaml": """
            foot: {kind: Unit, strength: "2?", speed: "?"}
            horse: {kind: Unit, strength: 3, assumed: The sheet is lost.}
            """,
        "maps/m.yaml": """
            assumed: Our own map.
            areas: [a, b]
            places:
              - {at: [a], height: "?"}
              - {at: [b], height: 2, assumed: It looks high.}
            """,
        "scenarios/s.yaml": """
            map: m
            assumed: Our own set-up.
            pieces: {u: {counter: horse, speed: "5?"}}
            """,
    }
    page = book_of(make_ruleset(rules, files))
    assert rows(with_id(page, "assumed")) == [
        ["Rules"],
        ["[1] Guess", "No rule is given."],
        ["Tables"],
        ["T in [2], row 1", "Torn off."],
        ["Counters"],
        ["foot: strength 2?"],
        ["horse", "The sheet is lost."],
        ["Maps"],
        ["The map m", "Our own map."],
        ["m at b: height", "It looks high."],
        ["Set-ups"],
        ["Scenario s", "Our own set-up."],
        ["Scenario s, u: speed 5?"],
    ]
    assert rows(with_id(page, "inferred")) == [["Rules"], ["[2] Chart", "It must be so."]]
    assert [row for row in rows(with_id(page, "unknown")) if not row[0].isalpha()] == [
        ["[1] Guess", "Who wins"],
        ["T in [2], row 2 (1)"],
        ["foot: speed"],
        ["m at a: height"],
    ]
    assert rows(with_id(page, "counters"))[1:] == [["foot", "2?", "?"], ["horse", "3?", "1"]]
    assert_stands_alone(page)


def test_an_extension_is_printed_after_what_it_extends(make_ruleset):
    rules = "[E1] Errata\n> Rivers cost nothing.\nreplaces: [3.4]\n"
    page = book_of(make_ruleset(rules, manifest=f"extends: {FORD}"))
    assert texts(page, "title")[:4] == ["Game (ford)", "Movement (ford)", "Combat (ford)", "Main"]
    assert texts(with_id(page, "s-3.4"), "conditions") == ["Replaced by [E1] Errata. Not in force."]
    assert_stands_alone(page)


def test_an_option_lists_what_it_changes(make_ruleset):
    rules = """
        [1] Sun
        [2] Dust
        option: not mud
        [3] Rain
        option: mud
        replaces: [1]
        """
    folder = make_ruleset(rules, manifest="options: {mud: It rains.}")
    off, on = book_of(folder), book_of(folder, "mud")
    assert texts(with_id(off, "o-mud"), "reference") == ["Adds [3]", "Replaces [1]", "Removes [2]"]
    assert [each.get("id") for each in classed(off, "idle")] == ["s-3"]
    assert [each.get("id") for each in classed(on, "idle")] == ["s-1", "s-2"]
    assert texts(with_id(on, "o-mud"), "conditions") == ["On in this book."]


def test_a_file_may_introduce_its_chapter_or_have_no_sections(make_ruleset):
    files = {
        "rules/0-words.rules": "enum Side = a, b",
        "rules/1.rules": "> Read this first.\n\n[1] Start",
        "rules/2-empty.rules": "",
    }
    page = book_of(make_ruleset(files=files))
    words, start = classed(page, "chapter")
    assert texts(words, "line") == ["enum Side = a, b"]
    assert (texts(start, "title"), texts(start, "introduction")) == (
        ["Start"],
        ["Read this first."],
    )


def test_the_table_of_a_section_never_in_force_stays_in_its_code(make_ruleset):
    page = book_of(make_ruleset(SUMS + "[2] Errata\n    replaces: [1]\n"))
    assert "| 2 | 20? |" in texts(with_id(page, "s-1"), "line")


def test_an_authors_text_is_only_ever_text(make_ruleset):
    mark = "</style></title></svg><x-y onclick=a>&lt;'"
    rules = f"""
        kind Place:
            name: text = ""
        kind Unit:
            name: text
            var at: Place? = none
        [{mark}] {mark}"\x1b\u202e
        > {mark} `{mark}` [{mark}]
        assumed: {mark}"
        source: <s>
        # {mark}
        table t(k: text) -> text:
            | k | v | # {mark}"
            | {mark} | {mark}? |
        procedure say(u: Unit) -> text:
            note "{mark}"
            return t("{mark}")
        """
    quoted = '"' + mark + '\\""'
    files = {
        "ruleset.yaml": f"""
            language: 1
            name: sample
            title: {quoted}
            sources: {{<s>: {quoted}}}
            options: {{o: {quoted}}}
            """,
        "counters.yaml": f"c: {{kind: Unit, name: {quoted}, assumed: {quoted}}}",
        "maps/m.yaml": f"areas: [a, b]\nplaces: [{{at: [a], name: {quoted}}}]",
        "scenarios/a&b.yaml": f"title: {quoted}\nmap: m\npieces: {{u: {{counter: c, at: a}}}}",
        "examples/a&b'.yaml": f"""
            title: {quoted}
            about: {quoted}
            source: <s>
            scenario: a&b
            steps:
              - title: {quoted}
                do: say(u)
                expect: {{it: {{is: "{mark}", printed: {quoted}, because: {quoted}}}}}
            """,
    }
    page = book_of(make_ruleset(rules, files))
    assert_stands_alone(page)
    assert not {"x-y", "s"} & {each.tag for each in page.iter()}
    assert not re.search("[\x1b\u202e]", text(page))
    assert text(next(page.iter("h1"))) == text(next(page.iter("title"))) == mark + '"'
    assert texts(page, "is-note") == [f"“{mark}”"]
    assert len(rows(with_id(page, "misprints"))) == 1


def test_a_japanese_book_says_so_and_is_utf_8_on_any_console(make_ruleset, monkeypatch):
    folder = make_ruleset("[移動] 移動\n> ユニットは移動力のぶんだけ動くことができる。[移動]\n")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "hexlex", "book", folder]
    page = parsed(subprocess.run(command, capture_output=True, check=True).stdout.decode())
    assert next(page.iter("html")).get("lang") == "ja"
    assert links(*classed(page, "prose")) == ["#s-移動"]
    assert_stands_alone(page)


def test_the_same_book_is_printed_written_or_given_as_json(make_ruleset, tmp_path):
    folder, out = make_ruleset(SUMS), tmp_path / "sums.html"
    assert run("book", folder, "--out", out).out == f"Wrote {out}: 1 section and 0 examples.\n"
    assert run("book", folder, "--out", out, "--json").json == {"file": str(out), "diagnostics": []}
    html = out.read_text(encoding="utf-8")
    assert run("book", folder).out == run("book", folder, "--json").json["html"] == html


def test_on_a_terminal_it_is_named_after_the_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["book", str(write_ruleset(tmp_path / "sums", SUMS))]) == 0
    assert "sums.html" in capsys.readouterr().out
    assert (tmp_path / "sums.html").read_text(encoding="utf-8").startswith("<!DOCTYPE html>")


def test_nothing_but_an_earlier_book_is_overwritten(make_ruleset, tmp_path):
    folder = make_ruleset(SUMS)
    notes = write_files(tmp_path, {"notes.html": "mine"}) / "notes.html"
    refused = run("book", folder, "--out", notes, "--json")
    assert (refused.status, refused.codes, notes.read_text()) == (1, ["exists"], "mine")
    nowhere = run("book", folder, "--out", tmp_path / "no" / "book.html", "--json")
    assert (nowhere.status, nowhere.codes) == (1, ["unwritable"])
    scan = write_files(tmp_path, {"scan.pdf": "%PDF-1.7 mine"}) / "scan.pdf"
    assert run("book", folder, "--out", scan, "--json").codes == ["exists"]


def test_a_ruleset_with_an_error_gets_no_book(make_ruleset, tmp_path):
    done = run("book", make_ruleset("[1] A\nrule a() -> int = b"), "--out", tmp_path / "a.html")
    assert (done.status, list(tmp_path.iterdir())) == (1, [])
    assert "rules/main.rules:2" in done.err


def test_a_failing_example_is_printed_as_one(make_ruleset, tmp_path):
    files = {
        "examples/wrong.yaml": "title: Wrong\nsteps:\n  - expect: {total(1): 5}",
        "examples/broken.yaml": "title: Broken\nsteps:\n  - expect: {totl(1): 5}",
    }
    done = run("book", make_ruleset(SUMS, files), "--out", tmp_path / "a.html")
    assert done.status == 1
    assert "examples/wrong.yaml:3" in done.err and "examples/broken.yaml:3" in done.err
    page = parsed((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert texts(with_id(page, "e-wrong"), "status") == [
        "Fails total(1) is not as expected (examples/wrong.yaml:3). Expected 5, got 11."
    ]
    assert "totl" in texts(with_id(page, "e-broken"), "status")[0]
    assert_stands_alone(page)
