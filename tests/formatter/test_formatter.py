"""The layout that the formatter gives, and that nothing but the layout ever changes."""

# ruff: noqa: RUF001

import re
from random import Random

import pytest

from hexlex.core.diagnostics import HexlexError, Report
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.rows import pipe_rows
from hexlex.formatter import layout
from hexlex.syntax.layout import lay_out, split_items
from hexlex.syntax.parser import parse_file
from support import ROOT, tidy

OURS = sorted(
    path
    for folder in ("rulesets", "examples", "interpreter", "benchmarks")
    for path in (ROOT / folder).rglob("*.rules")
)
by_file = pytest.mark.parametrize("path", OURS, ids=lambda path: str(path.relative_to(ROOT)))


def laid_out(text):
    return layout.formatted(Source("a.rules", text), Limits(), pipe_rows)


def meaning(text):
    report = Report()
    parsed = parse_file(Source("a.rules", text), Limits(), report)
    assert not report.diagnostics, text
    return layout.meaning(parsed, pipe_rows)


LONG = "a_name_that_takes_up_thirty_00"
A, B, C, D = (LONG[:-1] + digit for digit in "1234")
CASES = {
    "spaces": (
        "rule  f( a :int,b:list of  Unit ? )->- 1 .. 6=- a+g( x = b . c )*2 **3   [ 1.1 ,2 ]",
        "rule f(a: int, b: list of Unit?) -> -1..6 = -a + g(x=b.c) * 2 ** 3 [1.1, 2]",
    ),
    "fractions and ranges": (
        "always 1 / 2<a/2 and-3/ 4 in 1 .. n or x in 1..n+1",
        "always 1/2 < a / 2 and -3/4 in 1..n or x in 1 .. n + 1",
    ),
    "keywords as names": (
        "kind K:\n  case :int\n  enum:0..=1 per  per\nforbid to( from,to )when from  at(to)",
        "kind K:\n    case: int\n    enum: 0.. = 1 per per\nforbid to(from, to) when from at (to)",
    ),
    "blocks": (
        "procedure p() :\n\n\troll x=pool ( 2,d6 )\n\tif x :pass\n\n\n\telse :\n\t  set y+=do q( )",
        """
        procedure p():
            roll x = pool(2, d6)
            if x: pass

            else:
                set y += do q()
        """,
    ),
    "sections": (
        "\n\n[ 1 ]Title  here  \n\n>One\n>\n>   Two\nassumed :why\n\tand more\nsource:a # b\n"
        "always a\n# On 2.\n2.1,2.2   Next\noption :not x\nreplaces:[1]\n\n\n",
        """
        [1] Title  here
        > One
        >
        >   Two
        assumed: why
            and more
        source: a  # b

        always a

        # On 2.
        2.1, 2.2 Next
        option: not x
        replaces: [1]
        """,
    ),
    "a title that looks like a comment": ("[1]#2 Army   #why", "[1]#2 Army  #why"),
    "what fits is joined": (
        "forbid f(\n  u\n)\n   when a\n and b",
        "forbid f(u) when a and b",
    ),
    "a value moves down": (
        f"rule {A}() -> int = {B} + {C}",
        f"rule {A}() -> int =\n    {B} + {C}",
    ),
    "clauses": (
        f"permit f(u) when {A} and {B} or {C} and {D} despite [1]",
        f"permit f(u)\n    when {A} and {B}\n        or {C} and {D}\n    despite [1]",
    ),
    "arguments": (
        f"always f({A}, {B}, {C}, {D})",
        f"always f(\n    {A},\n    {B},\n    {C},\n    {D}\n)",
    ),
    "a last comma keeps an item a line": (
        "enum E = a, b,\nalways f(a, b,)",
        "enum E =\n    a,\n    b,\nalways f(\n    a,\n    b,\n)",
    ),
    "members fill their lines": (
        f"enum E = {A}, {B}, {C}, {D}",
        f"enum E =\n    {A}, {B}, {C},\n    {D}",
    ),
    "so do cases and offers": (
        f"procedure p():\n match x:\n  case {A}, {B}, {C}:\n   offer {A}, {B}, {C} to x",
        f"procedure p():\n    match x:\n        case {A}, {B},\n                {C}:\n"
        f"            offer {A}, {B},\n                {C} to x",
    ),
    "a long choice": (
        f"rule f() -> int = {A} if {B} else {C} if {D} else 0",
        f"rule f() -> int =\n    {A} if {B}\n    else {C} if {D}\n    else 0",
    ),
    "a long condition stands out from its block": (
        f"procedure p():\n if {A} and {B} and {C}: pass",
        f"procedure p():\n    if {A}\n            and {B}\n            and {C}:\n        pass",
    ),
    "comments": (
        """
        kind K:# a
          x: int# b
        # c
          longer: int      #  d
          # e

        # f
        enum E = a, # g
          # h
          b, c
        always f(a # i
          # j
        )
           # k""",
        """
        kind K:          # a
            x: int       # b
            # c
            longer: int  #  d
            # e

        # f
        enum E =
            a,  # g
            # h
            b,
            c
        always f(
            a   # i
            # j
        )
        # k
        """,
    ),
    "a table": (
        """
        table t(a: text, b: int) -> text:
        |a \\ b|1|2..|#why | so
        |"x|y"|| z
        # between
              | # alone
        |:-:|--|-----|
        |-|-|-|
        """,
        """
        table t(a: text, b: int) -> text:
            | a \\ b | 1 | 2.. | #why | so
            |-------|---|-----|
            | "x|y" |   | z   |
            # between
            | # alone
            |-------|---|-----|
            | -     | - | -   |
        """,
    ),
    "wide and combining characters": (
        "table t(a: text) -> int:\n |地形|値|\n |-|-|\n |ﾓﾘ|1|\n |e\u0301|２|\n |🌲🌲🌲|300|",
        "table t(a: text) -> int:\n    | 地形   | 値  |\n    |--------|-----|\n"
        "    | ﾓﾘ     | 1   |\n    | e\u0301      | ２  |\n    | 🌲🌲🌲 | 300 |",
    ),
    "full-width and typographic code": (
        "【１．１】\u3000戦闘\n＞\u3000（本文）\nprocedure 撃つ（ａ：int）：\u3000＃ 注\n"
        "\u3000note “ｘ”\n\u3000let b = ａ\u00a0≤ −1½",
        "[1.1] 戦闘\n> （本文）\n\nprocedure 撃つ(a: int):  ＃ 注\n"
        '    note "ｘ"\n    let b = a <= -1½',
    ),
}


@pytest.mark.parametrize(("written", "wanted"), CASES.values(), ids=CASES)
def test_the_layout(written, wanted):
    written, wanted = (tidy(each) if each.startswith("\n ") else each for each in (written, wanted))
    wanted = wanted.rstrip("\n") + "\n"
    assert laid_out(written) == wanted
    assert laid_out(wanted) == wanted


def test_a_file_without_code():
    assert laid_out("") == laid_out(" \n\n") == ""
    assert laid_out("  # only this") == "# only this\n"


def test_the_deepest_expression_that_parses():
    text = "always " + "f(" * 90 + "a" + ")" * 90
    assert meaning(laid_out(text)) == meaning(text)


def test_padding_is_bounded():
    head = "table t(a: int) -> text:\n |a|b|\n"
    assert laid_out(f"{head} |1|{'x' * 101}|\n |2|y|").endswith("    | 2 | y |\n")
    for text, limits in [
        (head + " |-|\n" * 30, Limits(table_cells=20)),
        (head + f" |1|{'x' * 100}|\n" + " |2|y|\n" * 10, Limits(file_bytes=1000)),
    ]:
        with pytest.raises(HexlexError, match="too large"):
            layout.formatted(Source("a.rules", text), limits, pipe_rows)


@pytest.mark.parametrize("damage", [("a + b", "a - b"), ("  # why", ""), ("| 1 |", "| 2 |")])
def test_a_result_that_says_something_else_is_refused(monkeypatch, damage):
    join = layout.joined_lines
    monkeypatch.setattr(layout, "joined_lines", lambda lines: join(lines).replace(*damage))
    with pytest.raises(HexlexError, match="without changing what it says"):
        laid_out("always a+b # why\ntable t(a: int) -> int:\n |a|b|\n |1|3|")


@by_file
def test_our_rules_are_in_order(path):
    text = path.read_text("utf-8")
    assert laid_out(text) == text, f"run `hexlex fmt {path.relative_to(ROOT)}`"


def respaced(text, random, comment=None):
    """The same tokens, with other spaces, indentation and line breaks, and perhaps comments."""
    pieces, at = [], 0
    for lines in split_items(Source("", text)):
        margins, brackets, last, starts_line = [0], 0, None, True
        for token in lay_out(lines):
            if token.type in ("_NL", "_INDENT", "_DEDENT"):
                starts_line = True
                deeper = [margins[-1] + random.randint(1, 9)] * (token.type == "_INDENT")
                margins = margins[:-1] if token.type == "_DEDENT" else margins + deeper
                continue
            gap, word = text[at : token.span.start], token.span.text
            if starts_line:
                gap = re.sub(r"\n\n", "\n" * random.randint(2, 4), gap.rstrip(" "))
                gap = re.sub(r"\n +#", "\n" + " " * margins[-1] + "#", gap)
                gap = gap.replace("\n", " " * random.randint(0, 2) + "\n") + " " * margins[-1]
            elif token.type != "TEXT" and "#" not in gap and lines[0].tokens[-1].type != "TEXT":
                may_touch = not gap or last in "(){}," or word in "(){},:"
                gap = random.choice(["", " ", "\t", "   "][not may_touch :])
                if random.random() < 0.1 and (brackets or last != ":"):
                    margin = "\n" + " " * (margins[-1] + random.randint(1, 12))
                    notes = [comment() + margin for _ in range(random.randint(0, 2)) if comment]
                    gap = " " + "".join(notes) + margin
            if token.type == "ROW" and "#" not in word:
                word = re.sub(r" *\| *", lambda _: " " * random.randint(0, 3) + "|", word).strip()
            pieces += [gap, word]
            brackets += (word in ("(", "{")) - (word in (")", "}"))
            at, last, starts_line = token.span.end, word, False
    return "".join(pieces) + text[at:].rstrip("\n")


@by_file
def test_any_spacing_gives_the_one_layout(path):
    text = path.read_text("utf-8")
    assert laid_out(respaced(text, Random(path.name))) == text


@pytest.mark.parametrize("seed", range(8))
def test_comments_between_any_tokens_are_kept_in_order(seed):
    random, numbers = Random(seed), iter(range(10_000))
    text = random.choice(OURS).read_text("utf-8")
    noisy = respaced(text, random, lambda: f"# note {next(numbers)}")
    result = laid_out(noisy)
    assert re.findall("#.*", result) == [each.rstrip() for each in re.findall("#.*", noisy)]
    assert meaning(result) == meaning(text)
    assert laid_out(result) == result
