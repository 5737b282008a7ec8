"""The compiled rule that docs/architecture.md shows is what the compiler writes."""

import ast
import re

from hexlex.compiler.writer import Writer
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.linkage import Mode, entry_name
from manual.blocks import blocks_of
from support import FORD


def shape(module):
    """Its lines, less the numbering of names and the statements that do nothing."""
    lines = re.sub(r"[0-9]+", "0", ast.unparse(module)).splitlines()
    return [each for each in lines if each.strip() not in ("pass", "value")]


def test_the_rule_compiles_as_shown(monkeypatch):
    position, written, finish = find_position(LoadedRuleset(FORD), "crossing"), [], Writer.finish
    monkeypatch.setattr(Writer, "finish", lambda self: written.append(self.module) or finish(self))
    rule = position.ruleset.rulebook.routines["strength"]
    position.program.link(position.world, Mode.CITED).function(entry_name(rule))
    (shown,) = blocks_of("docs/architecture.md", "python")
    compiled = ast.fix_missing_locations(ast.Module(written[0], []))
    assert shape(compiled) == shape(ast.parse(shown.text))
