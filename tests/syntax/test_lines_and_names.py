"""Layout, Unicode, contextual keywords, and names that hide others."""

import pytest

from hexlex.syntax.grammar import build_parser, spellings
from support import faults

RESERVED = ["not", "true", "false", "none", "it", "do", "some", "var", "list", "pass"]
KEYWORDS = sorted(word for word in spellings() if word.isalpha() and word not in RESERVED)
OTHER_NAMES = ["order", "notch", "iffy", "d6", "d", "兵力", "Stärke", "शक्ति", "_x", "__class__"]
OTHER_NAMES += ["lambda", "c", "V", "l1", "outcome", "None", "count", "self"]


def test_the_grammar_has_no_conflicts():
    assert build_parser(strict=True).options.strict


@pytest.mark.parametrize("name", KEYWORDS + OTHER_NAMES)
def test_usable_names(make_game, name):
    game = make_game(
        f"""
        record Box:
            {name}: int
        [1] Every place where a name may stand
        rule {name}({name}: int) -> int = {name} if {name} > 0 else -{name}
        modify {name}({name}) to it + {name} when {name} in 1..9
        procedure p() -> int:
            roll {name} = d6
            set {name} += 1
            let copy = {name}
            for {name} in {{{name} + 1 for {name} in 1..copy if {name} == copy}}:
                if {name} > 0: return Box({name}={name}).{name}
            return {name}
        """
    )
    assert (game.value(f"{name}(2)"), game.value("p()", dice=[3])) == (4, 5)


@pytest.mark.parametrize(
    "name",
    ["at", "cancel", "changes", "end", "of", "option", "piece", "start", "supposing", "when"],
)
def test_names_among_the_words_of_triggers_and_suppositions(make_game, name):
    game = make_game(
        f"""
        var {name}: int = 1
        [1] State and a period
        when: {name} > 0
        procedure p() -> int:
            during {name}:
                set {name} += 1
            return {name} supposing {name} = {name} * 2
        at end of {name}: set {name} += 10
        after {name} changes when it == 1: set {name} += 100
        before p() when {name} > 1: cancel {name}
        """
    )
    first = game.ask("p()")
    assert (first.value, first.then("p()").value) == (224, 112)


def test_a_parameter_in_column_one_may_be_spelled_like_a_mark(make_game):
    game = make_game("[1] Open\nrule f(\nwhen: int,\noption: int,\n) -> int = when + option")
    assert game.value("f(1, 2)") == 3


@pytest.mark.parametrize("name", [*RESERVED, "_"])
def test_reserved_words(make_ruleset, name):
    folder = make_ruleset(f"[1] T\nrule {name}() -> int = 1")
    assert faults(folder) == [("rules/main.rules", 2, "syntax")]


def test_names_are_compared_in_nfc_and_not_nfkc(make_game):
    rules = "enum E = cafe\u0301\n[1] T\nrule caf\u00e9s(\ufb01: int, fi: int) -> int = \ufb01 - fi"
    game = make_game(rules + "\nvar e: E", "state: {e: cafe\u0301}")
    assert (game.value("cafe\u0301s(5, 3)"), game.value("e == caf\u00e9")) == (2, True)


def test_an_authors_name_hides_a_built_in(make_game):
    game = make_game("""
        var line: int = 3
        enum Rank = first, last
        [1] T
        rule distance(a: int) -> int = a + line
        rule rank() -> Rank = last
    """)
    assert (game.value("distance(1)"), game.value("rank()")) == (4, "last")


@pytest.mark.parametrize(
    "text",
    [
        "[1] T\nrule f() -> int = 3",
        "\ufeff[1] T\r\nrule f() -> int:\r\n    return 3\r\n",
        "[1] T\nrule f() -> int:\n\tlet x = 3\n    return x\n",
        "[1] T\nrule f() -> int:\n if true:\n  return 3\n return 0\n",
        "[1] T\nrule f() -> int =\n    1\n  + 2\n",
        "[1] T\nrule f() -> int = sum({\n1,\n# a comment\n\n2,\n})\n",
        "[1] T\nrule f() -> int:  # a comment:\n# another\n\n    return 1  # (\n        + 2\n   \n",
        "[1] T\nrule f() -> int:\n  if true and\n      true:\n    return 3\n  return 0",
        "[1] T\nrule f() -> int:\n if false: return 0\n elif true: return 3\n else: return 0",
        '[1] A "title" (with: # marks\n> Prose with ( and " and rule g(\nrule f() -> int = 3\n',
        "[1] T\nassumed: It's (so,\n    isn't it?\nrule f() -> int = 3\n",
        '[1] T\nrule f() -> int = count({"#", ":", "("})\n',
        "[1] T\nrule f() -> int = g(\n    3:1\n)\nrule g(\n  n:\n  number,\n) -> int = floor(n)\n",
    ],
)
def test_layouts(make_game, text):
    assert make_game("", files={"rules/main.rules": text.encode()}).value("f()") == 3
