"""`hexlex new --from`: the headings that a reader sees, and every word of the text."""

import re
import textwrap
from collections import Counter
from random import Random
from unicodedata import normalize

import pytest

import hexlex
from hexlex.authoring.rulebook.lines import read_lines
from hexlex.authoring.rulebook.outline import Book, outline
from hexlex.core.source import Source
from support import run, tidy, write_files


def outlined(text):
    return outline(Book("book.txt", read_lines(Source("book.txt", text))), hexlex.Limits())


def written(text):
    book = outlined(text)
    return "\n".join(
        book.files[name] for name in sorted(book.files, key=lambda n: "front" not in n)
    )


def headings(text):
    """The headings found in a text, none of whose letters may be lost."""
    rules = written(text)
    lost = Counter(re.findall(r"[^\W\d_]", normalize("NFKC", text)))
    lost -= Counter(normalize("NFKC", rules))
    assert set(lost) <= set("Chapter第章一二三十")
    return re.findall(r"^\[.*", rules, re.M)


def warnings(text):
    return [(each.line, each.code) for each in outlined(tidy(text)).warnings]


@pytest.mark.parametrize(
    ("line", "heading", "prose"),
    [
        ("3.2.4 To hit", "[3.2.4] To hit", None),
        ("3.2.4. To hit", "[3.2.4] To hit", None),
        ("  3.2.4\tTo hit", "[3.2.4] To hit", None),
        ("[3.2.4] To hit", "[3.2.4] To hit", None),
        ("(3.2.4) To hit", "[3.2.4] To hit", None),
        ("3.2.4: To hit", "[3.2.4] To hit", None),
        ("3.2.4 \u2013 To hit", "[3.2.4] To hit", None),
        ("3.2.4\nTo hit", "[3.2.4] To hit", None),
        ("3.2.4", "[3.2.4]", None),
        ("8.10 Roads", "[8.10] Roads", None),
        ("A1.2 Leaders", "[A1.2] Leaders", None),
        ("A.2 Leaders", "[A.2] Leaders", None),
        ("3.2b Leaders", "[3.2b] Leaders", None),
        ("3-2 Leaders", "[3-2] Leaders", None),
        ("§ 3.2 Leaders", "[3.2] Leaders", None),
        ("♦3.2 Guns may not cross.", "[3.2]", "Guns may not cross."),
        ("† 3.2 Leaders", "[3.2] Leaders", None),
        ("3.2 ► Leaders", "[3.2] Leaders", None),
        ("## 3.2 Leaders ##", "[3.2] Leaders", None),
        ("**3.2 Leaders**", "[3.2] Leaders", None),
        ("Chapter 3: Leaders", "[3] Leaders", None),
        ("IV. Leaders", "[IV] Leaders", None),
        ("\uff13\uff0e\uff12\u3000移動", "[3.2] 移動", None),
        ("\uff3b\uff21\uff11\uff0e\uff12\uff3d移動", "[A1.2] 移動", None),
        ("3.2移動", "[3.2] 移動", None),
        ("1.0 はじめに", "[1.0] はじめに", None),
        ("【3】ユニット", "[3] ユニット", None),
        ("第二十三章 戦闘", "[23] 戦闘", None),
        ("第十章 戦闘", "[10] 戦闘", None),
        ("=== (01) 戦闘例 ===", "[01] 戦闘例", None),
        ("3.2 MOVEMENT THROUGH ENEMY\nZONES", "[3.2] MOVEMENT THROUGH ENEMY ZONES", None),
        ("3.2 Effects of\nWeather", "[3.2] Effects of Weather", None),
        ("3.2 U.S. Marines", "[3.2] U.S. Marines", None),
        ("3.2 Odds. Divide the two.", "[3.2] Odds", "Divide the two."),
        ("3.2 TO HIT: Roll two dice.", "[3.2] TO HIT", "Roll two dice."),
        ("3.2 移動\uff1a全軍が動く。", "[3.2] 移動", "全軍が動く。"),
        ("3.2 A unit may move. It then stops.", "[3.2]", "A unit may move. It then stops."),
        ("3.2 A unit in woods is\nhidden.", "[3.2]", "A unit in woods is"),
        ("3.2 ユニットは移動できる。", "[3.2]", "ユニットは移動できる。"),
        ("3.2 Table #2", "[3.2]", "Table #2"),
    ],
)
def test_the_forms_of_a_heading(line, heading, prose):
    text = f"{line}\nEach side has its own units.\n"
    assert headings(text) == [heading]
    assert written(text).split("\n")[1] == f"> {prose or 'Each side has its own units.'}"


@pytest.mark.parametrize(
    "prose",
    [
        "The costs are given in\n1.2 and on the chart.",
        "A unit must stop (see\n1.2). It may then fire.",
        "A unit must stop, as explained in rule\n1.2. Cavalry need not.",
        "A unit must stop; see\n[1.2] Combat\nfor more.",
        "It costs more in the rain.\n1.5 times as much, in fact.",
        "The scale is small.\n2.5km make a hex.\n2 players take part.\n1944 is the year.",
        "Do this:\n1. Move\n2. Fire\n3. Rally\n4. Supply\n5. End Turn",
        "Units:\n4-4 Infantry\n4-6 Cavalry\n1:2 Odds",
        "詳しくは\n1.2を参照すること。",
        "移動力は\n1.5倍になる。",
        "1)移動\n2)戦闘\n(1)射撃\n(2)白兵戦",
    ],
)
def test_prose_that_starts_with_a_number(prose):
    text = f"1. BASICS\n1.1 Movement\n{prose}\n1.2 Combat\nRoll a die.\n2. VICTORY\nHold the town."
    assert headings(text) == ["[1] BASICS", "[1.1] Movement", "[1.2] Combat", "[2] VICTORY"]
    assert "".join(f"> {line}\n" for line in prose.split("\n")) in written(text)


BODY = "1.0 PLAY\nTake turns.\n1.1 Moving\nMove.\n1.2 Firing\nFire.\n2.0 VICTORY\nWin.\n"
FOUND = ["[1.0] PLAY", "[1.1] Moving", "[1.2] Firing", "[2.0] VICTORY"]


@pytest.mark.parametrize(
    "contents",
    [
        "1.0 Play ........ 2\n1.1 Moving . . . . . 2\n1.2 Firing……3\n2.0 Victory ..... 4\n",
        "1.0 Play\t2\n1.1 Moving\t2\n1.2 Firing\t3\n2.0 Victory\t4\n",
        "1.0 PLAY\n1.1 Moving\n1.2 Firing\n2.0 VICTORY\n",
        "- 1.0 Play\n- 1.1 Moving\n- 1.2 Firing\n- 2.0 Victory\n- 3.0 Unpasted\n- 3.1 Too 9\n",
        "1.0\nPlay ......\n2\n1.1\n1.2\nMoving ......\nFiring ......\n2.0\nVictory ......\n4\n",
    ],
)
def test_a_table_of_contents_is_kept_but_heads_nothing(contents):
    assert headings("Contents\n" + contents + BODY) == FOUND
    assert headings(BODY + "Index\n" + contents) == FOUND


def test_sections_with_next_to_no_prose_are_not_the_contents():
    contents = "[1.0] Map\n[1.1] Hex\nGrid\n[1.2] Chart\n[2.0] Play\n[2.1]\nOptions\n"
    body = "[1.0] MAP\n[1.1] Hex Grid\nIt is so.\n[1.2] Chart\n(see map)\n[2.0] PLAY\n"
    body += "A. Move\nB. Fire\n[2.1] Options\nUse them."
    expected = ["[1.0] MAP", "[1.1] Hex Grid", "[1.2] Chart", "[2.0] PLAY", "[2.1] Options"]
    assert headings(contents + body) == expected


def test_the_contents_tell_where_a_wrapped_title_ends():
    text = "1.1 Moving through enemy zones ..... 2\n1.1 Moving through\nenemy zones\nUnits stop."
    assert headings(text) == ["[1.1] Moving through enemy zones"]


def test_a_sequence_of_play_that_names_later_sections():
    steps = "2.0 Movement\n3.0 Combat\n4.0 Supply\n"
    later = "".join(f"{line}\nDo it now.\n" for line in steps.splitlines())
    text = f"1.1 Sequence\nIn order:\n{steps}1.2 Turns\nThere are ten.\n{later}"
    assert "> In order:\n> 2.0 Movement\n> 3.0 Combat\n> 4.0 Supply\n" in written(text)
    assert len(headings(text)) == 5


@pytest.mark.parametrize(
    "numbers",
    [
        "5.0 5.1 5.11 5.12 5.2 5.21 6.0",
        "5.8 5.9 5.10 5.11 5.12 6.1",
        "A1.1 A1.11 A1.2 A2.1 B1.1 B1.2",
        "3.2.4 3.7 7.9 7.10 12.4",
    ],
)
def test_orders_of_numbers(numbers):
    text = "".join(f"{each} Title\nA unit may move.\n" for each in numbers.split())
    assert headings(text) == [f"[{each}] Title" for each in numbers.split()]


def test_the_case_system_has_no_gaps():
    assert warnings("".join(f"[{n}] Units move.\n" for n in (5.1, 5.11, 5.12, 5.2, 5.21))) == []


def test_a_repeated_number_is_kept_apart_and_reported():
    text = BODY.replace("1.2 Firing", "1.1 Firing")
    assert headings(text)[1:3] == ["[1.1] Moving", "[1.1 (2)] Firing"]
    assert warnings(text) == [(5, "repeated-number")]


def test_a_second_booklet_counts_again():
    text = BODY + "1.0 SCENARIOS\nThere are two.\n1.1 Dawn\nIt is short.\n1.2 Dusk\nIt is long.\n"
    assert headings(text) == [*FOUND, "[1.0 (2)] SCENARIOS", "[1.1 (2)] Dawn", "[1.2 (2)] Dusk"]
    names = ["rules/1-play.rules", "rules/2-victory.rules", "rules/3-scenarios.rules"]
    assert list(outlined(text).files) == names


def test_lettered_chapters_have_a_file_each():
    text = "".join(f"{n} Part {n[0]}\nIt is so.\n" for n in ("A.1", "A.2", "B1.1", "B1.2", "B2.1"))
    names = ["rules/1-part-a.rules", "rules/2-part-b.rules", "rules/3-part-b.rules"]
    assert list(outlined(text).files) == names


def test_a_misprinted_number_is_reported():
    text = "4.1 Aim\nAim.\n4.2 Fire\nFire.\n3.4 Hit\nHit.\n4.4 Kill\nKill.\n4.5 End\nEnd."
    assert warnings(text) == [(5, "doubtful-heading"), (7, "numbering-gap")]


def test_a_column_that_was_pasted_too_early():
    numbers = ["1.0", "1.1", "3.2", "3.3", "2.0", "2.1", "3.0", "3.1", "4.0"]
    text = "".join(f"{each} Some Title\nIt is so.\n" for each in numbers)
    assert sorted(headings(text)) == [f"[{each}] Some Title" for each in sorted(numbers)]


def test_a_page_copied_as_one_line():
    filler = "Each unit may move as far as it likes (see 1.2 Firing). " * 2
    text = f"1.0 PLAY 1.1 Moving: {filler}1.2 Firing: {filler}1.3 A unit may rally."
    assert headings(text) == ["[1.0] PLAY", "[1.1] Moving", "[1.2] Firing", "[1.3]"]


CHANGES = "1.1 Moving is slower for guns.\n1.2 Firing is easier.\n2.0 Victory is harder.\n"


@pytest.mark.parametrize("title", ["What is new\n", "Neuerungen\n", "Errata\n"])
@pytest.mark.parametrize("order", ["{changes}\n{body}", "{body}\n{changes}"])
def test_a_list_of_changes_heads_nothing(title, order):
    text = order.format(changes=title + CHANGES, body=BODY)
    assert headings(text) == FOUND


def test_a_list_of_changes_is_reported():
    assert warnings("Neuerungen\n" + CHANGES + BODY) == [(2, "list-of-changes")]


def test_back_matter_becomes_comments_with_a_warning():
    text = BODY + "Designer's Notes\nI began in 1999.\n1.1 was hard to write.\n"
    assert headings(text) == FOUND
    assert written(text).endswith("# I began in 1999.\n# 1.1 was hard to write.\n")
    assert warnings(text) == [(9, "back-matter")]


@pytest.mark.parametrize("later", ["", "3.0 SUPPLY\nTrace it.\n"])
def test_lettered_phases_stay_in_their_chapter(later):
    phases = "A. Weather Phase\nRoll.\nB. March Phase\nMarch.\nC. Fire Phase\nC.1 Green Fire\n"
    phases += "Shoot.\nC.2 Grey Fire\nShoot.\nD. Rally Phase\nRally.\n"
    assert headings(BODY + phases + later) == FOUND + ["[3.0] SUPPLY"] * bool(later)


def test_an_appendix_may_be_lettered():
    text = BODY + "A.1 Dawn\nIt is short.\nA.2 Dusk\nIt is long.\n"
    assert headings(text) == [*FOUND, "[A.1] Dawn", "[A.2] Dusk"]


def test_sections_that_only_name_charts_are_not_the_contents():
    charts = "1.3 Fire Table\n1.4 Rally Table\n1.5 Rout Table\n"
    text = BODY.replace("2.0", charts + "2.0") + "Index\n" + charts.replace("\n", "\nIt is so.\n")
    assert len(headings(text)) == 7


@pytest.mark.parametrize(
    "foot", ["{}", "- {} -", "Page {} of 9", "The Big Game {}", "\uff0d{}\uff0d"]
)
def test_page_numbers_and_running_heads_become_comments(foot):
    page = "more words\n" * 9
    text = "1.1 Moving\nUnits have\n" + "".join(
        f"{page}\n{foot.format(n)}\n\f© Our Games\n\n" for n in (2, 3, 4)
    )
    rules = written(text + "at the end.")
    assert f"> more words\n# {foot.format(3)}\n# © Our Games\n> more words\n" in rules
    assert set(re.findall("^>.*", rules, re.M)) == {"> Units have", "> more words", "> at the end."}


def test_a_column_of_numbers_is_no_page_number():
    assert "> Die\n> 1\n> 2\n> 3\n> 4\n" in written("1.1 Table\nRoll it.\nDie\n1\n2\n3\n4\n")


def printed_book(random):
    """A rulebook as it comes out of a PDF, and its headings."""
    shape = random.choice(["{}", "[{}]", "{}."])
    words = [
        "unit",
        "enemy",
        "river",
        "supply",
        "leader",
        "fire",
        "attack",
        "road",
        "town",
        "morale",
    ]
    sections = []
    for chapter in range(1, random.randint(4, 9)):
        sections += [f"{chapter}.{n}" for n in range(random.randint(2, 6))]
    titles = {each: " ".join(random.sample(words, 2)).title() for each in sections}
    titles |= {each: "" for each in sections if each[-1] != "0" and random.random() < 0.3}

    def sentence():
        ending = random.choice([" (see {})", " as in {}", " under {} and 1.1", " for 1.5 MP", ""])
        said = " ".join(random.choices(words, k=random.randint(3, 9)))
        return f"The {said} may move{ending.format(random.choice(sections))}."

    width = random.randint(38, 90)
    lines = [f"{n} {title} ..... {n[0]}" for n, title in titles.items() if title]
    for number, title in titles.items():
        prose = " ".join(sentence() for _ in range(random.randint(1, 6)))
        lines += [f"{shape.format(number)} {title}"] if title else []
        lines += textwrap.wrap(prose if title else f"{shape.format(number)} {prose}", width)
        if random.random() < 0.2:
            lines += [f"{n}. {random.choice(words).title()} Phase" for n in range(1, 6)]
    pages = [lines[at : at + 25] for at in range(0, len(lines), 25)]
    text = "".join("\n".join([*page, f"{n}\n\f"]) for n, page in enumerate(pages, 1))
    return text, [f"[{number}] {title}".strip() for number, title in titles.items()]


@pytest.mark.parametrize("seed", range(40))
def test_a_printed_book(seed):
    text, expected = printed_book(Random(seed))
    assert headings(text) == expected


@pytest.mark.parametrize("seed", range(8))
def test_any_jumble_gives_a_sound_ruleset_with_all_its_words(tmp_path, seed):
    random = Random(seed)
    bits = [
        "1.1",
        "1.2",
        "2.",
        "[3.1]",
        "A1.2",
        "\n",
        "\n",
        "\n",
        " ",
        " ",
        "\t",
        "\f",
        "\x1b",
        "#",
    ]
    bits += [
        "\uff03",
        ">",
        "|",
        "[",
        "]",
        "(",
        ",",
        ":",
        ".",
        "Word",
        "word",
        "WORD",
        "語",
        "。",
        ".....",
    ]
    text = "1.0 START\nHere it starts.\n" + "".join(random.choices(bits, k=1500))
    write_files(tmp_path, {"book.txt": text.encode()})
    made = run("new", tmp_path / "game", "--from", tmp_path / "book.txt", "--json").json
    assert len(headings(text)) == len(made["sections"])
    listed = run("list", tmp_path / "game", "--json").json["sections"]
    assert [each["citation"] for each in listed] == made["sections"]


JAPANESE = "戦国の戦い\n\uff11\uff0e\uff10\u3000移動\nユニットは移動できる。\n\n森では止まる。\n"


@pytest.mark.parametrize("flags", [(), ("--areas",)])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_the_command(tmp_path, encoding, flags):
    write_files(tmp_path, {"規則.txt": JAPANESE.replace("\n", "\r\n").encode(encoding)})
    made = run("new", tmp_path, "--from", tmp_path / "規則.txt", *flags)
    assert (made.status, "1 section: [1.0]" in made.out) == (0, True)
    assert "read as Shift-JIS" in made.err if encoding == "cp932" else not made.err
    assert hexlex.check(tmp_path) == []
    assert run("fmt", "--check", tmp_path).status == 0
    assert run("test", tmp_path, "--json").json["passed"] == 1
    cited = run("cite", tmp_path, "1.0", "--json").json
    assert (cited["title"], cited["file"]) == ("移動", "rules/1-移動.rules")
    assert cited["prose"] == "ユニットは移動できる。\n\n森では止まる。"
    assert "# 戦国の戦い\n" in (tmp_path / "rules" / "0-front.rules").read_text("utf-8")


@pytest.mark.parametrize(
    ("content", "status", "code"),
    [
        (None, 2, "missing-file"),
        (b"", 1, "no-headings"),
        (b"Just some words.\n2 players take part.", 1, "no-headings"),
        (b"%PDF-1.7\n\x00\xff", 1, "damaged-file"),
        (b"PK\x03\x04", 1, "damaged-file"),
        (b"{\\rtf1", 1, "encoding"),
    ],
)
def test_a_text_that_gives_nothing_writes_nothing(tmp_path, content, status, code):
    write_files(tmp_path, {} if content is None else {"book.txt": content})
    result = run("new", tmp_path / "game", "--from", tmp_path / "book.txt", "--json")
    assert (result.status, result.codes, (tmp_path / "game").exists()) == (status, [code], False)
