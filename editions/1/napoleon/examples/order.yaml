title: France's place in the order, on the faces that the source does not show
map: europe
steps:
  - expect:
      activation_order(1): [france, prussia, austria, russia, spain, britain]
      activation_order(3): [prussia, austria, france, russia, spain, britain]
      activation_order(4): [prussia, austria, russia, france, spain, britain]
      activation_order(6): [prussia, austria, russia, spain, britain, france]
