# Our own look, not that of the printed game.
places:
  - {when: it.terrain == open_ground, fill: "#d3dba4"}
  - {when: it.terrain == woods, fill: "#8fb06c"}
  - {when: it.terrain == grain, fill: "#f0d878"}
  - {when: it.terrain == building, fill: "#cfc6a8"}
  - {when: it.edge_of == allies, marker: Allies, marker_fill: "#80502a", legend: Allied edge}
  - {when: it.edge_of == axis, marker: Axis, marker_fill: "#b5cbdc", legend: Axis edge}
  - {when: it == objective, marker: "★", marker_fill: "#ffd21f", legend: Objective}

pieces:
  - {when: it.owner == axis, fill: "#b5cbdc"}
  - {when: it.owner == allies, fill: "#80502a"}
  - {when: it.spent > 0, marker: "{it.spent} MP", legend: Movement points spent}
  - {when: it.fired, marker: F, marker_fill: "#f2b134"}
  - {hide: [came_from]}

  - {kind: Infantry, when: it.size == squad, symbol: soldiers}
  - {kind: Infantry, when: it.size == single_man, symbol: soldier}
  - {kind: Infantry, when: it.size == half_squad, symbol: soldier, left: "½"}
  - {kind: Infantry, when: it.size == crew, symbol: soldier, left: C}
  - {kind: Infantry, when: it.leadership == none, bottom: "{it.firepower}-{it.morale}",
     legend: Firepower-morale}
  - {kind: Infantry, when: it.leadership != none, bottom: "{it.morale} ({it.leadership})",
     legend: Morale (leadership)}
  - {kind: Infantry, when: it.pinned, marker: Pin, marker_fill: "#b3261e"}
  - {kind: Infantry, hide: [advanced, attacked, helped]}

  - {kind: Vehicle, symbol: tank, facing: it.hull_heading, legend: Vehicle and its facing}
  - {kind: Vehicle, aim: it.turret_heading, legend: Turret's facing}
  - {kind: Vehicle, bottom: "{it.gun}", legend: Gun}
  - {kind: Vehicle, left: "{it.front.factor}", right: "{it.side.factor}", legend: Front and side armour}
  - {kind: Vehicle, when: it.exposed, marker: CE, legend: Crew exposed}
  - {kind: Vehicle, when: it.moving, marker: "»"}
  - {kind: Vehicle, when: it.immobilized, marker: Imm, marker_fill: "#b3261e"}
  - {kind: Vehicle, when: it.shock == shocked, marker: Shock, marker_fill: "#b3261e"}
  - {kind: Vehicle, when: it.shock == unconfirmed_kill, marker: UK, marker_fill: "#b3261e"}
  - {kind: Vehicle, when: it.stunned != none, marker: "{it.stunned}", marker_fill: "#b3261e",
     legend: Stunned}
  - {kind: Vehicle, when: it.shaken, marker: "+1", marker_fill: "#ffe98a"}
  - {kind: Vehicle, when: it.wrecked, fill: "#f1efe8", stripe: "#26221c", bottom: Wreck}
  - {kind: Vehicle, hide: [hatch_switched, used, assaulted]}

score:
  - {legend: Allies, text: "{score(allies)}"}
  - {legend: Axis, text: "{score(axis)}"}
