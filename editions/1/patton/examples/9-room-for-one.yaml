title: The first unit to retreat fills the only hex
about: From the corner, 0106 lies over water and tank1 holds 0206. It has no zone, being exhausted.
scenario: drill
pieces:
  tank1: {at: 0206, exhausted: true}
  gren1: {at: 0107}
  gren2: {at: 0107}
  fort: {at: 0207}
steps:
  - do: apply(DR, {tank1}, {gren1, gren2})
    expect: {gren1.at: 0207, gren2.eliminated: true}
