"""A question to a player, with its options and as much of the map as fits the screen."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from hexlex.checker import types
from hexlex.checker.active_rules import ActiveRules
from hexlex.checker.model import Routine, Section
from hexlex.core.values import Member, Piece, Place, Route, Value, as_text, route_text
from hexlex.game.snapshots import PlayerView
from hexlex.naming import calls
from hexlex.naming.names import filled, name_of
from hexlex.render.outline import Display
from hexlex.render.text.boards import flowed, forces_lines, place_of, state_lines, summary
from hexlex.render.text.explanations import wrapped
from hexlex.render.text.hexmaps import from_the_middle, map_lines
from hexlex.render.words.happenings import request_text
from hexlex.runtime.requests import Act, Choose, ChooseSome, Draw, Offer, Request, Roll

_MOST_DESCRIBED_UNDER_A_MAP = 6
_LINES_OF_BARE_NAMES = 3
_LINES_OF_STATE_UNDER_A_MAP = 2
_MOST_LISTED = 1_000


def own_places(view: PlayerView) -> list[Place]:
    """Where the player's pieces are, or else anyone's; the middle one first."""
    occupied = [each for each in view.world.places if view.pieces_at(each)]
    own = [each for each in occupied if view.owner(view.pieces_at(each)[0]) is view.player]
    return from_the_middle(view, own or occupied)


def _listed(option: Value) -> str:
    return route_text(option) if isinstance(option, Route) else as_text(option)


def phrased_question(partial: Act) -> str | None:
    """The author's own way to ask for an action's next argument."""
    definition = calls.definition_of(partial.action)
    phrase = definition.local_phrases.get(definition.parameters[len(partial.arguments)].name)
    return filled(phrase, calls.bound(definition, partial.arguments)) if phrase else None


def parameter_question(partial: Act) -> str:
    """Asks for an action's next argument, after the words for the action so far."""
    name, type_ = partial.action.parameters[len(partial.arguments)]
    sort = str(type_).lower() if isinstance(type_, types.Declared) else name
    if types.is_numeric(type_) and len(name) > 2 and re.search("[^s]s$", name):
        return f"how many {name.replace('_', ' ')}?"
    if name in ("to", "from", "at", "into"):
        return f"{name} which {sort}?"
    return f"which {(name if len(name) > 2 else sort).replace('_', ' ')}?"


@dataclass
class Question:
    """`partial` is the action that is being put together, if any."""

    active_rules: ActiveRules
    view: PlayerView
    request: Request
    partial: Act | None
    options: Sequence[Value]
    can_go_back: bool
    is_begun: bool  # The player has chosen an argument.

    def lines(
        self, display: Display, with_position: bool, in_full: bool
    ) -> tuple[list[Text], bool]:
        """Also tells whether the options were shown with numbers."""
        board = self.view.world.board
        places = {each for each in self.options if isinstance(each, Place)}
        places.update(*(each[0] for each in self.options if isinstance(each, Route)))
        with_map = bool(board and board.is_grid and (places or with_position) and not in_full)
        room = _MOST_DESCRIBED_UNDER_A_MAP if with_map else display.lines
        one_a_line = len(self.options) <= room or (in_full and len(self.options) <= 2 * room)
        numbered = one_a_line and self._can_be_numbered()
        lines = wrapped(self._wording(), display.width, style="bold")
        if (section := self._section()) and section.status == "assumed":
            guess = f"This is asked under {section.label}, which is assumed."
            lines += wrapped(guess, display.width, style="yellow")
        if one_a_line:
            lines += self._described(display.width, numbered)
        else:
            lines += self._named(display.width, in_full)
        if with_position:
            most = _LINES_OF_STATE_UNDER_A_MAP if with_map else display.lines // 2
            lines[:0] = islice(state_lines(self.view, display.width), most)
        if with_map:
            lines[:0] = map_lines(
                self.view, self._focus(), places, display.width, display.lines + 2 - len(lines)
            )
        elif with_position:
            lines[:0] = forces_lines(self.view, display.width)
        return lines, numbered

    def _section(self) -> Section | None:
        """That of the action under way, or else of the request. An offer only lists actions."""
        if self.partial and (definition := self.active_rules.definition(self.partial.action)):
            return definition.section
        return None if isinstance(self.request, Offer) else self.request.site.section

    def _focus(self) -> list[Place]:
        """What has been chosen so far matters most, and then the options."""
        chosen = reversed(self.partial.arguments if self.partial else ())
        if ways := [each[0] for each in self.options if isinstance(each, Route)]:
            return from_the_middle(self.view, [place for way in ways for place in way])
        chosen_at = filter(None, (place_of(self.view, each) for each in chosen))
        options_at = list(filter(None, (place_of(self.view, each) for each in self.options)))
        return [*chosen_at, *from_the_middle(self.view, options_at)] or own_places(self.view)

    def _wording(self) -> str:
        request = self.request
        asked = request_text(request)
        if isinstance(request, Roll):
            faces = "face" if request.count == 1 else "faces"
            return f"{asked}, and type the {faces}."
        if isinstance(request, Draw):
            return f"{asked}, and type what you drew."
        if isinstance(request, Choose):
            return request.prompt or f"{asked}."
        if isinstance(request, ChooseSome):
            return f"{request.prompt or f'{asked}.'} (several, `all` or `none`)"
        assert isinstance(request, Offer)
        ways_out = ["`back`"] * self.can_go_back
        if request.may_pass and not self.is_begun:
            ways_out.append("`pass`")
        return self._next_word() + (f" (or {', '.join(ways_out)})" if ways_out else "")

    def _next_word(self) -> str:
        if self.partial is None:
            return "Which action?"
        so_far = calls.order(self.partial.action, self.partial.arguments)
        return phrased_question(self.partial) or f"{so_far}: {parameter_question(self.partial)}"

    def _can_be_numbered(self) -> bool:
        """Not if an option could be taken for another's number."""
        return not any(
            type(each) in (int, Fraction) or re.fullmatch("[0-9]{1,2}", as_text(each))
            for each in self.options
        )

    def _described(self, width: int, numbered: bool) -> Iterator[Text]:
        column = max((cell_len(_listed(each)) for each in self.options), default=0)
        for number, option in enumerate(self.options, 1):
            line = Text.assemble(
                (f"  {number:>2}  " if numbered else "  ", "dim"),
                set_cell_size(_listed(option), column),
                "  ",
            )
            about, later, margin = self._about(option), list[Text](), " " * line.cell_len
            if isinstance(option, Member) and about:  # A card's text is needed whole.
                first, *later = wrapped(about, width, margin, margin, "dim")
                about = first.plain.strip()
            line.append(about, "dim")
            line.rstrip()
            line.truncate(width, overflow="ellipsis")
            yield from (line, *later)

    def _about(self, option: Value) -> str:
        if isinstance(option, Routine):
            definition = self.active_rules.definition(option)
            is_assumed = definition and definition.section.status == "assumed"
            return definition.section.label + " (assumed)" * bool(is_assumed) if definition else ""
        if isinstance(option, Member) and option.phrase:
            meaning = name_of(option)
            meaning = "" if meaning.casefold() == option.name.casefold() else meaning
            return summary(self.view, option) or meaning
        return (
            f"costs {as_text(option[1])}"
            if isinstance(option, Route)
            else summary(self.view, option)
        )

    def _named(self, width: int, in_full: bool) -> list[Text]:
        names = []
        for option in self.options[:_MOST_LISTED]:
            place = place_of(self.view, option) if isinstance(option, Piece) else None
            names.append(Text.assemble(_listed(option), (f" {place}" if place else "", "dim")))
        lines = list(flowed(names, width, "  ", "  "))
        is_cut = len(names) < len(self.options)
        if len(lines) > _LINES_OF_BARE_NAMES and not in_full:
            rest = f"  ... {len(self.options):,} in all; an empty line lists them"
            return [*lines[: _LINES_OF_BARE_NAMES - 1], Text(rest, "dim")]
        return lines + [Text(f"  ... {len(self.options):,} in all", "dim")] * is_cut
