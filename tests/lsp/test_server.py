"""Diagnostics, formatting, URIs and the life of the server."""

import sys

import pytest
from lsprotocol import types as lsp

from lsp.client import Editor, uri_of
from support import run, write_files, write_ruleset

SOUND = "[1] One\nrule strength() -> int = 1\n"


def span(found):
    return found.range.start.line, found.range.start.character, found.range.end.character


def test_errors_come_and_go_as_one_types(editor, make_ruleset):
    folder = make_ruleset(SOUND)
    uri = uri_of(folder / "rules" / "main.rules")
    editor.write(uri, SOUND + 'rule f() -> bool = "𠮷\f" == "" and strenght() > 0\r\n')
    (found,) = editor.sees(uri, "unknown-name")
    assert (span(found), found.severity) == ((2, 35, 43), lsp.DiagnosticSeverity.Error)
    assert found.message == "no rule is called `strenght`\ndid you mean `strength`?"
    editor.write(uri, SOUND + "rule f(")
    editor.sees(uri, "syntax")
    editor.write(uri, SOUND + "rule strength() -> int = 2")
    (found,) = editor.sees(uri, "duplicate-name")
    assert span(found.related_information[0].location) == (1, 5, 13)
    editor.close(uri)
    editor.sees(uri)
    assert (folder / "rules" / "main.rules").read_text() == SOUND


def test_contradictions_are_found_too(editor, make_ruleset):
    uri = uri_of(make_ruleset(SOUND) / "rules" / "main.rules")
    editor.write(uri, SOUND + "[2] A\noverride strength() to 2\n[3] B\noverride strength() to 3")
    assert "hexlex explain" in editor.sees(uri, "conflict")[0].message


def test_faults_in_data_files_follow_the_rules_the_disk_and_the_editor(editor, make_ruleset):
    rules = 'kind Unit:\n    size: int\n[1] T\ntable t(n: 1..2) -> int from "t.csv"\n'
    files = {"t.csv": "n,value\n1,5\n2,six\n", "counters.yaml": "big: {kind: Unit, size: 3}\n"}
    folder = make_ruleset(rules, files)
    uri, csv, counters = (uri_of(folder / each) for each in ("rules/main.rules", *files))
    editor.write(uri, rules.replace("size", "bulk"))
    assert span(editor.sees(csv, "bad-value")[0]) == (2, 2, 5)
    assert span(editor.sees(counters, "unknown-key")[0]) == (0, 18, 22)
    editor.write(counters, "big: {kind: Unit, bulk: 3}\n", "yaml")
    editor.sees(counters)
    write_files(folder, {"t.csv": "n,value\n1,5\n2,6\n"})
    editor.sees(csv)


def test_a_broken_manifest_is_shown_and_the_rules_can_still_be_read(editor, make_ruleset):
    folder = make_ruleset(SOUND, {"rules/2.rules": ""}, "extends: nowhere")
    (found,) = editor.definition(uri_of(folder / "rules/2.rules"), "[2] T\nalways ‸strength() > 0")
    assert found.uri == uri_of(folder / "rules/main.rules")
    assert span(editor.sees(uri_of(folder / "ruleset.yaml"), "no-ruleset")[0]) == (3, 9, 16)


def test_several_rulesets_are_kept_apart_unless_one_extends_another(editor, tmp_path):
    uses = "[2] Two\nalways ‸strength() > 0"
    write_ruleset(tmp_path / "base", SOUND)
    write_ruleset(tmp_path / "variant", "[2] Two", manifest="extends: base")
    write_ruleset(tmp_path / "other", "[2] Two")
    base, variant, other = (
        uri_of(tmp_path / name / "rules" / "main.rules") for name in ("base", "variant", "other")
    )
    assert [each.uri for each in editor.definition(variant, uses)] == [base]
    assert not editor.definition(other, uses)
    editor.sees(other, "unknown-name")
    editor.sees(variant)
    found = editor.references(base, SOUND.replace("strength", "‸strength"))
    assert [each.uri for each in found] == [base, variant]
    editor.write(base, SOUND.replace("strength", "power"))
    editor.sees(variant, "unknown-name")


def test_a_file_outside_any_ruleset_gets_its_syntax_checked(editor, tmp_path):
    for uri in ("untitled:Untitled-1", uri_of(tmp_path / "lone.rules"), "file:///a%00b.rules"):
        editor.write(uri, "[1] T\nalways elsewhere()\nrule f(")
        assert span(editor.sees(uri, "syntax")[0]) == (2, 6, 7)


@pytest.mark.skipif(sys.platform == "win32", reason="the drive is played by a folder")
@pytest.mark.parametrize("drive", ["c%3A", "C:"])
def test_uris_come_back_as_the_editor_spells_them(editor, server_folder, drive):
    write_ruleset(server_folder / "c:" / "My Games" / "戦国", files={"rules/戦 1.rules": SOUND})
    rules = f"file:///{drive}/My%20Games/%E6%88%A6%E5%9B%BD/rules"
    (found,) = editor.definition(f"{rules}/2.rules", "[2] T\nalways ‸strength() > 0")
    assert found.uri == f"{rules}/%E6%88%A6%201.rules"


def test_a_ruleset_reached_through_a_link(editor, make_ruleset, tmp_path):
    (tmp_path / "link").symlink_to(make_ruleset(SOUND, {"rules/2.rules": ""}))
    uri = uri_of(tmp_path / "link/rules/2.rules")
    (found,) = editor.definition(uri, "[2] T\nalways ‸strength() > none")
    assert found.uri == uri_of(tmp_path / "link/rules/main.rules")
    editor.sees(uri, "type-mismatch")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_formatting_edits_only_the_lines_that_differ(editor, line_end):
    lines = ["[1] T", "", "always a+b", "always c", 'always  "🎲"']
    edits = editor.formatting("untitled:1", line_end.join(lines))
    assert [(*span(each), each.range.end.line, each.new_text) for each in edits] == [
        (2, 0, 0, 3, "always a + b" + line_end),
        (4, 0, 12, 4, 'always "🎲"' + line_end),
    ]
    assert not editor.formatting("untitled:1", "[1] T\n\nalways a\n")
    assert editor.formatting("untitled:1", "[1] T\nalways  (a") is None


def test_an_editor_with_other_abilities(tmp_path):
    syncing = lsp.TextDocumentSyncClientCapabilities(dynamic_registration=True)
    capabilities = lsp.ClientCapabilities(
        general=lsp.GeneralClientCapabilities(position_encodings=["utf-8"]),
        text_document=lsp.TextDocumentClientCapabilities(synchronization=syncing),
    )
    editor = Editor(tmp_path, capabilities, ["--stdio", "--limit", "words=8"])
    try:
        editor.write("untitled:1", 'always "森" $')
        assert span(editor.sees("untitled:1", "syntax")[0]) == (0, 13, 14)
        editor.write("untitled:1", "always a + b + c + d + e")
        editor.sees("untitled:1", "limit")
        methods = [each.method for each in editor.until(lambda: editor.registered)]
        assert methods == [f"textDocument/did{each}" for each in ("Open", "Change", "Close")]
    finally:
        assert editor.quit() == (0, "")


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    result = run("lsp")
    assert (result.status, result.out) == (1, "")
    assert "pip install '.[lsp]'" in result.err


@pytest.mark.parametrize("manifest", ["", "{"])
def test_a_loop_of_links_stops_nothing(editor, tmp_path, manifest):
    folder = write_ruleset(tmp_path, SOUND, manifest=manifest)
    (folder / "rules" / "loop.rules").symlink_to("loop.rules")
    assert len(editor.outline(uri_of(folder / "rules" / "main.rules"), SOUND)) == 1
