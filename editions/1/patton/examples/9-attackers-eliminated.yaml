title: AE eliminates every attacker
scenario: drill
pieces:
  scout: {at: 0403}
  sapper: {at: 0404}
  panzer: {at: 0504}
steps:
  - do: fight({scout, sapper}, @0504)
    dice: [1]
    expect: {it: AE, scout.at: none, sapper.eliminated: true, panzer.exhausted: false}
