"""What `infer` says of the guesses that its answer rests on."""

import pytest

import hexlex
from support import run

RULES = """
    [1] Table
    table t(d: 1..3) -> 0..3:
        | d | v |
        | 1 | ? |
        | 2 | ? |
        | 3 | ? |
    rule read(d: int) -> int = t(d)
    [2] Bonus
    assumed: bonus
    rule bonus() -> int = 1
    [3] Shortcut
    assumed: shortcut
    override read(d) to 0 when d == 2
    [4] Elsewhere
    assumed: elsewhere
    rule other() -> int = 1
"""
EXPECTED = {"a": "t(1): 2", "b": "t(3) + bonus(): 3", "c": "read(2): 0", "d": "other(): 1"}
FILES = {f"examples/{n}.yaml": f"title: T\nsteps: [expect: {{{x}}}]" for n, x in EXPECTED.items()}


def test_each_cell_names_its_own_guesses(make_ruleset):
    folder = make_ruleset(RULES, FILES)
    found = hexlex.load(folder).infer("t")
    cells = [(each.status, each.assumed) for each in found.cells]
    assert cells == [("forced", []), ("free", []), ("forced", ["2"])]
    assert found.assumed == ["2", "3"]  # Without [3], the example c would force t(2).
    assert "forced by b, assuming [2]" in str(found)


def test_strict(make_ruleset):
    folder = make_ruleset(RULES, FILES)
    assert run("infer", folder, "t").status == 0
    assert run("infer", folder, "t", "--strict", "--example", "a").status == 0
    failed = run("infer", folder, "t", "--strict", "--json")
    assert (failed.status, failed.codes) == (1, ["assumed", "assumed"])
    rules = hexlex.load(folder)
    assert rules.infer("t", examples="a", strict=True).assumed == []
    with pytest.raises(hexlex.HexlexError, match="rests on an assumption"):
        rules.infer("t", strict=True)
