"""Finding the guesses among a set-up's starting values and a map's links."""

from __future__ import annotations

from hexlex.board.mapfile import MapFile
from hexlex.checker import ir, types
from hexlex.checker.model import Rulebook, UncertainValue
from hexlex.checker.types import NO_DEFAULT, Field
from hexlex.runtime.world import World


def assumed_defaults(world: World) -> dict[Field, UncertainValue]:
    """The fields whose defaults stand in an assumed section, or at the top of an assumed file."""
    rulebook, found = world.rulebook, {}
    files = {
        span.source: world.assume(f"the defaults in {span.source.name}", why, span)
        for span, why in rulebook.assumed_files
    }
    for field in rulebook.fields if world.has_guesses else ():
        if field.default is NO_DEFAULT or isinstance(field.owner, types.RecordType):
            continue
        section = field.span and rulebook.section_at(field.span)
        if section and (bit := rulebook.guesses_in(section.bit)):
            found[field] = UncertainValue(section.label, section.heading, known=True, bit=bit)
        elif field.span and not section and field.span.source in files:
            found[field] = files[field.span.source]
    return found


def accumulating(rulebook: Rulebook) -> set[Field]:
    """The fields that some `set` works out from their own value, as `-=` does."""
    return {
        node.target.field
        for node in ir.walk([each.code() for each in rulebook.passages()])
        if isinstance(node, ir.Change)
        and any(
            isinstance(each, ir.Variable | ir.FieldOf) and each.field is node.target.field
            for each in ir.walk(node.value)
        )
    }


def guessed_pairs(map_file: MapFile) -> set[tuple[int, int]]:
    """The links that only assumed entries give. A grid's own need no entry."""
    entries = map_file.edge_entries
    guessed = {pair for pairs, entry in entries if "assumed" in entry for pair in pairs}
    stated = (pair for pairs, entry in entries if "assumed" not in entry for pair in pairs)
    return {pair for pair in guessed.difference(stated) if max(pair) in map_file.board.areas}
