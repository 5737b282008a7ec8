"""The REPL, which holds a position while an author evaluates, acts and asks why.

Each line that changes something is a move from one of the `moments` to the next, and no moment is
ever changed. So undoing forgets the last one, and reloading makes the same moves under the new
rules (`history`). A call that waits for answers is a `Session`, as in any game.
"""
