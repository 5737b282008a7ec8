title: One keg too many
scenario: demo
steps:
  - title: Meg has two kegs, so she has room for just one
    do: load(meg, 2)
    refused: 4.1
  - do: load(meg, 1)
    expect: {meg.kegs: 3, pace(meg): 1, destinations(meg): [beacon]}
  - title: There is no brandy at the Chapel
    do: load(parson, 1)
    refused: 4.1
  - title: The Revenue takes none, even in a cove
    set: {captain.at: gullhaven}
    do: load(captain, 1)
    refused: 4.1
