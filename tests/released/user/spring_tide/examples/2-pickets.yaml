title: Round the picket and in at the back door
scenario: demo
pieces:
  meg: {at: cockle_bank}
  parson: {at: custom_house}
  cutter: {at: saltings}
  dragoons: {at: thornby}
steps:
  - title: The captain bars the way through the Custom House
    do: move(meg, @gallows_hill)
    refused: 3.4
  - title: The cutter cannot bar the marsh, but the dragoons spoil the market
    do: move(meg, @thornby)
    expect: {meg.kegs: 1, score(smugglers): 1}
    cites: [3.5, 4.4]
  - title: A smuggler may always leave a picket behind, and nobody watches the Abbey
    do: move(parson, @abbey)
    expect: {parson.kegs: 0, score(smugglers): 3}
  - title: The Revenue passes its own pickets, and has nothing to sell
    set: {captain.at: gallows_hill}
    do: move(dragoons, @abbey)
    not_cites: [4.3]
  - title: Meg carries her last keg over the hill
    set: {captain.at: custom_house}
    do: move(meg, @abbey)
    expect: {meg.kegs: 0, score(smugglers): 4}
