knights: {kind: Block, troops: knights, fire: 3, full: 2, steps: 2}
archers: {kind: Block, troops: archers, fire: 2, full: 3, steps: 3}
spears: {kind: Block, troops: spears, fire: 1, full: 4, steps: 4}
decoy: {kind: Block, troops: decoy, fire: 1, full: 1, steps: 1}
