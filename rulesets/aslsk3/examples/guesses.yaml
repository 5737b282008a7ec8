title: Where a result rests on a reading of ours
scenario: proving-ground
places:
  B1: {terrain: grain}
pieces:
  plain: {counter: medium_tank, at: A6, front: {factor: 4}, side: {factor: 3}, rear: {factor: 3}}
  boxed: {counter: medium_tank, at: B6, front: {factor: 4, mark: boxed}}
steps:
  - {expect: {"damage(11, 9, hull, AP)": no_effect}, cites: [7.10 possible shock]}
  - {expect: {"damage(8, 9, hull, AP)": wreck}, not_cites: [7.10 possible shock]}
  - {expect: {kind_of_hit(7): normal}, cites: [critical hit]}
  - {expect: {"area_damage(4, 3, hull)": immobilization}, cites: [7.11 above K]}
  - {expect: {"area_damage(3, 3, hull)": immobilization}, not_cites: [7.11 above K]}
  - {expect: {6 in armour_factors(boxed): true}, cites: [7.11 turret]}
  - {expect: {max(armour_factors(plain)): 4}, not_cites: [7.11 turret]}
  - {expect: {"grain_in_the_way(@A2, @C2)": []}, cites: [half hexspine]}
  - {expect: {"grain_in_the_way(@A1, @C2)": [[B1]]}, not_cites: [half hexspine]}
  - {expect: {can_fire(t34): true}, not_cites: [7.10 shocked fire]}
  - do: check_for_shock(t34)
    dice: [4, 5]
    not_cites: [7.10 twelve, 7.10 shocked again]
  - {expect: {can_fire(t34): true}, cites: [7.10 shocked fire]}
  - {expect: {can_interdict(t34): true}, cites: [7.10 shocked fire]}
  - {expect: {can_fight(t34): true}, cites: [7.10 shocked fire]}
  - set: {t34.shock: unconfirmed_kill}
    do: check_for_shock(t34)
    dice: [6, 6]
    expect: {t34.shock: shocked, t34.stunned: none}
    cites: [7.10 twelve, 7.10 shocked again]
