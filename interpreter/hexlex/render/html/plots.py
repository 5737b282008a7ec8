"""Three kinds of plot, as inline SVG that needs no script."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil, floor, log10

from hexlex.render.html.markup import Content, Html, tag

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 720, 250, 52, 16, 12, 42
_ROW, _LABELS, _FIGURES = 26, 210, 170
_COLOURS, _MOST_BINS, _LONGEST_LABEL = 7, 24, 30
Band = tuple[float, float, float]  # A value, with the low and the high end of its spread.


def _shape(selector: str, *contents: Content, **attributes: float | str) -> Html:
    spelled = {k: f"{v:.1f}" if isinstance(v, float) else str(v) for k, v in attributes.items()}
    return tag(selector, *contents, **spelled)


def _picture(about: str, height: int, *contents: Content) -> Html:
    return tag(
        "svg.plot", *contents, viewBox=f"0 0 {_WIDTH} {height}", role="img", aria_label=about
    )


def _colour(number: int) -> str:
    return f"c{number % _COLOURS}"


def _key(names: Sequence[str]) -> Html:
    items = (tag("li", tag(f"i.{_colour(at)}"), each) for at, each in enumerate(names) if each)
    return tag("ul.key", items)


def _ticks(low: float, high: float, *, whole: bool = False) -> list[float]:
    """Round numbers from at or below `low` to at or above `high`."""
    rough = max((high - low) / 6, 1 if whole or high == low else 1e-9)
    power = 10.0 ** floor(log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first = floor(low / step)
    return [each * step for each in range(first, max(ceil(high / step), first + 1) + 1)]


class _Axes:
    def __init__(self, across: list[float], up: list[float]) -> None:
        self._across, self._up = across, up

    def x(self, value: float) -> float:
        low, high = self._across[0], self._across[-1]
        return _LEFT + (value - low) / (high - low) * (_WIDTH - _LEFT - _RIGHT)

    def y(self, value: float) -> float:
        low, high = self._up[0], self._up[-1]
        return _HEIGHT - _BOTTOM - (value - low) / (high - low) * (_HEIGHT - _TOP - _BOTTOM)

    def drawn(self, title: str) -> Iterator[Html]:
        for each in self._up:
            yield _shape(
                "line.grid", x1=_LEFT, x2=_WIDTH - _RIGHT, y1=self.y(each), y2=self.y(each)
            )
            yield _shape("text.end", f"{each:g}", x=_LEFT - 8, y=self.y(each) + 4)
        for each in self._across:
            yield _shape("text.middle", f"{each:g}", x=self.x(each), y=_HEIGHT - _BOTTOM + 17)
        yield _shape("text.middle", title, x=(_WIDTH + _LEFT) // 2, y=_HEIGHT - 4)


def shares(about: str, rows: Sequence[tuple[str, int, Band]]) -> Html:
    """A bar for each label, in a colour by number, with a whisker for its interval."""
    span, foot = _WIDTH - _LABELS - _FIGURES, len(rows) * _ROW + 4
    parts = []
    for each in range(0, 101, 25):
        x = _LABELS + span * each / 100
        parts.append(_shape("line.even" if each == 50 else "line.grid", x1=x, x2=x, y1=0, y2=foot))
        parts.append(_shape("text.middle", f"{each}%", x=x, y=foot + 16))
    for at, (label, colour, (share, low, high)) in enumerate(rows):
        y, ends = at * _ROW + 15, (_LABELS + span * low, _LABELS + span * high)
        short = label if len(label) <= _LONGEST_LABEL else f"…{label[-_LONGEST_LABEL:]}"
        parts += [
            _shape("text.end", short, tag("title", label), x=_LABELS - 8, y=y + 4),
            _shape(f"rect.{_colour(colour)}", x=_LABELS, y=y - 9, width=span * share, height=18),
            _shape("path.whisker", d=f"M{ends[0]:.1f} {y - 4}v8m0-4H{ends[1]:.1f}m0-4v8"),
            _shape("text", f"{share:.0%} ({low:.0%} to {high:.0%})", x=_LABELS + span + 8, y=y + 4),
        ]
    return _picture(about, foot + 22, parts)


def histogram(about: str, unit: str, samples: Mapping[str, Sequence[int]]) -> Html:
    """How many games had each whole number, with the samples side by side."""
    values = [each for sample in samples.values() for each in sample]
    least, most = min(values), max(values)
    size = ceil((most - least + 1) / _MOST_BINS)
    bins = [
        Counter(least + (it - least) // size * size for it in each) for each in samples.values()
    ]
    tallest = max(count for each in bins for count in each.values())
    axes = _Axes(_ticks(least - 1, most + size, whole=True), _ticks(0, tallest, whole=True))
    width = 0.86 * (axes.x(size) - axes.x(0)) / len(bins)
    bars = (
        _shape(
            f"rect.{_colour(at)}",
            x=axes.x(start - 0.5 + 0.07 * size) + at * width,
            y=axes.y(count),
            width=width,
            height=axes.y(0) - axes.y(count),
        )
        for at, each in enumerate(bins)
        for start, count in each.items()
    )
    return tag("div", _picture(about, _HEIGHT, axes.drawn(unit), bars), _key(list(samples)))


def curves(about: str, unit: str, series: Mapping[str, Mapping[int, Band]]) -> Html:
    """A line for each series, over a band for its spread."""
    points = [(at, value) for each in series.values() for at, it in each.items() for value in it]
    across, up = zip(*points, strict=True)
    axes = _Axes(_ticks(0, max(across), whole=True), _ticks(min(0, *up), max(up)))
    parts = []
    for number, each in enumerate(series.values()):
        middle, low, high = (
            [f"{axes.x(at):.1f},{axes.y(band[part]):.1f}" for at, band in each.items()]
            for part in range(3)
        )
        parts.append(_shape(f"polygon.band.{_colour(number)}", points=" ".join(low + high[::-1])))
        parts.append(_shape(f"polyline.{_colour(number)}", points=" ".join(middle)))
    return tag("div", _picture(about, _HEIGHT, axes.drawn(unit), parts), _key(list(series)))
