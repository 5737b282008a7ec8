title: The pool and an HQ do not attack the same hex
scenario: drill
state: {support_points: 1}
pieces:
  hq: {at: 0304}
  rifle1: {at: 0404}
  gren1: {at: 0504}
steps:
  - {do: "bombard(@0504, 1)", dice: [1], expect: {gren1.order: steady}}
  - {do: "support(hq, @0504)", refused: support limits}
