# The three tanks of the source's example. "?" is a value that it does not give, and "0?" a guess.
unknown_tank:
  kind: Vehicle
  front: "?"
  side: "?"
  rear: "?"
  size: "0?"
  movement: "?"
  cmg: "?"
  aamg: "?"
  rmg: "?"
  close_defence: "?"

king_tiger: {counter: unknown_tank, model: King Tiger, owner: axis, nation: germany, gun: 88LL, calibre: 88}

t34_85:
  counter: unknown_tank
  owner: allies
  nation: russia
  gun: "85L?"
  calibre: 85
  front: {factor: 11}
  side: {factor: 6, mark: boxed}

is_2:
  counter: unknown_tank
  owner: allies
  nation: russia
  gun: "122L?"
  calibre: "122?"
  front: {factor: 14, mark: boxed}

# Counters for the demo scenario and for our own examples.
heavy_tank:
  kind: Vehicle
  assumed: Made up, loosely after a Tiger I.
  model: Tiger
  owner: axis
  nation: germany
  gun: 88L
  calibre: 88
  movement: 8
  front: {factor: 11}
  side: {factor: 8}
  rear: {factor: 8}
  cmg: 4
  close_defence: 16

medium_tank:
  kind: Vehicle
  assumed: Made up, loosely after a T-34/85.
  owner: allies
  nation: russia
  gun: 85L
  calibre: 85
  movement: 10
  front: {factor: 11}
  side: {factor: 6, mark: boxed}
  rear: {factor: 6, mark: boxed}
  cmg: 4
  aamg: 2

rifle_squad:
  kind: Infantry
  assumed: Made up.
  size: squad
  firepower: 4
  morale: 7
  movement: 4

leader:
  kind: Infantry
  assumed: Made up.
  size: single_man
  leadership: -1
  morale: 8
  movement: 4
