title: The march on Saltby
map: marches
pieces:
  bf: {counter: foot, side: blue, count: 10}
  bg: {counter: guard, side: blue, count: 4}
  bh: {counter: horse, side: blue, count: 4}
  ba: {counter: guns, side: blue, count: 4}
  rf: {counter: foot, side: red, count: 7}
  rm: {counter: militia, side: red, count: 6}
  rh: {counter: horse, side: red, count: 3}
  ra: {counter: guns, side: red, count: 2}
