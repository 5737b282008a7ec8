"""From the grammar's tree of an item to its statements, each as groups of spaced tokens."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from hexlex.core.source import Span
from hexlex.formatter.comments import between
from hexlex.formatter.lines import Group, LineStyle, Part, SpacedToken
from hexlex.formatter.spelling import spelled
from hexlex.syntax.grammar import Reduction, Token
from hexlex.syntax.indexing import touches_a_name

Node = Reduction | Token


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The grammar's rules, by how they are laid out. Any other is a run of its parts.
_SPLICED = _names(
    "field default block line let set if branch otherwise for while match case during together"
)
_CLAUSES = _names(
    "by to when despite before after cited path companions period where prompt once finish contrary"
    " seen excepted"
)
_BRACKETED = _names("parameters choices bindings group list braced")
_UNSPACED = _names("attribute sign lowest highest optional_type range_type argument call dotted")
_UNSPACED |= {"watched"}
_CLINGING = _names("parameters choices bindings watched annotation , : ) }")


@dataclass
class LogicalLine:
    """A logical line. One that is `inline` was written after the colon of the one before."""

    nodes: list[Node]
    depth: int
    inline: bool

    @property
    def span(self) -> Span:
        return self.nodes[0].span.to(self.nodes[-1].span)

    @property
    def kind(self) -> str:
        """The first token's type, or the name of the first rule."""
        first = self.nodes[0]
        return first.type if isinstance(first, Token) else first.name

    @property
    def opens_block(self) -> bool:
        return _label(self.nodes[-1]) == ":"


def statements(item: Reduction) -> Iterator[LogicalLine]:
    nodes: list[Node] = []
    depth, inline = 0, False
    for node in _spliced(item):
        kind = node.type if isinstance(node, Token) else ""
        if kind in ("_NL", "_INLINE"):
            yield LogicalLine(nodes, depth + inline, inline)
            nodes, inline = [], kind == "_INLINE"
        elif kind in ("_INDENT", "_DEDENT"):
            depth += 1 if kind == "_INDENT" else -1
        else:
            nodes.append(node)


def _spliced(node: Reduction) -> Iterator[Node]:
    for index, child in enumerate(node.children):
        if isinstance(child, Reduction) and child.name in _SPLICED:
            if (
                child.name in ("line", "field")
                and index
                and _label(node.children[index - 1]) == ":"
            ):
                yield Token("_INLINE", child.span)
            yield from _spliced(child)
        else:
            yield child


def _label(node: Node) -> str:
    """A rule's name, or a mark's spelling. A word has none, since it may spell a rule's name."""
    if isinstance(node, Reduction):
        return node.name
    return "" if (text := node.text).isidentifier() else text


def grouped(statement: LogicalLine) -> Group:
    return _Grouper().statement(statement.nodes)


class _Grouper:
    """Must meet the tokens in reading order, to find the comments between them."""

    def __init__(self) -> None:
        self._last: Token | None = None

    def statement(self, nodes: list[Node]) -> Group:
        parts = self._parts(nodes)
        labels = [_label(node) for node in nodes]
        sign = next((at for at, each in enumerate(labels) if each in ("=", "assignment")), None)
        # A field may be called `case` or `enum`.
        is_keyword = isinstance(nodes[0], Token) and nodes[0].type != "NAME"
        keyword = parts[0].first.text if is_keyword else ""
        if keyword == "case" and labels[-1] == ":":
            parts[1:-1] = [Group(LineStyle.WORDS, _items(parts[1:-1]))]
        if sign is None:
            return Group(LineStyle.RUN, parts)
        if keyword == "enum":
            members = _items(parts[sign + 1 :])
            parts[sign + 1 :] = [Group(LineStyle.WORDS, members, opened=labels[-1] == ",")]
        if labels[sign + 1] != "offer":
            parts[sign + 1] = Group(LineStyle.VALUE, [parts[sign + 1]])
        return Group(LineStyle.RUN, parts)

    def _parts(self, nodes: list[Node], spaced: bool = True) -> list[Part]:
        parts = [self._part(node) for node in nodes]
        for before, node, part in zip(nodes, nodes[1:], parts[1:], strict=False):
            after_an_opener = _label(before) in ("(", "{")
            clings = after_an_opener or _label(node) in _CLINGING or _label(node) == "("
            part.first.spaced &= spaced and not clings
        return parts

    def _part(self, node: Node) -> Part:
        if isinstance(node, Token):
            return self._piece(node)
        name, children = node.name, node.children
        if name == "call":
            callee, arguments = self._part(children[0]), self._brackets(children[1:])
            arguments.first.spaced = False
            return Group(LineStyle.RUN, [callee, arguments])
        if name in _BRACKETED:
            return self._brackets(children, may_fill=name == "list")
        if name in ("disjunction", "conjunction", "comparison"):
            return self._operations(children)
        if name == "arithmetic" and _is_a_fraction(children):
            return Group(LineStyle.RUN, self._parts(children, spaced=False))
        if name == "arithmetic":
            return self._operations(_terms(node))
        if name == "conditional":
            return self._conditional(node)
        if name == "supposing":
            value, keyword, *suppositions = self._parts(children)
            clause = Group(LineStyle.RUN, [keyword, Group(LineStyle.WORDS, _items(suppositions))])
            return Group(LineStyle.CHAIN, [value, clause])
        if name == "comprehension":
            item, loop, *others = self._parts(children)
            return Group(LineStyle.CHAIN, [Group(LineStyle.LINK, [item, loop]), *others])
        # `1 .. n + 1` is spaced, since `1..n + 1` would seem to add to a range.
        is_plain_range = name == "range" and "arithmetic" not in map(_label, children)
        parts = self._parts(children, spaced=name not in _UNSPACED and not is_plain_range)
        if name in ("offer", "companions"):
            end = next((at for at, each in enumerate(children) if _label(each) == "to"), len(parts))
            parts[1:end] = [Group(LineStyle.WORDS, _items(parts[1:end]))]
        if name in _CLAUSES and parts[0].first.spaced:
            return Group(LineStyle.CLAUSE, parts)
        return Group(LineStyle.RUN, parts) if len(parts) > 1 else parts[0]

    def _piece(self, token: Token) -> SpacedToken:
        last, self._last = self._last, token
        if last is None:
            return SpacedToken(spelled(token))
        if touches_a_name(last, token):  # A space would hide the warning about `hands[1]`.
            return SpacedToken(spelled(token), spaced=False)
        remark, lines = between(last.span.source, last.span.end, token.span.start)
        return SpacedToken(spelled(token), True, remark, [line.text for line in lines if line.text])

    def _operations(self, nodes: list[Node]) -> Group:
        first, *others = self._parts(nodes)
        steps = [Group(LineStyle.RUN, others[at : at + 2]) for at in range(0, len(others), 2)]
        return Group(LineStyle.CHAIN, [first, *steps])

    def _conditional(self, node: Node) -> Group:
        """A line for each `else`, however many follow one another."""
        links: list[Part] = []
        otherwise: list[Node] = []
        while isinstance(node, Reduction) and node.name == "conditional":
            then, keyword, condition, following, node = node.children
            halves = [[*otherwise, then], [keyword, condition]]
            links.append(
                Group(LineStyle.LINK, [Group(LineStyle.RUN, self._parts(h)) for h in halves])
            )
            otherwise = [following]
        return Group(
            LineStyle.CHAIN, [*links, Group(LineStyle.RUN, self._parts([*otherwise, node]))]
        )

    def _brackets(self, nodes: list[Node], may_fill: bool = False) -> Group:
        opener, *inside, closer = self._parts(nodes)
        if not inside and not closer.first.has_comments:
            return Group(LineStyle.RUN, [opener, closer])
        items, opened = _items(inside), _label(nodes[-2]) == ","
        is_plain = all(isinstance(part, SpacedToken) and not part.has_comments for part in inside)
        if may_fill and inside and is_plain and not opened and not closer.first.has_comments:
            items = [Group(LineStyle.WORDS, items)]
        return Group(LineStyle.BRACKETS, [opener, *items, closer], opened)


def _items(parts: list[Part]) -> list[Part]:
    """Each item of a list, joined to the comma that follows it."""
    return [Group(LineStyle.RUN, parts[at : at + 2]) for at in range(0, len(parts), 2)]


def _is_a_fraction(nodes: list[Node]) -> bool:
    above, operator, below = nodes
    if isinstance(above, Reduction) and above.name == "sign":
        above = above.children[1]
    divides = isinstance(operator, Reduction) and _label(operator.children[0]) == "/"
    return divides and _label(above) == _label(below) == "number"


def _terms(node: Reduction) -> list[Node]:
    """The operands and operators of `a - b + c`, which the grammar nests to the left."""
    left, operator, right = node.children
    is_alike = (
        isinstance(left, Reduction)
        and left.name == "arithmetic"
        and _label(left.children[1]) == _label(operator)
        and not _is_a_fraction(left.children)
    )
    return [
        *(_terms(left) if isinstance(left, Reduction) and is_alike else [left]),
        operator,
        right,
    ]
