"""The odds of a call: every situation that it can reach, and the exact chance of each ending.

1. `graph` runs the machine breadth first, giving it every answer to each request, and merges the
   situations that are equal. `dice` and `counting` cut a pool's rolls down to those that the rules
   can tell apart, and `cards` does so for a hand.
   `decisions` follows the given choices or a policy, or leaves a decision open.
2. `solving` lets chance flow through that graph. A cycle is a set of linear `equations`.
3. If decisions were left open, `extremes` finds the worst and the best that they can make of each
   figure, and which of them make a difference.

All of it draws on one allowance of `work`. What lies beyond a limit is reported as unresolved, so
the chances that are given stay exact. `sampling` estimates from random runs instead.
"""
