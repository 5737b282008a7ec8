"""The report on a game's balance: one page that needs nothing else."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from hexlex.analysis.intervals import wilson_interval
from hexlex.analysis.simulation.course import Course
from hexlex.analysis.simulation.games import RandomGames
from hexlex.analysis.simulation.variants import Variants
from hexlex.core.diagnostics import Report
from hexlex.core.wording import counted, joined
from hexlex.game.snapshots import view_of
from hexlex.render.html import plots
from hexlex.render.html.markup import Content, Html, group, tag, wrap
from hexlex.render.html.page import POLICY
from hexlex.render.svg.artist import Artist
from hexlex.render.svg.elements import svg_text
from hexlex.render.text.simulations import caveat
from hexlex.render.text.variants import contrast_text, telling_contrasts
from hexlex.style.overlays import Overlay
from hexlex.style.stylesheet import check_style

GENERATOR = tag("meta", name="generator", content="hexlex simulate")
_STYLESHEET = Path(__file__).with_name("balance.css")
_MOST_PLACES_NAMED = 6
_HOT = 0.25  # A place is shaded if it saw this share of the fighting in the busiest.
Runs = dict[str, RandomGames]


def balance_page(variants: Variants) -> str:
    """At least one game must have been played."""
    runs = {label: each for label, each in variants.runs.items() if each.played}
    first = next(iter(runs.values()))
    files = first.position.ruleset.files
    title = f"Balance of {files.title or files.name}"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        GENERATOR,
        tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Html(_STYLESHEET.read_text(encoding="utf-8"))),
    )
    ended = {label: each for label, each in runs.items() if _courses(each)}
    body = tag(
        "body",
        tag("h1", title),
        _opening(variants, runs),
        _part("Who wins", _wins(variants, runs)),
        _part("How long a game lasts", _lengths(ended) if ended else None),
        _part("Turn by turn", _turn_by_turn(ended) if ended else None),
        _part("Where the fighting happens", _fighting(ended)),
        _part("Rules that never mattered", _unused(runs)),
        _part("Faults", _faults(runs)),
    )
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n"


def _part(title: str, contents: Content) -> Html:
    inside = group(contents)
    return tag("section", tag("h2", title), inside) if inside else inside


def _courses(run: RandomGames) -> list[Course]:
    return [each.course for each in run.played if each.course]


def _opening(variants: Variants, runs: Runs) -> Iterator[Html]:
    first, games = next(iter(runs.values())), sum(len(each.played) for each in runs.values())
    common = frozenset.intersection(
        *(it.position.program.active_rules.options for it in runs.values())
    )
    facts = [f"{counted(games, 'game')} from {first.position_name}, seed {first.seed}."]
    if variants.option:
        facts.append(f"Each value of {variants.option} was played on the same seeds.")
    if common:
        facts.append(f"Options in force: {joined(sorted(common))}.")
    if not variants.is_whole:
        facts.append("The run was stopped early.")
    if guesses := {it for each in runs.values() for it in each.assumptions}:
        labels = {getattr(it, "what", it) for it in guesses}
        facts.append(f"The games rest on {counted(len(labels), 'assumption')}.")
    yield tag("p.note", " ".join(facts))
    yield tag("p.caveat", caveat(first))


def _wins(variants: Variants, runs: Runs) -> Iterator[Html]:
    counts: dict[str, Callable[[RandomGames], int]] = {}
    for player in variants.players:
        counts[f"{player} wins"] = lambda run, player=player: run.wins.get(player, 0)  # type: ignore[misc]
    for name, ending in {"draws": "draw", "no victory": "undecided", "faults": "fault"}.items():
        if any(each.count(ending) for each in runs.values()):
            counts[name] = lambda run, ending=ending: run.count(ending)  # type: ignore[misc]
    rows = []
    for colour, (name, count_of) in enumerate(counts.items()):
        for label, run in runs.items():
            count, games = count_of(run), len(run.played)
            band = count / games, *wilson_interval(count, games)
            rows.append((f"{label}: {name}" if label else name, colour, band))
    yield plots.shares("The share of games won", rows)
    yield tag("p.note", "A whisker spans the 95% interval of its share.")
    if contrasts := telling_contrasts(variants):
        yield tag("h3", f"Against {next(iter(runs))}")
        yield tag("ul", (tag("li", contrast_text(each)) for each in contrasts))


def _lengths(runs: Runs) -> Iterator[Html]:
    turns = {label: [each.turns for each in _courses(run)] for label, run in runs.items()}
    distinct = {each for sample in turns.values() for each in sample}
    if len(distinct) > 1:
        yield plots.histogram("Games by their length in turns", "turns", turns)
    elif distinct != {0}:
        yield tag("p", f"Every game lasted {counted(distinct.pop(), 'turn')}.")
    answers = {label: run.lengths for label, run in runs.items()}
    yield plots.histogram("Games by their length in answers", "decisions and rolls", answers)


def _bands(games: Sequence[Sequence[float | None]]) -> dict[int, plots.Band]:
    """For each turn, the mean and the middle four fifths of the games that reached it."""
    found = {}
    for turn in range(max(map(len, games))):
        values = sorted(it for each in games for it in each[turn : turn + 1] if it is not None)
        if values:
            tenth = len(values) // 10
            found[turn] = fmean(values), values[tenth], values[-1 - tenth]
    return found


def _turn_by_turn(runs: Runs) -> Iterator[Html]:
    courses = {label: _courses(run) for label, run in runs.items()}
    charts: dict[str, dict[str, dict[int, plots.Band]]] = {}
    for at, text in enumerate(next(iter(runs.values())).of):
        charts[text] = {
            label: _bands([[values[at] for values in it.values] for it in each])
            for label, each in courses.items()
        }
    owners = {
        name: 0 for each in courses.values() for it in each for by in it.pieces for name in by
    }
    for name in owners:
        charts[f"Pieces that {name} has on the map"] = {
            label: _bands([[each.get(name, 0) for each in it.pieces] for it in games])
            for label, games in courses.items()
        }
    for title, series in charts.items():
        yield tag("h3", title)
        if any(len(each) > 1 for each in series.values()):
            yield plots.curves(title, "turns played", series)
        else:
            yield tag("p.note", "This is not a number that can be followed through the turns.")
    yield tag(
        "p.note",
        "A line is the mean of the games that lasted so long, and its band holds four in five of "
        "them. A turn is the longest period that the rules name. Each --of adds a plot.",
    )


def _fighting(runs: Runs) -> Iterator[Html]:
    for number, (label, run) in enumerate(runs.items()):
        courses, position = _courses(run), run.position
        fights = sum((Counter(each.attacks) + Counter(each.losses) for each in courses), Counter())
        if not position.world.board:
            continue
        yield wrap("h3", label)
        if not fights:
            yield tag("p", "No piece was attacked or lost.")
            continue
        means = {
            it: fights[it.name] / len(courses) for it in position.world.places if fights[it.name]
        }
        ranked = sorted(means, key=lambda each: -means[each])
        overlay = Overlay(
            "The busiest places",
            tuple(each for each in means if means[each] >= _HOT * means[ranked[0]]),
            {each: f"{mean:.1f}" for each, mean in means.items() if mean >= 0.05},
        )
        bare = replace(position, state=position.state.copy())
        for piece, kind in position.world.kind_of.items():
            if "at" in kind.fields:
                bare.state.write(kind.fields["at"], piece, None)
        artist = Artist(bare, check_style(position.ruleset, Report()))
        drawn = artist.draw(view_of(bare), [overlay], prefix=f"hx-{number}-")
        yield tag("div.board", Html(svg_text(drawn)))
        busiest = (f"{each} ({means[each]:.1f})" for each in ranked[:_MOST_PLACES_NAMED])
        yield tag("p.note", f"Attacks and losses in an average game, most at {joined(busiest)}.")


def _unused(runs: Runs) -> Iterator[Html]:
    unused = [each.unused_sections() for each in runs.values()]
    came_up = {it for each in runs.values() for it in each.position.sections(each.cited)}
    never = [it for it in dict.fromkeys(it for each in unused for it in each) if it not in came_up]
    if not never:
        yield tag("p", "Every section that can be cited came up in some game.")
        return
    yield tag("p", f"{counted(len(never), 'section')} never came up in these games:")
    yield tag("ul.sections", (tag("li", each.label) for each in never))
    yield tag("p.note", "Other players, or more games, might reach them.")


def _faults(runs: Runs) -> Html:
    items = (
        tag(
            "li",
            f"{label}: " * bool(label),
            f"in {counted(it.games, 'game')}, ",
            it.diagnostic.message,
        )
        for label, run in runs.items()
        for it in run.faults
    )
    return wrap("ul", items)
