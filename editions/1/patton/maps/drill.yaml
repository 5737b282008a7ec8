title: A drill ground for the worked examples
assumed: The source has no map. This one is our own.
grid: {columns: 14, rows: 7, tops: flat, low: even, labels: CCRR}
places:
  - {at: [0101], source_for: US}
  - {at: [1407], source_for: Axis}
edges:
  - road: true
    along: [0101, 0201, 0301, 0401, 0501, 0601, 0701, 0801, 0901, 1001, 1101, 1201, 1301, 1401]
  - river: true
    between: [1001/1101, 1001/1102, 1002/1102, 1002/1103, 1003/1103, 1003/1104, 1004/1104,
              1004/1105, 1005/1105, 1005/1106, 1006/1106, 1006/1107, 1007/1107]
  - {water: true, between: [0106/0107]}
