"""A game in progress, and those who answer its questions.

The machine runs the rules until they need a roll, a draw or a decision. `Game` keeps the answers
so far, and a copy of the machine now and then, so it can go back to any step or run a stretch
again with the trace on. That is how the log and every "why" are made: the game itself is never
traced.

`Session` is all that a front end sees. It seats an `Answerer` wherever no person sits, lets those
answer within a budget, keeps the record, and stops when a person is needed. It then gives a
`Prompt`, which says what is asked and which answers are legal, and a `PlayerView` of the position.
The terminal, the REPL, the workbench and the Python API differ only in how they show these two.
When a decision leaves a player unable to act or pass, `dead_ends` searches their own latest
decisions for a way through, and the session refuses the answer or backs up.

In a `together` the machine takes the bodies in the list's order. `sealed` holds the answers that
come early, so that a session has a prompt for each player and its steps never depend on who was
first.

Worked examples and `explain` ask one question and need no session: a `Script` answers for them.
"""
