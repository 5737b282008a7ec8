// What lies over the map: the facts of the thing under the pointer, and the key.

import { Latest, ask } from "./api.js";
import { board } from "./board.js";
import { byId, drawing, fill, h } from "./dom.js";

const DWELL = 150;
const MOST_LINES = 7;

const details = new Latest();
const keys = new Latest();
let inspected = {};
let timer;
let isWanted = false; // The key, which also opens by itself.

export function inspect(thing, isStale = false) {
  if (!isStale && thing.piece === inspected.piece && thing.place === inspected.place) return;
  inspected = thing;
  clearTimeout(timer);
  details.cancel();
  if (thing.place && board.scene) timer = setTimeout(() => tell(thing), DWELL);
  else fill(byId("inspector"));
}

async function tell({ piece, place }) {
  const isCrowded = piece && board.piecesAt(place).length > MOST_LINES - 2;
  const asked = ask("scene/details", {
    scene: board.scene.number,
    ...(isCrowded ? { piece } : { place }),
  });
  const { lines } = await details.of(asked.catch(() => ({ lines: [] })));
  const more = lines.length - MOST_LINES;
  // It keeps to the half of the map that is not being looked at.
  const isLow = board.places.get(place)?.centre[1] > board.camera.y;
  byId("inspector").classList.toggle("aloft", isLow);
  fill(
    byId("inspector"),
    lines.slice(0, MOST_LINES).map(line),
    more > 0 && h("p", {}, `and ${more} more`),
  );
}

function line(text) {
  const [, name, rest] = text.match(/^(?:([^:]+):)?(.*)$/s);
  return h("p", {}, name && h("b", {}, name), rest);
}

export const sceneKey = (scene) => ask("scene/key", { scene: scene.number });

async function drawKey() {
  const panel = byId("key");
  if (panel.hidden || !board.scene) {
    keys.cancel();
    fill(panel);
    return;
  }
  const { legend, state, tray, more } = await keys.of(sceneKey(board.scene));
  const counter = ({ face, about }) =>
    face ? h("span", { title: about }, drawing(face)) : line(about);
  fill(
    panel,
    legend && drawing(legend),
    tray.length > 0 && [
      h("h2", {}, legend ? "Off the map" : "Pieces"),
      h("div.tray", {}, tray.map(counter), more > 0 && `and ${more} more`),
    ],
    state.length > 0 && [
      h("h2", {}, "State"),
      h(
        "dl.code",
        {},
        state.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
      ),
    ],
  );
}

function showKey(isShown) {
  byId("key").hidden = !isShown;
  byId("show-key").setAttribute("aria-expanded", isShown);
  drawKey();
}

/** Tells whether it was open over a map. */
export function closeKey() {
  const isOpen = !byId("key").hidden && Boolean(board.scene?.ground);
  if (isOpen) showKey((isWanted = false));
  return isOpen;
}

export function listenForDetails() {
  byId("show-key").addEventListener("click", () => showKey((isWanted = byId("key").hidden)));
  board.addEventListener("drawn", () => {
    inspect(inspected, true);
    // With no map, the key is all there is to see.
    showKey(isWanted || Boolean(board.scene && !board.scene.ground));
  });
}
