// The Compare panel: what an erratum or an option changes, and each changed ruling on the map.

import { Latest, ask } from "./api.js";
import { board } from "./board.js";
import { button, byId, download, fill, h, refill } from "./dom.js";
import { assumptions, cite, problemsOf, worded } from "./parts.js";
import { closeRules } from "./rules.js";
import { forgetMoment, outcome } from "./tree.js";

const panel = byId("compare");
const latest = new Latest();
const choice = h("select", { "aria-label": "What to compare" });
const start = button(".primary", "Compare", run, { "data-first": true });
const body = h("div.step-body.scrolls");
let ruleset;
let found = null;
let isOpen = false;

const answers = ({ old, new: now }) => [
  h("span.was", {}, h("b", {}, "Was"), worded(old)),
  h("span.now", {}, h("b", {}, "Now"), worded(now)),
];

const part = (heading, items) => items.length > 0 && [h("h3", {}, heading), items];

function summary() {
  const { sections, data, rulings, odds, examples, remarks, errata } = found;
  const section = (each) =>
    h(
      "p",
      {},
      h("span.change", {}, each.kind),
      cite(each.section),
      each.flag && h("small.faint", {}, ` Check it: ${each.flag}.`),
    );
  const ruling = (each, index) =>
    h(
      "a.ruling",
      { href: `#compare/${index + 1}` },
      h("small", {}, each.sections.map((one) => `[${one.citation}] ${one.title}`).join(", ")),
      h("span", {}, worded(each.asked)),
      answers(each),
    );
  const row = ([name, old, now]) =>
    h(old === now ? "tr.faint" : "tr", {}, h("th", {}, name), h("td", {}, old), h("td", {}, now));
  const head = () => h("tr", {}, ["", "Was", "Now"].map((text) => h("td", {}, h("b", {}, text))));
  const table = ({ title, rows }) => [h("p", {}, title), h("table", {}, head(), rows.map(row))];
  const example = ({ name, title, passes }) =>
    h("p", {}, h("span.change", {}, passes ? "now passes" : "now fails"), title || name);
  return [
    h("p", {}, worded(remarks[0])),
    part("Rulings that change", rulings.map(ruling)),
    part("Sections", [
      ...sections.map(section),
      ...data.map((text) => h("p", {}, h("span.change", {}, "data"), text)),
    ]),
    part("Odds that move", odds.map(table)),
    part("Examples that change their verdict", examples.map(example)),
    remarks.slice(1).map((text) => h("p.faint", {}, worded(text))),
    h("p.row", {}, button("", "Download an errata sheet", () => download(errata))),
  ];
}

async function run() {
  found = null;
  fill(body, h("p.faint", {}, "Searching for rulings that change…"));
  try {
    found = await latest.of(ask("compare/run", { comparison: choice.value }));
    fill(body, summary());
  } catch (failure) {
    fill(body, problemsOf(failure));
  }
}

async function showSummary() {
  const { choices } = await latest.of(ask("compare/choices"));
  const chosen = choice.value;
  fill(
    choice,
    choices.map((each) => h("option", { selected: each === chosen }, each)),
  );
  start.disabled = choice.disabled = !choices.length;
  const hint = choices.length
    ? "Pick what to compare. Each ruling that changes can then be seen on the map."
    : "There is nothing to compare yet. Save a change to the rules, or serve with `--compare OLD`.";
  fill(body, found ? summary() : h("p.faint", {}, worded(hint)));
  refill(panel, h("div.toolbar", {}, choice, start), body);
  const { scene } = await latest.of(ask("sandbox/scene", { position: ruleset.start }));
  await board.setHome(scene, []);
}

async function showRuling(number) {
  const heading = found.rulings[number - 1];
  const shown = await latest.of(
    ask("compare/ruling", { comparison: found.number, ruling: number - 1 }),
  );
  const go = (label, to) =>
    button("", label, () => (location.hash = `#compare/${to}`), {
      disabled: !found.rulings[to - 1],
    });
  const marks = "The map marks each place nearby where the answer differs: + is gained, − is lost.";
  fill(
    body,
    h("p", {}, heading.sections.map((each) => cite(each))),
    h("p.prose", {}, worded(heading.asked)),
    shown.has_marks && h("p.faint.small", {}, marks),
    answers(heading).map((answer, side) => [answer, shown.sides[side] && outcome(shown.sides[side])]),
    assumptions(shown.assumptions),
    h("p.row", {}, button("", "Download as a worked example", () => download(shown.example))),
  ).scrollTop = 0;
  refill(
    panel,
    h("div.example-head", {}, h("a", { href: "#compare" }, "The whole comparison")),
    h(
      "div.toolbar",
      {},
      go("Back", number - 1),
      h("span.progress", {}, `Ruling ${number} of ${found.rulings.length}`),
      go("Next", number + 1),
    ),
    body,
  );
  await board.setHome(shown.scene, shown.focus);
}

async function route([number]) {
  forgetMoment();
  closeRules();
  try {
    await (found?.rulings[Number(number) - 1] ? showRuling(Number(number)) : showSummary());
  } catch (failure) {
    found = null;
    refill(panel, h("div.toolbar", {}, choice, start), fill(body, problemsOf(failure)));
  }
}

export const compare = {
  start() {},
  learn(latestRuleset) {
    [ruleset, found] = [latestRuleset, null];
    if (isOpen) route([]);
  },
  enter(path) {
    isOpen = true;
    board.hands = {};
    return route(path);
  },
  route,
  leave() {
    isOpen = false;
    latest.cancel();
  },
};
