"""Each file in errors/ is one ruleset, and must give exactly the errors that it marks.

A mark is `### CODE | TEXT | WORDS`: the error's column starts TEXT, and its message or suggestion
holds WORDS; `$` is the end of the line. A mark on a line of its own is about the line above.
"""

import re
from pathlib import Path

import pytest

import hexlex

CASES = sorted((Path(__file__).parent / "errors").glob("*.rules"))
MANIFEST = """
    players: Side
    sources: {rulebook: The rules.}
    options: {rain: It rains., errata: The errata.}
"""
FILES = {
    "rules/0-common.rules": """
        enum Side = blue, red
        kind Unit:
            side: Side
            strength: int
            var at: Place? = none
    """,
    "maps/field.yaml": "grid: {columns: 3, rows: 3}",
}


def marks(lines):
    """Each mark with the number of its line and the section that it stands in."""
    section, number = None, 0
    for index, line in enumerate(lines, 1):
        code, *written = line.split("### ")
        number = index if code.strip() else number
        if heading := re.match(r"\[([^\],]+)", line):
            section = heading[1]
        for mark in written:
            kind, text, words = (*map(str.strip, mark.split(" | ")), "")[:3]
            yield number, kind, text, words, section


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_exactly_the_marked_errors(make_ruleset, path):
    text = path.read_text(encoding="utf-8")
    lines = text.split("\n")
    found = hexlex.check(make_ruleset(text, FILES, MANIFEST))
    expected = list(marks(lines))
    assert expected
    listing = "\n".join(map(str, found))
    assert [(each.line, each.code) for each in found] == [each[:2] for each in expected], listing
    wrong = [
        f"{each}; {each.suggestion} (in {each.section})"
        for each, (line, _, culprit, words, section) in zip(found, expected, strict=True)
        if not (
            each.file == "rules/main.rules"
            and lines[line - 1][each.column - 1 :].lstrip().startswith(culprit.replace("$", "#"))
            and words in f"{each.message}; {each.suggestion}"
            and each.section == section
            and each.suggestion
        )
    ]
    assert not wrong, "\n".join(wrong)
