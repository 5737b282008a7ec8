"""Where a ruleset may give a secret away, going by its text.

`telling` finds what everyone sees though a secret goes into it: a note, a label, an answer, a
request that is made or not, the order of a loop. `blindness` finds decisions whose options depend
on something that their own player cannot see. Both warn of what *may* happen, since whether a
`show` applies is known only in play. A section's `reveals:` line says that it is meant.
"""

from __future__ import annotations

from contextlib import suppress

from hexlex.analysis.leaks.blindness import blind_decisions
from hexlex.analysis.leaks.telling import open_tellings
from hexlex.checker.active_rules import ActiveRules
from hexlex.core.diagnostics import Diagnostic, HexlexError
from hexlex.core.effort import metered
from hexlex.loading.ruleset import LoadedRuleset


def find_leaks(ruleset: LoadedRuleset) -> list[Diagnostic]:
    """Under the options given, and under those of each section that has any, added to them."""
    rulebook, found = ruleset.rulebook, dict[object, Diagnostic]()
    if not rulebook.has_secrets:
        return []
    wanted = ([name for name, on in each.options.items() if on] for each in rulebook.sections)
    choices = dict.fromkeys(
        [ruleset.options, *(ruleset.overridden(ruleset.options, it) for it in wanted)]
    )
    with metered(ruleset.limits, "the search for leaks"):
        for options in choices:
            for each in _leaks_under(ruleset, options):
                found.setdefault(each.span, each)
    return [*found.values()]


def _leaks_under(ruleset: LoadedRuleset, options: frozenset[str]) -> list[Diagnostic]:
    rules = None
    with suppress(HexlexError):  # These options do not go together.
        rules = ActiveRules(ruleset.rulebook, options)
    if not (rules and rules.secrets):
        return []
    meant = {
        it for each in rules.rulebook.sections if rules.has(each) for it in each.meant_to_reveal
    }
    found = [*open_tellings(rules, rules.secrets), *blind_decisions(rules, rules.secrets)]
    return [it for it in found if it.span and rules.rulebook.section_at(it.span) not in meant]
