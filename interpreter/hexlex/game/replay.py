"""Playing a record again, and finding where and why it parts from the present rules."""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.source import Source
from hexlex.core.wording import joined
from hexlex.game.answers import describe, read_plain_answer
from hexlex.game.fingerprints import fingerprint
from hexlex.game.game import Game
from hexlex.game.record import Entry, Record, Scribe
from hexlex.runtime.context import Mode
from hexlex.runtime.position import layered_position, position_document
from hexlex.runtime.refusals import Refusal
from hexlex.runtime.requests import Decision
from hexlex.runtime.ruleset import LoadedRuleset


@dataclass
class Difference:
    """`sections` are the changed ones that had a part in the step."""

    step: int
    sections: list[str]
    diagnostic: Diagnostic


@dataclass
class Replay:
    """With a difference, the game stands at that step, or just before it if it is refused."""

    record: Record
    game: Game
    rules_changed: bool
    difference: Difference | None = None


def replay_record(record: Record, ruleset: LoadedRuleset, mode: Mode = Mode.CITED) -> Replay:
    header = record.header
    name, texts = header.data["position"]["name"], header.data["position"]["files"]
    layers = [
        position_document(ruleset, Source(f"{header.span.source.name}({name})", text))
        for text in texts
    ]
    options = frozenset(
        ruleset.option(each, header.span.part(0, 1)) for each in header.data["options"]
    )
    game = Game(layered_position(ruleset, layers, options), mode)
    replay = Replay(record, game, fingerprint(game.position)["hash"] != record.latest_rules["hash"])
    scribe = Scribe(game)
    previous = header
    if scribe.checksum() != header.data["state"]:
        replay.difference = _blame(game, 0, [header], "the game starts from another state")
    for number, entry in enumerate(record.entries, 1) if not replay.difference else ():
        if trouble := _mismatch(game, entry):
            replay.difference = _blame(game, number, [previous, entry], trouble)
            break
        try:
            game.answer(read_plain_answer(entry.data["answer"], game.machine, entry.span))
        except HexlexError as failure:
            refusing = (
                [each.citation for each in failure.sections] if isinstance(failure, Refusal) else []
            )
            replay.difference = _blame(
                game, number, [previous, entry], failure.diagnostics[0].message, refusing
            )
            break
        if trouble := _other_outcome(game, entry, scribe):
            replay.difference = _blame(game, number, [entry], trouble)
            break
        previous = entry
    return replay


def _mismatch(game: Game, entry: Entry) -> str:
    request, line = game.request, entry.data
    recorded = f"{line['by']}'s `{line['ask']}`" if "by" in line else f"`{line['ask']}`"
    if request is None:
        ending = (
            f"the rules stop ({game.fault.diagnostics[0].message})"
            if game.fault
            else "the game is over"
        )
        return f"{ending}, where the record has {recorded}"
    player = str(request.player) if isinstance(request, Decision) else None
    if (request.site.name, player) != (line["ask"], line.get("by")):
        return f"the rules ask for {describe(request)}, where the record has {recorded}"
    return ""


def _other_outcome(game: Game, entry: Entry, scribe: Scribe) -> str:
    """A recorded fault that the rules no longer have is no difference: it has been mended."""
    if game.fault:
        found = game.fault.diagnostics[0]
        return (
            "" if entry.data.get("fault") == found.code else f"the rules now stop: {found.message}"
        )
    return (
        "" if entry.data.get("state") in (None, scribe.checksum()) else "it leads to another state"
    )


def _blame(
    game: Game, number: int, entries: list[Entry], trouble: str, refusing: list[str] | None = None
) -> Difference:
    then, now = entries[-1].rules, fingerprint(game.position)
    changed = [
        each
        for each in {**then["sections"], **now["sections"]}
        if then["sections"].get(each) != now["sections"].get(each)
    ]
    data = [
        each
        for each in {**then["data"], **now["data"]}
        if then["data"].get(each) != now["data"].get(each)
    ]
    first, last = game.episode(len(game.steps))
    nearest = [
        set(refusing or ()),
        _involved(game, last, last, entries[-1:]),
        _involved(game, first, last, entries),
    ]
    sections = next((found for each in nearest if (found := [c for c in changed if c in each])), [])
    if sections:
        cause = f"{joined(f'[{each}]' for each in sections)} changed, and had a part in this step"
    elif changed or data:
        sections = changed
        cause = f"what has changed is {joined([*(f'[{each}]' for each in changed), *data])}"
    else:
        sections, cause = refusing or [], "the rules are the same, so the record has been altered"
    by_citation = game.position.ruleset.rulebook.by_citation
    related = tuple(
        (by_citation[each].heading, "this section is responsible")
        for each in sections[:3]
        if each in by_citation
    )
    message = f"step {number} differs: {trouble}"
    return Difference(
        number,
        sections,
        Diagnostic("replay-differs", message, entries[-1].span, cause, related=related),
    )


def _involved(game: Game, first: int, last: int, entries: list[Entry]) -> set[str]:
    """The sections that these steps cite now, that they test in vain, or that they cited then."""
    stretch = game.retrace(first, last)
    found = {each.citation for each in game.position.sections(stretch.cited)}
    found |= {site.section.citation for site, *_ in stretch.events if site and site.section}
    for entry in entries:
        cited = int(entry.data.get("cites", "0"), 16)
        found |= {each for index, each in enumerate(entry.rules["sections"]) if cited >> index & 1}
    return found
