"""Commands that a message offers, written so that they can be pasted into the reader's shell."""

from __future__ import annotations

import os
import re
import shlex
import sys

_PLAIN = re.compile(r"[\w@%+=:,./-]+")
_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")
# Between double quotes, cmd or PowerShell would still act on these.
_ACTIVE_ON_WINDOWS = re.compile(r'["$`%!\u201c-\u201e]|\\\Z')


def command_line(*words: str | os.PathLike[str]) -> str:
    quote = _for_windows if sys.platform == "win32" else _for_posix
    return " ".join(quote(os.fspath(word)) for word in words)


def _for_posix(word: str) -> str:
    return word if _PLAIN.fullmatch(word) else shlex.quote(word)


def _for_windows(word: str) -> str:
    """cmd knows only double quotes. What those cannot hold is quoted for PowerShell."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    if not _ACTIVE_ON_WINDOWS.search(word):
        return f'"{word}"'
    return "'" + re.sub(r"['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
