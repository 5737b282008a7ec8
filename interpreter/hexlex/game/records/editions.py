"""Finding the edition of a bundled game that a record was played under.

`editions/N` holds the bundled games as release N had them. A record has a hash of each part of
its rules, and belongs to the edition in which the fewest parts differ. That is usually none, but
a ruleset that extends a bundled game may have been edited since.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath

from hexlex.core.data import EDITIONS, RULESETS
from hexlex.core.diagnostics import Diagnostic, HexlexError, error
from hexlex.core.shells import command_line
from hexlex.core.source import Source
from hexlex.game.records.fingerprints import changed_parts, fingerprint
from hexlex.game.records.reader import GameRecord
from hexlex.loading.position import Position, layered_position, position_document
from hexlex.loading.ruleset import LoadedRuleset

_FEWEST_TO_TELL_BY = 5  # Fewer sections than this may all have been rewritten.
EARLIER_EDITION = Diagnostic(
    "earlier-edition",
    "this game was played under an earlier edition of the rules, and keeps to it",
    severity="warning",
)


def recorded_start(record: GameRecord, ruleset: LoadedRuleset) -> Position:
    """The record's starting position, in the edition that fits it best. The later wins a tie."""
    found: dict[int, Position] = {}  # By how many parts differ.
    failures = []
    for edition in _editions(ruleset):
        try:
            position = _start(record, edition)
        except HexlexError as failure:
            failures.append(failure)
            continue
        sections, data = changed_parts(record.latest_rules, fingerprint(position))
        found.setdefault(len(sections) + len(data), position)
        if 0 in found:
            break
    best, name = found[min(found)] if found else None, PurePath(record.ruleset).name
    is_namesake = name in (ruleset.files.name, ruleset.root.resolve().name)
    if not is_namesake and (best is None or _shares_nothing(record, best)):
        message = f"this is a record of another game: `{name}`, not `{ruleset.files.name}`"
        serve = command_line("hexlex", "serve", record.ruleset)
        advice = f"open it under its own rules, as with `{serve}`"
        cause = "" if best else f" (under these, {failures[0].diagnostics[0].message})"
        raise error("other-game", message, None, advice + cause)
    if best is None:
        raise failures[0]
    return best


def _shares_nothing(record: GameRecord, position: Position) -> bool:
    then, now = record.latest_rules["sections"], fingerprint(position)["sections"]
    return len(then) >= _FEWEST_TO_TELL_BY and not then.items() & now.items()


def _editions(ruleset: LoadedRuleset) -> Iterator[LoadedRuleset]:
    """The ruleset as it is, and then as it was with each earlier release, the latest first."""
    yield ruleset
    roots = (folder.root.resolve() for folder in ruleset.files.folders)
    bundled = [root.name for root in roots if root.parent == RULESETS]
    for edition in sorted(EDITIONS.glob("[0-9]*"), key=lambda each: -int(each.name)):
        if any((edition / name).is_dir() for name in bundled):
            with suppress(HexlexError):  # A user's own rules may need a later edition.
                yield LoadedRuleset(
                    ruleset.given_as, ruleset.options, ruleset.limits, edition=edition
                ).require_sound()


def _start(record: GameRecord, ruleset: LoadedRuleset) -> Position:
    header = record.header
    name, texts = header.data["position"]["name"], header.data["position"]["files"]
    layers = [
        position_document(ruleset, Source(f"{header.span.source.name}({name})", text))
        for text in texts
    ]
    options = ruleset.settings((each, header.span.part(0, 1)) for each in header.data["options"])
    return layered_position(ruleset, layers, options)
