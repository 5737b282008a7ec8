title: Deploying in secret
scenario: demo
steps:
  - title: A block goes into its own home
    do: deploy(west_knights, @bridge)
    refused: 1.3
  - title: Each house must place all four. Both are asked from the empty map
    do: deploy_armies()
    choices:
      - deploy(west_knights, @mill)
      - deploy(west_archers, @mill)
      - deploy(west_spears, @west_hall)
      - deploy(west_decoy, @orchard)
      - deploy(east_knights, @fen)
      - deploy(east_archers, @east_hall)
      - deploy(east_spears, @quarry)
      - deploy(east_decoy, @quarry)
    expect: {west_knights.at: mill, east_knights.at: fen, count(Block at @quarry): 2}
  - title: It is placed only once
    do: deploy(west_knights, @orchard)
    refused: 1.3
  - title: The enemy sees where it is, but not what it is
    expect:
      sees(east, west_knights.at): true
      sees(east, west_knights.steps): false
      sees(east, west_knights): false
      sees(west, west_knights.steps): true
    cites: [1.2]
