title: A regrouping friend does not open a zone
scenario: drill
pieces:
  hq: {at: 0501}
  rifle1: {at: 0201, order: regrouping}
  gren1: {at: 0202}
steps:
  - {expect: {"open_to_supply(@0201, US)": false, traces_supply(hq): false}, cites: [regrouping]}
