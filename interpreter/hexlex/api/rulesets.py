"""Loading, checking, testing and questioning a ruleset from Python."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, overload

from hexlex.analysis.checkup import check_folder
from hexlex.analysis.comparison.report import compare
from hexlex.analysis.examples.suite import Measures, Suite
from hexlex.analysis.explanation import assumption_errors, explain_example, explain_question
from hexlex.analysis.finding import SectionMatch, find_sections
from hexlex.analysis.inference.inferrer import infer_table
from hexlex.analysis.odds.decisions import POLICIES
from hexlex.analysis.odds.question import Asked
from hexlex.analysis.odds.report import work_out_odds
from hexlex.analysis.references import look_up
from hexlex.analysis.simulation.games import RandomGames
from hexlex.analysis.simulation.running import run_simulation
from hexlex.analysis.simulation.variants import compare_variants
from hexlex.analysis.witnesses.finding import find_position_for
from hexlex.api import arguments
from hexlex.api.arguments import Changes, StrPath, Texts, bad_argument
from hexlex.api.audits import Audit, audit_of
from hexlex.api.balance import Balance, balance_of
from hexlex.api.chances import Odds, OddsTable, Simulation, odds_of, odds_table_of, simulation_of
from hexlex.api.explanations import Explanation, Section, explanation_of
from hexlex.api.games import Game
from hexlex.api.maps import Map, map_options
from hexlex.api.players import Player, seats_for
from hexlex.api.searches import Diff, Discovery, diff_of, discovery_of
from hexlex.api.testing import Inference, Results, inference_of, results_of
from hexlex.checker import model
from hexlex.checker.check import in_reading_order
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.limits import Limits
from hexlex.core.progress import Progress, unwatched
from hexlex.core.wording import suggest
from hexlex.files.ruleset import bundled_names
from hexlex.game.records.audit import audit_dice
from hexlex.game.records.editions import recorded_start
from hexlex.game.records.reader import read_record
from hexlex.game.records.replay import replay_record
from hexlex.game.session import Session
from hexlex.game.starts import named_position, starting_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.opponent.levels import DEFAULT_LEVEL
from hexlex.render.graphs import position_graph
from hexlex.render.svg.maps import draw_map, map_position
from hexlex.render.text.audits import doubts_text
from hexlex.render.text.odds import all_assumptions
from hexlex.render.text.sections import reference_json

if TYPE_CHECKING:
    import networkx

Choices = Sequence[object] | Mapping[str, object]
Players = Mapping[str, Player | str] | None
Varied = str | Mapping[str, Iterable[object]]


class Ruleset:
    """A checked ruleset, as `load` gives it. Its methods take the flags of the same commands."""

    def __init__(self, loaded: LoadedRuleset) -> None:
        self._loaded = loaded
        self.name: str = loaded.files.name
        self.title: str = loaded.files.title

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    @contextmanager
    def _naming_sections(self) -> Iterator[None]:
        try:
            yield
        except HexlexError as failure:
            raise HexlexError(
                *in_reading_order(list(failure.diagnostics), self._loaded.rulebook)
            ) from None

    def explain(
        self,
        question: str,
        *,
        position: StrPath | None = None,
        set: Changes = (),
        dice: Sequence[int | str] = (),
        choices: Choices = (),
        seed: int | None = None,
        strict: bool = False,
    ) -> Explanation:
        """Evaluates an expression, or runs a call. Each choice is written as for `--choices`."""
        with self._naming_sections():
            explained = explain_question(
                self._loaded,
                arguments.as_string("question", question),
                arguments.as_path("position", position),
                arguments.as_dice(dice),
                arguments.as_choices(choices),
                seed,
                arguments.as_changes(set),
            )
            return explanation_of(explained, strict)

    def explain_example(self, name: str, *, strict: bool = False) -> Explanation:
        """Runs one worked example with the trace on."""
        with self._naming_sections():
            return explanation_of(explain_example(self._loaded, name), strict)

    @overload
    def odds(
        self,
        call: str,
        *,
        of: str | None = None,
        position: StrPath | None = None,
        set: Changes = (),
        choices: Choices = (),
        policy: str | None = None,
        vary: None = None,
        samples: int | None = None,
        seed: int = 0,
        strict: bool = False,
    ) -> Odds: ...

    @overload
    def odds(
        self,
        call: str,
        *,
        of: str | None = None,
        position: StrPath | None = None,
        set: Changes = (),
        choices: Choices = (),
        policy: str | None = None,
        vary: Varied,
        samples: int | None = None,
        seed: int = 0,
        strict: bool = False,
    ) -> OddsTable: ...

    def odds(
        self,
        call: str,
        *,
        of: str | None = None,
        position: StrPath | None = None,
        set: Changes = (),
        choices: Choices = (),
        policy: str | None = None,
        vary: Varied | None = None,
        samples: int | None = None,
        seed: int = 0,
        strict: bool = False,
    ) -> Odds | OddsTable:
        """The exact chance of each result of a call, or of each value of `of` after it."""
        if arguments.as_optional_string("policy", policy) not in (None, *POLICIES):
            raise bad_argument(f"no policy is `{policy}`", suggest(str(policy), POLICIES))
        with self._naming_sections():
            asked = Asked(
                arguments.as_string("call", call),
                arguments.as_optional_string("of", of),
                arguments.as_choices(choices),
                policy,
                None if samples is None else arguments.as_integer("samples", samples, 1),
                arguments.as_integer("seed", seed),
            )
            report = work_out_odds(
                self._loaded,
                asked,
                arguments.as_path("position", position),
                arguments.as_changes(set),
                arguments.as_variation(vary),
            )
        _forbid(all_assumptions(report.answers) if strict else [])
        return odds_of(report) if vary is None else odds_table_of(report)

    def simulate(
        self,
        position: StrPath | None = None,
        *,
        games: int = 100,
        seed: int = 0,
        of: Texts = (),
        jobs: int = 1,
        cluster: str | None = None,
        max_length: int = 20_000,
        save: StrPath | None = None,
        strict: bool = False,
        computer: Texts = (),
        level: int = DEFAULT_LEVEL,
    ) -> Simulation:
        """Plays games, at random but for the `computer`. Faults' records go to `save`."""
        if cluster and jobs != 1:
            raise bad_argument("both `jobs` and `cluster` are given", "give one of them")
        folder = arguments.as_path("save", save)
        with self._naming_sections():
            run = run_simulation(
                self._loaded,
                arguments.as_path("position", position),
                games=arguments.as_integer("games", games, 1),
                seed=arguments.as_integer("seed", seed),
                of=arguments.as_strings("of", of),
                jobs=arguments.as_integer("jobs", jobs, 1),
                cluster=arguments.as_optional_string("cluster", cluster),
                max_length=arguments.as_integer("max_length", max_length, 1),
                save=None if folder is None else Path(folder),
                computer=arguments.as_strings("computer", computer),
                level=level,
                stopped_by=(HexlexError,),
            )
        _forbid(run.assumptions if strict else [])
        return simulation_of(run)

    def balance(
        self,
        position: StrPath | None = None,
        *,
        vary: Varied | None = None,
        computer: Texts = "all",
        level: int = DEFAULT_LEVEL,
        games: int = 100,
        seed: int = 0,
        of: Texts = (),
        jobs: int = 1,
        cluster: str | None = None,
        max_length: int = 20_000,
    ) -> Balance:
        """What `simulate --computer all --vary --report` does. It saves no record of a fault."""
        if cluster and jobs != 1:
            raise bad_argument("both `jobs` and `cluster` are given", "give one of them")
        start, count = (
            arguments.as_path("position", position),
            arguments.as_integer("games", games, 1),
        )

        def run(rules: LoadedRuleset, progress: Progress) -> RandomGames:
            return run_simulation(
                rules,
                start,
                games=count,
                seed=arguments.as_integer("seed", seed),
                of=arguments.as_strings("of", of),
                jobs=arguments.as_integer("jobs", jobs, 1),
                cluster=arguments.as_optional_string("cluster", cluster),
                max_length=arguments.as_integer("max_length", max_length, 1),
                save=None,
                computer=arguments.as_strings("computer", computer),
                level=level,
                keeps_courses=True,
            )

        with self._naming_sections():
            varied = arguments.as_variation(vary)
            return balance_of(compare_variants(self._loaded, start, varied, count, run, unwatched))

    def infer(
        self,
        table: str,
        *,
        values: str | Iterable[object] | None = None,
        from_source: bool = False,
        examples: Texts = (),
        keep_known: bool = False,
        strict: bool = False,
    ) -> Inference:
        """Finds every filling of a table, or of `TABLE.FIELD`, that satisfies the examples."""
        with self._naming_sections():
            found = infer_table(
                self._loaded,
                arguments.as_string("table", table),
                None if values is None else arguments.as_values(values),
                from_source=from_source,
                examples=arguments.as_strings("examples", examples),
                keep_known=keep_known,
            )
        _forbid(found.assumptions if strict else [])
        return inference_of(found)

    def test(
        self,
        *,
        coverage: bool = False,
        mutate: bool = False,
        suggest: StrPath | None = None,
        seed: int = 0,
        effort: float = 1,
    ) -> Results:
        """Runs the worked examples. `suggest` is a folder to write unconfirmed ones to."""
        suite, folder = Suite.of(self._loaded), arguments.as_path("suggest", suggest)
        seed, effort = arguments.as_integer("seed", seed), arguments.as_effort(effort)
        measures = Measures(coverage, mutate, suggest=folder is not None, seed=seed, effort=effort)
        list(suite.run(self._loaded, measures))
        if folder is not None and suite.suggestions:
            suite.suggestions.write(Path(folder))
        return results_of(suite)

    def diff(
        self,
        new: Ruleset | StrPath | None = None,
        *,
        options: Texts = (),
        seed: int = 0,
        effort: float = 1,
    ) -> Diff:
        """What changes from this ruleset to a `new` one, or else when `options` are turned on."""
        old, later = self._loaded, new._loaded if isinstance(new, Ruleset) else None
        further = old.settings((each, None) for each in arguments.as_strings("options", options))
        if (new is None) != bool(further):
            raise bad_argument("either `new` or `options` is wanted", "give one of them")
        if later is None and (path := arguments.as_path("new", new)) is not None:
            later = LoadedRuleset(path, old.options, old.limits).require_sound()
        seed, effort = arguments.as_integer("seed", seed), arguments.as_effort(effort)
        return diff_of(compare(old, later or further, seed, effort))

    def find(
        self,
        condition: str | None = None,
        *,
        section: str | None = None,
        reachable: bool = False,
        seed: int = 0,
        effort: float = 1,
    ) -> Discovery:
        """Searches for a small position in which a condition holds, or a section decides."""
        if (condition is None) == (section is None):
            raise bad_argument("either `condition` or `section` is wanted", "give one of them")
        with self._naming_sections():
            found = find_position_for(
                self._loaded,
                arguments.as_optional_string("condition", condition),
                arguments.as_optional_string("section", section),
                reachable=reachable,
                seed=arguments.as_integer("seed", seed),
                effort=arguments.as_effort(effort),
            )
        return discovery_of(found)

    def cite(self, citation: str) -> Section:
        """The section with exactly this citation."""
        found = reference_json(look_up(self._loaded, arguments.as_string("citation", citation)))
        return Section(**{name: found[name] for name in Section.__dataclass_fields__})

    def search(self, words: str) -> list[SectionMatch]:
        """The sections that mention the words, as `hexlex cite` lists them."""
        return find_sections(self._loaded.rulebook, arguments.as_string("words", words))

    def map(
        self,
        position: StrPath | None = None,
        *,
        set: Changes = (),
        map: str | None = None,
        show: Texts = (),
        path: Texts = (),
        label: str | None = None,
        crop: bool = False,
        legend: bool = True,
    ) -> Map:
        """Draws a position, by default the usual scenario, or a `map` with nothing on it."""
        if position and map:
            raise bad_argument("both `position` and `map` are given", "give one of them")
        options = map_options(show, path, label, crop, legend)
        with self._naming_sections():
            drawn = map_position(
                self._loaded,
                arguments.as_path("position", position),
                arguments.as_optional_string("map", map),
                arguments.as_changes(set),
            )
            return Map(draw_map(drawn, options))

    def book(self) -> str:
        """The whole ruleset as one printable page of HTML."""
        from hexlex.render.html.book import write_book

        with self._naming_sections():
            return write_book(self._loaded).html

    def kit(
        self,
        position: StrPath | None = None,
        *,
        set: Changes = (),
        paper: str = "a4",
        hex: float = 24,
        counter: float | None = None,
        markers: int = 8,
    ) -> bytes:
        """A playtest kit as a PDF. Sizes are in millimetres. What it lacks is a `UserWarning`."""
        from hexlex.render.kit.document import KitOptions, make_kit

        options = KitOptions(paper, hex, counter, markers)
        with self._naming_sections():
            name, changes = arguments.as_path("position", position), arguments.as_changes(set)
            made = make_kit(starting_position(self._loaded, name, changes)[1], options)
        for each in made.warnings:
            warnings.warn(each.message, stacklevel=2)
        return made.pdf.data

    def start(
        self,
        position: StrPath | None = None,
        *,
        set: Changes = (),
        players: Players = None,
        seed: int | None = None,
        level: int = DEFAULT_LEVEL,
    ) -> Game:
        """Begins `play()`, by default from the scenario `demo` or the only one.

        `players` seats "computer", "random" or a `Player`. With a `seed`, the dice roll themselves.
        """
        with self._naming_sections():
            name, start = starting_position(
                self._loaded, arguments.as_path("position", position), arguments.as_changes(set)
            )
            return Game(Session.start(start, name, seats_for(start, players, seed, level, Game)))

    def resume(
        self,
        record: StrPath,
        *,
        retell: bool = False,
        players: Players = None,
        seed: int | None = None,
        level: int = DEFAULT_LEVEL,
    ) -> Game:
        """Plays a record again, under the options that it names, and raises if it differs.

        With `retell`, changed rules may tell the game differently, if every answer stays legal.
        """
        read = read_record(Path(record), self._loaded.limits)
        done = replay_record(read, self._loaded)
        done = done.retold if retell and done.retold else done
        for each in done.warnings:
            warnings.warn(str(each), stacklevel=2)
        if done.difference:
            found = done.difference.diagnostic
            if done.retold and not done.retold.difference:
                advice = "; every answer is still legal, so `retell=True` goes on"
                found = replace(found, suggestion=found.suggestion + advice)
            raise HexlexError(found)
        start = Session.replayed(done).start_position
        session = Session.replayed(done, seats_for(start, players, seed, level, Game))
        if doubts := doubts_text(audit_dice(read, session.start_position)):
            warnings.warn(f"the record has {doubts}: `audit` lists them", stacklevel=2)
        return Game(session)

    def audit(self, record: StrPath) -> Audit:
        """Finds each rewind past a roll or a draw, and each that the seed does not give."""
        read = read_record(Path(record), self._loaded.limits)
        return audit_of(audit_dice(read, recorded_start(read, self._loaded)))

    def graph(self, position: StrPath | None = None) -> networkx.Graph[str]:
        """A copy of a position's map, with the fields of `Place` and `Edge` as attributes."""
        with self._naming_sections():
            return position_graph(
                named_position(self._loaded, arguments.as_path("position", position))
            )


def _forbid(assumptions: list[model.Section | model.UncertainValue]) -> None:
    if assumptions:
        raise HexlexError(*assumption_errors(assumptions))


def bundled() -> list[str]:
    """The names of the rulesets that come with hexlex."""
    return bundled_names()


def load(ruleset: StrPath, *, options: Iterable[str] = (), limits: Limits | None = None) -> Ruleset:
    """Reads a folder or a bundled ruleset. Raises `HexlexError` with every error in its rules."""
    return Ruleset(
        LoadedRuleset(ruleset, arguments.as_strings("options", options), limits).require_sound()
    )


def check(
    ruleset: StrPath,
    *,
    options: Iterable[str] = (),
    limits: Limits | None = None,
    prose: bool = False,
) -> list[Diagnostic]:
    """Every error and warning in a ruleset's files. Raises only if there is no such ruleset.

    With `prose`, the text's references, numbers and exceptions are checked too.
    """
    chosen = arguments.as_strings("options", options)
    return check_folder(ruleset, chosen, limits, prose=prose).diagnostics
