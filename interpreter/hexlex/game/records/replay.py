"""Playing a record again, and finding where it parts from the present rules."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.values import brief
from hexlex.core.wording import joined
from hexlex.game.answers import describe, read_plain_answer
from hexlex.game.chance import hidden_faults
from hexlex.game.game import Game, endless
from hexlex.game.records.blame import Difference as Difference
from hexlex.game.records.blame import blame, unchecked_result
from hexlex.game.records.editions import EARLIER_EDITION, recorded_start
from hexlex.game.records.fingerprints import fingerprint
from hexlex.game.records.reader import GameRecord, Line, RecordLine
from hexlex.game.records.writer import RecordWriter
from hexlex.game.snapshots import differences
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.runtime.context import RuleError
from hexlex.runtime.legality.refusals import Refusal
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import Decision


@dataclass
class Replay:
    """With a difference, the game stands at that step, or just before it if it is refused.

    `retold` is the same game held only to legal answers, if that gets past the difference. Its own
    `difference` is the first answer that is not legal, and its `retelling` has the new checksums.
    """

    record: GameRecord
    game: Game
    rules_changed: bool  # Or the options.
    difference: Difference | None = None
    unchecked: Diagnostic | None = None  # Every step agrees, but the result may not.
    retold: Replay | None = None
    retelling: list[Line] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)  # The record's own too.
    cited: int = 0  # By all the steps that agree with the record.

    @property
    def is_verified(self) -> bool:
        return not (self.difference or self.unchecked)


def replay_record(record: GameRecord, ruleset: LoadedRuleset) -> Replay:
    """Plays a record again, as far as it agrees with the rules.

    A record of an earlier edition of a bundled game is played under that edition. Then the game's
    `position.ruleset` is not `ruleset`, and `warnings` has a line that says so.
    """
    position = recorded_start(record, ruleset)
    rules_changed = fingerprint(position)["hash"] != record.latest_rules["hash"]
    rules_changed |= position.program.active_rules.options != record.options
    done = Replay(record, Game(position), rules_changed, warnings=record.warnings.copy())
    done.warnings += [] if position.ruleset is ruleset else [EARLIER_EDITION]
    game = done.game

    def watch(game: Game) -> None:
        done.cited |= game.machine.context.cited

    done.difference = _play_through(game, record, watch) or _other_result(game, record)
    if done.difference:
        done.retold = _retell(done, done.difference)
    elif record.fault:
        game.fault = game.fault or _fault_again(game, record.fault)
    elif not (record.tells_its_end or game.fault):
        done.unchecked = unchecked_result(game, record.last)
        done.warnings += [done.unchecked] if done.unchecked else []
    return done


def _retell(done: Replay, difference: Difference) -> Replay | None:
    difference.legal_steps = max(difference.step - 1, 0)
    if difference.is_altered:
        return None
    game, lines = Game(done.game.position), list[Line]()
    writer, found = RecordWriter(game), difference.diagnostic
    illegal = _play_through(
        game, done.record, lambda _: lines.append(writer.retold_step()), is_exact=False
    )
    if illegal and illegal.step <= difference.step:
        return None
    difference.legal_steps = len(lines) - 1
    message = f"the game goes on under changed rules, with its answers kept, though {found.message}"
    warning = Diagnostic("record-retold", message, None, found.suggestion, "warning")
    return Replay(
        done.record, game, True, illegal, retelling=lines, warnings=[*done.warnings, warning]
    )


def _play_through(
    game: Game, record: GameRecord, watch: Callable[[Game], None], *, is_exact: bool = True
) -> Difference | None:
    """Unless `is_exact`, each answer need only be the same player's, or chance's, and be legal."""
    writer, previous = RecordWriter(game), record.header
    watch(game)
    if is_exact and not game.fault and writer.checksum() != previous.data.get("state"):
        return blame(game, 0, [previous], "the game starts from another state")
    for number, entry in enumerate(record.entries, 1):
        if trouble := _mismatch(game, entry, is_exact):
            return blame(game, number, [previous, entry], trouble)
        try:
            game.answer(read_plain_answer(entry.data["answer"], game.machine, entry.span))
        except HexlexError as failure:
            refusing = failure.sections if isinstance(failure, Refusal | RuleError) else []
            trouble = failure.diagnostics[0].message
            return blame(game, number, [previous, entry], trouble, refusing)
        if game.fault:
            trouble = _new_fault(game.fault, entry, record)
        elif is_exact and entry.data.get("state") not in (None, writer.checksum()):
            trouble = _other_state(game)
        if trouble:
            return blame(game, number, [entry], trouble)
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


def _mismatch(game: Game, entry: RecordLine, is_exact: bool) -> str:
    request, line = game.request, entry.data
    recorded = f"{line['by']}'s `{line['ask']}`" if "by" in line else f"`{line['ask']}`"
    if request is None:
        ending = "the game is over"
        if game.fault:
            ending = f"the rules stop ({game.fault.diagnostics[0].message})"
        return f"{ending}, where the record has {recorded}"
    player = str(request.player) if isinstance(request, Decision) else None
    if player != line.get("by") or (is_exact and request.site.name != line["ask"]):
        return f"the rules ask for {describe(request)}, where the record has {recorded}"
    return ""


def _new_fault(fault: HexlexError, entry: RecordLine, record: GameRecord) -> str:
    """The record's last fault was met in looking for an answer. The machine may find it sooner."""
    found = fault.diagnostics[0]
    recorded = entry.data.get("fault"), record.fault if entry is record.last else None
    return "" if found.code in recorded else f"the rules now stop: {found.message}"


def _other_state(game: Game) -> str:
    before = game.machine_after(len(game.steps) - 1, Mode.PLAIN).state
    changes = differences(game.position.world, before, game.machine.state)
    now = joined((f"{name} = {brief(value)}" for name, value in changes.items()), most=3)
    if not now and game.request:
        now = f"nothing changes before {describe(game.request)}"
    return "it leads to another state" + (f", where {now}" if now else "")


def _other_result(game: Game, record: GameRecord) -> Difference | None:
    """A recorded fault that the rules no longer have is no difference: it has been mended."""
    last = record.last
    if not record.tells_its_end or record.fault or game.fault or "fault" in last.data:
        return None
    then, now = last.data.get("result"), RecordWriter(game).result()
    if then == now:
        return None
    trouble = f"in the record {_result_told(then)}, and by these rules {_result_told(now)}"
    return blame(game, len(record.entries), [last], trouble, is_in_result=True)


def _result_told(result: Line | None) -> str:
    if result is None:
        return "the game goes on"
    if "winners" not in result:
        return "the game ends with no victory"
    winners = result["winners"]
    return f"{joined(winners)} {'win' if winners[1:] else 'wins'}" if winners else "it is a draw"
