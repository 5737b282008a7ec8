"""Procedures as numbered blocks, which hand each other only the locals that are still needed.

A block is a function `(c, outcome, known)` that returns `(step, detail, next block, its locals)`.
The last two are a frame: plain data that the machine keeps while it calls, or asks, and waits.
`known` is a tuple of the locals, since Python is slow to make a call with `*`.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from typing import Final

from hexlex.compiler.templates import changed, literal, name, nodes_in, py_statements, tuple_of
from hexlex.compiler.writer import Speedups, Writer, is_local_name
from hexlex.core.graphs import reachable
from hexlex.runtime.linkage import JUMP

OUTCOME: Final = "outcome"
_MOST_CHAINED = 200
# In statements: a block that is written out at each jump to it, and one that has only one jump.
_LONGEST_COPIED, _LONGEST_MOVED = 10, 80


@dataclass(eq=False)
class Block:
    name: str
    function: ast.FunctionDef | None = None
    needs: set[str] = field(default_factory=set)
    # The blocks that it goes on to, each with the locals that it has set by then.
    exits: list[tuple[Block, set[str]]] = field(default_factory=list)
    is_named: bool = False  # By a frame, so that the machine may enter it.
    # The statements that jump to it, each with its function.
    jumps: list[tuple[ast.If, ast.FunctionDef]] = field(default_factory=list)
    targets: list[Block] = field(default_factory=list)  # Those that it jumps to.


def _targets(block: Block) -> list[Block]:
    return block.targets


class Blocks:
    def __init__(self, writer: Writer, entry: str, parameters: list[str]) -> None:
        self._writer = writer
        self._entry = entry
        self._blocks: list[Block] = []
        self._by_function: dict[ast.FunctionDef | None, Block] = {}
        self._frames: dict[ast.Tuple, Block] = {}  # Left empty until the needs are known.
        self._loops: dict[ast.stmt, Block] = {}  # The jumps that are left to the machine.
        _unpack(writer.begin_function(entry, [OUTCOME, "known"]), parameters)
        writer.has_frames = True

    def new(self) -> Block:
        self._blocks.append(Block(f"{self._entry}_{len(self._blocks) + 1}"))
        return self._blocks[-1]

    def begin(self, block: Block) -> None:
        block.function = self._writer.begin_function(block.name, [OUTCOME, "known"])
        self._by_function[block.function] = block

    def leave(self, step: int, detail: ast.expr, following: Block) -> None:
        frame = tuple_of([])
        self._frames[frame], following.is_named = following, True
        self._writer.emit(
            "return _0, _1, _2, _3", literal(step), detail, literal(following.name), frame
        )

    def jump(self, block: Block) -> None:
        """The machine takes a jump that closes a loop with no pause, to keep Python's stack low."""
        home = self._by_function.get(self._writer.function)
        if len(self._blocks) > _MOST_CHAINED or home in (block, *reachable(block, _targets)):
            self.leave(JUMP, literal(None), block)
            self._loops[self._writer.body[-1]] = block
        else:
            self._frames[frame := tuple_of([])] = block
            self._writer.emit("if True: return _0(c, None, _1)", block.name, frame)
            jump, function = self._writer.body[-1], self._writer.function
            assert isinstance(jump, ast.If) and function
            block.jumps.append((jump, function))
            if home:
                home.targets.append(block)

    def pause(self, step: int, detail: ast.expr, into: str | None = None) -> None:
        """Ends this block and begins the one that the machine resumes with the outcome."""
        self.leave(step, detail, following := self.new())
        self.begin(following)
        if into:
            self._writer.emit("_0 = _1", into, OUTCOME)

    def end(self, step: int, detail: ast.expr) -> None:
        self._writer.emit("return _0, _1, None, None", literal(step), detail)

    def finish(self) -> None:
        """Works out which locals are live at each block, and makes them its parameters."""
        self._writer.has_frames = False
        for block in self._blocks:
            assert block.function
            self._scan(block.function.body, set(), block)
        changed = True
        while changed:
            changed = False
            for block in reversed(self._blocks):
                for following, assigned in block.exits:
                    if more := following.needs - assigned - block.needs:
                        block.needs |= more
                        changed = True
        for frame, following in self._frames.items():
            frame.elts += map(name, _in_order(following.needs))
        for block in TopologicalSorter({it: it.targets for it in self._blocks}).static_order():
            assert block.function
            if not self._write_out(block, block.function) or block.is_named:
                self._close_loops(block, block.function)
                _unpack(block.function, _in_order(block.needs))
            else:
                self._writer.module.remove(block.function)

    def _write_out(self, block: Block, function: ast.FunctionDef) -> bool:
        """Puts a block's statements in the place of each jump to it, unless they are too many."""
        writer = self._writer
        if Speedups.INLINING not in writer.target.speedups or not block.jumps:
            return False
        is_moved = len(block.jumps) == 1 and not block.is_named
        if _length(function.body) > (_LONGEST_MOVED if is_moved else _LONGEST_COPIED):
            return False
        if not (is_moved or writer.may_copy(len(block.jumps) * len([*nodes_in(function)]))):
            return False
        for jump, home in block.jumps:
            jump.body = function.body.copy()
            if function in writer.reading_state:
                writer.reading_state.add(home)
        return True

    def _close_loops(self, block: Block, function: ast.FunctionDef) -> None:
        """Takes jumps from the machine: a block's to itself, and those of one on no loop."""
        is_loop = False

        def closed(node: ast.stmt) -> ast.stmt:
            nonlocal is_loop
            if type(node) is ast.If:
                body, orelse = ([*map(closed, each)] for each in (node.body, node.orelse))
                return changed(node, body=body, orelse=orelse)
            if (target := self._loops.get(node)) is block:
                is_loop = True
                return py_statements("continue")[0]
            if target and not (block.jumps or block in self._loops.values()):
                return py_statements(
                    "return _0(c, None, (_1,))", target.name, _in_order(target.needs)
                )[0]
            return node

        if self._loops and Speedups.INLINING in self._writer.target.speedups:
            function.body = [*map(closed, function.body)]
        if is_loop:
            function.body = [changed(py_statements("while True: pass")[0], body=function.body)]

    def _scan(self, node: object, assigned: set[str], block: Block) -> None:
        """Walks code in the order that it runs; `assigned` holds what is surely set so far."""
        if isinstance(node, list):
            for item in node:
                self._scan(item, assigned, block)
        elif isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Store):
                assigned.add(node.id)
            elif is_local_name(node.id) and node.id not in assigned:
                block.needs.add(node.id)
        elif isinstance(node, ast.Pass):
            block.needs |= self._writer.mentions.get(node, set()) - assigned
        elif isinstance(node, ast.Assign):
            self._scan([node.value, node.targets], assigned, block)
        elif isinstance(node, ast.NamedExpr):
            self._scan([node.value, node.target], assigned, block)
        elif isinstance(node, ast.If):
            self._scan(node.test, assigned, block)
            then, otherwise = set(assigned), set(assigned)
            self._scan(node.body, then, block)
            self._scan(node.orelse, otherwise, block)
            assigned |= then & otherwise
        elif isinstance(node, ast.For):
            self._scan([node.iter, node.target, node.body], set(assigned), block)
        elif isinstance(node, ast.While):
            self._scan(node.body, set(assigned), block)
        elif isinstance(node, ast.FunctionDef):
            self._scan(node.args.defaults, assigned, block)
            self._scan(node.body, assigned | {each.arg for each in node.args.args}, block)
        elif isinstance(node, ast.AST):
            if isinstance(node, ast.Tuple) and node in self._frames:
                block.exits.append((self._frames[node], set(assigned)))
            self._scan(list(ast.iter_child_nodes(node)), assigned, block)


def _unpack(function: ast.FunctionDef, names: list[str]) -> None:
    if names:
        function.body[:0] = py_statements("[_0] = known", names)


def _length(statements: list[ast.stmt]) -> int:
    inner = (getattr(each, part, []) for each in statements for part in ("body", "orelse"))
    return sum(not isinstance(each, ast.Pass) for each in statements) + sum(map(_length, inner))


def _in_order(names: set[str]) -> list[str]:
    return sorted(names, key=lambda each: (len(each), each))
