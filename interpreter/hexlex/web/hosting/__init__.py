"""Play at a distance: `hexlex serve --listen`.

The `lobby` turns the key in an address into a link: the host's, a seat's or a spectator's. A link
is a table of requests, and what is not in its table cannot be asked. A guest's table is made by
`guests` from one `Seat`, the game as that viewer knows it, with scenes and traces of its own. So
no request of a guest can name a secret, or a handle of another seat.

Linked code is not safe for threads, so each hosted `game` loads the rules for itself and does all
its work on a thread of its own. The `server`'s event loop only passes requests on, holds each guest
to an `allowance`, and answers the pulse by which pages learn of a move.

An answer is in the game's record before it is confirmed, and the `store` keeps the links. After a
restart, a game is taken up from its record when somebody first asks for it.
"""
