// Drawing the map. Each stroke is written to its files at once, and the map is drawn from them again.

import { Latest, ask } from "./api.js";
import { board } from "./board.js";
import { byId, fill, h, shape } from "./dom.js";
import { edits } from "./edits.js";
import { palette } from "./palette.js";
import { problem, problemsOf, worded } from "./parts.js";
import { scan } from "./scan.js";
import { stroke } from "./strokes.js";
import { forgetMoment } from "./tree.js";

const STORED = "hexlex drawn map";

const chooser = byId("drawn-map");
const sketches = shape("g", { id: "sketches" });
const latest = new Latest();
let map = null;
let tools = new Map();
let tool = null;
let firstEnd = null; // Of an edge that is drawn by picking its two places.
let paletteKey = "";
let isOpen = false;
let awaited = null; // A map that was just added, to draw on once it has been read.

function hint() {
  if (!tool) return "Pick a tool below. Until then, dragging moves the map.";
  if (firstEnd) return `Pick the place at the other end from \`${firstEnd}\`.`;
  const how = !tool.isOfEdges
    ? "Click places, or drag over them."
    : map.has_cells
      ? "Drag along the borders, as for a river, or from centre to centre, as for a road."
      : "Drag from one area to the next, or click the two.";
  return `${how} Shift and drag moves the map.`;
}

function showTool() {
  for (const each of byId("tools").querySelectorAll("[data-tool]"))
    each.setAttribute("aria-pressed", each.dataset.tool === tool?.id);
  board.svg.classList.toggle("armed", Boolean(tool));
  fill(byId("draw-hint"), worded(hint()));
  const region = tool?.request === "mark" ? tool.form().region.trim() : "";
  const marked = Object.hasOwn(map?.regions ?? {}, region) ? map.regions[region] : [];
  board.mark({ chosen: [...marked, firstEnd].map((place) => ({ place })) });
}

function choose(id, isKept = false) {
  tool = id === tool?.id && !isKept ? null : (tools.get(id) ?? null);
  firstEnd = null;
  showTool();
}

/** It is drawn again only if it differs, so that what is being typed in it stays. */
function drawPalette() {
  const { places, edges, regions, areas, obstacles, has_cells: hasCells } = map;
  const key = JSON.stringify([places, edges, Object.keys(regions), areas.length, hasCells, obstacles]);
  if (key === paletteKey) return;
  const region = tool?.request === "mark" && tool.form().on && tool.form().region.trim();
  const made = palette(map, choose);
  [paletteKey, tools] = [key, obstacles.length ? new Map() : made.tools];
  fill(byId("tools"), obstacles.length ? obstacles.map(problem) : made.elements);
  const id = region ? JSON.stringify(["mark", region, true]) : tool?.id;
  tool = tools.get(id) ?? null;
}

async function show(frame = null) {
  if (!isOpen) return;
  sessionStorage.setItem(STORED, chooser.value);
  const drawn = [...sketches.querySelectorAll(".sent")];
  try {
    map = chooser.value ? await latest.of(ask("edit/map", { map: chooser.value })) : null;
  } catch (failure) {
    map = null;
    fill(byId("tools"), problemsOf(failure));
  }
  byId("draw-hint").hidden = !map || map.obstacles.length > 0;
  const files = map?.files.map((each) => `\`${each}\``).join(", ");
  const none = "There is no map to draw on yet.";
  fill(byId("map-files"), worded(map ? `This map is in ${files}.` : none));
  if (!chooser.value) byId("new-map").open = true;
  if (map) drawPalette();
  else [paletteKey, tool] = ["", null];
  await board.setHome(map?.scene ?? null, frame);
  for (const each of drawn) each.remove();
  showTool();
  await scan.show(chooser.value, map);
}

async function send(using, spots, sketch = shape("g")) {
  const form = { ...using.form(), map: chooser.value, spots };
  const files = await edits.make(using.request, form);
  if (files?.length) sketch.classList.add("sent");
  else sketch.remove();
}

function pick({ place }) {
  if (scan.isPinning) return scan.pick(place);
  if (!tool) return;
  if (!tool.isOfEdges) send(tool, [place]);
  else if (firstEnd && firstEnd !== place) send(tool, [`${firstEnd}/${place}`]);
  firstEnd = tool.isOfEdges && !firstEnd ? place : null;
  showTool();
}

/** It comes before the map's own listener, which would pan. */
async function onPress(press) {
  const isOurs = isOpen && tool && !scan.isPinning && press.button === 0 && !press.shiftKey;
  if (!isOurs || !board.under(press).place) return;
  press.stopPropagation();
  const [using, sketch] = [tool, sketches.appendChild(shape("g"))];
  const { spots, middle } = await stroke(press, map, using.isOfEdges, sketch);
  if (spots.length) return send(using, spots, sketch);
  sketch.remove();
  if (middle) pick({ place: middle });
}

async function addMap(event) {
  event.preventDefault();
  const { title, lie, columns, rows, labels } = Object.fromEntries(new FormData(event.target));
  const grid = { columns, rows, ...Object.fromEntries(new URLSearchParams(lie)), labels };
  const [file] = (await edits.make("grid", { title, grid })) ?? [];
  if (file) awaited = file.replace(/^.*\/|\.yaml$/g, "");
}

export const drawingView = {
  start() {
    board.svg.append(sketches);
    byId("board").addEventListener("pointerdown", onPress, { capture: true });
    chooser.addEventListener("change", () => {
      scan.stop();
      show([]);
    });
    // The sketch of this edit is marked as sent first, so that the new drawing replaces it.
    edits.addEventListener("written", () => setTimeout(show));
    byId("new-map").addEventListener("submit", addMap);
    scan.start(() => choose(null));
  },
  learn({ maps }) {
    const before = chooser.value;
    const chosen = maps.includes(awaited) ? awaited : before || sessionStorage.getItem(STORED);
    if (awaited && chosen === awaited) [awaited, byId("new-map").open] = [null, false];
    fill(
      chooser,
      maps.map((each) => h("option", { selected: each === chosen }, each)),
    ).hidden = maps.length < 2;
    if (chooser.value === before) return show();
    scan.stop();
    return show([]);
  },
  enter() {
    isOpen = true;
    board.hands = { pick };
    board.svg.classList.add("drawing");
    forgetMoment();
    return show([]);
  },
  leave() {
    [isOpen, tool, firstEnd] = [false, null, null];
    latest.cancel();
    scan.leave();
    fill(sketches);
    board.mark();
    board.svg.classList.remove("drawing", "armed");
  },
  back() {
    const wasBusy = scan.stop() || Boolean(tool);
    choose(firstEnd ? tool.id : null, true);
    return wasBusy;
  },
};
