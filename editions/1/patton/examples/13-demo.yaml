title: Towns and losses decide the demo
scenario: demo
steps:
  - expect: {count(Unit): 40, score(US): 7, score(Axis): 12, winner(): Axis}
  - {do: eliminate(k1)}
  - {do: "move(a1, @1210)", expect: {score(US): 9, score(Axis): 11}}
  - {do: eliminate(k2)}
  - {title: A tie is not enough., do: eliminate(k3), expect: {score(US): 11, winner(): Axis}}
  - {do: eliminate(k4), expect: {winner(): US}, cites: [demo]}
