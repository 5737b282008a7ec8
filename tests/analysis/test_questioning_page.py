"""A reader who follows docs/questioning.md sees what it shows."""

import re
import shlex
import shutil

from support import ROOT, run, write_files


def test_the_commands_print_what_is_shown(monkeypatch, tmp_path):
    """A YAML block starts with its file's name. A line of three dots stands for any lines."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "questioning.md").read_text("utf-8")
    blocks = re.findall(r"^```(yaml|console)\n[#$] (.*?)\n(.*?)^```$", page, re.S | re.M)
    assert len(blocks) == page.count("```") / 2
    for language, first, rest in blocks:
        if language == "yaml":
            write_files(tmp_path, {first: rest})
            continue
        lines = (
            "(.*\n)*" if line == "..." else re.escape(line + "\n") for line in rest.splitlines()
        )
        printed = run(*shlex.split(first)[1:]).out
        assert re.fullmatch("".join(lines), printed), f"{first}\n{printed}"
