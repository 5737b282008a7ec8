"""Playing a record again, and finding where and why it parts from the present rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hexlex.checker.model import Section
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import brief
from hexlex.core.wording import joined
from hexlex.game.answers import describe, read_plain_answer
from hexlex.game.chance import hidden_faults
from hexlex.game.game import Game, endless
from hexlex.game.records.editions import EARLIER_EDITION, recorded_start
from hexlex.game.records.fingerprints import Fingerprint, changed_parts, fingerprint
from hexlex.game.records.reader import GameRecord, RecordLine
from hexlex.game.records.writer import RecordWriter
from hexlex.game.snapshots import differences
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.context import RuleError
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import Decision
from hexlex.runtime.state import State
from hexlex.runtime.trace import sections_in


@dataclass
class Difference:
    """`sections` are the changed ones that had a part in the step."""

    step: int
    sections: list[str]
    diagnostic: Diagnostic


@dataclass
class Replay:
    """With a difference, the game stands at that step, or just before it if it is refused."""

    record: GameRecord
    game: Game
    rules_changed: bool
    difference: Difference | None = None


def replay_record(
    record: GameRecord,
    ruleset: LoadedRuleset,
    mode: Mode = Mode.CITED,
    watch: Callable[[Game], None] = lambda game: None,
) -> Replay:
    """Plays a record again, as far as it agrees with the rules.

    A record of an earlier edition of a bundled game is played under that edition. Then the game's
    `position.ruleset` is not `ruleset`, and `record.warnings` gains a line that says so.
    `watch` sees the game at its start, and after each step that agrees with the record.
    """
    game = Game(recorded_start(record, ruleset), mode)
    if game.position.ruleset is not ruleset and EARLIER_EDITION not in record.warnings:
        record.warnings.append(EARLIER_EDITION)
    rules_changed = fingerprint(game.position)["hash"] != record.latest_rules["hash"]
    difference = _play_through(game, record, watch)
    if record.fault and not difference:
        game.fault = game.fault or _fault_again(game, record.fault)
    return Replay(record, game, rules_changed, difference)


def _play_through(
    game: Game, record: GameRecord, watch: Callable[[Game], None]
) -> Difference | None:
    writer, previous = RecordWriter(game), record.header
    watch(game)
    if not game.fault and writer.checksum() != previous.data["state"]:
        return _blame(game, 0, [previous], "the game starts from another state")
    for number, entry in enumerate(record.entries, 1):
        if trouble := _mismatch(game, entry):
            return _blame(game, number, [previous, entry], trouble)
        before = game.machine.state.copy()
        last_fault = record.fault if number == len(record.entries) else None
        try:
            game.answer(read_plain_answer(entry.data["answer"], game.machine, entry.span))
        except HexlexError as failure:
            refusing = failure.sections if isinstance(failure, Refusal | RuleError) else []
            trouble = failure.diagnostics[0].message
            return _blame(game, number, [previous, entry], trouble, refusing)
        if trouble := _other_outcome(game, entry, writer, before, last_fault):
            return _blame(game, number, [entry], trouble)
        watch(game)
        previous = entry
    return None


def _fault_again(game: Game, code: str) -> HexlexError | None:
    """The fault that kept the last request from being answered, if the rules still have it."""
    if game.request is None:
        return None
    if code == "endless":
        return endless(game.request, len(game.steps), "`--max-length` or the limit `game_steps`")
    faults = hidden_faults(game.machine)
    return next((each for each in faults if each.diagnostics[0].code == code), None)


def _mismatch(game: Game, entry: RecordLine) -> str:
    request, line = game.request, entry.data
    recorded = f"{line['by']}'s `{line['ask']}`" if "by" in line else f"`{line['ask']}`"
    if request is None:
        ending = "the game is over"
        if game.fault:
            ending = f"the rules stop ({game.fault.diagnostics[0].message})"
        return f"{ending}, where the record has {recorded}"
    player = str(request.player) if isinstance(request, Decision) else None
    if (request.site.name, player) != (line["ask"], line.get("by")):
        return f"the rules ask for {describe(request)}, where the record has {recorded}"
    return ""


def _other_outcome(
    game: Game, entry: RecordLine, writer: RecordWriter, before: State, last_fault: str | None
) -> str:
    """A recorded fault that the rules no longer have is no difference: it has been mended.

    `last_fault` was met in looking for the next answer, and the machine may find it sooner.
    """
    if game.fault:
        found = game.fault.diagnostics[0]
        is_recorded = found.code in (entry.data.get("fault"), last_fault)
        return "" if is_recorded else f"the rules now stop: {found.message}"
    if entry.data.get("state") in (None, writer.checksum()):
        return ""
    changes = differences(game.position.world, before, game.machine.state)
    now = joined((f"{name} = {brief(value)}" for name, value in changes.items()), most=3)
    if not now and game.request:
        now = f"nothing changes before {describe(game.request)}"
    return "it leads to another state" + (f", where {now}" if now else "")


def _blame(
    game: Game,
    number: int,
    entries: list[RecordLine],
    trouble: str,
    refusing: Sequence[Section] = (),
) -> Difference:
    """Of the changed sections, blames those that had the closest part in the step."""
    then, now = entries[-1].rules, fingerprint(game.position)
    changed, data = changed_parts(then, now)
    first, last = game.episode(len(game.steps))
    circles = [
        {each.citation for each in refusing},
        _involved(game, last, last, entries[-1:]),
        _involved(game, first, last, entries),
    ]
    nearest = next((circle for circle in circles if circle.intersection(changed)), None)
    if nearest:
        sections = [each for each in changed if each in nearest]
        cause = joined(_told(each, then, now) for each in sections)
    elif changed or data:
        sections = changed
        told = [
            *(_told(each, then, now) for each in changed),
            *(f"{each} changed" for each in data),
        ]
        cause = f"since it was played, {joined(told)}"
    else:
        sections, cause = [], "the rules are the same, so the record has been altered"
    by_citation = game.position.ruleset.rulebook.by_citation
    remark = "this section is responsible" if nearest else "this section may be responsible"
    related = [(by_citation[each].heading, remark) for each in sections if each in by_citation]
    message = f"step {number} differs: {trouble}"
    found = Diagnostic("replay-differs", message, entries[-1].span, cause, related=(*related[:3],))
    return Difference(number, sections, found)


def _told(citation: str, then: Fingerprint, now: Fingerprint) -> str:
    if citation not in then["sections"]:
        return f"[{citation}] was added"
    return f"[{citation}] {'changed' if citation in now['sections'] else 'was removed'}"


def _involved(game: Game, first: int, last: int, entries: list[RecordLine]) -> set[str]:
    """The sections that these steps cite now, that they test in vain, or that they cited then."""
    stretch = game.retrace(first, last)
    found = {each.citation for each in game.position.sections(stretch.cited)}
    found |= {each.citation for each in sections_in(stretch.events)}
    for entry in entries:
        cited = int(entry.data.get("cites", "0"), 16)
        found |= {each for index, each in enumerate(entry.rules["sections"]) if cited >> index & 1}
    return found
