"""Random games, for `hexlex simulate`.

Each game has a random generator of its own, seeded by the run's seed and the game's number
(`games`). So batches can go to any process (`parallel`) or any worker of a `cluster`, and the
report is the same. A worker sends back only how each game ended. To record a fault, `running` plays
the shortest game that met it again.
"""
