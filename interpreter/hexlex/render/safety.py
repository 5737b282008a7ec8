"""Keeping a ruleset's text from controlling the terminal that shows it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator

from rich.text import Text

# Control characters, the marks that reorder text, and what cannot be encoded.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400
_DEEPEST_INDENTED = 200
_NOTHING = object()


def _picture(match: re.Match[str]) -> str:
    code = ord(match[0])
    return " " if match[0] in "\t\n" else chr(_CONTROL_PICTURES + code) if code < 0x20 else "\ufffd"


def printable(text: str) -> str:
    return _UNSAFE.sub(_picture, text)


def defused(line: Text) -> Text:
    """One character for one, so that styles and carets stay where they were."""
    return Text(printable(line.plain), line.style, spans=line.spans)


def plain_text(lines: Iterable[Text]) -> str:
    return "\n".join(defused(line).plain for line in lines)


def _entries(data: object) -> Iterable[tuple[object, object]]:
    if isinstance(data, dict):
        return data.items()
    return enumerate(data) if isinstance(data, (list, tuple)) else ()


def _on_one_line(data: object, ascii_only: bool) -> Iterator[str]:
    """`json` itself recurses, and so would run out of stack."""
    spell = json.JSONEncoder(ensure_ascii=ascii_only).encode
    waiting: list[tuple[str, object]] = [("", data)]  # Each value, after the text before it.
    while waiting:
        before, value = waiting.pop()
        yield before
        if isinstance(value, (dict, list, tuple)):
            is_dict = isinstance(value, dict)
            yield "{" if is_dict else "["
            waiting.append(("}" if is_dict else "]", _NOTHING))
            waiting += [
                (", " * bool(at) + (spell({key: 0})[1:-2] if is_dict else ""), each)
                for at, (key, each) in enumerate(_entries(value))
            ][::-1]
        elif value is not _NOTHING:
            yield spell(value)


def json_text(data: object, *, ascii_only: bool = False) -> str:
    """Indented, unless it nests so deeply that the margins would outgrow the data."""
    level = [data]
    for _ in range(_DEEPEST_INDENTED):
        level = [each for outer in level for _, each in _entries(outer)]
    if level:
        text = "".join(_on_one_line(data, ascii_only))
    else:
        text = json.dumps(data, indent=2, ensure_ascii=ascii_only)
    return _UNSAFE.sub(lambda match: "\n" if match[0] == "\n" else f"\\u{ord(match[0]):04x}", text)
