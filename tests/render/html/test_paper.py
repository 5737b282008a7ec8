"""The book as a PDF."""

import re

import pdfplumber

from support import run


def test_the_contents_have_page_numbers_and_examples_and_no_heading_is_stranded(
    make_ruleset, tmp_path
):
    rules = "".join(f"[{n}] Title{n}\n> {'Word. ' * (n * 37 % 150)}End.\n" for n in range(1, 25))
    example = {"examples/a.yaml": "title: Adding\nsteps: [{expect: {1 + 1: 2}}]"}
    assert run("book", make_ruleset(rules, example), "--out", tmp_path / "a.pdf").status == 0
    with pdfplumber.open(tmp_path / "a.pdf") as pdf:
        flat = ["".join(char["text"] for char in page.chars) for page in pdf.pages]
        words = [page.extract_words() for page in pdf.pages]
    listed = dict(re.findall(r"(Title\d+|Adding) \d+\.{3,}(\d)", flat[0]))
    assert len(listed) == 25
    for title, page in listed.items():
        on_it = words[int(page) - 1]
        heading = [it for it in on_it if it["text"] == title and it["height"] > 9][-1]
        below = (it for it in on_it if 0 < it["top"] - heading["top"] < 40)
        assert any(abs(it["x0"] - heading["x0"]) < 80 for it in below), title
