"""The words for one node of a trace. A label is the fact, then a remark that may be shown dimly."""

from __future__ import annotations

from collections.abc import Iterator

from hexlex.checker import ir, types
from hexlex.checker.model import Amendment, SecrecyLine, Trigger, spelled_condition
from hexlex.core import decks
from hexlex.core.source import Span
from hexlex.core.values import Value, as_text, brief, difference, ending, show, show_call
from hexlex.core.wording import counted, joined
from hexlex.naming import calls
from hexlex.runtime.requests import PASS
from hexlex.runtime.secrets import Secret
from hexlex.runtime.trace import Node, nodes

Label = tuple[str, str]


def label_of(node: Node) -> Label:
    match node:
        case nodes.OccasionNode(target=target):
            return (
                (f"{target} changes", f"from {brief(node.arguments[-1])}")
                if target
                else (node.name, "")
            )
        case nodes.HandedOnNode(name=name, arguments=arguments, routine=routine):
            return show_call(name, arguments) + (_result(node) if routine.result else ""), ""
        case nodes.RuleNode(routine=routine, arguments=arguments) if routine.conceals:
            return (
                f"sees({arguments[0]}, {calls.sight_code(routine, arguments)}){_result(node)}",
                "",
            )
        case nodes.ActionNode(name=name, arguments=arguments) if node.audience is not None:
            return show_call(name, arguments) + _result(node), _seen_by(node.audience)
        case nodes.CallNode(name=name, arguments=arguments):
            cell = lone_cell(node)
            remark = _cell_remark(cell, arguments) if cell else ""
            return show_call(name, arguments) + _result(node), remark
        case nodes.PassageNode():
            return _passage(node)
        case nodes.AnswerNode():
            fact, remark = _answer(node)
            return fact, "; ".join(filter(None, [remark, _seen_by(node.request.audience)]))
        case nodes.ExpressionNode():
            return node.name + _result(node), ""
        case nodes.CellNode(entry=entry):
            return brief(node.value), entry.position
        case nodes.AssumptionNode():
            return brief(node.value), f"assumed in {node.name}"
        case nodes.LetNode():
            return f"{node.name} = {brief(node.value)}", ""
        case nodes.OptionNode():
            return f"{node.name} = {brief(node.value)}", "an option"
        case nodes.SupposingNode(supposed=supposed):
            changes = ", ".join(f"{each.target} = {brief(each.value)}" for each in supposed)
            return f"supposing {changes}: {_value(node)}", node.name
        case nodes.CancelNode():
            return "cancelled" if node.value is None else f"cancelled: {brief(node.value)}", ""
        case nodes.WordingNode():
            return f"wording {_value(node)}", ""
        case nodes.ChangeNode() if isinstance(types.present(node.field.type), types.Deck):
            return f"{nodes.target_text(node.field.name, node.key)}: {_deck_change(node)}", ""
        case nodes.ChangeNode():
            return (
                f"{nodes.target_text(node.name, node.key)}: {difference(node.old, node.value)}",
                "",
            )
        case nodes.NoteNode():
            return f"“{node.value}”", _seen_by(node.audience)
        case nodes.SightNode(field=field, key=key):
            what = nodes.target_text(field.name, key) if field else key
            return f"{what} = {brief(node.value)}", "shown" if node.is_shown else "hidden again"
        case nodes.PeriodNode(label=label):
            return label, ""
        case nodes.TogetherNode(items=items):
            return f"together for {brief(items)}", ""
        case nodes.BodyNode(item=item):
            return f"{node.name} = {brief(item)}", "sealed"
        case nodes.VictoryNode():
            return ending(node.value), ""
        case nodes.SearchNode():
            return _search(node)
        case nodes.StepNode(here=here, there=there, total=total):
            return f"{here} → {there} costs {_value(node)}", f"{brief(total)} in all"
        case nodes.BarrierNode(here=here, there=there, stops=stops):
            return f"the way ends at {here}" if stops else f"{here} → {there} is barred", ""
        case nodes.MeasureNode():
            return _measure(node), ""
    return node.name, ""


def _seen_by(audience: frozenset[Value] | None) -> str:
    return "" if audience is None else f"seen by {joined(map(str, sorted(audience))) or 'nobody'}"


def is_a_bar(node: Node) -> bool:
    """Whether it is a forbid that applied, or a step that was barred."""
    is_a_forbid = isinstance(node, nodes.AmendmentNode) and node.verb == "forbid"
    return is_a_forbid or isinstance(node, nodes.BarrierNode)


def _result(node: Node) -> str:
    match node:
        case Node(finished=False):
            return ""
        case nodes.CallNode(selected=nodes.FieldRead(name=name, value=value)):
            return f".{name} = {brief(value)}"
        case nodes.CallNode(routine=routine) if routine.result is None:
            return ""
    return f" = {brief(node.value)}"


def lone_cell(node: Node) -> nodes.CellNode | None:
    only = node.children[0] if len(node.children) == 1 else None
    return only if isinstance(only, nodes.CellNode) else None


def _cell_remark(cell: nodes.CellNode, arguments: tuple[Value, ...]) -> str:
    """Where the cell is in a grid, unless the arguments already say so."""
    entry = cell.entry
    exact = [key.text for key in entry.keys] == [as_text(each) for each in arguments]
    return entry.position if entry.column and not exact else ""


def working(node: Node) -> ir.Expression | None:
    """The expression that gave the value of a rule's own line or of an amendment."""
    if not isinstance(node, nodes.OwnValueNode | nodes.AmendmentNode):
        return None
    expression = node.passage.value
    while isinstance(expression, ir.Guard):
        expression = expression.value
    return expression


def lone_call(node: Node) -> nodes.CallNode | None:
    """The call that is the whole of a value's working, and so can share its line."""
    expression = working(node)
    match [each for each in node.children if not isinstance(each, nodes.WhenNode)]:
        case [nodes.CallNode() as call]:
            if isinstance(expression, ir.FieldOf) and call.selected:
                expression = expression.owner
            return call if isinstance(expression, ir.Call) else None
    return None


def _working_text(node: nodes.PassageNode) -> str:
    if cell := lone_cell(node):
        return cell.entry.position
    if call := lone_call(node):
        field = f".{call.selected.name}" if call.selected else ""
        return show_call(call.name, call.arguments) + field
    expression = working(node)
    if expression is None or isinstance(expression, ir.Constant | ir.Conditional):
        return ""
    return node.passage.spelled(expression.span, node.arguments)


def _value(node: Node) -> str:
    return brief(node.value) if node.finished else "..."


def _passage(node: nodes.PassageNode) -> Label:
    match node:
        case nodes.AmendmentNode(untried=True):
            return _would(node.passage), _condition(node)
        case nodes.AmendmentNode(verb="override"):
            return f"overridden: {_value(node)}", _grounds(node)
        case nodes.AmendmentNode(verb="by"):
            text = _value(node)
            return text if text.startswith("-") else f"+{text}", _grounds(node)
        case nodes.AmendmentNode(verb="to"):
            return f"becomes {_value(node)}", _grounds(node)
        case nodes.AmendmentNode(verb=verb, passage=SecrecyLine()):
            return "hidden" if verb == "forbid" else "shown", _condition(node)
        case nodes.AmendmentNode(verb=verb):
            return "forbidden" if verb == "forbid" else "permitted", _condition(node)
        case nodes.TriggerNode():
            return node.passage.heading, _condition(node)
        case nodes.WhenNode():
            return _condition(node), ""
        case nodes.SkippedNode(passage=line, because=because):
            if isinstance(line, SecrecyLine) and because == line.target:
                why = "it is about something else"
            elif isinstance(because, Span):
                why = f"`{line.spelled(because, node.arguments)}` is false"
            else:
                sections = dict.fromkeys(str(each.section) for each in because.by)
                why = f"set aside by {joined(sections)}"
            return f"not applied: {_would(line)}", why
    return _value(node), _working_text(node)


def _grounds(node: nodes.AmendmentNode) -> str:
    """Its working; and its condition, if the citation does not tell which line it is."""
    working, line = _working_text(node), node.passage
    if not line.has_fellows:
        return working
    return "  ".join(filter(None, [working, _condition(node)]))


def shorter_facts(node: Node) -> Iterator[str]:
    """A call's fact with less and less of its arguments, and always all of its value."""
    if not isinstance(node, nodes.CallNode) or not node.arguments or node.routine.conceals:
        return
    for most in (3, 1):
        texts = [show(each, most) for each in node.arguments]
        yield f"{node.name}({', '.join(texts)}){_result(node)}"
    for at in sorted(range(len(texts)), key=lambda at: (-len(texts[at]), -at)):
        texts[at] = "…"
        yield f"{node.name}({', '.join(texts)}){_result(node)}"
    yield f"{node.name}(…){_result(node)}"


def _condition(node: nodes.ConditionalNode) -> str:
    line = node.passage
    condition = line.when and spelled_condition(line, node.arguments, node.held)
    return f"when {condition}" if condition else ""


def _would(line: Amendment | Trigger) -> str:
    if isinstance(line, Trigger):
        return line.heading if line.timing.startswith("at ") else f"{line.timing} trigger"
    if isinstance(line, SecrecyLine):
        return "hide" if line.verb == "forbid" else "show"
    value = line.value.span.one_line if line.value else ""
    wordings = {"override": f"override to {value}", "by": value, "to": f"change to {value}"}
    return wordings.get(line.verb, line.verb)


def _answer(node: nodes.AnswerNode) -> Label:
    match node:
        case nodes.RollNode(request=roll, answer=faces):
            is_sum = roll.count > 1 and not roll.pool
            joint = " + " if roll.reading == "sum" else ", "
            detail = f"{roll.dice}: {joint.join(map(str, faces))}" if is_sum else roll.dice
            return f"roll {node.name} = {show(node.value, 30)}", detail
        case nodes.ChoiceNode(request=request):
            remark = "the only option" if request.forced else ""
            return f"{request.player} chooses {node.name} = {brief(node.value)}", remark
        case nodes.OfferNode(request=offer):
            deed = "passes" if node.value is PASS else f"chooses {node.value}"
            return f"{offer.player} {deed}", ""
    return f"draw {node.name} = {brief(node.value)}", ""


def _deck_change(change: nodes.ChangeNode) -> str:
    if change.is_a_look:
        return "what was drawn stays on top"
    if isinstance(change.old, Secret) or isinstance(change.value, Secret):
        return difference(change.old, change.value)
    old, new = (decks.contents(each or ()) for each in (change.old, change.value))
    if old != new:
        return difference(old, new)
    return "shuffled" if change.value == decks.shuffled(new) else f"now {brief(change.value)}"


def _some(places: Value) -> str:
    return brief(places[0] if len(places) == 1 else tuple(places))


def _search(node: nodes.SearchNode) -> Label:
    starts, goals = node.starts, node.goals
    limit = "" if node.within is None else f" within {brief(node.within)}"
    if node.name == "reach":
        found = f": {counted(len(node.value), 'place')}" if node.finished else ""
        missed = "".join(f"not {goal}" for goal in goals or () if goal not in starts)
        return f"reach from {_some(starts)}{limit}{found}", (_way(node) or missed) if goals else ""
    if node.name == "ways":
        found = f": {counted(len(node.value), 'way')}" if node.finished else ""
        ends = "" if goals is None else f" to {_some(goals)}"
        return f"ways from {_some(starts)}{ends}{limit}{found}", ""
    if node.name == "routes":
        what, found = "routes", f": {counted(len(node.value), 'route')}" if node.finished else ""
    else:
        what, found = "cost", _result(node)
    return f"{what} from {_some(starts)} to {_some(goals)}{limit}{found}", _way(node)


def _way(search: nodes.SearchNode) -> str:
    if not (steps := search.steps):
        return ""
    return f"{' → '.join(str(each.there) for each in steps)} costs {brief(steps[-1].total)}"


def _measure(node: nodes.MeasureNode) -> str:
    call = show_call(node.name, node.inputs)
    if node.name not in ("line", "corners_touched"):
        return f"{call} = {brief(node.value)}"
    crossed = ["|".join(map(show, item)) for item in node.value]
    return f"{call} = {' '.join(crossed) or '{}'}"
