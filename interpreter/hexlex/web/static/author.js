// The Author panel: what the last save brought, and under it a position to try or the map to draw.

import { checks } from "./checks.js";
import { byId, counted, fill, h } from "./dom.js";
import { drawingView } from "./draw.js";
import { edits } from "./edits.js";
import { exampleLink } from "./examples.js";
import { problem, toast } from "./parts.js";
import { sandbox } from "./sandbox.js";

let ruleset;
let view = null;
let learning = Promise.resolve();

/** A rulebook that was just imported may have dozens, which would push the form out of sight. */
function foldedIfMany(findings) {
  const warnings = findings.filter((each) => each.severity === "warning");
  if (warnings.length < 2) return findings.map(problem);
  const open = Boolean(byId("files").querySelector(":scope > details[open]"));
  const summary = h("summary", {}, counted(warnings.length, "warning"));
  return [
    findings.filter((each) => !warnings.includes(each)).map(problem),
    h("details", { open }, summary, warnings.map(problem)),
  ];
}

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
  const isDrawing = view === drawingView;
  byId("files").hidden = isDrawing && !errors.length;
  fill(
    byId("files"),
    standing,
    errors.length ? errors.map(problem) : foldedIfMany(findings),
    !isDrawing && [
      h("p.faint", {}, checks.summary),
      h("div.example-list", {}, checks.having("fail").map(failed)),
    ],
  );
}

async function teachViews() {
  const starts = await edits.learn();
  for (const each of [sandbox, drawingView]) each.learn({ ...ruleset, ...starts });
}

async function route([name]) {
  const wanted = name === "map" ? drawingView : sandbox;
  if (wanted === view) return;
  view?.leave();
  view = wanted;
  const isDrawing = view === drawingView;
  [byId("trying").hidden, byId("drawing").hidden] = [isDrawing, !isDrawing];
  byId("to-position").setAttribute("aria-current", !isDrawing && "page");
  byId("to-map").setAttribute("aria-current", isDrawing && "page");
  // Every stroke is a save, and the examples would hold the next one up.
  checks.pause(isDrawing);
  drawFiles();
  await learning;
  if (view === wanted) await view.enter();
}

export const author = {
  start() {
    checks.addEventListener("changed", drawFiles);
    for (const each of [edits, sandbox, drawingView]) each.start();
  },
  learn(latest) {
    const isSame = ruleset?.number === latest.number;
    ruleset = latest;
    drawFiles();
    if (ruleset.errors.length) byId("author").scrollTop = 0;
    if (!isSame) learning = teachViews().catch(toast);
  },
  enter: route,
  route,
  leave() {
    view?.leave();
    view = null;
    checks.pause(false);
  },
  back: () => view?.back(),
  // A position is no file yet, so there the keys must not take back some earlier edit of one.
  undo: () => view === drawingView && edits.undo(),
  redo: () => view === drawingView && edits.redo(),
};
