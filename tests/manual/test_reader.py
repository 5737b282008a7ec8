"""A page that misleads its reader fails."""

import pytest

from hexlex import HexlexError
from manual.blocks import fits
from manual.reader import follow
from support import FORD

ASK = f"hexlex explain '{FORD}'"


@pytest.mark.parametrize(
    ("fence", "right", "wrong"),
    [
        ("console", f"$ {ASK} 1+1\n1+1 = 2\n...", f"$ {ASK} 1+1\n1+1 = 3\n..."),
        ("console", f"$ {ASK} 1+1\n...", f"$ {ASK} 1+\n..."),
        (
            "console",
            f"$ hexlex repl '{FORD}'\n...\nford> 2*3\n6",
            f"$ hexlex repl '{FORD}'\n...\nford> 2*3\n5",
        ),
        ("sh", f"{ASK} 1+  # exits with 1", f"{ASK} 1+"),
        ("sh", "hexlex test patton --watch", "hexlex test paton --watch"),
        ("sh", "pip install '.[web]'", "pip install '.[webb]'"),
        ("sh", "make test", "make tests"),
        ("sh", "make lint", "curl --version"),
        ("python", "assert 1", "assert 0"),
        ("rules", "[1] T\nrule f() -> int = 1", "[1] T\nrule f( = 1"),
        ("rules in=examples/ford", "[9] T\nmodify strength(u) by 1", "[9] T\nmodify power(u) by 1"),
        ("text from=LICENSE", "MIT   License\n...", "No Licence"),
        ("yaml schema=map", "grid: {columns: 2, rows: 2}", "grid: {columns: 2, rose: 2}"),
    ],
)
def test_each_sort_of_block_is_checked(monkeypatch, tmp_path, fence, right, wrong):
    monkeypatch.chdir(FORD.parents[1])
    page = tmp_path / "page.md"
    page.write_text(f"```{fence}\n{right}\n```\n")
    follow(page)
    page.write_text(f"```{fence}\n{wrong}\n```\n")
    with pytest.raises((AssertionError, HexlexError)):
        follow(page)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```\nhexlex list\n```", "nothing checks"),
        ("- A list\n\n  ~~~yaml\n  a: 1\n  ~~~", "nothing checks"),
        ("```yaml\n# mine/a.yaml\na: 1\n```", "no command uses"),
        ("```lua by=tests/api/test_rulesets.py\nx = 1\n```", "does not read"),
        ("```lua skip\nx = 1\n```", "the marks are"),
        ("```sh\nhexlex list", "never closed"),
    ],
)
def test_a_block_cannot_go_unchecked(monkeypatch, tmp_path, text, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "page.md").write_text(text + "\n")
    with pytest.raises(AssertionError, match=complaint):
        follow(tmp_path / "page.md")


def test_three_dots_stand_for_any_lines():
    assert fits(["a", "...", "b"], list("abab")) and fits(["a", "...", "b"], list("ab"))
    assert not fits(["a", "...", "b"], list("aba")) and not fits(["x", "..."], list("ax"))
