// The strip over the map: the open periods and the game-wide state, with what has just changed lit.

import { board } from "./board.js";
import { byId, fill, h } from "./dom.js";

const strip = byId("standing");
let before = new Map();
let ground;

function draw() {
  const { periods = [], state = [], ground: key } = board.scene ?? {};
  const isSameMap = key === ground;
  const entry = ({ name, text, in_full: title }) =>
    h(
      `div${isSameMap && before.get(name) !== title ? ".changed" : ""}`,
      { title },
      h("dt", {}, name),
      h("dd", {}, text),
    );
  // It never shrinks while the map is the same, so that the map does not jump from step to step.
  strip.style.minHeight = isSameMap ? `${strip.offsetHeight}px` : "";
  fill(byId("caption"), periods.join(" / "));
  fill(byId("state"), state.map(entry));
  strip.hidden = !(periods.length || state.length || (isSameMap && !strip.hidden));
  [before, ground] = [new Map(state.map((each) => [each.name, each.in_full])), key];
}

export function listenForStanding() {
  board.addEventListener("drawn", draw);
  byId("tabs").addEventListener("click", () => (ground = undefined));
}
