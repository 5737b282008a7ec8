grid: {columns: 18, rows: 11, tops: flat, low: even, labels: CCRR}
places:
  - {terrain: city, at: [0703, 0809, 1606]}
  - {terrain: woods, at: [0505, 0506, 0606, 1102, 1103, 1209, 1309, 1405, 1507]}
  - {terrain: lake, at: [1004, 1005, 1006, 1007, 1008, 0905, 0906]}
