# A worked example. Replace it with those that your rulebook prints: `hexlex test` runs them all.
title: The pieces are set up
scenario: demo
steps:
  - expect:
      b1.strength: 4
      distance(b1.at, r1.at): 2
