title: An ambush lets a tank attack first, but only once
scenario: proving-ground
pieces:
  rifles: {at: D2}
steps:
  - do: close_combat(@D2, allies, axis)
    choices: ["attack_infantry(tiger, rifles)", [CMG], "assault(rifles, tiger)"]
    dice: [3, 3, 1, 2]
    expect: {tiger.wrecked: true}
    cites: [3.8 ambush]
