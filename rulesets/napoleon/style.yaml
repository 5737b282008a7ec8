# Our own look, not that of the printed game. The coasts in europe.svg are Natural Earth's
# (public domain). They are scenery: only the lines between the boxes say what is adjacent.
maps:
  europe:
    background: {image: europe.svg, size: [1830, 1227]}
    positions:
      britain: [405, 305]
      spain: [205, 1020]
      france: [490, 615]
      south_france: [480, 835]
      rhine: [770, 545]
      italy: [860, 875]
      prussia: [965, 345]
      warsaw: [1250, 505]
      austria: [1125, 715]
      west_russia: [1545, 390]
      russia: [1660, 140]
      atlantic: [140, 545]
      baltic: [1030, 100]
      mediterranean: [705, 1115]

places:
  - {when: it.sea, fill: "#6fa3c2"}
  - {when: it.home_of == france, fill: "#27478f", legend: ""}
  - {when: it.home_of == britain, fill: "#b3261e", legend: ""}
  - {when: it.home_of == spain, fill: "#ecc94b", legend: ""}
  - {when: it.home_of == prussia, fill: "#33363b", legend: ""}
  - {when: it.home_of == austria, fill: "#f6f3ea", legend: ""}
  - {when: it.home_of == russia, fill: "#86b378", legend: ""}
  - {when: it.garrison != none, marker: "Garrison {it.garrison}", legend: ""}
  - {when: it.vp != none, marker: "{it.vp} VP", legend: ""}
  - {when: it.bonus > 0, marker: "+{it.bonus}", marker_fill: "#ffd21f", legend: Reinforcement bonus}
  - when: it.home_of != none and it.home_of != france and war_state(it.home_of) != at_war
    marker: "{title(war_state(it.home_of))}"
    marker_fill: "#cfe6c2"
    legend: ""
  - when: it.home_of != none and surrendered(it.home_of)
    marker: Surrendered
    marker_fill: "#26221c"
    legend: ""

pieces:
  - {symbol: infantry, left: "", right: "{unit_dice(it.nation, it.face)}", legend: Dice in battle}
  - {when: it.nation == france, fill: "#27478f", bottom: Fr}
  - {when: it.nation == britain, fill: "#b3261e", bottom: Br}
  - {when: it.nation == spain, fill: "#ecc94b", bottom: Sp}
  - {when: it.nation == prussia, fill: "#33363b", bottom: Pr}
  - {when: it.nation == austria, fill: "#f6f3ea", bottom: Au}
  - {when: it.nation == russia, fill: "#86b378", bottom: Ru}
  - {when: it.face == flipped, stripe: "#f7c08a"}
  - when: it.face == flipped and it.nation in {austria, spain, russia}
    stripe: "#6b4423"
    legend: Flipped
  - {when: it.moved, marker: M}
  - {when: it.forced, marker: FM, legend: Forced march}
  - {when: it.routed_in != none, marker: Rout, marker_fill: "#26221c", legend: Routed}
  - {hide: [sailed, target]}

score:
  - {legend: France, text: "{french_score()} of the 2 needed"}
