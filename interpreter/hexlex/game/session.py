"""The one game loop, behind the terminal, the REPL, the workbench and the Python API."""

from __future__ import annotations

from copy import copy
from functools import cached_property, partial
from pathlib import Path
from random import Random

from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.values import Value
from hexlex.game import dead_ends
from hexlex.game.game import Game
from hexlex.game.players import PlayerError, Seats
from hexlex.game.prompts import Prompt
from hexlex.game.records.recorder import Recorder
from hexlex.game.records.replay import Difference, Replay
from hexlex.game.records.writer import save_game
from hexlex.game.sealed import OpenBlock, fill_in
from hexlex.game.standing import Standing
from hexlex.loading.position import Position
from hexlex.runtime.budget import RunBudget
from hexlex.runtime.linkage import Mode
from hexlex.runtime.requests import Act, Decision
from hexlex.runtime.support.faults import DeadEndError


class DiffersError(HexlexError):
    """A record cannot be taken up, since the present rules tell its game differently."""

    def __init__(self, difference: Difference) -> None:
        super().__init__(difference.diagnostic)
        self.difference = difference


class Session(Standing):
    """A game with its seats, its record and the budget for whatever runs unattended.

    Call `step` or `run_on` until a person is needed, and give their answer to `answer`. A fault in
    the rules raises nothing: it becomes `fault`, and ends the game until it is taken back.
    A decision that walks into a dead end is not played, if there is a way through: a person is told
    so and asked again, and a machine player backs up and takes that way.
    In a `together` several players may answer: see `prompts`.
    `game` is for the analyses. A front end never touches it.
    """

    def __init__(self, game: Game, name: str, seats: Seats | None = None) -> None:
        super().__init__(game, name, seats)
        self.recorder: Recorder | None = None
        self._budget: RunBudget | None = None
        self._way: tuple[Value, ...] = ()  # What is left of a way through, which `step` follows.
        self._way_out: int | None = None  # The steps that `undo` keeps, after a dead end.
        self._notices: tuple[Diagnostic, ...] = ()
        self._block: OpenBlock | None = None

    @classmethod
    def start(
        cls,
        position: Position,
        name: str,
        seats: Seats | None = None,
        *,
        call: Act | None = None,
        folder: Path | None = None,
    ) -> Session:
        """Begins `play()`, or else `call`. With a `folder`, the first decision begins a record."""
        session = cls(Game(position, Mode.CITED if folder else Mode.PLAIN, call), name, seats)
        if folder:
            session.recorder = Recorder(session.game, name, session.seats, folder)
        return session

    @classmethod
    def replayed(cls, replay: Replay, seats: Seats | None = None) -> Session:
        """A record's game as far as it agrees with the rules. The record is left as it is."""
        session = cls(replay.game, replay.record.header.data["position"]["name"], seats)
        if replay.record.held and not replay.difference and (block := session._open_block()):
            session._notices = tuple(block.take_up(replay.record.held))
        return session

    @classmethod
    def resume(
        cls,
        replay: Replay,
        seats: Seats | None = None,
        *,
        back_to: int | None = None,
        holder: Session | None = None,
    ) -> Session:
        """Plays on in a record, by default with its seats. `holder` has the record open.

        All that follows the step `back_to` is taken back, which is the way past a difference.
        """
        difference, record = replay.difference, replay.record
        if difference and (back_to is None or not 0 <= back_to < difference.step):
            raise DiffersError(difference)
        session = cls.replayed(replay, seats or Seats.recorded(record.header.data))
        if back_to is not None:
            session.game.rewind(back_to)
            session._block = None
        session.recorder = Recorder(session.game, session.name, session.seats, record.path.parent)
        keeper = holder.recorder if holder else None
        session.recorder.take_over(replay, keeper, is_cut=back_to is not None)
        return session

    def copy(self) -> Session:
        """An independent game in the same situation, with no record."""
        twin = copy(self)
        twin.game, twin.recorder, twin._budget = self.game.copy(), None, None
        twin._has_dead_ends = self._has_dead_ends  # It is worked out once for all copies.
        if self._block:
            twin._block = self._block.copy(twin.game)
        twin._knowledge = {it: each.following(twin.game) for it, each in self._knowledge.items()}
        return twin

    def save(self, path: Path) -> None:
        """Writes the game so far to a new file, which is not kept up to date."""
        block = self._open_block()
        save_game(self.game, self.name, path, block.held() if block else None)

    def close(self) -> None:
        if self.recorder:
            self.recorder.close()

    # ---- Who is needed

    @property
    def needs_a_person(self) -> bool:
        request = self.game.request
        is_answered = self._way or (self._block and self._sealed_answer())
        return bool(
            request and not is_answered and not self.seats.who_answers(request, self.game.body)
        )

    def take_warnings(self) -> list[Diagnostic]:
        """What has befallen the record, and what was taken back, since this was last asked."""
        warnings, self._notices = list(self._notices), ()
        if self.recorder:
            warnings, self.recorder.warnings = warnings + self.recorder.warnings, []
        return warnings

    # ---- Going on

    def answer(self, answer: Value, *, at_random: bool = False) -> None:
        """Gives a person's answer. One that is refused or cannot be saved raises: it is no step.

        One that they picked `at_random` is backed out of a dead end, as a machine player's is.
        """
        self._take(answer, by_hand=True, backs_up=at_random)
        self._budget = None

    def step(self) -> bool:
        """Has the next request answered, unless it is a person's or the game is over."""
        game = self.game
        if self._way:
            answer, self._way = self._way[0], self._way[1:]
            game.answer(answer)
            self._record(begins=True)
            return True
        if self._block and (sealed := self._sealed_answer()):
            game.answer(sealed[0])
            self._record(begins=False)
            return True
        request = game.machine.request
        if game.fault or not (request and (player := self.seats.who_answers(request, game.body))):
            return False
        self._budget = self._budget or RunBudget(game.machine)
        self._budget.charge(game.machine)
        try:
            answer = player.answer(Prompt(game, request))
        except PlayerError:
            raise
        except HexlexError as failure:
            self.stop(failure)
            return False
        return self._take(answer, by_hand=False, backs_up=True)

    def run_on(self) -> None:
        while self.step():
            pass

    def _take(self, answer: Value, *, by_hand: bool, backs_up: bool) -> bool:
        """Whether a step was made."""
        game = self.game
        game.answer(answer)
        self._way_out = None
        if (game.fault or self._has_dead_ends) and (dead_end := self._dead_end_met()):
            try:
                machine_after = partial(game.machine_after, mode=Mode.PLAIN)
                way = dead_ends.way_through(game.steps, machine_after, dead_end)
            except DeadEndError as fault:  # It is the rules' own, so the step stands.
                game.fault = game.fault and fault
            except dead_ends.UnsettledError as failure:
                game.take_back()
                if not backs_up:
                    raise dead_ends.turned_back(dead_end, game.steps, None) from None
                self.stop(failure)
                return False
            else:
                notice = dead_ends.backed_up(dead_end.offer, game.steps, way)
                game.take_back()
                if not backs_up:
                    self._way_out = way.keep
                    raise dead_ends.turned_back(dead_end, game.steps, way)
                return self._back_up(way, notice)
        if self.recorder:
            self._record(begins=by_hand or game.steps[-1].is_free)
        return True

    def _record(self, *, begins: bool) -> None:
        if self.recorder:
            try:
                self.recorder.add_step(begins=begins)
            except HexlexError:
                self._way = ()
                self.game.take_back()
                raise

    @cached_property
    def _has_dead_ends(self) -> bool:
        return dead_ends.has_dead_ends(self.game.position.program.active_rules)

    def _dead_end_met(self) -> DeadEndError | None:
        """The one that the last step has led to, at once or by forced choices."""
        game, request = self.game, self.game.machine.request
        if (request and not request.forced) or not game.steps[-1].is_free:
            return None
        if game.fault:
            return game.fault if isinstance(game.fault, DeadEndError) else None
        return dead_ends.dead_end_ahead(game.machine)

    def _back_up(self, way: dead_ends.WayThrough, notice: Diagnostic) -> bool:
        budget = self._budget
        self.rewind(way.keep)
        self.game.machine.earlier_steps += way.work
        self._budget, self._way, self._notices = budget, way.answers, (*self._notices[-9:], notice)
        return self.step()

    def stop(self, failure: HexlexError) -> None:
        """Ends the game with an error that the rules met as a prompt's options were worked out."""
        self.game.fault = failure
        if self.recorder:
            self.recorder.add_fault()

    # ---- Answers in any order

    def _open_block(self) -> OpenBlock | None:
        """The `together` that the game is in. A branch of it has none of its own."""
        if self._block and not self._block.is_open:
            self._block = None
        if not self._block and self.game.body and not self.game.machine.excerpt:
            self._block = OpenBlock(self.game, self._seat)
        return self._block

    def _sealed_answer(self) -> tuple[Value] | None:
        block = self._open_block()
        return block.next_answer() if block else None

    def _asking(self) -> dict[Value, Session]:
        """For each person who may answer, the session of the first body that waits for them."""
        while self._block and self._sealed_answer():
            self.step()
        block = None if self.fault else self._open_block()
        branches = list(block.later()) if block else []
        for branch in branches:
            branch.run_on()
        if block and self.recorder:
            self.recorder.add_sealed(block.held(), begins=False)
        found: dict[Value, Session] = {}
        for each in (self, *branches):
            prompt = each.prompt
            if prompt and each.needs_a_person and (each is self or not prompt.is_chance):
                found.setdefault(prompt.player, each)
        return found

    def prompts(self) -> list[Prompt]:
        """One for each person who may answer now. There are several only in a `together`.

        Dice that people roll themselves are asked for in the order of the bodies.
        """
        return [each.prompt for each in self._asking().values() if each.prompt]

    def _asking_of(self, player: Value) -> Session:
        asking = self._asking()
        if player not in asking:
            advice = "wait until the others have answered"
            raise error("not-asked", f"the game is not waiting for {player}", None, advice)
        return asking[player]

    def prompt_for(self, player: Value) -> Prompt:
        prompt = self._asking_of(player).prompt
        assert prompt
        return prompt

    def answer_as(self, player: Value, answer: Value, *, at_random: bool = False) -> None:
        """As `answer`, to the prompt of one player."""
        asking = self._asking_of(player)
        kept = len(asking.steps)
        asking.answer(answer, at_random=at_random)
        if asking is not self and self._block and self.recorder:
            try:
                self.recorder.add_sealed(self._block.held(), begins=True)
            except HexlexError:
                asking.rewind(min(kept, len(asking.steps)))
                raise

    def side_of(self, player: Value) -> Session:
        """This session without what is sealed from a player, only to read. None is a spectator."""
        block = self._open_block() if self.game.body else None
        standing, side = block.sides.get(player, (None, self)) if block else (None, self)
        if not block or standing == block.standing:
            return side
        self._asking()
        if block is not self._open_block():
            return self.side_of(player)
        if side.game is not (game := block.known_to(player)):
            side = self._seat(game)
            if self.has_secrets and self.knowledge(player).observations:
                side._knowledge[player] = self.knowledge(player).following(game, block.opened)
        block.sides[player] = block.standing, side
        return side

    def unsealed(self, random: Random) -> Session:
        """A copy. Of a player's side, it is a whole game, with random answers for those sealed."""
        if self.game.machine.excerpt:
            return fill_in(self.game, self._seat, random)
        return self.copy()

    def _seat(self, game: Game) -> Session:
        return Session(game, self.name, self.seats)

    def can_unseal(self, player: Value) -> bool:
        block = self._open_block()
        if not (block and block.last_decision(player)):
            return False
        side = self.side_of(player)
        last = max(at for at, each in enumerate(side.steps, 1) if each.is_free)
        seen = side.knowledge(player).observations[last:] if self.has_secrets else ()
        return not any(each.reveals for each in seen)

    def unseal(self, player: Value) -> None:
        """Takes back a player's last answer to the open `together`. The others' stay."""
        self._asking()
        block = self._open_block()
        if not (block and (last := block.last_decision(player))):
            message = f"{player} has no sealed decision since their last roll or draw"
            raise error("no-undo", message, None, "")
        self._go_back(block.take_back(*last), block)

    # ---- Going back

    def undo_point(self) -> int | None:
        """The steps to keep to undo a person's last decision, unless a die or a reveal followed.

        Straight after a dead end, it goes back as far as the way through.
        """
        found = None
        for count in reversed(range(len(self.steps))):
            step = self.steps[count]
            if not isinstance(step.request, Decision) or self._reveals(count + 1):
                break
            if self.is_by_hand(step):
                found = count
                if self._way_out is None or count <= self._way_out:
                    break
        return found

    def is_unsealed(self, number: int) -> bool:
        """Whether a step was made in a `together` that has since ended."""
        within, now = self.steps[number - 1].within, self.game.body
        return within.body is not None and not (now and now.block == within.block)

    def _reveals(self, number: int) -> bool:
        if self.is_unsealed(number):
            return True
        players = self.game.position.world.rulebook.players
        return bool(players and self.has_secrets) and any(
            self.knowledge(each).observations[number].reveals
            for each in (players.members.values() if players else ())
        )

    def undo(self, advice: str) -> None:
        """`advice` says how this front end's user goes back past a die."""
        count = self.undo_point()
        if count is None:
            since = "roll, draw or reveal" if self.has_secrets or self.has_seals else "roll or draw"
            message = f"there is no decision of yours since the last {since}"
            raise error("no-undo", message, None, advice)
        self.rewind(count)

    def rewind(self, count: int) -> None:
        """Goes back to just after a step, past dice too."""
        self.require_step(count)
        if count < len(self.steps):
            block = self._block and self._open_block()
            if block and count >= block.opened:
                block.drop_reached()
            self._go_back(count, block if block and count >= block.opened else None)

    def _go_back(self, count: int, staying: OpenBlock | None) -> None:
        if self.recorder:
            self.recorder.add_rewind(count, staying.held(everything=True) if staying else {})
        self.game.rewind(count)
        self._way_out = None
        self._budget, self._way, self._block = None, (), staying
