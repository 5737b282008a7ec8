"""Procedures as numbered blocks, which hand each other only the locals that are still needed.

A block is a function `(c, outcome, *locals)` that returns `(step, detail, next block, its locals)`.
The last two are a frame: plain data that the machine keeps while it calls, or asks, and waits.
"""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import Final

from hexlex.compiler.templates import literal, name, py, tuple_of
from hexlex.compiler.writer import Writer, is_local_name
from hexlex.runtime.linkage import JUMP

OUTCOME: Final = "outcome"
_MOST_CHAINED = 200


@dataclass(eq=False)
class Block:
    name: str
    function: ast.FunctionDef | None = None
    needs: set[str] = field(default_factory=set)
    # The blocks that it goes on to, each with the locals that it has set by then.
    exits: list[tuple[Block, set[str]]] = field(default_factory=list)


class Blocks:
    def __init__(self, writer: Writer, entry: str, parameters: list[str]) -> None:
        self._writer = writer
        self._entry = entry
        self._blocks: list[Block] = []
        self._frames: dict[
            ast.Tuple | ast.Call, Block
        ] = {}  # Left empty until the needs are known.
        self._resumed: set[ast.FunctionDef | None] = set()  # Only the machine enters these.
        writer.begin_function(entry, [OUTCOME, *parameters])

    def new(self) -> Block:
        self._blocks.append(Block(f"{self._entry}_{len(self._blocks) + 1}"))
        return self._blocks[-1]

    def begin(self, block: Block) -> None:
        block.function = self._writer.begin_function(block.name, [OUTCOME])

    def leave(self, step: int, detail: ast.expr, following: Block) -> None:
        frame = tuple_of([])
        self._frames[frame] = following
        self._writer.emit(
            "return _0, _1, _2, _3", literal(step), detail, literal(following.name), frame
        )

    def jump(self, block: Block) -> None:
        """The machine takes the jumps that could close a loop, so that Python's stack stays low."""
        may_loop = block.function and self._writer.function not in self._resumed
        if may_loop or len(self._blocks) > _MOST_CHAINED:
            self.leave(JUMP, literal(None), block)
        else:
            call = py("_0(c, None)", block.name)
            assert isinstance(call, ast.Call)
            self._frames[call] = block
            self._writer.emit("return _0", call)

    def pause(self, step: int, detail: ast.expr, into: str | None = None) -> None:
        """Ends this block and begins the one that the machine resumes with the outcome."""
        self.leave(step, detail, following := self.new())
        self.begin(following)
        self._resumed.add(following.function)
        if into:
            self._writer.emit("_0 = _1", into, OUTCOME)

    def end(self, step: int, detail: ast.expr) -> None:
        self._writer.emit("return _0, _1, None, None", literal(step), detail)

    def finish(self) -> None:
        """Works out which locals are live at each block, and makes them its parameters."""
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
        for block in self._blocks:
            assert block.function
            block.function.args.args += [
                ast.arg(each, lineno=1, col_offset=0) for each in _in_order(block.needs)
            ]
        for frame, following in self._frames.items():
            items = frame.elts if isinstance(frame, ast.Tuple) else frame.args
            items += map(name, _in_order(following.needs))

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
            if isinstance(node, ast.Tuple | ast.Call) and node in self._frames:
                block.exits.append((self._frames[node], set(assigned)))
            self._scan(list(ast.iter_child_nodes(node)), assigned, block)


def _in_order(names: set[str]) -> list[str]:
    return sorted(names, key=lambda each: (len(each), each))
