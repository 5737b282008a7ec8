"""What `diff` found, as an errata sheet in Markdown."""

from __future__ import annotations

import re

from hexlex.analysis.comparison.report import RulesetComparison
from hexlex.analysis.comparison.rulings import ChangedRuling
from hexlex.analysis.witnesses.wording import sentence
from hexlex.render.paragraphs import unwrapped
from hexlex.render.safety import printable
from hexlex.render.text.comparisons import conclusion, odds_rows, odds_title


def _escaped(text: str) -> str:
    return re.sub(
        r"([\\`*_\[\]<>|#&~!$]|^[-+=]|(?<=^\d)[.)](?= ))", r"\\\1", printable(unwrapped(text))
    )


def errata_sheet(comparison: RulesetComparison) -> str:
    """For players: each section's new text, with the rulings that follow from it."""
    changes = comparison.sections
    blocks = [f"# Errata: {_escaped(comparison.title)}"]
    waiting = [*comparison.rulings, *comparison.decisions]
    for kind, section in ((k, each) for k, group in changes.by_kind().items() for each in group):
        blocks.append(f"## {_escaped(section.label)} ({kind})")
        replaced = " and ".join(map(str, section.replaces)) if kind == "added" else ""
        blocks += [_escaped(f"This replaces {replaced}.")] * bool(replaced)
        earlier = changes.earlier.get(section)
        if earlier and earlier.prose and unwrapped(earlier.prose) != unwrapped(section.prose):
            blocks += ["It read:", f"> {_escaped(earlier.prose)}", "It should read:"]
        blocks += [f"> {_escaped(section.prose)}"] * bool(section.prose)
        own = [r for r in waiting if section.citation in (each.citation for each in r.sections)]
        blocks += ["\n".join(map(_ruling_item, own))] * bool(own)
        waiting = [each for each in waiting if not any(each is one for one in own)]
    if comparison.data or waiting:
        blocks.append("## Other changes")
        items = [
            *(f"- {_escaped(sentence(str(each)))}" for each in comparison.data),
            *map(_ruling_item, waiting),
        ]
        blocks.append("\n".join(items))
    blocks += ["## Odds"] * bool(comparison.odds)
    for odds in comparison.odds:
        rows = ("| " + " | ".join(map(_escaped, row)) + " |" for row in odds_rows(odds))
        blocks += [
            _escaped(odds_title(odds)),
            "\n".join(["| Result | Was | Now |", "|---|--:|--:|", *rows]),
        ]
    blocks += ["---", _escaped(next(conclusion(comparison)))]
    return "\n\n".join(blocks) + "\n"


def _ruling_item(ruling: ChangedRuling) -> str:
    asked, old, new = map(_escaped, ruling.disagreement.told())
    return "- " + f"{asked} **Was:** {old}. **Now:** {new}.".lstrip()
