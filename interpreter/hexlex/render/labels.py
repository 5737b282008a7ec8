"""The words for one node of a trace. A label is the fact, then a remark that may be shown dimly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from hexlex.checker import ir
from hexlex.checker.model import Amendment, Passage, Trigger
from hexlex.core.source import Span
from hexlex.core.values import Value, as_text, brief, show, show_call
from hexlex.core.wording import counted, joined
from hexlex.runtime.requests import PASS, Decision
from hexlex.runtime.trace import CALLS, Node

Label = tuple[str, str]
_LONGEST_CHANGE_SPELLED = 6


def label_of(node: Node) -> Label:
    return _LABELS[node.kind](node)


def _result(node: Node) -> str:
    if not node.finished:
        return ""
    if node.selected:
        return f".{node.selected[0]} = {brief(node.selected[1])}"
    gives_nothing = node.kind in ("procedure", "action") and node.site.subject.result is None
    return "" if gives_nothing else f" = {brief(node.value)}"


def _call(node: Node) -> Label:
    cell = lone_cell(node)
    remark = _cell_remark(cell, node.arguments) if cell else ""
    return show_call(node.site.name, node.arguments) + _result(node), remark


def lone_cell(node: Node) -> Node | None:
    only = node.children[0] if len(node.children) == 1 else None
    return only if only and only.kind == "cell" else None


def _cell_remark(cell: Node, arguments: tuple[Value, ...]) -> str:
    """Where the cell is in a grid, unless the arguments already say so."""
    entry = cell.arguments[0]
    exact = [key.text for key in entry.keys] == [as_text(each) for each in arguments]
    return entry.position if entry.column and not exact else ""


def _cell(node: Node) -> Label:
    return brief(node.value), node.arguments[0].position


def working(node: Node) -> ir.Expression | None:
    """The expression that gave the value of a rule's own line or of an amendment."""
    expression: ir.Expression | None = node.site.subject.value
    while isinstance(expression, ir.Guard):
        expression = expression.value
    return expression


def lone_call(node: Node) -> Node | None:
    """The call that is the whole of a value's working, and so can share its line."""
    if node.kind not in ("base", "override", "by", "to"):
        return None
    expression, calls = working(node), [each for each in node.children if each.kind != "when"]
    if isinstance(expression, ir.FieldOf) and len(calls) == 1 and calls[0].selected:
        expression = expression.owner
    is_lone = isinstance(expression, ir.Call) and len(calls) == 1 and calls[0].kind in CALLS
    return calls[0] if is_lone else None


def _working_text(node: Node) -> str:
    if cell := lone_cell(node):
        return str(cell.arguments[0].position)
    if call := lone_call(node):
        field = f".{call.selected[0]}" if call.selected else ""
        return show_call(call.site.name, call.arguments) + field
    expression = working(node)
    if expression is None or isinstance(expression, ir.Constant | ir.Conditional):
        return ""
    return _spelled(node, expression.span)


def _value(node: Node) -> str:
    return brief(node.value) if node.finished else "..."


def _signed(node: Node) -> Label:
    text = _value(node)
    return text if text.startswith("-") else f"+{text}", _working_text(node)


def _spelled(node: Node, span: Span) -> str:
    passage: Passage = node.site.subject
    return passage.spelled(span, node.arguments)


def _condition(node: Node) -> str:
    when = node.site.subject.when
    return f"when {_spelled(node, node.held or when.span)}" if when else ""


def _would(line: Amendment | Trigger) -> str:
    if isinstance(line, Trigger):
        return f"{line.timing} trigger"
    value = line.value.span.one_line if line.value else ""
    wordings = {"override": f"override to {value}", "by": value, "to": f"change to {value}"}
    return wordings.get(line.verb, line.verb)


def _skipped(node: Node) -> Label:
    if isinstance(node.value, Span):
        why = f"`{_spelled(node, node.value)}` is false"
    else:
        why = f"set aside by {joined(dict.fromkeys(str(each.section) for each in node.value.by))}"
    return f"not applied: {_would(node.site.subject)}", why


def _testing(label: Callable[[Node], Label]) -> Callable[[Node], Label]:
    """An amendment whose test stopped with an error, or that never got as far as its effect."""

    def labelled(node: Node) -> Label:
        return (_would(node.site.subject), _condition(node)) if node.untried else label(node)

    return labelled


def _roll(node: Node) -> Label:
    roll, faces = node.arguments
    is_sum = roll.count > 1 and not roll.pool
    detail = f"{roll.dice}: {' + '.join(map(str, faces))}" if is_sum else roll.dice
    return f"roll {node.site.name} = {show(node.value, 30)}", detail


def _choice(node: Node) -> Label:
    request: Decision = node.arguments[0]
    return (
        f"{request.player} chooses {node.site.name} = {brief(node.value)}",
        "the only option" if request.forced else "",
    )


def _offer(node: Node) -> Label:
    player = node.arguments[0].player
    return f"{player} passes" if node.value is PASS else f"{player} chooses {node.value}", ""


def _change(node: Node) -> Label:
    key, old = node.arguments
    name = node.site.name
    if key is None:
        target = name
    elif isinstance(key, tuple):
        target = show_call(name, key)
    else:
        target = f"{key}.{name}"
    return f"{target}: {difference(old, node.value)}", ""


def difference(old: Value, new: Value) -> str:
    """Of a long list, such as a deck, only what came and went."""
    if type(old) is type(new) is tuple and len(old) + len(new) > _LONGEST_CHANGE_SPELLED:
        before, after = Counter(old), Counter(new)
        changes = (("loses", before - after), ("gains", after - before))
        if told := [f"{verb} {brief(tuple(items.elements()))}" for verb, items in changes if items]:
            return ", ".join(told)
    return f"{brief(old)} → {brief(new)}"


def _some(places: Value) -> str:
    return brief(places[0] if len(places) == 1 else tuple(places))


def _search(node: Node) -> Label:
    starts, goal, within = node.arguments
    limit = "" if within is None else f" within {brief(within)}"
    if node.site.name == "reach":
        found = f": {counted(len(node.value), 'place')}" if node.finished else ""
        remark = "" if goal is None else _way(node) or ("" if goal in starts else f"not {goal}")
        return f"reach from {_some(starts)}{limit}{found}", remark
    if node.site.name == "routes":
        what, found = "routes", f": {counted(len(node.value), 'route')}" if node.finished else ""
    else:
        what, found = "cost", _result(node)
    return f"{what} from {_some(starts)} to {_some(goal)}{limit}{found}", _way(node)


def _way(search: Node) -> str:
    steps = [each.arguments for each in search.children if each.kind == "step"]
    if not steps:
        return ""
    return f"{' → '.join(str(there) for _, there, _ in steps)} costs {brief(steps[-1][2])}"


def _step(node: Node) -> Label:
    here, there, total = node.arguments
    return f"{here} → {there} costs {_value(node)}", f"{brief(total)} in all"


def _barrier(node: Node) -> Label:
    here, there = node.arguments
    if node.site.name == "stop":
        return f"the way ends at {here}", ""
    return f"{here} → {there} is barred", ""


def _measure(node: Node) -> Label:
    call = show_call(node.site.name, node.arguments)
    if node.site.name != "line":
        return f"{call} = {brief(node.value)}", ""
    crossed = ["|".join(map(show, item)) for item in node.value]
    return f"{call} = {' '.join(crossed) or '{}'}", ""


def ending(winner: Value) -> str:
    return "a draw" if winner is None else f"{winner} wins"


def _trigger(node: Node) -> Label:
    return node.site.span.one_line.partition("(")[0], _condition(node)


_LABELS: dict[str, Callable[[Node], Label]] = {
    **dict.fromkeys(CALLS, _call),
    **dict.fromkeys(("before", "after", "instead of"), _trigger),
    "expression": lambda node: (node.site.name + _result(node), ""),
    "base": lambda node: (_value(node), _working_text(node)),
    "override": _testing(lambda node: (f"overridden: {_value(node)}", _working_text(node))),
    "by": _testing(_signed),
    "to": _testing(lambda node: (f"becomes {_value(node)}", _working_text(node))),
    "forbid": _testing(lambda node: ("forbidden", _condition(node))),
    "permit": _testing(lambda node: ("permitted", _condition(node))),
    "skipped": _skipped,
    "when": lambda node: (_condition(node), ""),
    "cell": _cell,
    "assumption": lambda node: (brief(node.value), f"assumed in {node.site.name}"),
    "let": lambda node: (f"{node.site.name} = {brief(node.value)}", ""),
    "wording": lambda node: (f"wording {_value(node)}", ""),
    "statement": lambda node: (node.site.name, ""),
    "roll": _roll,
    "draw": lambda node: (f"draw {node.site.name} = {brief(node.value)}", ""),
    "choice": _choice,
    "offer": _offer,
    "change": _change,
    "note": lambda node: (f"“{node.value}”", ""),
    "period": lambda node: (node.arguments[0], ""),
    "victory": lambda node: (ending(node.value), ""),
    "search": _search,
    "step": _step,
    "barrier": _barrier,
    "measure": _measure,
}
