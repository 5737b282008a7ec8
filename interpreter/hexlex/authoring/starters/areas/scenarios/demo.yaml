# A starting position: the map, and every piece. A game starts from `demo` unless told otherwise.
title: The fight for the town
map: field
pieces:
  b1: {counter: infantry, side: blue, at: meadow}
  b2: {counter: cavalry, side: blue, at: camp}
  r1: {counter: cavalry, side: red, at: ridge}
  r2: {counter: infantry, side: red, at: market}
