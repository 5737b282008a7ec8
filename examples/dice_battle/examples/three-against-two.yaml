title: Three armies against two
steps:
  - title: Six beats five, and the tie on three goes to the defender
    do: round(3, 2)
    dice: [3, 6, 1, 3, 5]
    expect: {it.attackers: 1, it.defenders: 1}
  - title: Four armies roll only three dice, and the last defender falls to two
    do: battle(4, 3)
    dice: [6, 5, 1, 5, 5,  2, 2, 2, 1, 6,  4, 1, 3]
    expect: {it: attacker}
  - title: A lone attacker ties and is lost
    do: battle(1, 1)
    dice: [4, 4]
    expect: {it: defender}
