title: It takes a face-up enemy to cause a rout
map: europe
pieces:
  f1: {counter: french,  at: italy,  face: flipped}
  r1: {counter: russian, at: italy,  face: flipped}
  f2: {counter: french,  at: rhine,  face: flipped, count: 2}
  r2: {counter: russian, at: rhine}
  r3: {counter: russian, at: rhine,  face: flipped}
  f3: {counter: french,  at: warsaw, routed_in: prussia}
  r4: {counter: russian, at: warsaw, face: flipped}
state: {active: russia}
steps:
  - title: With everyone flipped, nobody routs, and the allies have no dice
    do: battle(@italy)
    dice: [6]
    expect: {f1.at: italy, r1.at: italy}
    cites: [allied attack]
    not_cites: [reorganization, French activation]
  - title: A face-up unit that has already routed frightens nobody
    expect:
      routing(@warsaw): []
      contested(@warsaw): false
      battlefields(): [italy, rhine]
      orders_battles(): allies
  - title: The French can rout at the first check, and then the allies do not attack
    do: battle(@rhine)
    dice: [3, 4]
    expect:
      stack(france, @france): 1/1
    not_cites: [allied attack]
  - title: Half, rounded down
    expect:
      "{rallied(n) for n in 1..5}": [0, 1, 1, 2, 2]
