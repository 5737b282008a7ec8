"""Noticing a subset that was written without its brackets.

Among choices, `b1, b2` is two answers, and may be meant so: the subset of `b1` alone, and then `b2`
for the next question. So it is run as written. If that fails at one of them, a typed question is
asked again with the two as one subset, and a worked example's error says where the brackets go.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, takewhile

from hexlex.core.diagnostics import HexlexError
from hexlex.core.source import Span
from hexlex.core.values import Value
from hexlex.files import yaml_nodes
from hexlex.files.yaml_nodes import Mapping, Node, Scalar
from hexlex.game.answers import read_answer
from hexlex.loading.questions import Questions
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import ChooseSome


class LooseSubsets:
    def __init__(self) -> None:
        # For each of the choices that could be one subset: the subset's name, and all of them.
        self._runs: dict[Span, tuple[str, list[Node]]] = {}
        self._blamed: list[Node] = []

    def note(
        self, taken: Node, following: Iterable[Node], machine: Machine, questions: Questions
    ) -> None:
        """`taken` is about to answer the machine's request."""
        request, seen = machine.request, list[Value]()
        if not isinstance(request, ChooseSome):
            return

        def is_another_option(node: Node) -> bool:
            if isinstance(node, Scalar) and not node.span.code.startswith(("{", "[")):
                with suppress(HexlexError):
                    items = read_answer(node, machine, questions)
                    if len(items) == 1 and items[0] in request.options and items not in seen:
                        seen.append(items)
                        return True
            return False

        run = list(takewhile(is_another_option, chain([taken], following)))
        if run[1:]:
            self._runs |= {each.span: (request.site.name, run) for each in run}

    @contextmanager
    def advising(self) -> Iterator[None]:
        try:
            yield
        except HexlexError as failure:
            found, *others = failure.diagnostics
            if found.span in self._runs:
                name, self._blamed = self._runs[found.span]
                texts = [each.span.text for each in self._blamed]
                advice = (
                    f"`{texts[0]}` alone was taken for `{name}`: "
                    f"to choose several, write `{{{', '.join(texts)}}}`"
                )
                failure.diagnostics = (replace(found, suggestion=advice), *others)
            raise

    def bracketed(self, choices: Sequence[Node]) -> list[Node] | None:
        """If the run failed at such a subset, the same choices with its items as one."""
        if not self._blamed:
            return None
        first, *others = self._blamed

        def joined(node: Node) -> Node:
            if isinstance(node, Mapping):
                return replace(node, values={key: joined(it) for key, it in node.values.items()})
            return yaml_nodes.Sequence(self._blamed, first.span) if node is first else node

        return [joined(each) for each in choices if each not in others]
