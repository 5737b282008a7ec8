title: The four ways to a STUN, and the recall that follows
scenario: proving-ground
pieces:
  t34: {exposed: true, shaken: true}
  twelve: {counter: medium_tank, at: A6, exposed: true}
  wounded: {counter: medium_tank, at: B6, exposed: true}
  killed: {counter: medium_tank, at: C6, exposed: true}
steps:
  - title: A shaken crew fails on 8, and this is its second stun
    do: crew_under_fire(t34, MC)
    dice: [4, 4]
    expect: {t34.stunned: STUN, can_fire(t34): false, t34.recalled: false}
  - do: crew_under_fire(twelve, MC)
    dice: [6, 6]
    expect: {twelve.stunned: STUN}
  - do: crew_under_fire(wounded, K)
    expect: {wounded.stunned: STUN}
  - do: crew_under_fire(killed, KIA)
    expect: {killed.stunned: STUN, killed.exposed: false}
  - do: end_player_turn()
    expect: {killed.stunned: none, killed.recalled: true, killed.shaken: true}
    cites: [7.10 STUN]
