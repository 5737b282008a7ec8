"""The sections that were added, removed, changed or only reworded."""

from __future__ import annotations

from dataclasses import dataclass, field

from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Section
from hexlex.game.records.fingerprints import section_hashes


@dataclass
class SectionChanges:
    """A section that both have is given as the new one has it."""

    added: list[Section] = field(default_factory=list)
    removed: list[Section] = field(default_factory=list)
    changed: list[Section] = field(default_factory=list)
    reworded: list[Section] = field(default_factory=list)
    # Where one of the two may have been forgotten.
    prose_without_code: list[Section] = field(default_factory=list)
    code_without_prose: list[Section] = field(default_factory=list)
    earlier: dict[Section, Section] = field(default_factory=dict)

    def by_kind(self) -> dict[str, list[Section]]:
        return {name: vars(self)[name] for name in ("added", "removed", "changed", "reworded")}


def compare_sections(old: ActiveRules, new: ActiveRules) -> SectionChanges:
    """One that comes into force counts as added, and one that is replaced as removed."""
    changes, hashes = SectionChanges(), [section_hashes(each.rulebook) for each in (old, new)]
    for section in new.rulebook.sections:
        earlier = _namesake(section, old)
        if earlier is None or (new.has(section) and not old.has(earlier)):
            changes.added.append(section)
        elif new.has(section) or not old.has(earlier):
            changes.earlier[section] = earlier
            is_recoded = hashes[0][earlier.citation] != hashes[1][section.citation]
            is_retold = _words(earlier.prose) != _words(section.prose)
            if is_recoded:
                changes.changed.append(section)
                changes.code_without_prose += [section] * bool(section.prose and not is_retold)
            elif is_retold or _marks(earlier) != _marks(section):
                changes.reworded.append(section)
                changes.prose_without_code += [section] * bool(section.code and is_retold)
    for section in old.rulebook.sections:
        later = _namesake(section, new)
        if later is None or (old.has(section) and not new.has(later)):
            changes.removed.append(section)
    return changes


def _namesake(section: Section, rules: ActiveRules) -> Section | None:
    return next(filter(None, map(rules.rulebook.by_citation.get, section.citations)), None)


def _words(text: str) -> str:
    """Where its lines break does not count."""
    return "".join(text.split())


def _marks(section: Section) -> tuple[object, ...]:
    return section.citations, section.title, section.status, _words(section.why)
