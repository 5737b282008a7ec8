// The game's steps so far. Each opens into its trace.

import { link } from "./distance.js";
import { button, byId, counted, download, fill, h } from "./dom.js";
import { game } from "./game.js";
import { assumptions, problemsOf } from "./parts.js";
import { leaveTrace, showFirst, tree } from "./tree.js";

const log = byId("log");
let shown = new Map(); // Each entry's element, by all that it says.
let entries = [];

/** A button that opens a trace in `detail`, and closes it again. */
function opener(style, label, detail, asked) {
  const head = button(style, label, toggle, { "aria-expanded": "false" });

  async function toggle() {
    detail.hidden = !detail.hidden;
    head.setAttribute("aria-expanded", !detail.hidden);
    await (detail.hidden ? leaveTrace() : trace(asked));
  }

  async function trace(form) {
    fill(detail, h("p.faint", {}, "Tracing…"));
    try {
      const why = await game.look("why", form);
      const widen = why.trace.focus > 0 && (() => trace({ step: form.step }));
      fill(detail, explanation(form.step, why, widen));
    } catch (failure) {
      fill(detail, problemsOf(failure));
    }
    head.scrollIntoView({ block: "start" });
    await showFirst(detail);
  }

  return head;
}

const closedDetail = () => h("div.detail", { hidden: true });

function entryElement({ step, text, kind, lines }) {
  const detail = closedDetail();
  const label = [h("span.number", {}, step || ""), h("span", {}, text)];
  const head = opener(`.step.${kind}`, label, detail, { step, part: true });
  const told = lines.map((each) => lineElements(step, each));
  // The trace goes after what the step did, and before the periods that then began.
  const heading = lines.findIndex((each) => each.kind === "heading");
  told.splice(heading < 0 ? lines.length : heading, 0, detail);
  return h("div.entry", { "data-step": step }, head, told);
}

function lineElements(step, { kind, text, line }) {
  if (line == null) return h(`p.${kind}`, {}, text);
  const detail = closedDetail();
  return [h(`p.${kind}`, {}, opener(".told", text, detail, { step, line })), detail];
}

function explanation(step, why, widen) {
  const excerpt = async () => download(await game.look("excerpt", { step }));
  const warning = h("div");
  const rewind = () => {
    const cancel = () => fill(warning);
    fill(warning, rewindWarning(step, cancel)).scrollIntoView({ block: "nearest" });
  };
  return [
    tree(why.trace),
    assumptions(why.assumptions),
    h(
      "p.row",
      {},
      widen && button(".link", "Show all that happened round it", widen),
      step > 0 && !game.view.screen && [
        button(".link.hosts-only", "Rewind to just before this", rewind),
        button(".link.hosts-only", "Download as a worked example", excerpt),
      ],
    ),
    warning,
  ];
}

function rewindWarning(step, cancel) {
  const lost = entries.filter((each) => each.step >= step);
  const falls = lost.filter((each) => each.kind === "chance").length;
  const steps = counted(lost.length, "step");
  const dice = falls === 1 ? "a roll or a draw" : `${falls} rolls or draws`;
  const rewind = () => game.change("rewind", { step: step - 1 });
  return h(
    "div.caution",
    { role: "alert" },
    h(
      "p",
      {},
      `This takes back ${steps}`,
      falls > 0 && `, past ${dice}, which the record will show`,
      link.role ? "." : ". Redo brings the game back, unless you have played on differently.",
    ),
    h("p.row", {}, button("", `Take back ${steps}`, rewind), button("", "Keep the game", cancel)),
  );
}

function draw() {
  const before = shown;
  const keys = entries.map((each) => JSON.stringify(each));
  shown = new Map(keys.map((key, index) => [key, before.get(key) ?? entryElement(entries[index])]));
  const first = entries[0]?.step;
  fill(log, first > 0 && button(".link", "Earlier steps", showEarlier), [...shown.values()]);
}

async function showEarlier() {
  const { log: earlier } = await game.look("log", { before: entries[0].step });
  const fromTheEnd = log.scrollHeight - log.scrollTop;
  entries = [...earlier, ...entries];
  draw();
  log.scrollTop = log.scrollHeight - fromTheEnd;
}

/** An open trace may be of a game that has since been rewound or replaced, so all are closed. */
export function showLog(latest) {
  for (const [key, element] of shown)
    if (element.querySelector(".detail:not([hidden])")) shown.delete(key);
  entries = latest;
  draw();
  log.scrollTop = log.scrollHeight;
}

// The question above it changes height as it is answered.
new ResizeObserver(() => {
  if (!log.querySelector(".detail:not([hidden])")) log.scrollTop = log.scrollHeight;
}).observe(log);
