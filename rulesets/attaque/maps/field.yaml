title: The field
grid: {shape: square, columns: 9, rows: 10}
places:
  - {at: ["0305", "0306", "0505", "0506", "0705", "0706"], lake: true}
