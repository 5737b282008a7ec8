title: Shock passes, or turns out to have been a kill
scenario: proving-ground
pieces:
  tiger: {shock: shocked}
  t34: {shock: shocked}
  third: {counter: medium_tank, at: B6, shock: shocked}
steps:
  - expect:
      "{recovers(shocked, dr) for dr in 1..6}": [true, true, false, false, false, false]
      "{recovers(unconfirmed_kill, dr) for dr in 1..6}": [true, true, true, false, false, false]
  - do: rally()
    dice: [2, 3, 6]
    expect:
      tiger.shock: none
      t34.shock: unconfirmed_kill
      third.shock: unconfirmed_kill
      can_turn(t34): false
  - do: rally()
    dice: [3, 4]
    expect: {t34.shock: none, t34.wrecked: false, third.wrecked: true}
  - title: Nobody is left to roll
    do: rally()
  - title: A new shock replaces an unconfirmed kill
    set: {t34.shock: unconfirmed_kill}
    do: suffer(t34, shock)
    expect: {t34.shock: shocked}
