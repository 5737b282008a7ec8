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
  close_defence: "?"

king_tiger: {counter: unknown_tank, owner: axis, nation: germany, gun: 88LL, calibre: 88}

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
