"""Which nodes of a trace to tell, and in what order."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, pairwise

from hexlex.checker import ir
from hexlex.checker.model import Definition, Passage, Routine
from hexlex.core.phrases import IT
from hexlex.core.values import Member, Route, Value
from hexlex.naming import calls, english, names
from hexlex.naming.english import spaced
from hexlex.naming.names import filled, name_of
from hexlex.render.words import branches, happenings, runs, values
from hexlex.render.words.sentences import Sentence
from hexlex.runtime.requests import PASS
from hexlex.runtime.trace import Node, nodes

_DEEPEST = 10  # Of rules within rules.
_A_PARAGRAPH = 40  # A procedure of more events starts a paragraph.
_A_RUN = 3  # So many calls of one test are a filter, of which only some matter.
_VALUES = (nodes.RuleNode, nodes.TableNode, nodes.MeasureNode, nodes.SearchNode)
_UNTOLD = (
    nodes.SkippedNode,
    nodes.WhenNode,
    nodes.WordingNode,
    nodes.ResetNode,
    nodes.CellNode,
    nodes.AssumptionNode,
    nodes.LetNode,
)


@dataclass(frozen=True)
class _Setting:
    """Where a value stands.

    `depth` counts the rules between it and what happened. A `wanted` value is told whatever it is,
    and a `quiet` one only if it was amended or has a phrase. `around` is the arguments of its call.
    """

    depth: int = 0
    wanted: bool = False
    quiet: bool = False
    around: tuple[Value, ...] = ()
    in_a_list: bool = False


def sentences_of(trace: Node, focus: Node | None = None, answer: str = "") -> list[Sentence]:
    """All that is worth telling, in order. The `focus` is told even if it is a small thing.

    `answer` ends the story of a question that is more than one call.
    """
    teller = _Teller(trace, focus, answer)
    teller.tell(trace, _Setting(wanted=True))
    return teller.told


class _Teller:
    def __init__(self, trace: Node, focus: Node | None, answer: str) -> None:
        self.told: list[Sentence] = []
        self._trace, self._focus, self._answer = trace, focus, answer
        self._seen: set[object] = set()  # The values that have been told since anything changed.
        self._lists: set[str] = set()
        self._options: set[str] = set()
        self._notes = happenings.Notes(())
        self._way: list[Value] = []

    def _say(self, text: str | None, node: Node, rank: int = 0, opens: bool = False) -> None:
        if text:
            self.told.append(Sentence(text, node, node.section, rank, opens))

    def tell(self, node: Node, setting: _Setting) -> None:
        match node:
            case nodes.RuleNode() | nodes.TableNode():
                self._call(node, setting)
            case nodes.ActionNode() | nodes.ProcedureNode():
                self._procedure(node)
            case nodes.MeasureNode() if node.finished:
                if setting.wanted or (node.name == "distance" and not setting.quiet):
                    self._say(values.measure_text(node), node, 1 + setting.depth)
            case nodes.SearchNode():
                self._search(node, setting)
            case nodes.BarrierNode():
                self._say(values.barrier_text(node), node, 1)
                self._working(node, replace(setting, wanted=True))
            case nodes.AmendmentNode(verb="forbid"):
                self._say(f"it is forbidden {values.why(node)}".rstrip(), node)
                self._working(node, _Setting(1, quiet=True))
            case nodes.AmendmentNode() | nodes.OwnValueNode() | nodes.StepNode():
                self._working(node, setting)
            case nodes.ExpressionNode():
                self._block(node, None, {}, wanted=node.finished)
                if node.finished:
                    self._say(self._answer or f"the answer is {name_of(node.value)}", node)
            case nodes.TriggerNode():
                self._trigger(node)
            case nodes.TriggersNode():
                self._block(node, None, {})
            case nodes.TogetherNode() | nodes.BodyNode():
                self._together(node, None, {})
            case nodes.SightNode():
                self._say(dict(happenings.sight_texts([node])).get(node), node)
            case nodes.CancelNode():
                self._say(f"“{spaced(node.name)}” is cancelled", node)
            case nodes.SupposingNode():
                self._supposing(node, setting)
            case nodes.OptionNode() if node.name not in self._options:
                self._options.add(node.name)
                self._say(f"{calls.option_noun(node.name)} is {name_of(node.value)}", node, 1)
            case nodes.PeriodNode():
                self._period(node, None, {})
            case nodes.AnswerNode() | nodes.ChangeNode() | nodes.NoteNode() | nodes.VictoryNode():
                self._event(node)
            case _ if not isinstance(node, (*_UNTOLD, nodes.MeasureNode, nodes.OptionNode)):
                self._unknown(node)

    def _unknown(self, node: Node) -> None:
        """The values under a node of a new kind may hold only there, so they are not told."""
        if node.finished and node.value is not None:
            self._say(f"{spaced(node.kind)} gives {name_of(node.value)}", node, 1)
        for child in node.children:
            if not isinstance(child, _VALUES):
                self.tell(child, _Setting(quiet=True))

    # ---- What happened

    def _event(self, node: Node) -> None:
        match node:
            case nodes.OfferNode() if node.value is not PASS:
                pass  # The action's own node follows.
            case nodes.AnswerNode(request=request, answer=answer):
                is_no_news = request.forced and (answer == () or self._has_told_way(answer))
                if node is self._focus or not is_no_news:
                    aside = happenings.declined(request) if answer is PASS else ""
                    self._say(happenings.answer_text(request, answer) + aside, node)
            case nodes.ChangeNode():
                self._seen.clear()
                is_news = node.old != node.value and self._notes.leave_untold(node)
                if (is_news and not self._has_told_move(node)) or node is self._focus:
                    text = runs.move_text(node, self._way_so_far(node))
                    if node is self._focus and not text:
                        text = happenings.unphrased_change_text(node)
                    self._say(text, node)
            case nodes.NoteNode():
                self.told.append(
                    Sentence(name_of(node.value), node, node.section, is_verbatim=True)
                )
            case _:
                self._say(happenings.ending_sentence(node.value), node)

    def _way_so_far(self, step: nodes.ChangeNode) -> list[Value]:
        """The places that a piece has just been told to leave. That sentence gives way."""
        last = self.told[-1].node if self.told else None
        goes_on = isinstance(last, nodes.ChangeNode) and runs.goes_on_from(last, step)
        if not goes_on or self._focus in (last, step):
            self._way = []
        else:
            self.told.pop()
        self._way.append(step.old)
        return self._way

    def _has_told_way(self, answer: Value) -> bool:
        last = self.told[-1].node if self.told else None
        way = values.way_of(last) if isinstance(last, nodes.SearchNode) else []
        return isinstance(answer, Route) and answer[0][1:] == tuple(each.there for each in way)

    def _has_told_move(self, change: nodes.ChangeNode) -> bool:
        """Whether the last sentence gave the way that a piece took."""
        last = self.told[-1].node if self.told else None
        way = values.way_of(last) if isinstance(last, nodes.SearchNode) else []
        ends = way and (way[0].here, way[-1].there)
        return change.field.locates and ends == (change.old, change.value)

    def _procedure(self, node: nodes.CallNode) -> None:
        """Its phrase comes first if it needs only the arguments, and otherwise last."""
        definition = calls.definition_of(node.routine, node.section)
        arguments = names.arguments_of(node.routine, node.arguments)
        known, phrase = calls.bound(definition, arguments), definition.phrase
        opening = phrase and not phrase.otherwise and filled(phrase, known)
        if opening and not (self.told and self.told[-1].text == opening):
            self._say(
                opening,
                node,
                opens=isinstance(node, nodes.ActionNode) or node.end - node.start > _A_PARAGRAPH,
            )
        elif not phrase and isinstance(node, nodes.ActionNode):
            self._say(calls.order(node.routine, arguments), node, opens=True)
        already = len(self.told)
        self._block(node, definition, known)
        if not node.finished:
            return
        closing = (
            None if opening else names.variant(phrase, node.value if node.routine.result else 1)
        )
        if closing and (text := filled(closing, known | {IT: node.value})) is not None:
            self._say(text, node)
        elif node is self._trace and node.routine.result and not self._focus:
            result = name_of(names.namer_for(node.routine)(node.value))
            if not any(
                result.casefold() in each.text.casefold() for each in self.told[already:][-2:]
            ):
                self.told.append(Sentence(f"the result is {result}", node))
        elif node is self._trace and not self.told:
            self._say("nothing comes of it", node)

    def _period(
        self, node: nodes.PeriodNode, home: Definition | None, known: dict[str, Value]
    ) -> None:
        """One in which nothing happened is passed over."""
        at = len(self.told)
        self._block(node, home, known)
        if node is self._focus or (self.told[at:] and node is not self._trace):
            self.told.insert(at, Sentence(node.label, node, opens_paragraph=True))

    def _together(self, node: Node, home: Definition | None, known: dict[str, Value]) -> None:
        at, self._seen = len(self.told), set()
        own = {node.name: node.item} if isinstance(node, nodes.BodyNode) else {}
        self._block(node, home, known | own)
        if self.told[at:] and isinstance(node, nodes.TogetherNode) and node.children[1:]:
            for each in self.told[at:]:
                if isinstance(each.node, nodes.ChangeNode) and each.node in node.children:
                    each.text = f"in all, {each.text}"
            who = english.listed(map(name_of, node.items)) if len(node.items) < 7 else "all"
            self.told.insert(at, Sentence(f"for {who} at once:", node, node.section))

    def _trigger(self, node: nodes.TriggerNode) -> None:
        known, phrase = calls.bound(node.passage, node.arguments), node.passage.phrase
        at = len(self.told)
        self._block(node, None, known)
        # With neither, what follows would seem to come from nowhere.
        text = filled(phrase, known) if phrase else runs.trigger_heading(node, self.told[at:])
        if text:
            self.told.insert(at, Sentence(text, node, node.section))

    def _block(
        self, node: Node, home: Definition | None, known: dict[str, Value], wanted: bool = False
    ) -> None:
        """The steps of a procedure. `known` gains each local as it is given a value."""
        steps = list(_steps(node))
        outer = self._notes
        self._notes = happenings.Notes(chain(outer.nodes[-8:], steps, _last_notes(steps)))
        asides = _asides(home) if home else set()
        around = node.arguments if isinstance(node, nodes.CallNode | nodes.PassageNode) else ()
        times = Counter(each.routine for each in steps if isinstance(each, nodes.RuleNode))
        last_reason = None
        for at, step in enumerate(steps):
            if step is not self._focus and node.finished and runs.is_one_of_a_hand(step):
                continue  # They are told together, once the last is drawn.
            is_a_local = isinstance(step, nodes.LetNode | nodes.AnswerNode)
            if is_a_local and self._local(step, steps[at - 1], home, known):
                continue
            if isinstance(step, nodes.LetNode) and node.finished:
                self._say(runs.hand_text(step, steps[at - 1]), step)
            later = steps[at + 1 : at + 5]
            if isinstance(step, nodes.PeriodNode):
                self._period(step, home, known)
                continue
            if isinstance(step, nodes.TogetherNode | nodes.BodyNode):
                self._together(step, home, known)
                continue
            if isinstance(step, nodes.WordingNode) and later and later[0] is self._focus:
                self._working(step, _Setting(quiet=True))  # The figures in a note.
            if isinstance(step, nodes.RuleNode) and type(step.value) is tuple and not wanted:
                is_about_others = any(each not in around for each in step.arguments)
                if is_about_others and (times[step.routine] > 1 or step.routine in asides):
                    continue  # A list that only served to filter another.
            setting = _Setting(around=around, wanted=wanted and len(steps) < 8)
            if isinstance(step, nodes.CallNode) and step.routine in asides:
                setting = replace(setting, quiet=True)
            elif isinstance(step, nodes.RuleNode) and isinstance(step.value, bool):
                follower = next((each for each in later if not isinstance(each, _UNTOLD)), None)
                decides = follower is not None and not isinstance(follower, _VALUES)
                is_one_of_many = times[step.routine] >= _A_RUN
                if self._focus and decides and not is_one_of_many:
                    setting = replace(setting, wanted=True)
                elif is_one_of_many and not decides and not setting.wanted:
                    setting = replace(setting, quiet=True, depth=1)
            elif _is_told_by_another(step, later, home):
                setting = replace(setting, quiet=True)
            told = len(self.told)
            self.tell(step, setting)
            if isinstance(step, nodes.RuleNode) and step.routine in asides:
                # Why something else could not have been chosen is beside the point.
                self.told[told:] = [it for it in self.told[told:] if not _denies(it.node)]
            if home and self.told[told:] and self._wants_a_reason(step, home):
                reason = branches.why_reached(step, home, known)
                if reason and reason != last_reason:
                    self.told[-1].text = f"since {reason}, {english.unended(self.told[-1].text)}"
                self.told[-1].has_a_reason = bool(reason)
                last_reason = reason
        self._notes = outer

    def _wants_a_reason(self, step: Node, home: Definition) -> bool:
        """The line that was asked about, and what an answer led to, unless an author words it."""
        focus = self._focus
        if isinstance(step, nodes.ProcedureNode):
            return isinstance(focus, nodes.VictoryNode) and focus in step.children
        is_a_result = isinstance(focus, nodes.AnswerNode) and focus.start < step.start
        is_plain = isinstance(step, nodes.ChangeNode) and not (step.field.phrase or home.phrase)
        return (step is focus or is_a_result) and (is_plain or isinstance(step, nodes.VictoryNode))

    def _local(
        self, node: Node, before: Node, home: Definition | None, known: dict[str, Value]
    ) -> bool:
        """Notes its value, and says whether a phrase has told of it."""
        known[node.name] = _as_given(node, before)
        phrase = names.variant(home.local_phrases.get(node.name), node.value) if home else None
        text = filled(phrase, known | {IT: known[node.name]}) if phrase else None
        if text and isinstance(node, nodes.LetNode) and names.is_a_name(phrase):
            text = f"{text} {english.be(text)} {name_of(known[node.name])}"
        if not (isinstance(node, nodes.LetNode) and self.told and self.told[-1].text == text):
            self._say(text, node)
        return bool(text) if node is self._focus else text is not None

    # ---- Values

    def _call(self, node: nodes.CallNode, setting: _Setting) -> None:
        likeness = node.routine, node.arguments, node.selected
        if setting.depth > _DEEPEST or likeness in self._seen:
            return
        self._seen.add(likeness)
        if not node.finished:
            self._working(node, _Setting(setting.depth + 1, quiet=True))
            return
        value, amended = values.value_of(node), values.amendments_of(node)
        phrase = calls.definition_of(node.routine, node.section).phrase
        is_told = setting.wanted or bool(amended) or _is_worth_telling(node, setting)
        if value is False and setting.quiet and setting.depth > 1 and not setting.wanted:
            is_told &= any(each.verb == "forbid" for each in amended)
        if setting.in_a_list and not setting.wanted:
            is_told &= setting.depth < 2 and type(value) is not tuple
        is_a_verdict = isinstance(value, bool) or value is None
        self._working(
            node,
            _Setting(
                setting.depth + 1,
                wanted=setting.wanted and is_a_verdict and not amended,
                quiet=setting.quiet or bool(phrase) or type(value) is tuple or is_a_verdict,
                around=node.arguments,
                in_a_list=setting.in_a_list or type(value) is tuple,
            ),
        )
        if not is_told:
            return
        known = [at for at, each in enumerate(node.arguments) if each in setting.around]
        found = list(values.call_sentences(node, known))
        shows_no_value = phrase and english.is_whole(phrase.words) and IT not in phrase.names
        if node is self._trace and (not found or (shows_no_value and not is_a_verdict)):
            found += [Sentence(f"the answer is {name_of(value)}", node, node.section)]
        if type(value) is tuple:  # A list is long, and once is enough.
            found = [each for each in found if each.text not in self._lists]
            self._lists.update(each.text for each in found)
        for sentence in found:
            sentence.rank = 0 if node is self._trace else 1 + setting.depth * (not setting.wanted)
        self.told += found

    def _supposing(self, node: nodes.SupposingNode, setting: _Setting) -> None:
        """What is told within holds only there, so its start and its end are both marked."""
        if setting.in_a_list and not setting.wanted:
            return
        at, real, self._seen = len(self.told), self._seen, set()
        self._working(node, replace(setting, depth=setting.depth + 1))
        self._seen = real
        if inside := self.told[at:]:
            rank = min(each.rank for each in inside)
            supposed = english.listed(calls.supposition(*each) for each in node.supposed)
            self.told.insert(at, Sentence(f"suppose that {supposed}", node, None, rank))
            self._say("so much for that supposition" if node.finished else "", node, rank)

    def _working(self, node: Node, setting: _Setting) -> None:
        """Of a verdict, the last step is the one that settled it."""
        steps = [each for each in node.children if not isinstance(each, _UNTOLD)]
        home = node.passage if isinstance(node, nodes.OwnValueNode) else None
        if isinstance(node, nodes.RuleNode):
            home = calls.definition_of(node.routine, node.section)
        known = calls.bound(home, node.inputs) if home else {}
        at = 0
        for before, step in pairwise([node, *node.children]):
            if isinstance(step, nodes.LetNode) and not (setting.in_a_list and setting.quiet):
                told = len(self.told)
                self._local(step, before, home, known)
                # Each call of the rule works it out afresh, but once is enough.
                self.told[told:] = [it for it in self.told[told:] if it.text not in self._seen]
                self._seen.update(it.text for it in self.told[told:])
            if isinstance(step, _UNTOLD):
                continue
            at += 1
            is_wanted = setting.wanted and (
                at == len(steps) or (setting.depth < 2 and len(steps) < 4)
            )
            if isinstance(step, nodes.AmendmentNode):
                self._working(step, replace(setting, wanted=False, quiet=True))
            else:
                self.tell(step, replace(setting, wanted=is_wanted))

    def _search(self, node: nodes.SearchNode, setting: _Setting) -> None:
        way = values.way_of(node)
        if node.finished and (
            setting.wanted or (way and node.name == "reach") or not setting.quiet
        ):
            barriers = [each for each in node.children if isinstance(each, nodes.BarrierNode)]
            for step in (*way, *barriers[:_A_RUN]):
                is_amended = any(values.amendments_of(each) for each in step.children)
                is_plain = step.value == 1 and not is_amended  # Only what led to its cost is told.
                inner = _Setting(setting.depth + 1, quiet=True)
                for each in step.children if is_plain else [step]:
                    (self._working if is_plain else self.tell)(each, inner)
            if (text := values.search_text(node)) not in self._seen:
                self._seen.add(text)
                self._say(text, node, 1)


def _steps(node: Node) -> list[Node]:
    """Statements under a citation of their own are steps like any others."""
    return [
        step
        for child in node.children
        for step in (_steps(child) if isinstance(child, nodes.StatementNode) else [child])
    ]


def _denies(node: Node | None) -> bool:
    return isinstance(node, nodes.RuleNode) and node.value is False


def _last_notes(steps: list[Node]) -> list[Node]:
    return [
        each for step in steps[-4:] for each in step.children if isinstance(each, nodes.NoteNode)
    ]


def _as_given(local: Node, before: Node) -> Value:
    """A local that holds odds is told as odds."""
    is_its_value = isinstance(before, nodes.CallNode) and before.value == local.value
    routine = before.routine if isinstance(before, nodes.CallNode) and is_its_value else None
    return names.namer_for(routine)(local.value)


def _asides(passage: Passage) -> set[Routine]:
    """The rules that only say who decides, or what an action may be given."""
    pauses = (each for each in ir.walk(passage.code()) if isinstance(each, ir.Pause))
    code: list[object] = [getattr(each, "player", None) for each in pauses]
    if isinstance(passage, Definition):
        code += [passage.player, passage.choices]
    return {each.routine for each in ir.walk(code) if isinstance(each, ir.Call)}


def _is_told_by_another(node: Node, later: list[Node], home: Definition | None) -> bool:
    """Whether a phrase that follows will show its value."""
    if not isinstance(node, _VALUES) or not node.finished:
        return False
    for each in later:
        if isinstance(each, nodes.LetNode) and home and each.name in home.local_phrases:
            return bool(each.value == node.value)
        if isinstance(each, nodes.RuleNode | nodes.TableNode) and node.value in each.arguments:
            return bool(calls.definition_of(each.routine, each.section).phrase)
    return False


def _is_worth_telling(node: nodes.CallNode, setting: _Setting) -> bool:
    """Of a value that was not amended."""
    phrase, value = calls.definition_of(node.routine, node.section).phrase, values.value_of(node)
    if phrase and english.is_whole(phrase.words):
        passed_a_filter = value is True and setting.in_a_list and setting.depth == 1
        return passed_a_filter or not (setting.quiet and isinstance(value, bool))
    if setting.quiet or isinstance(value, bool | str) or type(value) is tuple:
        return False
    if phrase or isinstance(node, nodes.TableNode):
        return setting.depth <= 2
    if [type_ for _, type_ in node.routine.parameters] == [node.routine.result] and value:
        return not isinstance(value, Member)  # Such as the other side: everyone knows it.
    is_arithmetic = all(isinstance(each, int | Fraction) for each in node.arguments)
    is_near = setting.depth <= (0 if is_arithmetic and node.arguments else 1)
    return is_near and english.is_noun(spaced(node.name).split())
