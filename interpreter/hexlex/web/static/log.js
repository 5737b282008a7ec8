// The game's steps so far. Each opens into its trace.

import { button, byId, download, fill, h } from "./dom.js";
import { game } from "./game.js";
import { assumptions, problemsOf } from "./parts.js";
import { leaveTrace, showFirst, tree } from "./tree.js";

const log = byId("log");
let shown = new Map(); // Each entry's element, by all that it says.
let entries = [];

function entryElement({ step, text, kind, lines }) {
  const detail = h("div.detail", { hidden: true });
  const head = button(
    `.step.${kind}`,
    [h("span.number", {}, step || ""), h("span", {}, text)],
    toggle,
    {
      "aria-expanded": "false",
    },
  );

  async function toggle() {
    detail.hidden = !detail.hidden;
    head.setAttribute("aria-expanded", !detail.hidden);
    if (detail.hidden) {
      await leaveTrace();
      return;
    }
    fill(detail, h("p.faint", {}, "Tracing…"));
    try {
      fill(detail, explanation(step, await game.look("why", { step })));
    } catch (failure) {
      fill(detail, problemsOf(failure));
    }
    head.scrollIntoView({ block: "start" });
    await showFirst(detail);
  }

  // The trace goes after what the step did, and before the periods that then began.
  const told = lines.map((each) => h(`p.${each.kind}`, {}, each.text));
  const heading = lines.findIndex((each) => each.kind === "heading");
  told.splice(heading < 0 ? lines.length : heading, 0, detail);
  return h("div.entry", { "data-step": step }, head, told);
}

function explanation(step, why) {
  const excerpt = async () => download(await game.look("excerpt", { step }));
  return [
    tree(why.trace),
    assumptions(why.assumptions),
    step > 0 &&
      h(
        "p.row",
        {},
        button(".link", "Rewind to just before this", () =>
          game.change("rewind", { step: step - 1 }),
        ),
        button(".link", "Download as a worked example", excerpt),
      ),
  ];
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
