foot: {kind: Unit, arm: infantry, strength: 3, movement: 4}
guard: {kind: Unit, arm: infantry, strength: 5, movement: 4}
militia: {kind: Unit, arm: infantry, strength: 2, movement: 3}
horse: {kind: Unit, arm: cavalry, strength: 2, movement: 6}
guns: {kind: Unit, arm: artillery, strength: 4, movement: 3}
