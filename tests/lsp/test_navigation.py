"""Definition, references, hover and the outline, asked of the real server."""

# ruff: noqa: RUF001, RUF003

import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from lsp.client import CURSOR, uri_of
from support import tidy, write_ruleset

# `«a:name»` declares the thing called a, and `‹a:name›` mentions it. Other names are not marked.
TYPES = """
    enum «Side:Side» = «blue:blue», «red:red»
    enum Ink = black, «ink:red»
    kind «Unit:Unit»:
        side: ‹Side:Side› = ‹red:red›
        «strength:strength»: int  # as printed
        var moved: bool = false per ‹phase:phase›
    kind «Tank:Tank» is ‹Unit:Unit›:
        «armour:armour»: int
    record «Shot:Shot»:
        «power:strength»: int
        ink: Ink
    var «score:score»(s: ‹Side:Side›): int = 0

    [«1.1:1.1»] Attack
    > Add up the *strengths*.
    > Then roll.
    assumed: The book is silent.

    rule «attack:attack»(«u:u»: ‹Unit:Unit›) -> int =
        ‹u:u›.‹strength:strength› + ‹shot:shot›(‹u:u›.side).‹power:strength›

    table «shot:shot»(«key:s»: ‹Side:Side›) -> ‹Shot:Shot›:
        | ‹key:s› | ‹power:strength› | ink |
        | ‹blue:blue› | 1 | black |
        | ‹red:red› | 2 | black |  # red

    table «chart:chart»(n: 1..2) -> ‹Side:Side› from "chart.csv"
"""
PLAY = """
    [«2.1:2.1»] Tanks
    modify ‹attack:attack›(«v:u») by ‹v:u›.‹armour:armour› when ‹v:u› in ‹Tank:Tank›
    say "the armour of {‹v:u›}"
    say ‹attack:attack› "{‹u:u›} attacks with {it}."
    say ‹Side:Side›.‹red:red› "Red"
    say ‹Tank:Tank› "a tank with {‹armour:armour›}"

    [2.2] Mud
    option: mud
    override ‹attack:attack›(_) to 0 despite [‹2.1:2.1›]

    [2.3] Errata
    replaces: [‹old:old rule›]

    [«old:old rule»] Never checked
    rule gone(t: ‹Tank:Tank›) -> int = t.‹armour:armour› + ‹attack:attack›(t)

    [3] Play
    action «hit:hit»(«from:from» from ‹Unit:Unit›) by ‹from:from›.side:
        set ‹score:score›(‹Side:Side›.‹red:red›) += ‹attack:attack›(‹u:u›=‹from:from›) [‹1.1:1.1›]

    procedure play():
        let «x:x» = ‹Shot:Shot›(‹power:strength›=1, ink=‹ink:red›)
        during «phase:phase»:
            for «y:x» in {‹z:x› for «z:x» in 1..‹x:x›.‹power:strength›}:
                note "🎲𠮷 {‹y:x›} {‹chart:chart›(1)}"
            choose some «cs:cs» from ‹Unit:Unit› by ‹blue:blue› where count(‹cs:cs›) > 0
            offer ‹hit:hit› to ‹red:red›
            together for «each:s» in ‹Side:Side›: note "{‹each:s›}"
        note "{‹x:x›}"

    after ‹hit:hit›(w): pass
"""
CHART = "n,side\n1,‹blue:blue›\n2,‹red:red›\n"
FILES = {"rules/1.rules": tidy(TYPES), "rules/2.rules": tidy(PLAY), "chart.csv": CHART}
MARK = re.compile("([«‹])([^:]+):([^»›]+)[»›]")


def plain(text):
    return MARK.sub(r"\3", text)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def marks(thing, kinds="«‹"):
    """The file, line, and first and last UTF-16 column of each mark."""
    return sorted(
        (name, number, start, start + units(mark[3]))
        for name, text in FILES.items()
        for number, line in enumerate(text.split("\n"))
        for mark in MARK.finditer(line)
        if mark[2] == thing and mark[1] in kinds
        for start in [units(plain(line[: mark.start()]))]
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {name: plain(text).encode() for name, text in FILES.items()}
    root = tmp_path_factory.mktemp("navigation") / "関ヶ原 #1"
    return write_ruleset(root, files=files, manifest="players: Side\noptions: {mud: It rains.}")


def places(folder, locations):
    return sorted(
        (
            Path(unquote(each.uri.removeprefix("file://"))).relative_to(folder).as_posix(),
            each.range.start.line,
            each.range.start.character,
            each.range.end.character,
        )
        for each in locations
    )


def cursors(folder, thing):
    """Each rules file that mentions a thing, with the cursor on one mention after another."""
    for name in ("rules/1.rules", "rules/2.rules"):
        text = FILES[name]
        for mark in (each for each in MARK.finditer(text) if each[2] == thing):
            yield uri_of(folder / name), plain(text[: mark.start()] + CURSOR + text[mark.start() :])


def test_the_sample_is_sound(editor, folder):
    for name in ("rules/1.rules", "rules/2.rules"):
        editor.write(uri_of(folder / name), plain(FILES[name]))
        editor.sees(uri_of(folder / name))


@pytest.mark.parametrize("thing", sorted({each[2] for each in MARK.finditer(TYPES + PLAY)}))
def test_every_mention_leads_to_the_declaration_and_to_all_the_others(editor, folder, thing):
    for uri, text in cursors(folder, thing):
        assert places(folder, editor.definition(uri, text)) == marks(thing, "«")
    assert places(folder, editor.references(uri, text)) == marks(thing)
    assert places(folder, editor.references(uri, text, declaration=False)) == marks(thing, "‹")


def test_searches_decks_and_dice_lead_to_their_names(editor, folder):
    uri = uri_of(folder / "rules/2.rules")
    text = tidy("""
        [9] T
        enum Chit = gale
        var pile: deck of Chit = {}
        search trek(p: Place) = reach(p)
        procedure p(n: int):
            draw n chits from pile
            roll die = sum(count(chits), 0..count(ways(trek(@0101))))
    """)
    for word, line in [("Chit = {", 1), ("n chits", 4), ("chits)", 5), ("trek(@", 3)]:
        found = editor.definition(uri, text.replace(word, CURSOR + word))
        assert [each[:2] for each in places(folder, found)] == [("rules/2.rules", line)]


def test_a_path_leads_to_its_table(editor, folder):
    text = plain(FILES["rules/1.rules"]).replace("chart.csv", "ch‸art.csv")
    found = editor.definition(uri_of(folder / "rules/1.rules"), text)
    assert places(folder, found) == [("chart.csv", 0, 0, 0)]


def test_names_are_found_in_and_of_broken_code(editor, folder):
    first, second = uri_of(folder / "rules/1.rules"), uri_of(folder / "rules/2.rules")
    editor.write(first, plain(FILES["rules/1.rules"]).replace("(u.side)", "(u.side"))
    broken = (
        "[9] T\nrule f(k: Unit) -> int:\n    let n = attack(k) + k.armour [1.1]\n    return (n +"
    )
    for word, wanted in [
        ("attack", marks("attack", "«")),
        ("armour", marks("armour", "«")),
        ("1.1", marks("1.1", "«")),
        ("k.", [("rules/2.rules", 1, 7, 8)]),
        ("n +", [("rules/2.rules", 2, 8, 9)]),
    ]:
        found = editor.definition(second, broken.replace(word, CURSOR + word))
        assert places(folder, found) == wanted


def hover(editor, folder, thing):
    return editor.hover(*list(cursors(folder, thing))[-1])


def test_a_rule_shows_its_prose_and_its_amendments(editor, folder):
    assert hover(editor, folder, "attack") == tidy(r"""
        ```hexlex
        rule attack(u: Unit) -> int =
            u.strength + shot(u.side).strength
        ```

        **[1.1] Attack**

        Add up the \*strengths\*. Then roll.

        *Assumed:* The book is silent.

        ---

        **Amended by**

        [2.1] Tanks

        ```hexlex
        modify attack(u) by u.armour when u in Tank
        ```

        [2.2] Mud (with the option mud)

        ```hexlex
        override attack(_) to 0 despite [2.1]
        ```""")


@pytest.mark.parametrize(
    ("thing", "said"),
    [
        ("strength", "A field of Unit.\n\nas printed"),
        ("ink", "Ink.red"),
        ("x", "x: Shot"),
        ("hit", "```hexlex\nafter hit(w)\n```"),
        ("2.1", r"**Amends**" "\n\n" r"- [1.1] Attack: modifies attack"),
    ],
)
def test_other_hovers(editor, folder, thing, said):
    assert said in hover(editor, folder, thing)


def test_hover_on_a_built_in_an_option_and_nothing(editor, folder):
    uri, text = uri_of(folder / "rules/2.rules"), plain(FILES["rules/2.rules"])
    assert "count(xs)" in editor.hover(uri, text.replace("count", "count‸"))
    assert "It rains." in editor.hover(uri, text.replace("mud", "m‸ud"))
    assert editor.hover(uri, text.replace("procedure", "proc‸edure")) is None


def test_an_authors_text_makes_no_markup(editor):
    text = '[1] <b>\n> ![x](y.png) &amp;\n>\n> 1. One\nrule f‸() -> text = "```"'
    assert editor.hover("untitled:1", text).split("\n\n") == [
        '````hexlex\nrule f() -> text = "```"\n````',
        r"**[1] \<b\>**",
        r"![x]\(y.png) \&amp;",
        r"1\. One",
    ]


def test_the_outline_is_by_section_even_while_code_is_broken(editor):
    text = tidy("""
        kind Unit:
            side: int
        [1] Moving
        > Prose.
        rule cost(u: Unit) -> int = 1
        rule half(u: Un
        [2.1, 2.2] Fighting
        instead of fight(a): pass
        forbid
        always true
        [3]
    """)

    def shape(symbols):
        return [(each.name, each.range.start.line, *shape(each.children)) for each in symbols]

    found = editor.outline("untitled:1", text)
    assert shape(found) == [
        ("Unit", 0, ("side", 1)),
        ("[1] Moving", 2, ("cost", 4), ("half", 5)),
        ("[2.1, 2.2] Fighting", 6, ("instead of fight", 7), ("forbid", 8), ("always", 9)),
        ("[3]", 10),
    ]
    assert (found[1].range.end.line, found[1].children[0].detail) == (
        5,
        "rule cost(u: Unit) -> int",
    )


def test_options_pieces_and_occasions_lead_to_their_declarations(editor, tmp_path):
    text = tidy("""
        enum Reading = printed, lenient
        option reading: Reading = printed
        kind Card:
            var spent: bool = false
        kind Event is Card
        [1] Play
        piece frost: Event(spent=true)
        procedure play():
            during turn: pass
        [2] A card
        option: reading = lenient
        when: not frost.spent
        at end of turn: pass
        after Event(e).spent changes: pass
    """)
    uri = uri_of(write_ruleset(tmp_path, text) / "rules" / "main.rules")
    for mention, line in [
        ("option: r", 1),
        ("reading = l", 0),
        ("Event(s", 3),
        ("not f", 6),
        ("end of t", 8),
        ("(e).s", 3),
    ]:
        (found,) = editor.definition(uri, text.replace(mention, mention + CURSOR))
        assert found.range.start.line == line, mention
