"""However a file is damaged, the commands answer with diagnostics. Widen the seeds to hunt."""

import re
import shutil
from random import Random

import pytest

from support import FORD, run

ODDITIES = [
    *"(){}[]:,.|?*@\"'\\#_-=>&!\t\n\x00\u2028é",
    *("none", "it", "do", "{}", "[]", "..", "0", "-1", "1/0", "0d0", "99999999999", "\n    "),
    *("[1.1]", "[]", "Unit", "Place", "list of", "else", "{a: 1}", "[[]]", '""', "pass"),
]
FILES = sorted(str(path.relative_to(FORD)) for path in FORD.rglob("*.*") if path.suffix != ".md")
SHORT_HUNT = ("--limit", "steps=200000")


def damaged(text, random):
    tokens = re.findall(r"\w+|\s+|.", text)
    lines = text.split("\n")
    kind = random.random()
    if kind < 0.2:
        lines.insert(random.randrange(len(lines)), random.choice(lines))
        del lines[random.randrange(len(lines))]
        return "\n".join(lines)
    if kind < 0.6:
        # A word for a word mostly parses, and so reaches the checker and the machine.
        words = [at for at, token in enumerate(tokens) if token[0].isalnum()]
        tokens[random.choice(words)] = tokens[random.choice(words)]
    else:
        at = random.randrange(len(tokens))
        tokens[at : at + random.randint(0, 3)] = [random.choice(ODDITIES)]
    return "".join(tokens)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", FILES)
def test_no_traceback(tmp_path, monkeypatch, name, seed):
    monkeypatch.setenv("HEXLEX_DEBUG", "1")
    folder, random = shutil.copytree(FORD, tmp_path / "ford"), Random(f"{name} {seed}")
    for _ in range(3):
        text = damaged((FORD / name).read_text(encoding="utf-8"), random)
        (folder / name).write_text(text, encoding="utf-8")
        checked = run("check", folder, "--json", *SHORT_HUNT)
        assert checked.status in (0, 1), text
        for each in checked.json["diagnostics"]:
            assert each["code"] != "internal", text
            assert all(each[key] for key in ("file", "line", "column", "message")), text
        if checked.status == 0:
            assert run("test", folder).status in (0, 1), text
        else:
            assert "error[" in run("check", folder, *SHORT_HUNT).out, text
