"""What the page sends with a request, read with its types checked."""

from __future__ import annotations

from base64 import b64decode
from collections.abc import Mapping
from typing import Any, TypeVar

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Source, Span
from hexlex.core.wording import suggest

Json = dict[str, Any]
T = TypeVar("T")


def _malformed(key: str) -> HexlexError:
    return error("bad-request", f"the request has no fit `{key}`", None, "reload the page")


class Form:
    def __init__(self, data: Json) -> None:
        self._data = data

    def __contains__(self, key: str) -> bool:
        return self._data.get(key) is not None

    def _get(self, key: str, type_: type[T], default: T | None) -> T:
        value = self._data[key] if key in self else default
        if type(value) is not type_:
            raise _malformed(key)
        return value

    def text(self, key: str, default: str | None = None) -> str:
        return self._get(key, str, default)

    def file(self, key: str) -> bytes:
        try:
            return b64decode(self.text(key), validate=True)
        except ValueError:
            raise _malformed(key) from None

    def flag(self, key: str) -> bool:
        return self._get(key, bool, False)

    def number(self, key: str, most: int | None = None) -> int:
        number = self._get(key, int, None)
        if most is not None and not 0 <= number <= most:
            raise _malformed(key)
        return number

    def texts(self, key: str) -> list[str]:
        items = self._get(key, list, [])
        if not all(isinstance(each, str) for each in items):
            raise _malformed(key)
        return items

    def pairs(self, key: str) -> dict[str, str]:
        pairs = self._get(key, dict, {})
        if not all(isinstance(each, str) for each in pairs.values()):
            raise _malformed(key)
        return pairs

    def all_texts(self) -> dict[str, str]:
        return {key: self.text(key) for key in self._data}

    def parts(self, key: str) -> dict[str, Form]:
        parts = self._get(key, dict, {})
        if not all(isinstance(each, dict) for each in parts.values()):
            raise _malformed(key)
        return {name: Form(each) for name, each in parts.items()}

    def one_of(self, key: str, known: Mapping[str, T]) -> T:
        name = self.text(key)
        if name not in known:
            raise error("unknown-name", f"there is no {key} `{name}`", None, suggest(name, known))
        return known[name]

    def plain(self, key: str) -> tuple[object, Span]:
        """A value as a record would hold it, and what to blame if it is wrong."""
        if key not in self._data:
            raise _malformed(key)
        return self._data[key], Source(f"<{key}>", "").whole()
