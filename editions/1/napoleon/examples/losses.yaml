title: A force of 1/1 survives two hits, and not three
map: europe
pieces:
  a1: {counter: austrian, at: italy}
  a2: {counter: austrian, at: italy, face: flipped}
  p1: {counter: prussian, at: italy}
  p2: {counter: prussian, at: italy, face: flipped}
steps:
  - do: take_hits(austria, @italy, 0)
    expect:
      stack(austria, @italy): 1/1
      hits_to_destroy({a1, a2}): 3
  - do: take_hits(austria, @italy, 2)
    choices: [face: flipped]
    expect: {a1.face: flipped, a2.at: none}
  - title: With three hits there is nothing to choose
    do: take_hits(prussia, @italy, 3)
    expect:
      stack(prussia, @italy): 0/0
