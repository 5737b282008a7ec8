title: Only the British stay at sea
map: europe
pieces:
  b1: {counter: british, at: britain}
  b2: {counter: british, at: atlantic}
  b3: {counter: british, at: britain}
  f1: {counter: french,  at: italy}
steps:
  - title: A unit that sets sail takes a sea check, and one that lands takes none
    do: move_and_fight(britain)
    choices:
      - marchers: []
      - move(b2, @spain)
      - sail(b1, @atlantic)
      - company: [b3]
    dice: [3, 1]
    expect:
      b1.face: face_up
      b3.face: flipped
      stack(britain, @atlantic): 1/1
      stack(britain, @spain): 1/0
      active: none
      b1.moved: false
      b1.sailed: false
