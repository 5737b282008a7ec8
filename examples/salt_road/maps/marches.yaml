title: The salt marches
grid: {columns: 14, rows: 9}
places:
  - {terrain: woods, at: [0302, 0402, 0403, 0607, 0608, 0708, 1007, 1107, 1108]}
  - {terrain: hills, at: [0901, 0902, 1001, 1002, 1203, 0308, 0309]}
  - {terrain: lake, at: [0601, 0701, 1309]}
  - {terrain: town, owner: blue, name: Aldwick, at: [0205]}
  - {terrain: town, owner: blue, name: Marl, at: [0408]}
  - {terrain: town, owner: red, name: Tollgate, at: [0704]}
  - {terrain: town, owner: red, name: Brine, at: [0905]}
  - {terrain: town, owner: red, name: Pans, at: [0908]}
  - {terrain: town, owner: red, name: Highcross, at: [1102]}
  - {terrain: town, owner: red, name: Saltby, at: [1305]}
edges:
  - rail: true
    along: [0105, 0205, 0305, 0404, 0505, 0604, 0704, 0804, 0905, 1005, 1105, 1205, 1305, 1405]
  - {rail: true, along: [0205, 0206, 0307, 0407, 0408]}
  - {rail: true, along: [1102, 1103, 1104, 1105]}
  - {rail: true, along: [0905, 0906, 0907, 0908]}
  - river: true
    between: [0801/0901, 0801/0902, 0802/0902, 0802/0903, 0803/0903, 0803/0904, 0804/0904, 0804/0905,
              0805/0905, 0805/0906, 0806/0906, 0806/0907, 0807/0907, 0807/0908,
              0808/0908, 0808/0909, 0809/0909]
regions:
  west: [0101..0409]
  east: [0702..0709, 0801..1308]
