"""The highlighting agrees with the parser, and the set-up in editing.md works."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.syntax.grammar import spellings
from hexlex.syntax.layout import split_items
from hexlex.syntax.parser import parse_item
from manual.blocks import blocks_of
from support import FORD, ROOT, RULESETS, tidy

GRAMMAR = ROOT / "grammar" / "hexlex.tmLanguage.json"
EXTENSION = ROOT / "editors" / "vscode"
MODULES = Path(os.environ.get("NODE_PATH") or EXTENSION / "node_modules")
KEYWORDS = {word for word in spellings() if word.isidentifier()}
KEYWORD_SCOPES = ("keyword.", "storage.", "constant.language", "variable.language")
SCOPES = {
    "HEADING": "entity.name.section",
    "CITATION": "constant.other.citation",
    "PLACE": "constant.other.place",
    "NUMBER": "constant.numeric",
    "DICE": "constant.numeric",
    "STRING": "string.quoted",
}
# What our rulesets do not show: keywords as names, and the rarer keywords.
SAMPLE = tidy("""
    record 記録:
        roll: int
        to: 0.. = 1
    var to(from: int): int? per draw
    [1] If and when  # a comment
    source: book
    option: not mud
    rule f(
        from: Place,
        by: int,
    ) -> bool = from == @"St Vith" and by not in{1} or at at from.at or "#{by}" == note
    modify f(from, to) to to before [2] after [3]
    instead of p(when) when when:
        let match = offer a to to once finish when match
        roll pool = pool(2, d6)
        draw from from from
        roll sum = sum(2, 0..9)
        roll digits = digits(2, d6)
        draw 2 deck from deck
        while true: victory none
    var deck: deck of int = shuffled({sum(1..2), 4})
    search search(search: Place) = reach(search)
    option option: 1..2 = 1
    piece piece: Card(start=end)
    when: when supposing supposing = changes
    at start of start despite [1]: cancel cancel
    at end of end when at: pass
    after changes changes: pass
    after Unit(u).at changes when changes: pass
""")


def patterns(rule):
    if isinstance(rule, dict):
        yield from (rule[key] for key in ("match", "begin") if key in rule)
        rule = list(rule.values())
    for each in rule if isinstance(rule, list) else ():
        yield from patterns(each)


def test_the_highlighting_has_the_keywords_of_the_grammar():
    text = " ".join(patterns(json.loads(GRAMMAR.read_text("utf-8"))))
    words = set(re.findall(r"[a-z]{2,}|\b_\b", re.sub(r"\\.", " ", text)))
    assert words == KEYWORDS | {"int", "number", "bool", "text", "deck"}


@pytest.mark.skipif(
    not (MODULES / "vscode-textmate").is_dir(), reason="run `npm install` in editors/vscode"
)
def test_the_engine_of_vs_code_sees_each_token_as_the_parser_does():
    texts = [SAMPLE, *(p.read_text("utf-8") for each in RULESETS for p in each.rglob("*.rules"))]
    engine = subprocess.run(
        ["node", Path(__file__).with_name("scopes.js"), GRAMMAR],
        input=json.dumps(texts).encode(),
        env=os.environ | {"NODE_PATH": str(MODULES)},
        stdout=subprocess.PIPE,
        check=True,
    )
    wrong, seen = [], set()
    for text, scopes in zip(texts, json.loads(engine.stdout), strict=True):
        for lines in split_items(Source("", text)):
            parse_item(lines, Limits())
            for token in (token for line in lines for token in line.tokens):
                span = token.span
                line = span.source.line_span(span.line).text
                column = len(line[: span.column - 1].encode("utf-16-le")) // 2
                scope = next((name for end, name in scopes[span.line - 1] if end > column), "")
                if token.type == "NAME":
                    is_right = not scope.startswith((*KEYWORD_SCOPES, "comment", "string"))
                elif token.text in KEYWORDS and token.type != "TEXT":
                    is_right = scope.startswith(KEYWORD_SCOPES)
                    seen.add(token.text)
                else:
                    is_right = scope.startswith(SCOPES.get(token.type, ""))
                if not is_right:
                    wrong.append((token.text, scope, line))
    assert (wrong, KEYWORDS - seen) == ([], set())


def test_the_page_builds_the_extension_with_its_own_script():
    manifest = json.loads((EXTENSION / "package.json").read_text("utf-8"))
    (block,) = (each for each in blocks_of("docs/editing.md", "sh") if "npm" in each.text)
    script, package = re.search(r"npm run (\w+)\n.*extension (\S+)", block.text).groups()
    assert manifest["scripts"][script].endswith(f"--out {package}")
    (grammar,) = manifest["contributes"]["grammars"]
    assert grammar["scopeName"] == json.loads(GRAMMAR.read_text("utf-8"))["scopeName"]


SESSION = """
vim.cmd.edit("rules/3-combat.rules")
vim.api.nvim_buf_set_lines(0, 0, 0, false, { "var 森: Sid" })
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end))
local found = vim.diagnostic.get(0)[1]
vim.api.nvim_buf_set_lines(0, 0, 1, false, { "var  森 :Side" })
vim.lsp.buf.format({ timeout_ms = 60000 })
io.write(vim.json.encode({ found.code, found.col, vim.fn.getline(1) }))
vim.cmd("quitall!")
"""


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim 0.11 or later")
def test_the_lines_for_neovim(tmp_path):
    (block,) = blocks_of("docs/editing.md", "lua")
    (tmp_path / "init.lua").write_text(block.text, "utf-8")
    (tmp_path / "session.lua").write_text(SESSION, "utf-8")
    homes = {f"XDG_{each}_HOME": str(tmp_path) for each in ("CONFIG", "DATA", "STATE")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        ["nvim", "--headless", "-n", "-u", tmp_path / "init.lua", "-l", tmp_path / "session.lua"],
        cwd=FORD,
        env=os.environ | homes | {"PATH": path},
        stdout=subprocess.PIPE,
        check=True,
    )
    assert json.loads(done.stdout) == ["unknown-type", len("var 森: ".encode()), "var 森: Side"]
