title: "The published rules: a tank's weapons in close combat"
scenario: proving-ground
options: [rulebook]
pieces:
  rifles: {at: D2}
  grenadiers: {at: D2}
  t34: {assaulted: true, calibre: 15, ife: 6}
  casemate: {counter: medium_tank, at: B6, calibre: 15, ife: 6, mounting: no_turret}
  open: {counter: heavy_tank, at: B2, assaulted: true, exposed: true}
  dazed: {counter: heavy_tank, at: F2, assaulted: true, stunned: stun}
steps:
  - expect:
      ready_weapons(tiger): [CMG]
      ready_weapons(t34): [CMG, IFE]
      ready_weapons(casemate): [CMG]
  - {do: discharge(tiger), refused: close defence}
  - {do: discharge(t34), refused: close defence}
  - {do: discharge(open), refused: close defence}
  - {do: discharge(dazed), refused: 7.10 stun}
  - do: assault(rifles, tiger)
    dice: [4, 4]
  - title: 4 is a K at 16 firepower, for friend and foe
    do: discharge(tiger)
    dice: [2, 2]
    expect: {rifles.size: half_squad, grenadiers.size: half_squad}
  - {do: discharge(tiger), refused: close defence}
