"""What the rules hide, and from whom.

Each piece of state and each family of kinds that a `hide` names gets a *rule of sight*, which no
author can name: it takes a player and the keys, or a player, a thing and one part of it, and is
true. `lines` makes each `hide` a `forbid` of that rule and each `show` a `permit`, so citations,
`despite`, options, coverage and mutants treat them like any other. `sees(...)` calls it (`sight`).

`secrets` lists what may be hidden under one choice of options. `flow` follows hidden values through
the code. Who sees what in a game is for `game.knowledge`.
"""
