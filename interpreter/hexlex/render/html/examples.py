"""A worked example as a rulebook prints one: a diagram, then each step in words."""

from __future__ import annotations

from collections.abc import Iterator

from hexlex.analysis.examples.reading import Expected
from hexlex.analysis.examples.running import ExampleResult, Failure, StepResult
from hexlex.checker.model import Section, UncertainValue
from hexlex.core.values import brief, ending
from hexlex.game.outcome import Outcome
from hexlex.render.html.diagrams import Diagrams, Figures
from hexlex.render.html.links import anchor, cite, cite_all, cite_with_title
from hexlex.render.html.markup import Content, Html, group, listed, separated, tag, wrap
from hexlex.render.html.sections import Fragments, reference
from hexlex.render.html.traces import Trace
from hexlex.render.words.results import misprint_sentence, step_paragraphs

# The lines of trace that an example's steps share: those that are open, and those that can be.
_OPEN, _FOLDED = 36, 160
_SENTENCES = 30
# What each step has at least. A source's own example is worth more paper, and a refusal less.
_FEWEST_OPEN, _FEWEST_OF_A_SOURCE, _OPEN_OF_A_REFUSAL, _FEWEST_FOLDED = 12, 28, 8, 6


class PrintedExample:
    def __init__(self, result: ExampleResult, number: int, fragments: Fragments) -> None:
        self.result = result
        self.number = number
        self.id = anchor("e", result.name)
        self.title = result.title or fragments.text.readable(result.name)
        self._fragments = fragments
        self._text = fragments.text

    def link(self, *contents: Content) -> Html:
        return tag("a.cite", contents, href=f"#{self.id}", title=self.title)

    def aptness(self, section: Section) -> tuple[bool, bool, int]:
        """Best is one that names the section, then a source's, then one about little else."""
        steps = [each.step.citations for each in self.result.steps]
        names_it = any(section in each["cites"] + each["refused"] for each in steps)
        return names_it, self.result.source is not None, -self.result.cited.bit_count()

    def html(self, diagrams: Diagrams) -> Html:
        result = self.result
        traces = {each: self._traces(step) for each, step in enumerate(result.steps)}
        shown = [
            [item.node for trace in traces[at].values() for item in trace.open_items()]
            for at in traces
        ]
        figures = diagrams.of_example(result, shown)
        steps = [self._step(at, step, traces[at], figures) for at, step in enumerate(result.steps)]
        return tag(
            "article.example",
            tag(
                "h3.heading",
                tag("span.citation", f"Example {self.number}"),
                " ",
                self._text.line(self.title),
            ),
            wrap("p.conditions", separated(self._conditions(), " ")),
            wrap("div.prose", self._text.paragraphs(result.about)),
            steps,
            map(self._failure, result.failures),
            reference("Rests on", self._assumptions()),
            id=self.id,
        )

    def _conditions(self) -> Iterator[Content]:
        result = self.result
        sources = self._fragments.ruleset.files.sources
        if result.source and result.source in sources:
            name = f"source \u201c{result.source}\u201d" if len(sources) > 1 else "source"
            yield ["From the ", tag("a.cite", name, href=f"#{anchor('from', result.source)}"), "."]
        if result.example and (on := sorted(result.example.position.program.active_rules.options)):
            links = (
                tag("a.cite", self._fragments.setting(each), href=f"#{anchor('o', name)}")
                for each in on
                for name in [each.partition("=")[0]]
            )
            yield ["With the option", "s " if len(on) > 1 else " ", listed(links), "."]

    def _traces(self, step: StepResult) -> dict[int, Trace]:
        """By the `id` of each outcome that is worth a line."""
        steps = len(self.result.steps)
        lines = max(_OPEN // steps, _FEWEST_OF_A_SOURCE if self.result.source else _FEWEST_OPEN)
        lines = _OPEN_OF_A_REFUSAL if step.done and step.done.refusal else lines
        folded = max(_FOLDED // steps // max(len(step.outcomes), 1), _FEWEST_FOLDED)
        traces = {}
        if step.done:
            room = max(folded, _FOLDED // steps)
            traces[id(step.done)] = Trace(step.done.trace(), lines, room, step.step.sought)
        share = 1 if step.done else _OPEN // steps // max(len(step.readings), 1)
        for reading in step.readings:
            if not (step.done and reading.question.span.text == "it"):
                traces[id(reading)] = Trace(reading.trace(), share, folded)
        return traces

    def _step(
        self, index: int, step: StepResult, traces: dict[int, Trace], figures: Figures
    ) -> Html:
        settings = [
            tag("code", f"{target.span.one_line} = {brief(value)}")
            for target, value in step.step.settings
        ]
        shown = {
            key: self._outcome(each, traces[key], step)
            for each in step.outcomes
            if (key := id(each)) in traces
        }
        done = shown.pop(id(step.done), None)
        is_alone = len(self.result.steps) == 1
        most = _SENTENCES if is_alone or self.result.source else _SENTENCES // 2
        return tag(
            "div.move.alone" if is_alone else "div.move",
            None if is_alone else tag("span.count", str(index + 1)),
            wrap("p.about", self._text.line(step.step.written.text("title"))),
            tag("p.given", "Suppose that ", listed(settings), ".") if settings else None,
            figures.above.get(index),
            (tag("p.story", self._text.line(each)) for each in step_paragraphs(step, most)),
            self._stop(step),
            tag(
                "details.working",
                tag("summary", "The working"),
                done,
                wrap("div.then" if done else "div", shown.values()),
            ),
            map(self._misprint, self.result.misprints_in(step.step)),
            figures.below.get(index),
        )

    def _outcome(self, outcome: Outcome, trace: Trace, step: StepResult) -> Iterator[Content]:
        if refusal := outcome.refusal:
            reasons = (
                group(
                    self._text.line(text), " ", separated(map(cite_with_title, sections), ", "), "."
                )
                for text, sections in refusal.sentences
            )
            yield tag("p.verdict", tag("b", "Refused"), " ", separated(reasons, " "))
        yield trace.html(self._fragments, is_main=outcome is step.done)
        yield wrap("p.course", trace.course())
        if outcome.victory:
            yield tag("p.verdict", tag("b", "Game over"), " ", ending(outcome.victory[0]))

    def _stop(self, step: StepResult) -> Iterator[Html]:
        for outcome in step.outcomes:
            if outcome.failure and not outcome.refusal:
                message = outcome.failure.diagnostics[0].message
                yield tag("p.verdict", tag("b", "Stops"), " ", self._text.line(message))

    def _misprint(self, misprint: Expected) -> Html:
        because = self._text.line(misprint.because)
        words = misprint_sentence(misprint)
        return tag("p.status.is-misprint", tag("strong", "Misprint"), " ", words, " ", because)

    def _failure(self, failure: Failure) -> Html:
        found = failure.diagnostic
        values: list[Html | str] = []
        if failure.expected is not None:
            values = [" Expected ", tag("code", failure.expected)]
            values += [", got ", tag("code", failure.got), "."]
        where = f" ({found.span.where})." if found.span else "."
        message = self._text.line(found.message)
        return tag("p.status.is-misprint", tag("strong", "Fails"), " ", message, where, values)

    def _assumptions(self) -> Html:
        result = self.result
        found = result.example.position.assumptions(result.cited) if result.example else []
        doubts = [each for each in found if isinstance(each, UncertainValue)]
        homes = dict.fromkeys(each.section for each in doubts if each.section)
        sections = [each for each in found if isinstance(each, Section)]
        rules = "the assumed rules " if sections[1:] else "the assumed rule "
        data = tag("a.cite", "assumed counters, map or set-up", href="#assumed")
        return separated(
            [
                group(rules, cite_all(sections)) if sections else None,
                group("assumed cells in ", separated(map(cite, homes), " ")) if homes else None,
                data if any(not each.section for each in doubts) else None,
            ],
            "; ",
        )
