# A starting position: the map, and every piece. A game starts from `demo` unless told otherwise.
title: The fight for the town
map: field
pieces:
  b1: {counter: infantry, side: blue, at: 0202}
  b2: {counter: cavalry, side: blue, at: 0103}
  r1: {counter: cavalry, side: red, at: 0402}
  r2: {counter: infantry, side: red, at: 0502}
