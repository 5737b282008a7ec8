"""What a player must put right before they may end a phase, such as a stack that is too large."""

from __future__ import annotations

from typing import TypeGuard

from hexlex.opponent.reading.victory import Margin
from hexlex.opponent.trial import Trial
from hexlex.runtime.requests import Offer, Request


def has_duty(request: Request | None) -> TypeGuard[Offer]:
    """Whether it is an offer of any number of actions, with a `finish when`."""
    subject = request.site.subject if isinstance(request, Offer) else None
    return bool(subject and subject.finish and not subject.once)


def progress(margin: Margin, before: Trial, after: Trial) -> int:
    """1 if an action has brought the `finish when` nearer to holding, -1 if further, or else 0."""
    offer, again = before.request, after.request
    if not (has_duty(offer) and isinstance(again, Offer) and again.site is offer.site):
        return 0
    if again.may_pass or offer.may_pass:
        return again.may_pass - offer.may_pass
    then, now = (
        margin.nearness(offer.site.subject.finish, offer.player, it) for it in (before, after)
    )
    return (now > then) - (now < then)
