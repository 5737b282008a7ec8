"""The workbench: a page in the browser, and the server that evaluates every rule for it.

The page in `static` holds no rules. It posts a named request, `server` hands that to the
`Workbench`, and the reply is JSON with any drawing as SVG. `play` answers the requests about the
game from a `Session`. Each names the revision of the game that the page last saw, so a stale tab
changes nothing. Traces and scenes stay on the server, under `handles`, and are sent as the user
opens them. All that is shown of a game is made from one seat, by `seat_page`, and `hosting` gives
each player at another screen their own.
"""
