"""Turning a caller's arguments into what the services take, with a clear error for a wrong one."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any

from hexlex.core.diagnostics import HexlexError, error
from hexlex.files.yaml_nodes import Node
from hexlex.game.answers import written_choice
from hexlex.loading.changes import Change

StrPath = str | os.PathLike[str]
Texts = str | Iterable[str]
Changes = Mapping[str, object] | Texts


def bad_argument(message: str, suggestion: str) -> HexlexError:
    return error("bad-argument", message, None, suggestion)


def _wrong_type(name: str, wanted: str, given: object) -> TypeError:
    return TypeError(f"`{name}` must be {wanted}, not {type(given).__name__}")


def as_string(name: str, given: object) -> str:
    if not isinstance(given, str):
        raise _wrong_type(name, "a string", given)
    return given


def as_optional_string(name: str, given: object) -> str | None:
    return None if given is None else as_string(name, given)


def as_path(name: str, given: object) -> str | None:
    if not isinstance(given, str | os.PathLike | None):
        raise _wrong_type(name, "a name or a path", given)
    return None if given is None else os.fspath(given)


def as_list(name: str, given: object) -> list[Any]:
    """One string stands for a list of it alone."""
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        raise _wrong_type(name, "a list", given)
    return [given] if isinstance(given, str) else list(given)


def as_strings(name: str, given: object) -> list[str]:
    return [as_string(f"{name}[{at}]", each) for at, each in enumerate(as_list(name, given))]


def as_integer(name: str, given: Any, least: int | None = None) -> int:
    try:
        number = operator.index(given)
    except TypeError:
        raise _wrong_type(name, "a whole number", given) from None
    if least is not None and number < least:
        raise bad_argument(f"`{name}` is {number}", f"give {least} or more")
    return number


def as_effort(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, int | float):
        raise _wrong_type("effort", "a number", given)
    if not 0 < given < float("inf"):
        raise bad_argument(f"`effort` cannot be {given}", "give a number above 0")
    return given


def as_dice(given: object) -> list[int | str]:
    """A face is a whole number, or the name of a symbol."""
    return [
        each if isinstance(each, str) and each.isidentifier() else as_integer(f"dice[{at}]", each)
        for at, each in enumerate(as_list("dice", given))
    ]


def as_choices(given: object) -> list[Node]:
    """A mapping names the decision that each of its values answers."""
    texts = _pairs(given) if isinstance(given, Mapping) else map(written, as_list("choices", given))
    return [written_choice(each, "<choices>") for each in texts]


def as_changes(given: object) -> list[Change]:
    if isinstance(given, Mapping):
        return [(as_string("a name in set", name), value) for name, value in given.items()]
    return [*as_strings("set", given)]


def as_values(given: object) -> str:
    """Some values to try, as `--values` and `--vary` list them."""
    return ", ".join(map(written, as_list("values", given)))


def as_variation(given: object) -> str | None:
    if not isinstance(given, Mapping):
        return as_optional_string("vary", given)
    if len(given) != 1:
        raise bad_argument(f"`vary` has {len(given)} names", "vary one name at a time")
    ((name, values),) = given.items()
    return f"{name}={as_values(values)}"


def _pairs(given: Mapping[Any, object]) -> list[str]:
    return [f"{name}={written(value)}" for name, value in given.items()]


def written(value: object) -> str:
    """A value as a command line would give it. A string is taken to be written so already."""
    if isinstance(value, Mapping):
        raise TypeError('write a record as the command takes it, as in "Shot(firer=a, target=b)"')
    if isinstance(value, list | tuple | range):
        return "{" + ", ".join(map(written, value)) + "}"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
