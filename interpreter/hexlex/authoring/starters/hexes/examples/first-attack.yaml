# A worked example, such as a rulebook prints. `hexlex test` checks each step against the rules.
title: Through the woods and into the attack
scenario: demo
steps:
  - do: move(b1, @0302)  # In code, `@` starts the name of a place.
    expect: {b1.at: 0302}
    cites: [2.1, 2.2]
  - do: move(b1, @0301)
    refused: 2.1  # It has moved already.
  - do: attack(b1, r1)
    dice: [4]
    saw:
      - column: 2:1
    expect: {it: DE, r1.at: none}
    cites: [3.2, 3.3]
