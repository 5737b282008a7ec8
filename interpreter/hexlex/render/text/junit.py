"""The results of worked examples as JUnit XML, which CI services read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from rich.text import Text

from hexlex.analysis.examples.suite import Suite
from hexlex.core.diagnostics import Diagnostic
from hexlex.render.outline import Display
from hexlex.render.text.diagnostics import diagnostics_lines
from hexlex.render.text.explanations import failure_lines
from hexlex.render.text.test_runs import misprint_lines

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(suites: list[Suite], display: Display) -> bytes:
    root = Element("testsuites")
    for suite, name in zip(suites, _unique(each.name for each in suites), strict=True):
        element = _element("testsuite", name=name)
        cases = list(_cases(suite, display))
        for case, unique in zip(cases, _unique(each.attrib["name"] for each in cases), strict=True):
            case.attrib |= {"classname": name, "name": unique}
        element.extend(cases)
        root.append(_with_totals(element))
    ElementTree.indent(_with_totals(root))
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _cases(suite: Suite, display: Display) -> Iterator[Element]:
    if suite.broken:
        first = next(each for each in suite.diagnostics if each.severity == "error")
        case = _element("testcase", name="the rules", time="0.000")
        case.append(_fault("error", first, diagnostics_lines(suite.diagnostics)))
        yield case
    for result in suite.results:
        file, time = _from_here(suite.folder / result.file), f"{result.seconds:.3f}"
        case = _element("testcase", name=result.name, file=file, time=time)
        if result.failures:
            lines = failure_lines(result.failures, display)
            case.append(_fault("failure", result.failures[0].diagnostic, lines))
        if result.misprints:
            _, *misprints = misprint_lines(Suite(suite.name, [result]), display.width)
            case.append(_element("system-out", misprints))
        yield case
    for shortfall in suite.shortfalls:
        case = _element("testcase", name="the threshold", time="0.000")
        case.append(_fault("failure", shortfall, diagnostics_lines([shortfall])))
        yield case


def _fault(tag: str, first: Diagnostic, lines: Iterable[Text]) -> Element:
    return _element(tag, lines, message=first.message, type=first.code)


def _element(tag: str, lines: Iterable[Text] = (), **attributes: str) -> Element:
    element = Element(tag, {key: _xml(value) for key, value in attributes.items()})
    element.text = _xml("\n".join(line.plain for line in lines)) or None
    return element


def _with_totals(element: Element) -> Element:
    for total, tag in {"tests": "testcase", "failures": "failure", "errors": "error"}.items():
        element.set(total, str(len(list(element.iter(tag)))))
    seconds = sum(float(case.attrib["time"]) for case in element.iter("testcase"))
    element.set("time", f"{seconds:.3f}")
    return element


def _unique(names: Iterable[str]) -> list[str]:
    """A repeated name is numbered, since CI services keep only one test of each name."""
    taken: dict[str, None] = {}
    for name in map(_xml, names):
        numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
        taken[next(each for each in numbered if each not in taken)] = None
    return list(taken)


def _from_here(path: Path) -> str:
    try:
        return Path(os.path.relpath(path)).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return path.as_posix()


def _xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)
