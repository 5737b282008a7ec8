// The Author panel: what the last save brought, and a position of one's own to try calls on.

import { Latest, ask } from "./api.js";
import { board } from "./board.js";
import { checks } from "./checks.js";
import { chosenOptions, optionTicks, positionChoices, shownOptions } from "./dialogs.js";
import { button, byId, counted, download, drawing, fill, h, refill } from "./dom.js";
import { exampleLink } from "./examples.js";
import { carry } from "./gestures.js";
import { sceneKey } from "./inspector.js";
import { assumptions, oddsChart, problem, problemsOf } from "./parts.js";
import { setOptions } from "./rules.js";
import { forgetMoment, outcome, showFirst } from "./tree.js";

const TEXTS = ["settings", "call", "dice", "choices", "of", "title"];

const form = byId("sandbox");
const scenes = new Latest();
const results = new Latest();
let ruleset;
let moved = {}; // Where each counter has been put; "" is off the map.
let held = null;
let lastRun = null;
let isOpen = false;

function setUp() {
  const data = new FormData(form);
  return { ...Object.fromEntries(data), options: chosenOptions(data), moved };
}

const storageKey = () => `hexlex sandbox ${ruleset.name}`;
const remember = () => sessionStorage.setItem(storageKey(), JSON.stringify(setUp()));

function drawFiles() {
  const { errors } = ruleset;
  const findings = checks.findings ?? [];
  const failed = (each) =>
    h("a", { href: exampleLink(each.name) }, h("span.sign.fail", {}, "✗"), each.title || each.name);
  const standing = errors.length
    ? h(
        "p.bad",
        {},
        `${counted(errors.length, "problem")} in the saved files. The last good rules are in use.`,
      )
    : h(
        "p",
        {},
        h("span.sign.pass", {}, "✓"),
        "The rules are loaded. Saving a file reloads them.",
      );
  fill(
    byId("files"),
    standing,
    (errors.length ? errors : findings).map(problem),
    h("p.faint", {}, checks.summary),
    h("div.example-list", {}, checks.having("fail").map(failed)),
  );
}

function drawOptions(on) {
  const ticks = optionTicks(ruleset, byId("base").value, on);
  fill(
    byId("base-options"),
    ticks.length > 0 && h("details", {}, h("summary", {}, "Options"), ticks),
  );
}

/** A move that the rules' invariants forbid is not made. */
async function showPosition(wanted = moved, frame = null) {
  try {
    const { scene } = await scenes.of(ask("sandbox/scene", { ...setUp(), moved: wanted }));
    moved = wanted;
    remember();
    forgetMoment();
    setOptions(shownOptions(form));
    fill(byId("position-problems"));
    await board.setHome(scene, frame);
    hold(null);
    drawTray(await scenes.of(sceneKey(scene)));
  } catch (failure) {
    fill(byId("position-problems"), problemsOf(failure));
  }
}

function change(wanted, frame) {
  results.cancel();
  lastRun = null;
  fill(byId("result"));
  return showPosition(wanted, frame);
}

const put = (piece, place) => change({ ...moved, [piece]: place });

function hold(piece) {
  held = piece;
  board.mark({ chosen: [{ piece }] });
  const takeOff =
    piece && board.placeOf(piece) && button("", "Take it off the map", () => put(piece, ""));
  const canDrag = board.scene?.ground && Object.keys(board.scene.pieces).length > 0;
  const hint = "Drag counters on the map, or pick one and then a place.";
  refill(
    byId("holding"),
    piece
      ? [h("span", {}, "Pick a place for ", h("b", {}, piece)), takeOff]
      : canDrag && h("span.faint", {}, hint),
  );
}

function pick({ place, piece }) {
  const stack = board.piecesAt(place);
  if (held && !stack.includes(held)) put(held, place);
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

/** It is repeated after each save, with the same luck. */
async function attempt(name, show, asked = { ...setUp(), seed: Math.floor(Math.random() * 1e9) }) {
  const result = byId("result");
  lastRun = () => attempt(name, show, asked);
  remember();
  fill(result, h("p.faint", {}, "Working…"));
  try {
    fill(result, show(await results.of(ask(`sandbox/${name}`, asked)), asked));
  } catch (failure) {
    fill(result, problemsOf(failure));
  }
  await showFirst(result);
  result.scrollIntoView({ block: "nearest" });
}

async function save(asked) {
  const { example } = await ask("sandbox/run", { ...asked, title: form.elements.title.value });
  download(example);
}

const showRun = (found, asked) => [
  found.example &&
    h(
      "p.row",
      {},
      button("", "Download as a worked example", () => save(asked)),
    ),
  outcome(found),
  found.problems.map(problem),
  assumptions(found.assumptions),
];

const showOdds = (found) => [oddsChart(found), assumptions(found.assumptions)];

export const author = {
  start() {
    checks.addEventListener("changed", drawFiles);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      attempt("run", showRun);
    });
    form.addEventListener("input", remember);
    form.addEventListener("change", ({ target }) => {
      if (target.name === "position") {
        drawOptions(setUp().options);
        change({}, []);
      } else if (target.name === "settings" || target.name === "options") change(moved);
    });
    byId("work-odds").addEventListener(
      "click",
      () => form.reportValidity() && attempt("odds", showOdds),
    );
    byId("reset").addEventListener("click", () => {
      form.elements.settings.value = "";
      change({}, []);
    });
  },
  async learn(latest) {
    const isSame = ruleset?.number === latest.number;
    ruleset = latest;
    drawFiles();
    if (ruleset.errors.length) byId("author").scrollTop = 0;
    if (isSame) return;
    const saved = JSON.parse(sessionStorage.getItem(storageKey())) ?? {
      position: ruleset.start,
      options: [],
    };
    fill(byId("base"), positionChoices(ruleset, saved.position));
    moved = byId("base").value === saved.position ? (saved.moved ?? {}) : {};
    for (const name of TEXTS) form.elements[name].value = saved[name] ?? "";
    drawOptions(saved.options);
    fill(
      byId("calls"),
      ruleset.calls.map(({ name, signature }) => h("option", { value: `${name}(` }, signature)),
    );
    if (!isOpen) return;
    await showPosition();
    await lastRun?.();
  },
  async enter() {
    isOpen = true;
    board.hands = { pick, drop: put };
    fill(byId("result"));
    await showPosition(moved, []);
    if (!ruleset.errors.length) await lastRun?.();
  },
  leave() {
    isOpen = false;
    scenes.cancel();
    results.cancel();
  },
  back() {
    const wasHolding = Boolean(held);
    hold(null);
    return wasHolding;
  },
};
