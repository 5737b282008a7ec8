// Trying a call on the author's own position, and keeping the run as a worked example.

import { Latest, ask } from "./api.js";
import { arrangement } from "./arrangement.js";
import { button, byId, download, fill, h } from "./dom.js";
import { edits } from "./edits.js";
import { assumptions, oddsChart, problem, problemsOf } from "./parts.js";
import { outcome, showFirst } from "./tree.js";

const ASKED = ["call", "dice", "choices", "of"];

const form = byId("sandbox");
const result = byId("result");
const results = new Latest();
let lastRun = null; // What was asked, and of which position.
let isOpen = false;

const question = () => Object.fromEntries(ASKED.map((name) => [name, form.elements[name].value]));
const isAlike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

async function attempt(name, asked = question(), seed = Math.floor(Math.random() * 1e9)) {
  results.cancel();
  fill(result, h("p.faint", {}, "Working…"));
  await arrangement.settled;
  const run = (lastRun = { name, asked, seed, setUp: arrangement.setUp() });
  try {
    const found = await results.of(ask(`sandbox/${name}`, { ...run.setUp, ...asked, seed }));
    fill(result, name === "run" ? showRun(found, run) : oddsChart(found));
    result.append(assumptions(found.assumptions));
  } catch (failure) {
    fill(result, problemsOf(failure));
  }
  markIfOld();
  await showFirst(result);
  result.scrollIntoView({ block: "nearest" });
}

/** With the same luck, on the position as it stands. */
const repeat = () => lastRun && attempt(lastRun.name, lastRun.asked, lastRun.seed);

/** The title is read from the form, so a run is kept only while the form still describes it. */
function markIfOld() {
  const isOld =
    Boolean(lastRun) &&
    !isAlike([lastRun.asked, lastRun.setUp], [question(), arrangement.setUp()]);
  result.classList.toggle("old", isOld);
  for (const each of result.querySelectorAll(".keep button")) each.disabled = isOld;
}

function showRun(found, { setUp, asked, seed }) {
  const keep = (how) => async () => {
    const title = form.elements.title.value;
    how((await ask("sandbox/run", { ...setUp, ...asked, seed, title })).example);
  };
  const save = (example) => edits.make("example", example);
  return [
    found.example &&
      h(
        "p.row.keep",
        {},
        button("", "Save as a worked example", keep(save)),
        button("", "Download as a worked example", keep(download)),
        h("span.faint", {}, "The form has changed: run it again."),
      ),
    outcome(found),
    found.problems.map(problem),
  ];
}

export const sandbox = {
  start() {
    arrangement.start();
    arrangement.addEventListener("changed", () => {
      if (isAlike(lastRun?.setUp, arrangement.setUp())) return;
      results.cancel();
      lastRun = null;
      fill(result);
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      attempt("run");
    });
    form.addEventListener("input", markIfOld);
    byId("work-odds").addEventListener("click", () => form.reportValidity() && attempt("odds"));
  },
  async learn(ruleset) {
    arrangement.learn(ruleset);
    fill(
      byId("calls"),
      ruleset.calls.map(({ name, signature }) => h("option", { value: `${name}(` }, signature)),
    );
    if (!isOpen) return;
    await arrangement.show();
    await repeat();
  },
  async enter() {
    isOpen = true;
    fill(result);
    await arrangement.enter();
    await repeat();
  },
  leave() {
    isOpen = false;
    arrangement.leave();
    results.cancel();
  },
  back: () => arrangement.back(),
};
