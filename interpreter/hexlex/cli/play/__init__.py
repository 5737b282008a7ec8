"""A game at the terminal.

`terminal_game` lets the session run until a person is needed, and prints each step. `prompt` then
reads that person's words until they make a whole answer. A line that is a command, such as `map` or
`why`, is obeyed instead.
"""
