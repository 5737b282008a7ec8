"""Searching for a position in which something happens. What is found is a *witness*.

A `trial` is one question in one position: a `stage` (a scenario, an example's set-up, or pieces
that are made up), some changes to it, a call, and the answers to its dice and decisions. The
`stock` holds the trials to start from, which are the calls that examples and random games made.

The `search` is a fuzzer. A *goal* runs each trial under one or two `versions` of the rules, and
says whether it is a hit. A trial that reached something new is kept, and `varying` makes further
trials from those that are kept: it changes only fields that the rules touch, mostly near the pieces
and places that the call names, with `values` drawn from the rules' own constants. Where a rule has
few enough `cases`, all are tried, and only then does finding nothing prove anything.

A hit must keep the invariants. `shrinking` takes away every piece and change that it can do
without. `writing` turns it into a worked example, and runs that as `hexlex test` would, so the
search's short cuts cannot make a false witness. `wording` says it in English.

`contrast` is the goal of two versions that disagree, and `finding` holds those of `hexlex find`.

Work is counted in steps of the machine. Each trial starts with empty caches, on rules and worlds
that nothing else has run, so a seed gives the same answer on any computer.
"""
