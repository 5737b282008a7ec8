"""A whole ruleset as one page that needs no script and fetches nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from hexlex.analysis.examples.running import ExampleResult, run_examples
from hexlex.checker.model import Section
from hexlex.checker.option_values import ValuedOption
from hexlex.core.source import Span
from hexlex.files.ruleset import File
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.render.html.components import counter_charts, pile_charts
from hexlex.render.html.diagrams import Diagrams
from hexlex.render.html.examples import PrintedExample
from hexlex.render.html.links import anchor, cite_all, section_id
from hexlex.render.html.listings import folded
from hexlex.render.html.markup import Html, group, separated, tag, wrap
from hexlex.render.html.page import BookPart, ContentsLine, page
from hexlex.render.html.prose import ProseWriter
from hexlex.render.html.register import Registers
from hexlex.render.html.sections import Fragments, reference
from hexlex.render.words.results import misprint_sentence

_MOST_EXAMPLES_CITED = 6
_REGISTERS = {
    "assumed": (
        "Assumptions",
        "These are made up to fill gaps in the source. A result that rests on one says so.",
    ),
    "inferred": ("Inferences", "The source does not state these, but its examples force them."),
    "unknown": ("Unknowns", "The source does not say, and play stops where it needs one of these."),
}


@dataclass
class Book:
    html: str
    examples: list[ExampleResult]


def write_book(ruleset: LoadedRuleset, *, for_pdf: bool = False) -> Book:
    """The ruleset must be sound. An example that fails is printed with its failure."""
    results = sorted(run_examples(ruleset), key=lambda each: each.source is None)
    writer = _Writer(ruleset, results, for_pdf)
    parts = [part for part in writer.parts() if part.body]
    return Book(str(page(ruleset.files.title, writer.art(), writer.sources(), parts)), results)


class _Writer:
    def __init__(self, ruleset: LoadedRuleset, results: list[ExampleResult], for_pdf: bool) -> None:
        self._ruleset = ruleset
        self._fragments = fragments = Fragments(ruleset)
        self._text = fragments.text
        self._diagrams = Diagrams(ruleset, shares=not for_pdf)
        self._examples = [PrintedExample(each, at, fragments) for at, each in enumerate(results, 1)]
        self._scenarios = {name: find_position(ruleset, name) for name in ruleset.files.scenarios}

    def art(self) -> Html:
        """The scenario with the most pieces is the likeliest to look like the game."""
        mapped = {name: each for name, each in self._scenarios.items() if each.world.board}
        if not mapped:
            return group()
        name = max(mapped, key=lambda each: len(mapped[each].world.pieces))
        position = mapped[name]
        marks = {"map": position.world.map_bit, "set-up": position.assumed}
        assumed = " and ".join(what for what, bit in marks.items() if bit)
        link = tag("a.cite", self._scenario_title(name), href=f"#{anchor('p', name)}")
        caption = tag("figcaption", link, f", with an assumed {assumed}" if assumed else None)
        return tag("figure.art", self._diagrams.cover(position), caption)

    def _scenario_title(self, name: str) -> str:
        return self._scenarios[name].layers[-1].text("title").strip() or self._text.readable(name)

    def sources(self) -> Html:
        """A lone source needs no key to tell it from the others."""
        sources = self._ruleset.files.sources
        lines = (
            tag(
                "p",
                [tag("code", key), " "] if len(sources) > 1 else None,
                self._text.line(about),
                id=anchor("from", key),
            )
            for key, about in sources.items()
        )
        return wrap("div.sources", lines)

    def parts(self) -> Iterator[BookPart]:
        yield from filter(None, map(self._chapter, self._ruleset.files.rules))
        yield BookPart("options", "Options", group(self._options()))
        yield self._component_part()
        yield self._scenario_part()
        yield self._example_part()
        yield from self._registers()
        yield BookPart("misprints", "Misprints", self._misprints())

    def _chapter(self, file: File) -> BookPart | None:
        """A file of nothing but phrases is no part of the rules."""
        name = file.folder.prefix + file.relative
        sections = [s for s in self._ruleset.rulebook.sections if s.heading.source.name == name]
        source = sections[0].heading.source if sections else file.read()
        listing = self._fragments.listing(source)
        if listing.is_only_phrases:
            return None
        end = source.offset(sections[0].heading.line) - 1 if sections else len(source.text)
        preamble = listing.code(Span(source, 0, end), None) if end > 0 else group()
        body = group(
            wrap("div.prose.introduction", self._text.paragraphs("\n".join(listing.introduction))),
            wrap("div.preamble", folded(preamble, ["Declarations ", tag("span.where", name)])),
            (self._fragments.section(each, more=self._notes(each)) for each in sections),
        )
        entries = [ContentsLine(section_id(each), each.citation, each.title) for each in sections]
        return BookPart(
            anchor("c", name),
            _chapter_title(file, sections, self._text),
            body,
            entries,
            is_rules=True,
            is_only_code=not (sections or listing.introduction),
        )

    def _notes(self, section: Section) -> Iterator[Html]:
        """The first source is the rule, so only another is named."""
        sources, key = self._ruleset.files.sources, section.source
        if key and key in sources and key != next(iter(sources)):
            yield reference("Source", tag("a.cite", key, href=f"#{anchor('from', key)}"))
        users = [each for each in self._examples if each.result.cited & section.bit]
        best = sorted(users, key=lambda each: each.aptness(section))[-_MOST_EXAMPLES_CITED:]
        links = separated(each.link(str(each.number)) for each in users if each in best)
        yield reference("Examples" if len(users) > 1 else "Example", links)

    def _options(self) -> Iterator[Html]:
        rulebook = self._ruleset.rulebook
        for name, about in rulebook.option_texts().items():
            sections = rulebook.sections
            if option := rulebook.valued_options.get(name):
                yield self._valued_option(option)
                continue
            added = [each for each in sections if each.options.get(name) is True]
            dropped = [each for each in sections if each.options.get(name) is False]
            yield tag(
                "section.section",
                _heading(self._text.readable(name), name),
                tag("p.conditions", "On in this book.") if name in self._ruleset.options else None,
                self._text.paragraphs(about),
                reference("Adds", cite_all(added)),
                reference("Replaces", cite_all(old for each in added for old in each.replaces)),
                reference("Removes", cite_all(dropped)),
                id=anchor("o", name),
            )

    def _valued_option(self, option: ValuedOption) -> Html:
        needing: dict[tuple[str, bool], list[Section]] = {}
        for section in self._ruleset.rulebook.sections:
            for setting in (each for each, of in section.valued.items() if of is option):
                value = self._text.readable(setting.partition("=")[2])
                needing.setdefault((value, section.options[setting]), []).append(section)
        given = option.given_in(self._ruleset.options)
        here = f" It is {given.partition('=')[2]} in this book." if given else ""
        return tag(
            "section.section",
            _heading(self._text.readable(option.name), option.name),
            tag("p.conditions", f"Its value: {option.in_words}.{here}"),
            self._text.paragraphs(option.about),
            (
                reference(f"{'With' if holds else 'Without'} {value}", cite_all(sections))
                for (value, holds), sections in needing.items()
            ),
            id=anchor("o", option.name),
        )

    def _component_part(self) -> BookPart:
        sheet = self._diagrams.counter_sheet(self._scenarios.values())
        piles = wrap("div.piles", pile_charts(self._ruleset, self._text))
        body = group(sheet, counter_charts(self._ruleset, self._text), piles)
        return BookPart("counters", "Components" if piles else "Counters", body)

    def _scenario_part(self) -> BookPart:
        articles, entries = [], []
        for name, position in self._scenarios.items():
            document = position.layers[-1]
            title = self._scenario_title(name)
            why = self._text.line(document.text("assumed"))
            entries.append(ContentsLine(anchor("p", name), "", title))
            articles.append(
                tag(
                    "article.scenario",
                    _heading(title, name),
                    wrap("div.prose", self._text.paragraphs(document.text("about"))),
                    tag("p.status.is-assumed", tag("b", "Assumed"), " ", why) if why else None,
                    self._diagrams.of_position(position),
                    id=entries[-1].id,
                )
            )
        return BookPart("scenarios", "Scenarios", group(articles), entries)

    def _example_part(self) -> BookPart:
        entries = [ContentsLine(each.id, str(each.number), each.title) for each in self._examples]
        body = group(each.html(self._diagrams) for each in self._examples)
        return BookPart("examples", "Worked examples", body, entries)

    def _registers(self) -> Iterator[BookPart]:
        positions = {f"Scenario `{name}`": each for name, each in self._scenarios.items()}
        for each in self._examples:
            if each.result.example:
                positions[f"Example {each.number}"] = each.result.example.position
        for status, register in Registers(self._fragments, positions).by_status.items():
            title, about = _REGISTERS[status]
            if register:
                yield BookPart(
                    status, title, group(tag("p", about), register.html(self._fragments))
                )

    def _misprints(self) -> Html:
        rows = [
            tag(
                "tr",
                tag(
                    "td",
                    tag(
                        "p",
                        each.link(f"Example {each.number}"),
                        ": ",
                        misprint_sentence(found),
                    ),
                ),
                tag("td", self._text.line(found.because)),
            )
            for each in self._examples
            for found in each.result.misprints
        ]
        if not rows:
            return group()
        about = "Here the source's own examples disagree with its rules."
        return group(tag("p", about), tag("table.register", tag("tbody", rows)))


def _heading(title: str, name: str) -> Html:
    """With the name that commands know it by."""
    return tag("h3.heading", title, " ", None if name == title else tag("code", name))


def _chapter_title(file: File, sections: list[Section], prose: ProseWriter) -> str:
    """A number that starts a file's name only sets its order."""
    words = re.sub(r"^[0-9.]+[-_ ]*", "", PurePosixPath(file.relative).stem)
    title = prose.readable(words) or (sections[0].title if sections else "") or "Rules"
    return f"{title} ({Path(file.folder.prefix).name})" if file.folder.prefix else title
