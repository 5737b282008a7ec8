# The counter sheet. Each entry gives the fields of a `kind` in rules/0-types.rules.
infantry: {kind: Unit, strength: 4, movement: 2}
cavalry: {kind: Unit, strength: 2, movement: 3}
