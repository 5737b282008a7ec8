scenario: demo
pieces:
  s1: {at: 0202}
