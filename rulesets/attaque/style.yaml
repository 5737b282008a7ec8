places:
  - {fill: "#dfe3bd", legend: Field}
  - {when: it.lake, fill: "#8fb9d9", pattern: waves, legend: Lake}
pieces:
  - {when: it.side == red, fill: "#a8322d", legend: Red, hide: [taken]}
  - {when: it.side == blue, fill: "#27478f", legend: Blue, hide: [taken]}
  - {when: it.rank >= flag, top: "", bottom: "{title(it.rank)}", legend: ""}
  - {when: it.rank > mine, middle: "{count(r for r in Rank if mine < r <= it.rank)}", legend: "Rank: the higher wins"}
  - {when: it.rank == lieutenant, bottom: Lieut., legend: ""}
  - {when: it.rank == commandant, bottom: Cdt., legend: ""}
  - {when: it.rank == commander, bottom: C-in-C, legend: ""}
  - {when: it.rank == mine, middle: M, legend: Mine}
  - {when: it.rank == flag, symbol: star, legend: Flag}
