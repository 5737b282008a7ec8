"""Which nodes of a trace to show, and which of those to open so that it fits a screen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, groupby

from hexlex.checker import ir
from hexlex.checker.model import Amendment, Section, Trigger
from hexlex.core.values import Value
from hexlex.render.labels import label_of, lone_call, lone_cell, working
from hexlex.runtime.requests import PASS
from hexlex.runtime.trace import Node, nodes

_STORY = (nodes.ExpressionNode, *nodes.HAPPENINGS, nodes.BarrierNode)
_LEFT_SHUT = (nodes.SearchNode, nodes.WhenNode, nodes.SkippedNode, nodes.TestsNode)
_FEWEST_LAST = 4
_FEW = 12  # So many children are opened together, on the way to one of them.
_SHORTEST_RUN = 4
_REPEATABLE = (nodes.RuleNode, nodes.TableNode, nodes.MeasureNode, nodes.SearchNode)


@dataclass(frozen=True)
class Display:
    """`lines` is the room for a trace that has no `depth`. `opened` names rules to show in full.

    `sought` names sections and rules that must be seen once, even if that takes more room.
    So must the node `focus`.
    """

    depth: int | None = None
    opened: frozenset[str] = frozenset()
    skipped: bool = False
    prose: bool = False
    full: bool = False
    lines: int = 34
    width: int = 100
    sought: frozenset[str] = frozenset()
    focus: Node | None = None
    words: bool = False  # Sentences instead of the tree.


@dataclass(eq=False)
class Item:
    node: Node
    fact: str
    remark: str
    section: Section | None
    assumed: bool
    children: list[Item] = field(default_factory=list)
    amended: bool = False  # An amendment, a table's cell or an assumption lies at or under it.
    shown: int = 0  # How many of its children are shown.

    earlier: int = 0  # How many were taken out before them, on the way to an error or the end.
    dropped: int = 0  # How many more were taken out to make room.
    times: int = 1  # How often a number was worked out here, so that a sum of them adds up.
    repeats: Item | None = None  # The earlier item that shows its working.

    def walk(self) -> Iterator[Item]:
        waiting = [self]
        while waiting:
            item = waiting.pop()
            yield item
            waiting += reversed(item.children)


def outline(node: Node, display: Display) -> Item:
    """The nodes that the display wants, all closed. A repeat of a call refers to the first."""
    return _outline(node, display, {}, is_aside=False)


def _outline(node: Node, display: Display, told: dict[object, Item], *, is_aside: bool) -> Item:
    """A working that was `told` only aside, where few will open it, is told once more."""
    item = Item(node, *label_of(node), node.section, node.assumed)
    is_aside |= isinstance(node, _LEFT_SHUT) and bool(told)
    children = node.children
    if call := lone_call(node):
        item.assumed |= call.assumed
        if isinstance(node, nodes.OwnValueNode):
            item.section = call.section
        if lone_cell(call):
            item.remark = "  ".join(filter(None, [item.remark, label_of(call)[1]]))
            children = [each for each in children if each is not call]
        elif not call.children or call.section in (item.section, None):
            children = [each for each in children if each is not call]
            children += _untold(call, item, told, is_aside=is_aside)
    else:
        children = [] if lone_cell(node) else _untold(node, item, told, is_aside=is_aside)
    seen: dict[object, Item] = {}
    for child in (each for each in children if _wanted(each, node, display)):
        repeat = _likeness(child)
        if display.full or repeat not in seen:
            seen[repeat] = _outline(child, display, told, is_aside=is_aside)
            item.children.append(seen[repeat])
        elif not isinstance(child, nodes.MeasureNode | nodes.OptionNode) and _is_number(
            value_read(child)
        ):
            seen[repeat].times += 1
    if (
        isinstance(node, nodes.StatementNode)
        and len(item.children) == 1
        and item.children[0].section is item.section
    ):
        return item.children[0]
    item.amended |= (
        isinstance(node, nodes.AmendmentNode | nodes.TableNode | nodes.SkippedNode)
        or item.assumed
        or any(each.amended for each in item.children)
    )
    return item


def _untold(node: Node, item: Item, told: dict[object, Item], *, is_aside: bool) -> list[Node]:
    """A node's children, unless an earlier item has them. Then `item` says so."""
    first = told.get((node.working, False)) or told.setdefault((node.working, is_aside), item)
    if first is item:
        return node.children
    if first.children:
        item.remark = "  ".join(filter(None, [item.remark, "(as above)"]))
        item.repeats, item.amended = first, first.amended
    return []


def _likeness(node: Node) -> object:
    """Equal for two nodes that need to be shown only once."""
    match node:
        case nodes.RuleNode() | nodes.TableNode():
            return node.routine, node.arguments, node.value, node.selected
        case nodes.OptionNode():
            return node.name
        case nodes.SearchNode():
            return node.name, node.inputs, node.within, node.value
        case nodes.MeasureNode():
            return node.name, node.inputs, node.value
    return node


def value_read(node: Node) -> Value:
    """Of a table's record, only the field that was read."""
    return node.selected.value if isinstance(node, nodes.CallNode) and node.selected else node.value


def _is_number(value: object) -> bool:
    return type(value) is int or isinstance(value, Fraction)


def gather_tests(root: Item) -> None:
    """Makes one line of each long run of yes-or-no rules, such as the filter of a list leaves."""

    def is_test(item: Item) -> bool:
        return isinstance(item.node, nodes.RuleNode) and isinstance(item.node.value, bool)

    for parent in [
        each for each in root.walk() if each is not root or isinstance(each.node, _STORY)
    ]:
        children: list[Item] = []
        for testing, group in groupby(parent.children, key=is_test):
            run = list(group)
            names = dict.fromkeys(each.node.name for each in run)
            if testing and len(run) >= _SHORTEST_RUN and len(names) < len(run):
                node = nodes.TestsNode("", run[0].node.span, value=None)
                run = [Item(node, f"{len(run)} tests", ", ".join(names), None, False, run)]
            children += run
        parent.children = children


def _wanted(node: Node, parent: Node, display: Display) -> bool:
    if node is display.focus:
        return True
    if display.full:
        return not isinstance(node, nodes.ResetNode)
    match node:
        case nodes.SkippedNode():
            return display.skipped or bool(_prevailing(node))
        case nodes.AmendmentNode(verb="permit", untried=False) if not display.skipped:
            return any(node.passage in _prevailing(each) for each in parent.children)
        case nodes.OwnValueNode(value=0) if isinstance(working(node), ir.Constant):
            return not any(
                isinstance(each, nodes.AmendmentNode) and each.verb == "by"
                for each in parent.children
            )
        case nodes.OccasionNode():
            return any(_wanted(each, node, display) for each in node.children)
        case nodes.WordingNode():
            return not node.finished
        case nodes.LetNode():
            return isinstance(parent, nodes.StatementNode)
        case nodes.ChangeNode():
            return bool(node.old != node.value)
        case nodes.OfferNode():
            return node.value is PASS
    return not isinstance(node, nodes.ResetNode)


def _prevailing(node: Node) -> tuple[Amendment | Trigger, ...]:
    """Those that set a line aside, if it would otherwise have applied."""
    match node:
        case nodes.SkippedNode(because=nodes.SetAside(by=by, mattered=True)):
            return by
    return ()


def unfold(root: Item, display: Display) -> None:
    if display.full or display.depth is not None:
        _open_to(root, None if display.full else display.depth)
    else:
        _open_to_fit(root, display.lines)
        _open_focus(root, display.focus)
        for name in sorted(display.sought):
            _reveal(root, name)
    if display.opened or display.skipped:
        _open_wanted(root, display)


def _open_to(root: Item, depth: int | None) -> None:
    level = [root]
    for _ in count() if depth is None else range(depth):
        if not level:
            break
        for item in level:
            item.shown = len(item.children)
        level = [child for item in level for child in item.children]


def _open_focus(item: Item, focus: Node | None) -> None:
    while focus and item.node is not focus:
        holders = (each for each in item.children if each.node.start <= focus.start < each.node.end)
        if not (holder := next(holders, None)):
            return
        item.shown, item = max(item.shown, item.children.index(holder) + 1), holder


def _reveal(root: Item, name: str) -> None:
    """Opens the way to one use of a section or a rule: the one that takes the fewest new lines."""
    best: tuple[tuple[bool, int], list[tuple[Item, int]]] | None = None
    waiting: list[tuple[Item, int, list[tuple[Item, int]]]] = [(root, 0, [])]
    while waiting:
        item, cost, way = waiting.pop()
        is_rule = item.node.name == name and isinstance(item.node, nodes.CallNode)
        if is_rule or (item.section and name in item.section.citations):
            # Of a rule's calls, one that was amended has more to tell.
            rank = is_rule and not item.amended, cost
            if best is None or rank < best[0]:
                best = rank, [*way, (item, len(item.children) * is_rule)]
            continue
        for index, child in reversed(list(enumerate(item.children))):
            is_shown = index < item.shown
            shown = item.shown if is_shown else max(index + 1, min(len(item.children), _FEW))
            waiting.append((child, cost + shown - item.shown, [*way, (item, shown)]))
    for item, shown in best[1] if best else ():
        item.shown = max(item.shown, shown)


def _open_wanted(item: Item, display: Display) -> bool:
    """Opens the way to what was asked for by name, and says whether any of it lies here."""
    node = item.node
    if display.opened & {node.name, *(item.section.citations if item.section else ())}:
        _open_to(item, None)
        return True
    if isinstance(node, nodes.SearchNode) and not item.shown and not display.opened:
        return False
    if [child for child in item.children if _open_wanted(child, display)]:
        item.shown = len(item.children)
        return True
    return display.skipped and display.depth is None and isinstance(node, nodes.SkippedNode)


def _open_to_fit(root: Item, lines: int) -> None:
    """Opens what happened first, then the rules with amendments, shallow before deep."""
    order = count()
    waiting: list[tuple[int, int, Item]] = [(0, next(order), root)]
    lines -= 1
    looked_up = [
        each
        for each in root.children
        if isinstance(each.node, _REPEATABLE) and each.node.finished and not each.amended
    ]
    if isinstance(root.node, _STORY) and len(root.children) > lines:
        unwanted = set(looked_up[: len(root.children) - lines + 1])
        root.children = [each for each in root.children if each not in unwanted]
        root.dropped = len(unwanted)
    while waiting:
        rank, _, item = heappop(waiting)
        # The way to an error is shown whatever it takes.
        if len(item.children) > lines and item is not root and item.node.finished:
            continue
        if not item.node.finished and len(item.children) > (room := max(lines, _FEWEST_LAST)):
            item.earlier, item.children = len(item.children) - room, item.children[-room:]
        item.shown = len(item.children)
        if item is root and item.node.finished:
            item.shown = min(item.shown, lines)
        lines -= item.shown
        shapes = set()
        for child in item.children[: item.shown]:
            shape = _shape(child)
            if child.children and (step := _reluctance(child, shape in shapes)) is not None:
                heappush(waiting, (rank + step if child.node.finished else -1, next(order), child))
            shapes.add(shape)


def _shape(item: Item) -> object:
    """Equal for two items that would say much the same when opened."""
    node = item.node
    subject = node.passage if isinstance(node, nodes.PassageNode) else None
    routine = node.routine if isinstance(node, nodes.CallNode) else None
    return subject or routine, node.value, tuple(each.section for each in item.children)


def _reluctance(item: Item, like_a_sibling: bool) -> int | None:
    """How long to put off opening an item; None to leave it closed."""
    node = item.node
    if not node.finished or isinstance(node, _STORY):
        return 1
    if isinstance(node, _LEFT_SHUT) or like_a_sibling:
        return None
    if isinstance(node, nodes.AmendmentNode) and all(
        isinstance(each.node, nodes.WhenNode) for each in item.children
    ):
        return None
    return 10 if item.amended else 25
