title: (02) The order of activation
source: qa
map: europe
steps:
  - do: order_phase()
    dice: [2]
    expect:
      it: [prussia, france, austria, russia, spain, britain]
  - do: order_phase()
    dice: [5]
    expect:
      it: [prussia, austria, russia, spain, france, britain]
