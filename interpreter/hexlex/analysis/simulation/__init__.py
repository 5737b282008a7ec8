"""Games that nobody attends, for `hexlex simulate`.

Each game has a random generator of its own, seeded by the run's seed and the game's number
(`games`). The computer, where it is among the `players`, is seeded by the same two. So batches can
go to any process (`parallel`) or any worker of a `cluster`, and the report is the same. A worker
sends back only how each game ended, and for a report its `course`. To record a fault, `running`
plays the shortest game that met it again. `variants` makes such a run for each value of an option,
and compares them seed by seed.
"""
