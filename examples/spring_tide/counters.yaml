gang: {kind: Band, side: smugglers, pace: 2, wits: 1}
patrol: {kind: Band, side: revenue, pace: 2, wits: 1}
