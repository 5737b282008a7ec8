# Our own look, not that of the printed game.
places:
  - {when: it.terrain == sea, fill: "#74a9cc", pattern: waves}
  - when: it.points > 0 and it.holder != Axis
    marker: "{it.holder} {it.points}"
    marker_fill: "#c5cc8a"
    legend: Holder and points
  - when: it.points > 0 and it.holder == Axis
    marker: "Ax {it.points}"
    marker_fill: "#4b535c"
    legend: Holder and points
  - {when: it.source_for == US, marker: Supply, marker_fill: "#c5cc8a", legend: US source}
  - {when: it.source_for == Axis, marker: Supply, marker_fill: "#4b535c", legend: Axis source}
  - {when: it in shelled, marker: "✸", marker_fill: "#f2b134", legend: Shelled}

edges:
  - {when: it.water, line: cased, legend: Arm of a lake or the sea}

pieces:
  - {when: it.side == US, fill: "#c5cc8a"}
  - {when: it.side == Axis, fill: "#4b535c"}
  - {kind: Unit, left: "{it.formation}", legend: Formation}
  - {kind: Unit, bottom: "{strength(it)}-{allowance(it)}", legend: Strength-movement}
  - {kind: HQ, right: "{it.support}", legend: Support}
  - {kind: Unit, when: it.type == "assault guns", symbol: self_propelled}
  - {kind: Unit, when: it.exhausted, stripe: "#ffffff"}
  - {kind: Unit, when: not it.supplied, marker: "U", marker_fill: "#f2b134", legend: Unsupplied}
  - {kind: Unit, when: it.order == regrouping, marker: R, marker_fill: "#ffe98a"}
  - {kind: Unit, when: it.order == disrupted, marker: D, marker_fill: "#b3261e"}
  - {kind: Unit, when: it.order == doubly_disrupted, marker: DD, marker_fill: "#b3261e"}
  - {kind: Unit, when: it.eliminated, marker: "✕", marker_fill: "#26221c"}
  - {kind: Unit, when: it.at == none and it.arrives != none and not it.eliminated,
     marker: "T{it.delayed_to if it.delayed_to != none else it.arrives}", legend: Turn of arrival}

score:
  - {when: game == demo, legend: US, text: "{score(US)}"}
  - {when: game == demo, legend: Axis, text: "{score(Axis)}"}
