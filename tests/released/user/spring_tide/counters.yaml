meg: {kind: Band, side: smugglers, pace: 2, wits: 2}
parson: {kind: Band, side: smugglers, pace: 2, wits: 1}
otter: {kind: Band, side: smugglers, pace: 2, wits: 1, boat: true}
dragoons: {kind: Band, side: revenue, pace: 3, wits: 0}
captain: {kind: Band, side: revenue, pace: 2, wits: 2}
cutter: {kind: Band, side: revenue, pace: 2, wits: 1, boat: true}
