title: Each unit takes one step of recovery
scenario: drill
pieces:
  hq: {at: 0301, order: disrupted}
  rifle1: {at: 0701, order: disrupted}
  rifle2: {at: 0801, order: disrupted}
  sapper: {at: 1301, order: regrouping}
  tank1: {at: 1301, order: doubly_disrupted}
  stray: {at: 0301, order: disrupted}
  gren1: {at: 0107, order: disrupted}
steps:
  - title: The command range is 4. The R that rifle2 gets stays for a turn.
    do: recovery_phase(US)
    saw: [{after: recover(stray), expect: {hq.order: disrupted}}]
    expect:
      rifle1.order: steady
      rifle2.order: regrouping
      sapper.order: steady
      tank1.order: disrupted
      stray.order: regrouping
      hq.order: steady
      gren1.order: disrupted
    cites: [10.1, 10.1.1, 10.1.2, 10.1.3, 10.2]
  - {do: recovery_phase(US), expect: {rifle2.order: steady, tank1.order: regrouping}}
  - title: A unit whose HQ is off the map is out of command.
    do: recovery_phase(Axis)
    expect: {gren1.order: regrouping}
