"""The hunt for contradictions: conflicts, gaps, and amendments that can never apply.

`hunt` goes through the rules, and `rule_search` runs each on many inputs (`sweeps`). A finite type
is tried at all its values. An open one is tried at the `boundaries` that the code's constants
suggest, and at the `thresholds` that are sure to reach every case of the `when`s, if they only
compare it. That settles a rule unless its values, too, work with an open input (`blind_spots`).
A rule that is not settled is then run on a broad spread of numbers, and is reported as only
partly searched. All that is done again under each setting of the options that bear on the rule.

Rules about pieces and places, and procedures, actions and triggers, have too many inputs for that.
`in_positions` searches for a witness to their faults, and they too count as partly searched.
Every conflict and gap is a call that really ran.
"""
