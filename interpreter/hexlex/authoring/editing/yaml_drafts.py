"""Changing stretches of a YAML file's text, and leaving the rest as its author wrote it.

Libraries that keep comments still write the whole file anew, and lose its layout.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from hexlex.authoring.starter import yaml_text
from hexlex.core.diagnostics import Report, error
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.files.yaml_nodes import Mapping, Node, Scalar, Sequence, parse_yaml

Spelled: TypeAlias = "str | list[Spelled] | dict[str, Spelled]"  # Each text is YAML already.
Splice = tuple[int, int, str]
Collection = Sequence | Mapping

_WIDTH = 100
_PLAIN = re.compile(r"-?\w[\w./+-]*(?: [\w./+-]+)*")
_CLOSE = re.compile(r"(?:[\s,、]|#.*)*+[\]}]")
_COMMA = re.compile(r"(?:\s|#.*)*+([,、] *)")
_DASH = re.compile(r"(?:\s|#.*|&\S+)*+(-)")
_REMARK = re.compile(r" *([,、]?) *#.*")
_GONE = "\0"  # Marks where something was removed. YAML allows it nowhere.


def scalar(text: str, *, is_text: bool = False) -> str:
    """Where it `is_text`, the word `none` needs quotes to stay one."""
    if _PLAIN.fullmatch(text) and not (is_text and text in ("none", "null")):
        return text
    return yaml_text(text) if text != "none" else '"none"'


def spelled(node: Node) -> Spelled:
    if isinstance(node, Sequence):
        return list(map(spelled, node.items))
    if isinstance(node, Mapping):
        return {scalar(key.as_typed().text): spelled(value) for key, value in node.entries()}
    return "" if node.is_empty else scalar(node.as_typed().text, is_text=node.quoted)


def in_a_line(value: Spelled) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {in_a_line(it)}" for key, it in value.items()) + "}"
    return value if isinstance(value, str) else f"[{', '.join(map(in_a_line, value))}]"


def spliced(text: str, splices: Iterable[Splice]) -> str:
    parts, at = [], 0
    for start, end, new in sorted(splices, key=lambda each: each[:2]):
        parts += [text[at:start], new]
        at = max(at, end)
    return "".join(parts) + text[at:]


class YamlDraft:
    """Changes are gathered against `root`, and `settle` makes them and reads the text again."""

    def __init__(self, source: Source, limits: Limits) -> None:
        self._limits = limits
        self._read(source)

    def _read(self, source: Source) -> None:
        root = parse_yaml(source, self._limits, Report())
        self.source, self.text = source, source.text
        self.root = root if isinstance(root, Mapping) else Mapping(root.span)
        self._uses = Counter(_nodes(root))
        self._splices: list[Splice] = []
        self._removed: dict[Collection, set[int]] = {}

    def settle(self) -> None:
        for holder, indexes in self._removed.items():
            (self._cut_flow if _is_flow(holder) else self._cut_block)(holder, indexes)
        if self._splices:
            text = spliced(self.text, self._splices)
            text = re.sub(rf"(?m)^[ \t]*{_GONE}[ \t{_GONE}]*$\n?", "", text)
            text = re.sub(rf"(?m)[ \t]*{_GONE}[ \t{_GONE}]*$", "", text).replace(_GONE, "")
            self._read(Source(self.source.name, text))

    # ---- Changes

    def replace(self, node: Node, value: Spelled) -> None:
        start, end = node.span.start, self._end(node)
        is_block = not isinstance(node, Scalar) and not _is_flow(node)
        space = " " if start == end else "  " * (is_block and self._column(start) == 0)
        self._splices.append((start, end, space + in_a_line(value) + self._remarks(node)))

    def drop_keys(self, holder: Mapping, *keys: str) -> None:
        self._removed.setdefault(holder, set()).update(map(list(holder.keys).index, keys))

    def drop_items(self, holder: Mapping, key: str, indexes: Iterable[int]) -> None:
        """The key goes with the last of its items."""
        node, indexes = holder.values[key], set(indexes)
        if isinstance(node, Sequence) and len(indexes) < len(node.items):
            self._removed.setdefault(node, set()).update(indexes)
        elif indexes:
            self.drop_keys(holder, key)

    def split_item(self, holder: Mapping, key: str, index: int, words: list[str]) -> None:
        """Puts several items in the place of one."""
        node, item = holder.values[key], holder.items(key)[index]
        if not isinstance(node, Sequence):
            self.replace(node, [*words])
            return
        margin = self._margin(self._extents(node)[0][0])
        in_flow = _wrapped(words, self._column(item.span.start), margin)
        self.replace(item, in_flow if _is_flow(node) else f"\n{margin}- ".join(words))

    def add_items(self, holder: Mapping, key: str, items: list[Spelled]) -> None:
        node = holder.values.get(key)
        if node is None:
            self.add_keys(holder, {scalar(key): items})
        elif not isinstance(node, Sequence):
            self.replace(node, [*map(spelled, holder.items(key)), *items])
        elif _is_flow(node):
            self._extend_flow(node, list(map(in_a_line, items)))
        else:
            margin = self._margin(self._extents(node)[-1][0])
            self._extend_block(node, margin, [*_item_lines(items, margin)])

    def add_keys(self, holder: Mapping, entries: dict[str, Spelled]) -> None:
        if _is_flow(holder):
            self._extend_flow(holder, [f"{key}: {in_a_line(it)}" for key, it in entries.items()])
        elif holder.keys:
            margin = self._margin(self._extents(holder)[-1][0])
            self._extend_block(holder, margin, [*_key_lines(entries, margin)])
        else:  # The file is empty, but for comments.
            end, lines = len(self.text), "\n".join(_key_lines(entries, ""))
            self._splices.append((end, end, "\n" * (self.text[-1:] not in "\n") + lines + "\n"))

    def merge(self, holder: Mapping, entries: dict[str, Spelled]) -> None:
        """Gives these keys their values. A mapping is changed key by key."""
        keys, new = {scalar(key.as_typed().text): name for name, key in holder.keys.items()}, {}
        for key, value in entries.items():
            old = holder.values.get(keys.get(key, ""))
            if old is None:
                new[key] = value
            elif isinstance(old, Mapping) and isinstance(value, dict):
                self.merge(old, value)
            elif spelled(old) != value:
                self.replace(old, value)
        if new:
            self.add_keys(holder, new)

    # ---- Where things stand

    def _end(self, node: Node) -> int:
        if self._uses[node] > 1:
            message = "this is shared through an anchor, so it cannot be changed in one place"
            raise error("shared-yaml", message, node.span, "write it out in full, without `*`")
        if isinstance(node, Scalar):
            return node.span.start + len(node.span.text.rstrip())
        children = _children(node)
        end = self._end(children[-1]) if children else node.span.end
        closing = _CLOSE.match(self.source.folded, end) if _is_flow(node) else None
        return closing.end() if closing else end

    def _extents(self, holder: Collection) -> list[tuple[int, int]]:
        """Of each item with its dash, or each key with its value."""
        self._end(holder)
        if isinstance(holder, Mapping):
            return [(key.span.start, self._end(value)) for key, value in holder.entries()]
        extents, end = [], holder.span.start
        for item in holder.items:
            dash = None if _is_flow(holder) else _DASH.match(self.source.folded, end)
            extents.append((dash.start(1) if dash else item.span.start, end := self._end(item)))
        return extents

    def _column(self, at: int) -> int:
        return at - self.text.rfind("\n", 0, at) - 1

    def _margin(self, at: int) -> str:
        """The blanks that would put another line's start under this point."""
        return re.sub(r"\S", " ", self.text[at - self._column(at) : at])

    def _comments(self, within: Node, start: int, end: int) -> list[str]:
        if "#" not in self.source.folded[start:end]:
            return []
        texts = (each.span for each in _nodes(within) if isinstance(each, Scalar))
        blanks = [(it.start, it.end, " " * (it.end - it.start)) for it in texts]
        bare = spliced(self.source.folded, blanks)
        return [
            self.text[it.start() : it.end()] for it in re.compile("#.*").finditer(bare, start, end)
        ]

    def _remarks(self, node: Node) -> str:
        """The comments inside something that is replaced, to follow what takes its place."""
        margin = self._margin(node.span.start)
        comments = self._comments(node, node.span.start, self._end(node))
        return "".join(f"  {each}\n{margin}" for each in comments)

    # ---- Adding

    def _extend_flow(self, holder: Collection, words: list[str]) -> None:
        extents = self._extents(holder)
        at = extents[-1][1] if extents else holder.span.end
        margin = self._margin(extents[0][0] if extents else at)
        if extents and (remark := _REMARK.match(self.source.folded, at)):
            lines = f"\n{margin}{_wrapped(words, len(margin), margin)}{remark[1]}"
            self._splices += [
                (at, at, "" if remark[1] else ","),
                (remark.end(), remark.end(), lines),
            ]
        else:
            words = ["", *words] if extents else words
            self._splices.append((at, at, _wrapped(words, self._column(at), margin)))

    def _extend_block(self, holder: Collection, margin: str, lines: list[str]) -> None:
        """They follow any comments that are indented under the last item."""
        rest = re.compile(rf".*(?:\n{margin}[ \t]+#.*)*").match(self.text, self._end(holder))
        assert rest
        self._splices.append((rest.end(), rest.end(), "".join(f"\n{each}" for each in lines)))

    # ---- Removing

    def _cut(self, holder: Collection, start: int, end: int) -> None:
        """The comments in that stretch stay."""
        margin = self._margin(start)
        comments = "".join(f"{each}\n{margin}" for each in self._comments(holder, start, end))
        self._splices.append((start, end, comments + _GONE))

    def _cut_block(self, holder: Collection, indexes: set[int]) -> None:
        extents = self._extents(holder)
        for start, end in map(extents.__getitem__, indexes):
            # The first key of a list's item shares its line with the dash, and the next moves up.
            is_after_dash = self.text[start - self._column(start) : start].strip()
            blanks = re.compile(r"\s*" if is_after_dash else r"[ \t]*").match(self.text, end)
            is_next_kept = not is_after_dash or 1 not in indexes
            self._cut(holder, start, blanks.end() if blanks and is_next_kept else end)

    def _cut_flow(self, holder: Collection, indexes: set[int]) -> None:
        extents, folded = self._extents(holder), self.source.folded
        last = max(set(range(len(extents))) - indexes, default=-1)
        tail = extents[last][1] if last >= 0 else extents[0][0], extents[-1][1]
        if last >= 0 and not self._comments(holder, *tail):
            self._splices.append((*tail, ""))
            indexes = {each for each in indexes if each < last}
        for start, end in map(extents.__getitem__, indexes):
            self._cut(holder, start, end)
            if comma := _COMMA.match(folded, end):
                self._splices.append((*comma.span(1), _GONE))


def _is_flow(node: Collection) -> bool:
    return node.span.code.endswith(("[", "{"))


def _children(node: Collection) -> list[Node]:
    if isinstance(node, Sequence):
        return node.items
    return [each for entry in node.entries() for each in entry]


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for child in () if isinstance(node, Scalar) else _children(node):
        yield from _nodes(child)


def _wrapped(words: list[str], column: int, margin: str) -> str:
    """With commas between them, from that column on."""
    text, column = "".join(words[:1]), column + len("".join(words[:1]))
    for word in words[1:]:
        fits = column + len(word) + 4 <= _WIDTH
        text += f", {word}" if fits else f",\n{margin}{word}"
        column = (column + 2 if fits else len(margin)) + len(word)
    return text


def _key_lines(entries: dict[str, Spelled], margin: str, depth: int = 0) -> Iterator[str]:
    for key, value in entries.items():
        head = f"{margin}{key}:"
        inner = [*value.values()] if isinstance(value, dict) else value
        is_deep = isinstance(inner, list) and any(isinstance(each, dict) for each in inner)
        is_long = len(head + in_a_line(value)) >= _WIDTH
        if isinstance(value, dict) and value and (is_deep or is_long or not (margin or depth)):
            yield from [head, *_key_lines(value, margin + "  ", depth + 1)]
        elif isinstance(value, list) and is_deep:
            yield from [head, *_item_lines(value, margin + "  ")]
        elif isinstance(value, list):
            under = margin + " " * (len(key) + 3)
            yield f"{head} [{_wrapped(list(map(in_a_line, value)), len(under), under)}]"
        else:
            yield f"{head} {in_a_line(value)}"


def _item_lines(items: list[Spelled], margin: str) -> Iterator[str]:
    for item in items:
        line = f"{margin}- {in_a_line(item)}"
        if isinstance(item, dict) and len(line) > _WIDTH:
            first, *others = _key_lines(item, margin + "  ")
            yield from [f"{margin}- {first.lstrip()}", *others]
        else:
            yield line
