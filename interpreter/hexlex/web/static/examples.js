// The Examples panel: the list, and one example stepped through on the map.

import { Latest, ask } from "./api.js";
import { board } from "./board.js";
import { checks } from "./checks.js";
import { button, byId, counted, fill, h, refill } from "./dom.js";
import { assumptions, problem, problemsOf, worded } from "./parts.js";
import { closeRules } from "./rules.js";
import { forgetMoment, outcome, showFirst, visibleLines } from "./tree.js";

const SIGNS = { pass: "✓", fail: "✗", misprint: "!", unconfirmed: "?", waiting: "…" };

const panel = byId("examples");
const latest = new Latest();
const summary = h("p.faint", { "aria-live": "polite" });
const list = h("div.example-list.scrolls");
const filter = h("input", {
  type: "search",
  placeholder: "Filter",
  "aria-label": "Filter the examples",
  oninput: drawList,
});
let example = null;
let stepNumber = 0; // 0 is the set-up.
let ruleset;
let isOpen = false;

export const exampleLink = (name, step = 0) =>
  `#examples/${encodeURIComponent(name)}${step ? `/${step}` : ""}`;

const sign = (status) =>
  h(`span.sign.${status}`, { role: "img", "aria-label": status }, SIGNS[status]);

function drawList() {
  const wanted = filter.value.trim().toLowerCase();
  const rank = ({ status, printed }) => (status === "fail" ? 0 : printed ? 1 : 2);
  const row = ({ name, title, status, printed }) =>
    h(
      "a",
      { href: exampleLink(name), "data-example": name },
      sign(status),
      h(
        "span",
        {},
        title || name,
        h(
          "small",
          {},
          name,
          printed && " · from the source",
          ["misprint", "unconfirmed"].includes(status) && ` · ${status}`,
        ),
      ),
    );
  const found = checks.examples.filter(({ name, title, status }) =>
    `${name} ${title} ${status}`.toLowerCase().includes(wanted),
  );
  const focused = list.contains(document.activeElement) && document.activeElement.dataset.example;
  fill(summary, checks.summary);
  fill(list, found.sort((a, b) => rank(a) - rank(b)).map(row));
  [...list.children].find((each) => each.dataset.example === focused)?.focus();
}

async function showList() {
  example = null;
  drawList();
  refill(panel, h("div.toolbar", {}, summary, filter), list);
  const { scene } = await latest.of(ask("sandbox/scene", { position: ruleset.start }));
  await board.setHome(scene, []);
}

async function showExample(name, number) {
  const isNew = example?.name !== name;
  if (isNew) {
    example = await latest.of(ask("examples/open", { example: name }));
    drawFrame();
    await board.setHome(example.scene ?? null, example.focus ?? []);
  }
  stepNumber = Math.min(number, example.steps.length);
  const step =
    stepNumber && (await latest.of(ask("examples/step", { example: name, step: stepNumber - 1 })));
  const body = fill(panel.querySelector(".step-body"), step ? stepContent(step) : setUpContent());
  body.scrollTop = 0;
  body.dataset.step = stepNumber;
  fill(
    panel.querySelector(".progress"),
    stepNumber ? `Step ${stepNumber} of ${example.steps.length + example.unrun}` : "Set-up",
  );
  panel.querySelector(".previous").setAttribute("aria-disabled", !stepNumber);
  panel.querySelector(".next").setAttribute("aria-disabled", stepNumber === example.steps.length);
  await (step ? showFirst(body) : board.goHome());
}

function drawFrame() {
  refill(
    panel,
    h(
      "div.example-head",
      {},
      h("a", { href: "#examples" }, "All examples"),
      h("h2", {}, sign(example.status), example.title || example.name),
    ),
    h(
      "div.toolbar",
      {},
      button(".previous", "Back", () => goTo(stepNumber - 1)),
      h("span.progress", { "aria-live": "polite" }),
      button("", "Next line", nextLine, { title: "Walk through the trace, a line at a time" }),
      button(".next.primary", "Next step", () => goTo(stepNumber + 1), { "data-first": true }),
    ),
    h("div.step-body.scrolls"),
  );
}

function goTo(number) {
  if (number >= 0 && number <= example.steps.length)
    location.hash = exampleLink(example.name, number);
}

function nextLine() {
  const lines = visibleLines(panel);
  const next = lines[lines.findIndex((each) => each.isSelected) + 1];
  if (next) next.select({ focus: false });
  else goTo(stepNumber + 1);
}

function setUpContent() {
  const { name, file, about, source, steps, unrun, failures } = example;
  const row = ({ title, status }, index) =>
    h("a", { href: exampleLink(name, index + 1) }, sign(status), h("span", {}, title));
  return [
    about && h("p.prose", {}, about),
    h("p.faint.small", {}, h("code", {}, file), source && ` · From ${source}`),
    h("div.example-list", {}, steps.map(row)),
    unrun > 0 && h("p.faint", {}, `${counted(unrun, "later step")} did not run.`),
    failures.map(problem),
    example.assumptions && assumptions(example.assumptions),
  ];
}

function stepContent({ done, readings, misprints, failures, assumptions: assumed }) {
  const misprint = ({ words, because }) =>
    h(
      "div.misprint-note",
      {},
      h("p", {}, h("b", {}, "Misprint: "), words),
      h("p.prose", {}, worded(because)),
    );
  const { title, status, is_titled: isTitled } = example.steps[stepNumber - 1];
  return [
    isTitled && h("h3", {}, sign(status), title),
    failures.map(problem),
    misprints.map(misprint),
    done && outcome(done),
    done && readings.length > 0 && h("h4", {}, "Afterwards"),
    readings.map(outcome),
    assumptions(assumed),
  ];
}

function route(path) {
  closeRules();
  return show(path);
}

async function show([name, step]) {
  forgetMoment();
  try {
    await (name ? showExample(name, Number(step) || 0) : showList());
  } catch (failure) {
    example = null;
    refill(
      panel,
      h("div.example-head", {}, h("a", { href: "#examples" }, "All examples"), problemsOf(failure)),
    );
  }
}

export const examples = {
  start() {
    checks.addEventListener("changed", drawList);
  },
  learn(latestRuleset, path) {
    [ruleset, example] = [latestRuleset, null];
    if (isOpen) show(path);
  },
  enter(path) {
    isOpen = true;
    board.hands = {};
    return route(path);
  },
  route,
  leave() {
    [isOpen, example] = [false, null];
    latest.cancel();
  },
};
