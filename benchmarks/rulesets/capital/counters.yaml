armour: {kind: Unit, side: invader, full: 8, weak: 4, movement: 6}
infantry: {kind: Unit, side: invader, full: 5, weak: 2, movement: 4}
guards: {kind: Unit, side: defender, full: 8, weak: 4, movement: 4}
militia: {kind: Unit, side: defender, full: 4, weak: 2, movement: 3}
