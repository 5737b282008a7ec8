"""The kit as one document: what to print and how, then each part."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hexlex.board.hexes import Hexes
from hexlex.core.diagnostics import Diagnostic, Report, error
from hexlex.core.wording import counted
from hexlex.game.snapshots import view_of
from hexlex.loading.position import Position
from hexlex.render.html.markup import Content, Html, group, listed, tag, wrap
from hexlex.render.html.prose import language_of
from hexlex.render.html.sections import STYLESHEET, Fragments
from hexlex.render.kit.aid import player_aid, set_up_lists
from hexlex.render.kit.cards import card_sheets, chits, find_piles
from hexlex.render.kit.faces import Cardboard, Survey
from hexlex.render.kit.paper import PAPERS, inline
from hexlex.render.kit.sheets import counter_sheets, marker_face
from hexlex.render.kit.tiles import OVERLAP, Tiling, tiles
from hexlex.render.kit.tracks import find_tracks
from hexlex.render.pdf import Pdf, print_pdf, require_printer
from hexlex.render.svg import Artist
from hexlex.render.svg.counters import SIZE
from hexlex.render.svg.grid_layout import HEX_RADIUS, SQUARE_SIDE
from hexlex.render.svg.looks import Face
from hexlex.style.stylesheet import check_style

_KIT_STYLESHEET = Path(__file__).with_name("kit.css")
_SMALLEST, _LARGEST = 6, 100
_MOST_TILES, _MOST_COPIES = 200, 500
_SPARE_MARGIN = 14  # Of a drawing's own, in its units.
_ROOM_FOR_THE_SET_UP = 186, 205


@dataclass(frozen=True)
class KitOptions:
    """Under the names of the flags of `hexlex kit`. Sizes are in millimetres."""

    paper: str = "a4"
    hex: float = 24
    counter: float | None = None
    markers: int = 8

    def __post_init__(self) -> None:
        if not (isinstance(self.markers, int) and 0 <= self.markers <= _MOST_COPIES):
            message = f"there cannot be {self.markers!r} of each marker"
            raise error("bad-value", message, None, f"give a number from 0 to {_MOST_COPIES}")
        if self.paper not in list(PAPERS):
            raise error("bad-value", f"no paper is `{self.paper}`", None, "use `a4` or `letter`")
        sizes = {"hex": self.hex} | ({} if self.counter is None else {"counter": self.counter})
        for name, size in sizes.items():
            if not (isinstance(size, int | float) and _SMALLEST <= size <= _LARGEST):
                advice = f"give millimetres, from {_SMALLEST} to {_LARGEST}"
                raise error("bad-value", f"a {name} cannot be {size!r} mm across", None, advice)

    @property
    def counter_size(self) -> float:
        return self.counter or round(self.hex * 2 / 3, 1)


@dataclass(frozen=True)
class Kit:
    """The PDF, how many of each component it has, and the warnings about what it lacks."""

    pdf: Pdf
    contents: dict[str, int]
    warnings: list[Diagnostic]


@dataclass(frozen=True)
class _Part:
    id: str
    title: str
    advice: str
    body: Html


def make_kit(position: Position, options: KitOptions) -> Kit:
    require_printer()
    writer = KitWriter(position, options)
    pdf = print_pdf(writer.html(), "kit")
    return Kit(pdf, writer.contents, writer.report.diagnostics + pdf.warnings)


class KitWriter:
    def __init__(self, position: Position, options: KitOptions) -> None:
        self._position, self._options, self._paper = position, options, PAPERS[options.paper]
        self.report = Report()
        self.contents = dict.fromkeys(("tiles", "counters", "markers", "chits", "cards"), 0)
        self._style = check_style(position.ruleset, self.report)
        self.report.raise_errors()
        self._view = view_of(position)
        self._artist = Artist(position, self._style) if position.world.board else None
        self._fragments = Fragments(position.ruleset)
        self._prose = self._fragments.text
        self._piles = find_piles(position, self.report)
        self._tracks = list(find_tracks(position, self._prose))

    def html(self) -> Html:
        ruleset, paper = self._position.ruleset, self._paper
        made = self._map(), self._counters(), self._cards(), *self._reading_matter()
        parts = [each for each in made if each and each.body]
        sizes = (
            f"@page {{ size: {paper.width}mm {paper.height}mm }}"
            f"@page turned {{ size: {paper.height}mm {paper.width}mm }}"
            f":root {{ --hx-box: {max(self._options.counter_size + 2, 18)}mm }}"
        )
        styles = "".join(each.read_text(encoding="utf-8") for each in (STYLESHEET, _KIT_STYLESHEET))
        title = f"{ruleset.files.title}: playtest kit"
        head = tag("head", tag("title", title), tag("style", Html(styles + sizes)))
        body = tag(
            "body",
            self._cover(parts),
            (tag("section.part", part.body, id=part.id) for part in parts),
        )
        sections = ruleset.rulebook.sections
        language = language_of("".join(each.prose for each in sections), len(sections))
        return group(Html("<!DOCTYPE html>"), tag("html", head, body, lang=language))

    def _cover(self, parts: list[_Part]) -> Html:
        position = self._position
        options = sorted(position.program.active_rules.options)
        rows = (
            tag(
                "tr",
                tag("th", part.title),
                tag("td", tag("a.from", href=f"#{part.id}")),
                tag("td", part.advice),
            )
            for part in parts
        )
        return tag(
            "header.cover",
            tag("p.kicker", "Playtest kit"),
            tag("h1", position.ruleset.files.title),
            wrap("h2", position.title),
            wrap("p", ["Options: ", listed(map(self._fragments.setting, options))] * bool(options)),
            tag(
                "p",
                f"Print on {self._paper.name} at 100%, not \u201cfit to page\u201d, and check the"
                " ruler at the foot of a sheet. Print on one side, except where this list says so.",
            ),
            tag("table.listed", rows),
            (tag("p.status.is-assumed", each.message) for each in self.report.diagnostics),
            tag("div.sources", (tag("p", self._prose.line(it)) for it in self._sources())),
        )

    def _sources(self) -> Iterator[str]:
        yield from self._position.ruleset.files.sources.values()
        if any(each.bit for each in self._position.world.doubts):
            yield "Some of the counters, map or set-up is assumed: `hexlex book` lists what."

    def _map(self) -> _Part | None:
        artist, board, options = self._artist, self._position.world.board, self._options
        if not (artist and board):
            return None
        if not board.grid:
            scale = options.counter_size / SIZE
            words = f"For counters of {options.counter_size:g} mm."
        elif isinstance(board.grid.tiling, Hexes):
            scale = options.hex / (HEX_RADIUS * 3**0.5)
            words = f"Hexes are {options.hex:g} mm from side to side."
        else:
            scale, words = options.hex / SQUARE_SIDE, f"Squares are {options.hex:g} mm."
        tiling = Tiling.fewest(self._paper, artist.box.grown(-_SPARE_MARGIN), scale)
        if tiling.pages > _MOST_TILES:
            message = f"the map would take {tiling.pages:,} pages, and {_MOST_TILES} is the most"
            raise error("kit-too-large", message, None, "give a smaller `--hex`")
        self.contents["tiles"] = tiling.pages
        (across, down), (width, height) = tiling.counts, tiling.size
        advice = f"{width:.0f} by {height:.0f} mm. {words}"
        if tiling.pages > 1:
            advice += (
                f" It takes {counted(down, 'row')} of {counted(across, 'page')}, which overlap by"
                f" {OVERLAP} mm. Cut each page between the marks at its top and left, and paste"
                " it over its neighbours so that the crosses meet."
            )
        return _Part("map", "Map", advice, group(tiles(tiling, artist, self._view, words)))

    def _counters(self) -> _Part:
        survey, most = Survey(self._position, self._style, self.report), self._options.markers
        markers = [
            Cardboard(marker_face(marker))
            for marker, bearers in survey.markers.items()
            for _ in range(min(len(bearers), most))
        ]
        markers += [Cardboard(Face(label=each.name)) for each in self._tracks]
        drawn = [
            it for pile in self._piles if not pile.are_cards for it in chits(pile, self._prose)
        ]
        counts = {"counter": len(survey.counters), "marker": len(markers), "chit": len(drawn)}
        self.contents |= {f"{noun}s": count for noun, count in counts.items()}
        every = survey.counters + markers + drawn
        sheets = counter_sheets(self._paper, self._options.counter_size, every)
        advice = ", ".join(counted(count, noun) for noun, count in counts.items() if count) + "."
        if paired := sum(len(each) for each in sheets if each[1:]):
            advice += (
                f" Print the first {paired} of these pages by themselves on both sides, turning on"
                " the long edge, or paste each sheet to its backs."
            )
        return _Part("counters", "Counters", advice + " Cut between the marks.", group(sheets))

    def _cards(self) -> _Part:
        piles = [each for each in self._piles if each.are_cards]
        count = self.contents["cards"] = sum(each.items.total() for each in piles)
        advice = f"{counted(count, 'card')}. Each fits in a sleeve, in front of a playing card."
        sheets = card_sheets(self._paper, piles, self._position, self._prose)
        return _Part("cards", "Cards", advice, group(sheets))

    def _reading_matter(self) -> Iterator[_Part]:
        tracks = group(each.html(self._prose) for each in self._tracks if each.boxes)
        aid = wrap("div.aid", player_aid(self._position, self._fragments))
        for id_, title, advice, body in (
            ("tracks", "Tracks", "Each marker starts in its shaded box.", tracks),
            ("set-up", "Set-up", "Where everything starts.", group(self._set_up())),
            ("aid", "Player aid", "The tables and modifiers. Print one for each player.", aid),
        ):
            if body:
                yield _Part(id_, title, advice, group(tag("h2.title", title), body))

    def _set_up(self) -> Iterator[Content]:
        layers = self._position.layers
        yield self._prose.paragraphs(layers[-1].text("about")) if layers else None
        if self._artist:
            svg = self._artist.draw(self._view, legend=True)
            width, height = (float(svg.attrib[side]) for side in ("width", "height"))
            scale = min(_ROOM_FOR_THE_SET_UP[0] / width, _ROOM_FOR_THE_SET_UP[1] / height, 0.3)
            svg.attrib |= {"width": f"{width * scale}mm", "height": f"{height * scale}mm"}
            yield tag("figure.whole", inline(svg))
        yield set_up_lists(self._view)
