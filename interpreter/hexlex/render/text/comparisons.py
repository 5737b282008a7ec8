"""What `diff` found, as text and JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from hexlex.analysis.comparison.chances import MovedOdds
from hexlex.analysis.comparison.report import ChangedVerdict, RulesetComparison
from hexlex.analysis.comparison.rulings import ChangedRuling, Investigation
from hexlex.analysis.odds.answer import NEVER, Bounds, Distribution, is_number
from hexlex.analysis.odds.graph import Ending
from hexlex.analysis.witnesses.contrast import OTHER_PLAYER, Disagreement
from hexlex.analysis.witnesses.trials import address_code
from hexlex.analysis.witnesses.versions import FINISHED, REFUSED, TrialRun
from hexlex.analysis.witnesses.wording import call_words, question_words, setting_words
from hexlex.checker.model import Routine, Section
from hexlex.core.values import winners
from hexlex.core.wording import counted, joined
from hexlex.naming.names import name_of
from hexlex.render.outline import Display
from hexlex.render.text.diagnostics import diagnostics_json
from hexlex.render.text.explanations import assumptions_data, wrapped
from hexlex.render.text.odds import all_endings, chance_texts, ending_name
from hexlex.render.text.traces import citation_text
from hexlex.runtime.plain import json_value

_MOST_DATA = 20
FLAGS = {
    "prose_without_code": "its prose changed, but not its code",
    "code_without_prose": "its code changed, but not its prose",
}


def flagged(comparison: RulesetComparison) -> Iterator[tuple[str, Section]]:
    return ((kind, each) for kind in FLAGS for each in vars(comparison.sections)[kind])


def _by_sections(rulings: list[ChangedRuling]) -> list[list[ChangedRuling]]:
    groups: dict[tuple[str, ...], list[ChangedRuling]] = {}
    for ruling in rulings:
        groups.setdefault(tuple(each.citation for each in ruling.sections), []).append(ruling)
    return list(groups.values())


def _odds_table(odds: MovedOdds) -> list[tuple[Ending, Bounds, Bounds | None]]:
    """The two sides may have members and pieces of their own, so endings are matched by name."""
    old, new = _by_name(odds.old), _by_name(odds.new) if odds.new else {}
    endings = {
        ending_name(each): each
        for side in (odds.old, odds.new)
        if side
        for each in all_endings([side])
    }
    ordered = sorted(
        endings.items(),
        key=lambda each: (each[1].kind != "value", is_number(each[1].value) and each[1].value),
    )
    return [
        (each, old.get(name, NEVER), new.get(name, NEVER) if odds.new else None)
        for name, each in ordered
    ]


def _by_name(odds: Distribution) -> dict[str, Bounds]:
    return {ending_name(each): chance for each, chance in odds.chances.items()}


def odds_rows(odds: MovedOdds) -> list[tuple[str, str, str]]:
    return [
        (ending_name(each, name_of), chance_texts(old)[1], chance_texts(new)[1] if new else "none")
        for each, old, new in _odds_table(odds)
    ]


def odds_title(odds: MovedOdds) -> str:
    shown = odds.disagreement
    what = odds.of or "the result"
    told = [setting_words(shown.trial), f"The chances of {what} after “{call_words(shown.trial)}”."]
    told += ["Each decision takes its first option."] * bool(_policy(odds))
    if odds.new is None:
        told.append(f"The new rules have no odds here, since on some rolls {shown.answers()[1]}.")
    return " ".join(filter(None, told))


def _policy(odds: MovedOdds) -> str | None:
    return odds.old.policy or (odds.new or odds.old).policy


def conclusion(comparison: RulesetComparison) -> Iterator[str]:
    """What was found, and of the rest, what is proved and what was only not found."""
    investigations = comparison.investigations
    if comparison.is_proved_same:
        how = (
            "every case of what changed was tried"
            if investigations
            else "every rule, table, procedure and action has the same code"
        )
        yield f"No ruling changes. That is proved: {how}."
        return
    trials = counted(sum(each.trials for each in investigations), "trial")
    if count := len(comparison.rulings):
        is_whole = all(each.is_whole for each in investigations)
        more = "" if is_whole else " There may be others."
        yield f"Found {counted(count, 'changed ruling')} in {trials}.{more}"
    else:
        yield f"No changed ruling was found in {trials}. That is no proof that there is none."
    groups = {
        "Proved the same, in every case": [e for e in investigations if e.verdict == "same"],
        "Changed, but no difference of their own was found (`--effort` searches for longer)": [
            e for e in investigations if e.verdict == "not found"
        ],
    }
    for heading, group in groups.items():
        if group:
            yield f"{heading}: {joined((each.suspect.name for each in group), most=None)}."
    for why in dict.fromkeys(comparison.unmatched.values()):
        names = (name for name, each in comparison.unmatched.items() if each == why)
        yield f"Compared only through their callers, being {why}: {joined(names, most=None)}."
    yield from comparison.caveats


# ---- Text


def comparison_lines(comparison: RulesetComparison, display: Display) -> Iterator[Text]:
    yield from wrapped(f"From {comparison.old} to {comparison.new}", display.width, style="bold")
    parts = {
        "Sections": _section_lines(comparison, display),
        "Rulings that change": _rulings_lines(comparison.rulings, display),
        "Decisions that change": _rulings_lines(comparison.decisions, display),
        "Odds that move": (line for each in comparison.odds for line in _odds_lines(each, display)),
        "Examples that change their verdict": _example_lines(comparison.examples, display),
    }
    for heading, part in parts.items():
        if lines := list(part):
            yield from (Text(), Text(heading, "bold underline"), *lines)
    yield Text()
    for paragraph in conclusion(comparison):
        yield from wrapped(paragraph, display.width, hanging="  ")


def _section_lines(comparison: RulesetComparison, display: Display) -> Iterator[Text]:
    flags = {section: kind for kind, section in flagged(comparison)}
    for kind, sections in comparison.sections.by_kind().items():
        for section in sections:
            yield Text.assemble(f"  {kind:<10}", citation_text(section, display.width - 12))
            if section in flags:
                yield Text(f"{'':<14}check it: {FLAGS[flags[section]]}", "yellow")
    for change in comparison.data[:_MOST_DATA]:
        yield from wrapped(str(change), display.width, f"  {'data':<10}", " " * 14)
    if more := comparison.data[_MOST_DATA:]:
        yield Text(f"  {'data':<10}and {counted(len(more), 'more change')}, which `--json` lists")


def _rulings_lines(rulings: list[ChangedRuling], display: Display) -> Iterator[Text]:
    for group in _by_sections(rulings):
        yield from (
            Text.assemble("  ", citation_text(each, display.width - 2))
            for each in group[0].sections
        )
        for shown in (each.disagreement for each in group):
            asked, *answers = shown.told()
            yield from wrapped(asked, display.width, "    ")
            for label, answer, colour in zip(
                ("was", "now"), answers, ("red", "green"), strict=True
            ):
                yield from wrapped(answer, display.width, f"      {label}: ", " " * 11, colour)


def _odds_lines(odds: MovedOdds, display: Display) -> Iterator[Text]:
    yield from wrapped(odds_title(odds), display.width, "  ")
    rows = odds_rows(odds)
    width = max(cell_len(name) for name, _, _ in rows)
    for name, old, new in rows:
        moved = f" → {new:>7}" if odds.new and new != old else ""
        padding = " " * (width - cell_len(name))
        yield Text(f"    {name}{padding}  {old:>7}{moved}", "dim" if new == old else "")


def _example_lines(examples: list[ChangedVerdict], display: Display) -> Iterator[Text]:
    width = max((cell_len(each.old.name) for each in examples), default=0)
    for example in examples:
        verdict = ("now fails ", "red") if example.old.passed else ("now passes", "green")
        line = Text.assemble("  ", verdict, f"  {example.old.name:<{width}}  {example.old.title}")
        line.truncate(display.width, overflow="ellipsis")
        yield line


# ---- JSON


def comparison_json(comparison: RulesetComparison) -> dict[str, Any]:
    sections = comparison.sections.by_kind()
    return {
        "old": comparison.old,
        "new": comparison.new,
        "sections": {kind: [each.citation for each in group] for kind, group in sections.items()},
        "flags": [
            {"citation": section.citation, "kind": kind, "message": FLAGS[kind]}
            for kind, section in flagged(comparison)
        ],
        "data": list(map(str, comparison.data)),
        "rulings": list(map(ruling_json, comparison.rulings)),
        "decisions": list(map(ruling_json, comparison.decisions)),
        "odds": list(map(_odds_json, comparison.odds)),
        "examples": [
            {
                "name": each.old.name,
                "title": each.old.title,
                "old": "pass" if each.old.passed else "fail",
                "new": "pass" if each.new.passed else "fail",
                "failures": diagnostics_json([one.diagnostic for one in each.failed.failures]),
            }
            for each in comparison.examples
        ],
        "proved": comparison.is_proved_same,
        "searched": list(map(_investigation_json, comparison.investigations)),
        "remarks": list(conclusion(comparison)),
    }


def ruling_json(ruling: ChangedRuling) -> dict[str, Any]:
    shown = ruling.disagreement
    old, new = shown.answers()
    return {
        "question": shown.trial.code,
        "old": old if shown.kind == OTHER_PLAYER else _answer_json(shown, 0),
        "new": new if shown.kind == OTHER_PLAYER else _answer_json(shown, 1),
        "sections": [each.citation for each in ruling.sections],
        "example": shown.witness.text,
        "words": {
            "setting": setting_words(shown.trial),
            "question": question_words(shown.trial),
            "old": old,
            "new": new,
        },
        **assumptions_data(shown.witness.assumptions),
    }


def _answer_json(shown: Disagreement, side: int) -> Any:
    """The value, if that is all there is to say; or else as an example's step would say it."""
    run: TrialRun = shown.runs[side]
    if run.ending != FINISHED:
        return {"refused": True} if run.ending == REFUSED else {"stops": run.ending}
    subject = shown.trial.subject
    if not isinstance(subject, Routine) or subject.is_pure:
        return json_value(run.value)
    found: dict[str, Any] = {"it": json_value(run.value)} if subject.result else {}
    found |= {address_code(own): json_value(each[1 + side]) for own, each in shown.state.items()}
    return found | ({"victory": winners(run.victory)} if run.victory else {})


def _odds_json(odds: MovedOdds) -> dict[str, Any]:
    return {
        "question": odds.disagreement.trial.code,
        "of": odds.of,
        "policy": _policy(odds),
        "outcomes": [
            {
                "value": json_value(each.value) if each.kind == "value" else f"({each.kind})",
                "old": json_value(old[0]),
                "new": json_value(new[0]) if new else None,
            }
            for each, old, new in _odds_table(odds)
        ],
        "example": odds.disagreement.witness.text,
    }


def _investigation_json(investigation: Investigation) -> dict[str, Any]:
    return {
        "rule": investigation.suspect.name,
        "verdict": investigation.verdict,
        "trials": investigation.trials,
    }
