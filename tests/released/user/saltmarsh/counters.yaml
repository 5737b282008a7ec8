foot: {kind: Unit, strength: 2, movement: 2}
guards: {counter: foot, strength: 4}
levy: {kind: Unit, strength: "1?", movement: "?"}
