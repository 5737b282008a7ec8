title: The French may cross a sea, but not stay there
map: europe
pieces:
  f1: {counter: french, at: france}
  f2: {counter: french, at: france, forced: true}
state: {active: france}
steps:
  - do: sail(f1, @atlantic)
    refused: staying at sea
  - title: Nobody sails to an area that can be reached by land
    do: sail(f1, @rhine)
    refused: sea
  - title: Russia is three areas away by sea
    do: sail(f1, @russia)
    refused: sea
  - do: sail(f2, @russia)
    expect: {f2.at: russia, f1.at: france}
  - do: sail(f1, @britain)
    expect: {f1.at: britain, f1.sailed: true}
