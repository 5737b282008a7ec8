title: Tipped off
about: Seven kegs are ashore on the islands, and the Revenue has already seized another.
scenario: demo
state:
  score: {revenue: 1}
