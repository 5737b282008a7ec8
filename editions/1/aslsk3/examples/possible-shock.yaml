title: A possible shock tests the crew's morale
scenario: proving-ground
pieces:
  t34: {moving: true, exposed: true}
steps:
  - expect:
      "{crew_morale(n) for n in {germany, britain, russia, usa, italy}}": [8, 8, 8, 7, 7]
  - title: A Russian crew passes on 8
    do: to_kill(tiger, t34, AP, hull, normal)
    dice: [5, 5, 4, 4]
    expect: {it: possible_shock, t34.shock: none, t34.moving: true, can_turn(t34): true}
  - title: It fails on 9
    do: to_kill(tiger, t34, AP, hull, normal)
    dice: [5, 5, 4, 5]
    expect: {t34.shock: shocked, t34.moving: false, t34.exposed: false, t34.spent: 0}
    cites: [7.10 crew morale, 7.10 shock]
  - title: The source lets a shocked tank fire, though it cannot turn
    expect:
      can_turn(t34): false
      can_move(t34): false
      can_expose(t34): false
      can_fire(t34): true
  - do: fire(t34, grenadiers, ATT, HE)
    refused: 7.10 shock
