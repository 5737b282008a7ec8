maps:
  orrow:
    background: {image: orrow.svg, size: [1400, 860]}
    positions:
      gullhaven: [230, 110]
      beacon: [170, 320]
      chapel: [170, 540]
      sealgate: [230, 750]
      cockle_bank: [520, 320]
      long_sand: [520, 540]
      saltings: [840, 150]
      custom_house: [880, 430]
      reeds: [840, 710]
      thornby: [1200, 150]
      gallows_hill: [1240, 430]
      abbey: [1200, 710]
places:
  - {when: it.ground == heath, fill: "#c9d1a0", pattern: none, legend: Heath}
  - {when: it.ground == cove, fill: "#a9bccb", pattern: rocks, legend: "Cove: load"}
  - {when: it.ground == flat, fill: "#e6cf8f", pattern: dots, legend: "Flat: floods"}
  - {when: it.ground == flat and tide == high, fill: "#8fc0d4", pattern: waves, legend: "Flat: under water"}
  - {when: it.ground == marsh, fill: "#9dbf9a", pattern: marsh, legend: "Marsh: cover"}
  - {when: it.ground == market, fill: "#dba883", pattern: buildings, legend: "Market: sell"}
edges:
  - {when: it.way == lane, line: cased, stroke: "#8a6a42", legend: Lane}
  - {when: it.way == sands, line: dotted, stroke: "#96701c", width: 5, legend: "Sands: low water"}
  - {when: it.way == channel, line: dashed, stroke: "#23608a", width: 4, legend: "Channel: high water"}
pieces:
  - {top: "{title(it)}", symbol: soldiers}
  - {when: it.side == smugglers, fill: "#28323f", ink: "#f7e3a1"}
  - {when: it.side == revenue, fill: "#b3261e", ink: "#ffffff"}
  - {when: it.pace == 3, symbol: horse, legend: ""}
  - {when: it.boat, symbol: sail, legend: Boat}
  - {when: it.kegs > 0, marker: "{it.kegs}", marker_fill: "#f0b44c", legend: Kegs}
  - {when: it.hurried, marker: "+1", legend: Hurried}
  - {when: it.spent, stripe: "#7d7d7d", legend: Spent}
score:
  - {legend: Smugglers, text: "{score(smugglers)}"}
  - {legend: Revenue, text: "{score(revenue)}"}
