maps:
  valley:
    positions:
      mill: [200, 130]
      west_hall: [140, 390]
      orchard: [200, 650]
      high_tor: [600, 110]
      bridge: [600, 390]
      barrow: [600, 670]
      quarry: [1000, 130]
      east_hall: [1060, 390]
      fen: [1000, 650]
places:
  - {when: it.home == west, fill: "#c5d3e6", pattern: none, legend: West's home}
  - {when: it.home == east, fill: "#e8c9bf", pattern: none, legend: East's home}
  - {when: it.beacon, fill: "#efd98a", pattern: none, legend: Beacon}
pieces:
  - {when: it.side == west, fill: "#27497a", ink: "#ffffff"}
  - {when: it.side == east, fill: "#9c2f22", ink: "#ffffff"}
  - {top: "{title(it.troops)}", bottom: "{it.steps} × F{it.fire}"}
  - {when: it.troops == knights, symbol: horse, legend: ""}
  - {when: it.troops == archers or it.troops == spears, symbol: soldiers, legend: ""}
  - {when: it.moved, stripe: "#7d7d7d", legend: Has moved}
