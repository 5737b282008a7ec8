"""Noticing a subset that was written without its brackets.

Among choices, `b1, b2` is two answers, and may be meant so: the subset of `b1` alone, and then `b2`
for the next question. So it is run as written. If that fails at one of them, the advice says why.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, takewhile

from hexlex.core.diagnostics import HexlexError
from hexlex.core.source import Span
from hexlex.core.values import Value
from hexlex.files.yaml_nodes import Node, Scalar
from hexlex.game.answers import read_answer
from hexlex.loading.questions import Questions
from hexlex.runtime.machine import Machine
from hexlex.runtime.requests import ChooseSome


class LooseSubsets:
    def __init__(self) -> None:
        self._advice: dict[Span, str] = {}  # For each of the choices that could be one subset.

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

        run = [each.span for each in takewhile(is_another_option, chain([taken], following))]
        if run[1:]:
            together = ", ".join(each.text for each in run)
            advice = (
                f"`{run[0].text}` alone was taken for `{request.site.name}`: "
                f"to choose several, write `{{{together}}}`"
            )
            self._advice |= dict.fromkeys(run, advice)

    @contextmanager
    def advising(self) -> Iterator[None]:
        try:
            yield
        except HexlexError as failure:
            found, *others = failure.diagnostics
            if found.span and (advice := self._advice.get(found.span)):
                failure.diagnostics = (replace(found, suggestion=advice), *others)
            raise
