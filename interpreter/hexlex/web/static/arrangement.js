// The author's own position: where it starts, its counters and settings, and saving it.

import { ask } from "./api.js";
import { board } from "./board.js";
import { chosenOptions, optionTicks, positionChoices } from "./dialogs.js";
import { button, byId, drawing, fill, h, refill } from "./dom.js";
import { edits } from "./edits.js";
import { carry } from "./gestures.js";
import { sceneKey } from "./inspector.js";
import { newCounter } from "./new-counter.js";
import { problem, problemsOf, worded } from "./parts.js";
import { setOptions } from "./rules.js";
import { forgetMoment } from "./tree.js";

const TEXTS = ["settings", "call", "dice", "choices", "of", "title"];
const NO_PIECES = { moved: {}, added: {} }; // A piece that is moved to "" is off the map.
const EMPTY_MAP = "/";

const form = byId("sandbox");
const base = byId("base");
let ruleset;
let pieces = NO_PIECES;
let held = null;
let isOpen = false;
let awaited = null; // A scenario that was just saved, to start from once it has been read.
let onLearnt; // The form can be used before the ruleset is known, and its work then waits.
let queue = new Promise((resolve) => (onLearnt = resolve));
let release = Promise.resolve();

const storageKey = () => `hexlex sandbox ${ruleset.name}`;

function setUp() {
  const options = chosenOptions(new FormData(form));
  return { position: base.value, options, settings: form.elements.settings.value, ...pieces };
}

function remember() {
  if (!ruleset) return;
  const texts = Object.fromEntries(TEXTS.map((name) => [name, form.elements[name].value]));
  sessionStorage.setItem(storageKey(), JSON.stringify({ ...texts, ...setUp() }));
}

/** What is redrawn between a press and its release moves the button from under the click. */
function holdStill() {
  release = new Promise((resolve) => {
    const over = new AbortController();
    const end = () => {
      over.abort();
      setTimeout(resolve);
    };
    // A list that drops down keeps the release to itself.
    for (const type of ["pointerup", "pointercancel", "dragend", "keydown"])
      addEventListener(type, end, over);
    addEventListener("pointermove", (event) => event.buttons || end(), over);
  });
}

function drawOptions(on) {
  const ticks = optionTicks(ruleset, base.value, on);
  byId("base-options").hidden = !ticks.length;
  fill(byId("option-ticks"), ticks);
}

async function draw(change, frame) {
  if (!isOpen) return;
  let found;
  try {
    found = await ask("sandbox/scene", { ...setUp(), ...(change?.() ?? { mend: true }) });
  } catch (failure) {
    await release;
    fill(byId("position-problems"), problemsOf(failure));
    return;
  }
  const { scene, moved, added, overruled, options, problems } = found;
  const key = await sceneKey(scene);
  await release;
  if (!isOpen) return;
  const { settings } = form.elements;
  const lines = settings.value.split("\n").filter((each) => !overruled.includes(each));
  if (overruled.length) settings.value = lines.join("\n");
  pieces = { moved, added };
  remember();
  forgetMoment();
  setOptions(options);
  fill(byId("options-on"), options.length ? `: ${options.join(", ")}` : "");
  fill(
    byId("position-problems"),
    problems.map(problem),
    overruled.map((each) => h("p.faint", {}, worded(`Your move takes \`${each}\` out of Set.`))),
  );
  drawTray(key);
  drawSaving();
  held = null;
  board.setHome(scene, frame);
}

/** `change` gives the pieces as they should be. One that the rules forbid is not made. */
function show(change = null, frame = null) {
  const work = () => draw(change, frame);
  return (queue = queue.then(work, work));
}

function alter(change, frame) {
  const work = () => arrangement.dispatchEvent(new Event("changed"));
  return (queue = show(change, frame).then(work));
}

const put = (piece, place) =>
  alter(() => ({ moved: { ...pieces.moved, [piece]: place }, dragged: piece }));

function add(place) {
  const { stem, isNamed, fields } = newCounter.take();
  alter(() => {
    const isTaken = (name) => [pieces.added, board.scene.pieces].some((it) => Object.hasOwn(it, name));
    let name = isNamed ? stem : `${stem}_1`;
    for (let number = 2; isTaken(name); number += 1) name = `${stem}_${number}`;
    return { added: { ...pieces.added, [name]: fields }, moved: { ...pieces.moved, [name]: place } };
  });
}

function remove(piece) {
  const others = (all) => Object.fromEntries(Object.entries(all).filter(([it]) => it !== piece));
  alter(() => ({ moved: others(pieces.moved), added: others(pieces.added) }));
}

function hold(piece) {
  held = piece;
  if (!isOpen) return;
  board.mark({ chosen: [{ piece }] });
  const canDrag = board.scene?.ground && Object.keys(board.scene.pieces).length > 0;
  const hint = newCounter.isPlacing
    ? "Each click on the map adds one. Esc stops."
    : canDrag && "Drag counters on the map, or pick one and then a place.";
  refill(
    byId("holding"),
    piece
      ? [
          h("span", {}, "Pick a place for ", h("b", {}, piece)),
          board.placeOf(piece) && button("", "Take it off the map", () => put(piece, "")),
          Object.hasOwn(pieces.added, piece) && button("", "Remove it", () => remove(piece)),
        ]
      : hint && h("span.faint", {}, hint),
  );
}

/** While a call lacks its closing bracket, what is picked on the map is its next argument. */
function extendCall({ place, piece }) {
  const { call } = form.elements;
  const [, name, given] = call.value.match(/^\s*([^\s(]+)\(([^()]*)$/) ?? [];
  if (!name) return false;
  const written = given.split(",").filter((each) => each.trim());
  const parameters = ruleset.calls.find((each) => each.name === name)?.takes_places ?? [];
  const label = /^[\p{L}\p{N}_]+$/u.test(place) ? place : JSON.stringify(place);
  const word = parameters[written.length] ? null : (piece ?? board.piecesAt(place)[0]);
  const words = [...written.map((each) => each.trim()), word ?? `@${label}`];
  const isWhole = words.length === parameters.length && !given.includes("{");
  call.value = `${name}(${words.join(", ")}${isWhole ? ")" : ", "}`;
  call.dispatchEvent(new Event("input", { bubbles: true }));
  call.focus();
  return true;
}

function pick({ place, piece }) {
  const stack = board.piecesAt(place);
  if (newCounter.isPlacing) add(place);
  else if (!held && extendCall({ place, piece })) return;
  else if (held && !stack.includes(held)) put(held, place);
  else if (piece && piece !== held) hold(piece);
  else hold(stack[stack.indexOf(held) + 1] ?? null);
}

function drawTray({ tray }) {
  const item = ({ piece, face, about }) => {
    const counter = drawing(face);
    const onpointerdown = (press) => carry(press, piece, counter);
    return button("", counter, () => hold(piece), {
      "aria-label": piece,
      title: about,
      onpointerdown,
    });
  };
  refill(byId("tray"), tray.filter((each) => each.face).map(item));
}

function drawSaving() {
  const isScenario = ruleset.scenarios.some((each) => each.name === base.value);
  fill(byId("save-in-place"), worded(`Save in \`${base.value}\``)).hidden = !isScenario;
}

function clear() {
  pieces = NO_PIECES;
  form.elements.settings.value = "";
  drawOptions([]);
}

async function save(isInPlace) {
  await queue;
  const title = byId("scenario-title");
  const asked = { ...setUp(), in_place: isInPlace, scenario_title: title.value };
  const [file] = (await edits.make("scenario", asked)) ?? [];
  if (!file) return;
  // What was arranged is in the file, and would be done twice.
  awaited = isInPlace ? base.value : file.replace(/^.*\/|\.yaml$/g, "");
  title.value = "";
  clear();
  remember();
}

class Arrangement extends EventTarget {
  setUp = setUp;
  show = show;

  get settled() {
    return queue;
  }

  start() {
    newCounter.start();
    byId("new-counter").addEventListener("placing", () => hold(null));
    byId("author").addEventListener("pointerdown", holdStill);
    board.addEventListener("drawn", () => isOpen && !board.isVisiting && hold(held));
    form.addEventListener("input", remember);
    form.addEventListener("change", ({ target }) => {
      if (target === base) {
        pieces = NO_PIECES;
        drawOptions(setUp().options);
        alter(null, []);
      } else if (target.name === "settings" || target.name === "options") alter();
    });
    byId("reset").addEventListener("click", async () => {
      await queue;
      clear();
      alter();
    });
    byId("save-in-place").addEventListener("click", () => save(true));
    byId("save-scenario").addEventListener("click", () => save(false));
    byId("scenario-title").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      save(false);
    });
  }

  learn(latest) {
    const isFirst = !ruleset;
    ruleset = latest;
    const stored = isFirst ? JSON.parse(sessionStorage.getItem(storageKey())) : setUp();
    const saved = { position: ruleset.start, options: [], ...NO_PIECES, ...stored };
    if (ruleset.scenarios.some((each) => each.name === awaited))
      [saved.position, awaited] = [awaited, null];
    const empty = (name, value = EMPTY_MAP + name) =>
      h("option", { value, selected: value === saved.position }, `${name}, with nothing on it`);
    const emptyMaps = ruleset.maps.map((name) => empty(name));
    fill(
      base,
      positionChoices(ruleset, saved.position),
      emptyMaps.length > 0 && h("optgroup", { label: "A map" }, emptyMaps),
    );
    pieces = base.value === saved.position ? { moved: saved.moved, added: saved.added } : NO_PIECES;
    if (isFirst) for (const name of TEXTS) form.elements[name].value ||= saved[name] ?? "";
    drawOptions(saved.options);
    newCounter.learn(ruleset.blanks);
    onLearnt();
  }

  enter() {
    isOpen = true;
    board.hands = { pick, drop: put };
    return show(null, []);
  }

  leave() {
    isOpen = false;
    newCounter.stop();
  }

  back() {
    const wasBusy = newCounter.stop() || Boolean(held);
    hold(null);
    return wasBusy;
  }
}

export const arrangement = new Arrangement();
