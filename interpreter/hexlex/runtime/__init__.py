"""What compiled rules run on: a world, a state and the machine.

A `World` is what a position fixes: places, edges and pieces. A `State` is all that can change, in
columns that copies share until one is written. Compiled code gets both through a `Context`, which
also gathers the citations, the trace and the work done.

A rule is a plain call. A procedure may have to wait for a die or a player, so it comes as blocks,
and the `Machine` runs one block after another until one asks for something. It then stops with a
request. Since its frames are data, a waiting machine can be copied, compared and given each answer
in turn, which is all that odds, undo and looking ahead need.

The floors, from the bottom: the state; the world and the trace; `support`, which compiled code
calls; `why_not` and `legality`; the machine. `linkage` is the agreement with the compiler, which
stands above them all.
"""
