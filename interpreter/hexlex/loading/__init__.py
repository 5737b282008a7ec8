"""From a ruleset's files to a position that can be asked questions.

`ruleset` reads and checks the rules once. A `position` is a stack of documents: a scenario, and
perhaps others that change it. `counters` merges what they say of each piece, and `setup` turns
that and the map into a world of things with their fixed fields, and a first state. `sharing` lets
a position reuse the things of the one that it starts from. The state must then keep the
`invariants`. After that, `changes` alters the state from outside the rules, `restating` writes a
state as one more document, and `questions` checks what a user asks against the position's names.
"""
