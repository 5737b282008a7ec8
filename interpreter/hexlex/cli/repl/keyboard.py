"""The REPL at a terminal: line editing, history and completion."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from hexlex.checker import types
from hexlex.checker.builtins import BUILTINS
from hexlex.cli.repl.dialogue import COMMANDS, Dialogue
from hexlex.cli.repl.questions import FLAGS
from hexlex.core.diagnostics import HexlexError
from hexlex.core.values import as_code
from hexlex.loading.position import Position
from hexlex.loading.questions import result_type
from hexlex.render.safety import printable

# Each word that could be typed, and what to say of it.
Words = dict[str, str]
_OPENING, _CLOSING = "({", ")}"


class _History(FileHistory):
    """A home that cannot be written costs only the history."""

    def load_history_strings(self) -> Iterator[str]:
        with suppress(OSError):
            yield from super().load_history_strings()

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            Path(str(self.filename)).parent.mkdir(parents=True, exist_ok=True)
            super().store_string(string)


def keyboard(session: Dialogue) -> Callable[[str], str]:
    """Gives the function that reads a line."""
    editor: PromptSession[str] = PromptSession(
        history=_History(Path(click.get_app_dir("hexlex"), "history")),
        completer=Completions(session),
        complete_while_typing=False,
        enable_history_search=True,
        reserve_space_for_menu=4,
    )
    return editor.prompt


class Completions(Completer):
    def __init__(self, session: Dialogue) -> None:
        self._session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        begun, words = self._words(document.text_before_cursor.lstrip())
        for word, about in words.items():
            if word.startswith(begun) and word.isprintable():
                yield Completion(word, -len(begun), display_meta=printable(about))

    def _words(self, line: str) -> tuple[str, Words]:
        """The part of a word that has been typed, and all that may stand there."""
        position, asking = self._session.now.position, self._session.asking
        first, space, rest = line.partition(" ")
        before, _, last = line.rpartition(" ")
        command = first.removeprefix("/") if space else ""
        if command in FLAGS and last.startswith("--"):
            return last, dict.fromkeys(FLAGS[command], "")
        if (named := _arguments(position, command)) is not None:
            return rest.lstrip(), named
        commands = {} if space else {name: about for name, (_, about) in COMMANDS.items()}
        if line.startswith("/") and not space:
            return line[1:], commands
        if asking and command not in COMMANDS and not line.startswith("?"):
            return last, dict.fromkeys(asking.next_words(before.strip()), "") | commands
        begun = _ending(r'@"[^"]*|@[\w.-]*|\w*', line)
        before = line[: len(line) - len(begun)]
        if begun.startswith("@"):
            return begun, {as_code(each): "" for each in position.world.places}
        if before.endswith(".") and not before.endswith(".."):
            return begun, self._fields(_operand(before[:-1]))
        return begun, _names(position) | ({} if before else commands)

    def _fields(self, owner: str) -> Words:
        now = self._session.now
        declared = now.position.ruleset.rulebook.types
        if isinstance(enum := declared.get(owner), types.Enum):
            return dict.fromkeys(enum.members, owner)
        possible: list[types.Type] = list(declared.values())
        with suppress(HexlexError):  # A local of a comprehension may be of any type.
            possible = [types.present(result_type(now.check(owner)) or types.BROKEN)]
        structures = (each for each in possible if isinstance(each, types.Structure))
        return {name: str(field.type) for each in structures for name, field in each.fields.items()}


def _ending(pattern: str, line: str) -> str:
    found = re.search(f"(?:{pattern})$", line)
    return found[0] if found else ""


def _operand(line: str) -> str:
    """What the line ends with: `b1.at`, or `edge(a, b)`."""
    depth = 0
    for index in reversed(range(len(line))):
        letter = line[index]
        depth += (letter in _CLOSING) - (letter in _OPENING)
        if depth < 0 or not (depth or letter.isalnum() or letter in "_.@" + _OPENING):
            return line[index + 1 :]
    return line


def _arguments(position: Position, command: str) -> Words | None:
    """For the commands that take a name, and no expression."""
    files, world = position.ruleset.files, position.world
    if command == "cite":
        return {name: each.title for name, each in world.rulebook.by_citation.items()}
    if command == "position":
        return dict.fromkeys(files.scenarios, "scenario") | dict.fromkeys(files.examples, "example")
    if command in ("show", "map"):
        return _pieces(position) | {each.name: "" for each in world.places}
    return None


def _pieces(position: Position) -> Words:
    return {piece.name: kind.name for piece, kind in position.world.kind_of.items()}


def _names(position: Position) -> Words:
    rulebook, active_rules = position.ruleset.rulebook, position.program.active_rules
    routines = (
        each
        for each in rulebook.routines.values()
        if active_rules.definition(each) and each.is_named
    )
    return {
        **_pieces(position),
        **dict.fromkeys(position.world.groups, "pieces"),
        **{each.name: f"{each.category} {each.signature}" for each in routines},
        **{name: str(field.type) for name, field in rulebook.variables.items()},
        **{name: f"option {each.type}" for name, each in rulebook.valued_options.items()},
        **{name: enums[0].name for name, enums in rulebook.enums_with.items()},
        **dict.fromkeys(rulebook.types, "type"),
        **{name: "built-in" for name in BUILTINS if name not in rulebook.routines},
    }
