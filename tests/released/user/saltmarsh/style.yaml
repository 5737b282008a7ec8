places:
  - {when: it.terrain == marsh, fill: "#9bb", pattern: marsh, legend: Salt marsh}
  - {when: it.holder != none, name: "{it.name}", marker: "{title(it.holder)}", marker_fill: "#fff"}
edges:
  - {when: it.dyke, runs: along, line: ticked, stroke: "#7a5630", width: 3}
pieces:
  - {when: it.side == north, fill: "#27478f", ink: "#ffffff", hide: [moved, fought]}
  - {kind: Gun, symbol: artillery, right: "{it.range}", facing: 3, aim: 4}
  - {when: it.steps == 1, stripe: "#cccccc", bottom: "{it.strength}-{it.movement}"}
maps:
  coast:
    background: {image: coast.svg, size: [900, 300]}
    positions: {quay: [150, 150], dunes: [450, 150], St Ives: [750, 150]}
