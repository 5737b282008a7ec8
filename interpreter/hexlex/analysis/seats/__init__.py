"""A game as one viewer has it. This is all that a front end shows anything from.

`seat_at(session, player)` gives a `Seat`, with the viewer's position, log, prompt and answers, and
their "why", questions and odds. Where the rules hide nothing it reads the session directly. Where
they do it is a `SecretSeat`, which makes all of that from the viewer's `Knowledge`, so a front end
has nothing to filter. `Seat(session)` is the referee's, who sees and answers everything.
While a `together` is open, a seat reads a game that lacks the bodies that are sealed from it.

A `HotSeat` says whose seat a shared screen shows.
"""

from hexlex.analysis.seats.hot_seat import HotSeat
from hexlex.analysis.seats.seat import Seat
from hexlex.analysis.seats.secret_seat import seat_at

__all__ = ["HotSeat", "Seat", "seat_at"]
