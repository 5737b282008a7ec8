"""Keeping a ruleset's text from controlling the terminal that shows it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from rich.text import Text

# Control characters, the marks that reorder text, and what cannot be encoded.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400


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


def json_text(data: object, *, ascii_only: bool = False) -> str:
    text = json.dumps(data, indent=2, ensure_ascii=ascii_only)
    return _UNSAFE.sub(lambda match: "\n" if match[0] == "\n" else f"\\u{ord(match[0]):04x}", text)
