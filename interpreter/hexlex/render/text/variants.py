"""The comparison of an option's values."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from hexlex.analysis.simulation.variants import Contrast, Variants
from hexlex.core.wording import counted
from hexlex.render.text.explanations import wrapped
from hexlex.render.text.simulations import caveat, simulation_json, simulation_lines


def telling_contrasts(variants: Variants) -> list[Contrast]:
    """Without those that only mirror the one before, as the loser's do when there are no draws."""
    found: list[Contrast] = []
    for each in variants.contrasts():
        last = found[-1] if found else None
        if not last or (last.variant, last.lost, last.gained) != (
            each.variant,
            each.gained,
            each.lost,
        ):
            found.append(each)
    return found


def contrast_text(contrast: Contrast) -> str:
    low, high = (f"{100 * each:+.0f}" for each in contrast.interval)
    change = f"{100 * contrast.difference:+.0f} points (95%: {low} to {high})"
    verdict = "more than noise" if contrast.is_more_than_noise else "this could be noise"
    return f"{contrast.variant}: {contrast.player}'s share of wins changes by {change}; {verdict}."


def variants_lines(variants: Variants, width: int) -> Iterator[Text]:
    runs = variants.runs
    for label, run in runs.items():
        yield from [Text(label, "bold underline")] if label else ()
        yield from simulation_lines(run, width)
        yield from [Text()] if label else ()
    if len(runs) < variants.asked:
        yield Text(f"Stopped early: {counted(variants.asked, 'variant')} were asked for.", "yellow")
    if contrasts := telling_contrasts(variants):
        yield Text(f"Against {next(iter(runs))}, on the same seeds:", "bold")
        for each in contrasts:
            yield from wrapped(contrast_text(each), width, "  ")
    first = next(iter(runs.values()))
    if first.played and (variants.option or first.computer):
        yield from wrapped(caveat(first), width, style="dim")


def variants_json(variants: Variants) -> dict[str, Any]:
    if not variants.option:
        return simulation_json(variants.runs[""])
    return {
        "vary": variants.option,
        "interrupted": not variants.is_whole,
        "variants": [
            {"variant": label} | simulation_json(it) for label, it in variants.runs.items()
        ],
        "differences": [
            {
                "variant": each.variant,
                "player": each.player,
                "pairs": each.pairs,
                "difference": each.difference,
                "interval": each.interval,
                "p_value": each.p_value,
                "more_than_noise": each.is_more_than_noise,
            }
            for each in variants.contrasts()
        ],
    }
