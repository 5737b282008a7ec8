"""Secrets for compiled code: audiences, and the stop at what a viewer's world leaves out."""

from __future__ import annotations

from typing import NoReturn

from hexlex.checker.types import Field, Kind
from hexlex.core import decks
from hexlex.core.values import Value
from hexlex.core.wording import joined
from hexlex.runtime.context import Context, SecretError
from hexlex.runtime.requests import Request
from hexlex.runtime.secrets import Secret, Unidentified, Worded
from hexlex.runtime.sites import Site
from hexlex.runtime.trace.nodes import target_text


def audience(c: Context, players: tuple[Value, ...]) -> frozenset[Value] | None:
    """None is everyone."""
    everyone, found = c.world.rulebook.players, frozenset(players)
    return None if everyone and len(found) == len(everyone.members) else found


def seen_by(c: Context, players: tuple[Value, ...], request: Request) -> Request:
    request.audience = audience(c, players)
    return request


def worded(text: str, values: tuple[Value, ...], is_title: bool) -> Worded:
    found = Worded(text)
    found.values, found.is_title = values, is_title
    return found


# ---- In a viewer's world


def known(c: Context, site: Site, key: Value, value: Value) -> Value:
    """A value that was read from the field `site.subject`."""
    if type(value) is Secret:
        _stop(c, site, f"`{target_text(site.subject.name, key)}`", site.subject)
    return value


def length(value: Value, is_deck: bool) -> int:
    """Of a list or a deck, hidden or not."""
    if type(value) is Secret:
        return value.length or 0
    return decks.size(value) if is_deck else len(value)


def located(c: Context, site: Site) -> None:
    """Stops if some piece of the kind `site.subject` could be anywhere."""
    world = c.world
    for piece in (each for each in world.pieces.values() if site.subject.name in each.kinds):
        field = world.kind_of[piece].fields.get("at")
        if field and field.changing:
            value = c.state.read(field, piece)
        else:
            value = field and getattr(piece, f"f{field.number}")
        if field and type(value) is Secret:
            _stop(c, site, f"`{piece}.at`", field)


def identified(c: Context, site: Site, piece: Value) -> Value:
    """A piece, of which it is asked whether it is of the kind `site.subject`."""
    if type(piece) is Unidentified and c.world.kind_of[piece] in site.subject.lineage():
        _stop(c, site, f"which piece `{piece}` is", site.subject)
    return piece


def all_identified(c: Context, site: Site) -> None:
    for piece in c.world.pieces.values():
        identified(c, site, piece)


def _stop(c: Context, site: Site, what: str, subject: Field | Kind) -> NoReturn:
    secrets, veil = c.link.active_rules.secrets, c.world.veil
    assert secrets and veil
    sections = secrets.sections(subject)
    by = joined((each.label for each in sections), "or")
    message = f"{what} is hidden from {veil.whose} by {by}"
    raise SecretError(message, site.span, sections)
