"""How many planted slips `check --prose` catches in our own games, and its false alarms there.

A slip is planted wherever this file's own plain patterns allow, whether or not the checker would
read that spot. It is caught if its section gains a warning of the right kind.
"""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from hexlex.analysis.prose.proofreading import proofread
from hexlex.checker.model import Rulebook, Section
from hexlex.core.source import Source
from hexlex.loading.ruleset import LoadedRuleset

ROOT = Path(__file__).parent.parent
GAMES = [
    *sorted(ROOT.glob("rulesets/*/ruleset.yaml")),
    *sorted(ROOT.glob("examples/*/ruleset.yaml")),
]
ROUNDS = 3  # Each takes a third of the sections, so that slips seldom hide one another.
WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
FACTORS = {"half": "double", "halved": "doubled", "halves": "doubles"}
FACTORS |= {after: before for before, after in FACTORS.items()}
DIGITS = r"(?<![\w.@\[])\d{1,2}(?![\w\]]|\.[\d.])"
REFERENCES = ["See {}.", "(Rule {})", "This is as in {}.", "It follows [{}].", "({}を参照)"]
EXCEPTIONS = ["This does not apply to {}.", "That holds except for {}.", "So it is, unless {}."]

Planter = Callable[[Section, Rulebook, Random], str | None]


def _found(pattern: str, text: str, lines: str) -> list[re.Match[str]]:
    return [
        each
        for line in re.finditer(lines, text, re.MULTILINE)
        for each in re.compile(pattern).finditer(text, *line.span())
    ]


def _changed(found: re.Match[str], random: Random) -> str:
    old = found[0]
    value = WORDS.index(old) if old in WORDS else int(old) if old.isdigit() else 0
    value = random.choice([each for each in (value - 1, value + 1) if each > 0 and each != 11])
    new = FACTORS.get(old) or (WORDS[value] if old in WORDS else str(value))
    return found.string[: found.start()] + new + found.string[found.end() :]


def _with_sentence(section: Section, sentence: str) -> str:
    heading, _, rest = section.extent.text.partition("\n")
    return f"{heading}\n> {sentence}\n{rest}"


def wrong_reference(section: Section, rulebook: Rulebook, random: Random) -> str:
    citation = f"{random.randint(1, 12)}.{random.randint(13, 40)}"
    assert citation not in rulebook.by_citation
    return _with_sentence(section, random.choice(REFERENCES).format(citation))


def number_in_prose(section: Section, rulebook: Rulebook, random: Random) -> str | None:
    pattern = rf"{DIGITS}|\b(?:{'|'.join([*WORDS[2:], *FACTORS])})\b"
    found = _found(pattern, section.extent.text, "^>.*") if section.code else []
    return _changed(random.choice(found), random) if found else None


def number_in_code(section: Section, rulebook: Rulebook, random: Random) -> str | None:
    """One that the prose also gives, outside tables and types."""
    said = set(re.findall(r"\w+", section.prose.lower()))
    said |= {str(WORDS.index(each)) for each in said if each in WORDS[2:]}
    said |= {"2"} if said & FACTORS.keys() else set()
    lines = r"^(?:rule|modify|override|forbid|permit|always| +(?:if|set|let|return|when))[^#\"\n]*"
    found = [each for each in _found(DIGITS, section.extent.text, lines) if each[0] in said]
    return _changed(random.choice(found), random) if found else None


def exception_not_made(section: Section, rulebook: Rulebook, random: Random) -> str | None:
    """For a member of an enum that the section does not mention."""
    names = [each for each in rulebook.enums_with if each not in section.extent.text]
    if not (names and any(section in each.sections for each in rulebook.passages())):
        return None
    name = random.choice(names).replace("_", " ")
    return _with_sentence(section, random.choice(EXCEPTIONS).format(name))


SLIPS: dict[str, tuple[Planter, str]] = {
    "a reference to no section": (wrong_reference, "prose-reference"),
    "a number changed in the prose": (number_in_prose, "prose-number"),
    "a number changed in the code": (number_in_code, "prose-number"),
    "an exception added to the prose": (exception_not_made, "prose-exception"),
}


def _alarms(ruleset: LoadedRuleset) -> set[tuple[str | None, str, str]]:
    found = proofread(ruleset)
    return {(it.section, it.code, it.message) for it in (*found.warnings, *found.accepted)}


def _caught(clean: LoadedRuleset, plant: Planter, code: str, turn: int) -> dict[Section, bool]:
    random, rulebook, planted = Random(turn), clean.rulebook, []
    texts: dict[Source, str] = {}
    for section in reversed(rulebook.sections[turn::ROUNDS]):
        if new := plant(section, rulebook, random):
            extent = section.extent
            text = texts.get(extent.source, extent.source.text)
            texts[extent.source] = text[: extent.start] + new + text[extent.end :]
            planted.append(section)
    unsaved = {(clean.root / each.name).resolve(): text for each, text in texts.items()}
    slipped = LoadedRuleset(clean.root, unsaved=unsaved).require_sound()
    gained = {each[:2] for each in _alarms(slipped) - _alarms(clean)}
    return {each: (each.citation, code) in gained for each in planted}


def report() -> None:
    games = [LoadedRuleset(each.parent) for each in GAMES]
    print("\n| Planted slip | Caught |\n|---|---|")
    for name, (plant, code) in SLIPS.items():
        trials = (_caught(game, plant, code, turn) for game in games for turn in range(ROUNDS))
        tally = Counter(each for trial in trials for each in trial.values())
        print(f"| {name} | {tally[True]} of {tally.total()} ({tally[True] / tally.total():.0%}) |")
    print("\n| Game | Sections | Warnings, accepted ones too |\n|---|---|---|")
    for game in games:
        print(f"| {game.files.name} | {len(game.rulebook.sections)} | {len(_alarms(game))} |")
