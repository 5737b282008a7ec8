// Small things that every panel shows: citations, errors, assumptions, refusals and odds.

import { button, byId, counted, fill, h } from "./dom.js";
import { openSection } from "./rules.js";

const TOAST_LASTS = 6000;
const WIDEST_ROW = 38; // In characters, of an outcome and its fraction.
let toastTimer;

/** The server's messages put names in backquotes. */
export const worded = (text) =>
  text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

const sentence = (text) => worded(text.charAt(0).toUpperCase() + text.slice(1));

export function cite(section, onclick = () => openSection(section.citation), attributes = {}) {
  if (!section) return null;
  const { citation, title, status = "stated" } = section;
  const label = [
    h("b", {}, `[${citation}]`),
    title && h("span", {}, ` ${title}`),
    status !== "stated" && h("i", {}, status),
  ];
  return button(`.cite.${status}`, label, onclick, { title, ...attributes });
}

export function problem(found) {
  const {
    code,
    severity,
    message,
    suggestion,
    file,
    line,
    column,
    section,
    related = [],
    command,
  } = found;
  const isInARecord = ["replay-differs", "torn-record"].includes(code); // Not for people to read.
  const isInAFile = file && !file.startsWith("<") && !isInARecord;
  const excerpt = isInARecord ? [] : found.excerpt;
  const row = ({ number, parts: [before, faulty, after] }) =>
    h("div", {}, h("span.gutter", {}, number), before, faulty && h("mark", {}, faulty), after);
  return h(
    `div.problem.${severity}`,
    {},
    isInAFile &&
      h(
        "p.where",
        {},
        h("code", {}, `${file}:${line}:${column}`),
        section && cite({ citation: section }),
      ),
    h("p", {}, severity === "warning" && "Warning: ", sentence(message)),
    excerpt.length > 0 && h("pre", {}, excerpt.map(row)),
    found.expected != null &&
      h("p.code", {}, "expected ", h("b", {}, found.expected), ", got ", h("b", {}, found.got)),
    suggestion && h("p.advice", {}, sentence(suggestion)),
    related.map((each) =>
      h("p.advice", {}, h("code", {}, `${each.file}:${each.line}`), " ", worded(each.message)),
    ),
    command && h("p.advice", {}, "See it with ", h("code", {}, command)),
  );
}

export function problemsOf(failure) {
  if (!failure.problems) throw failure;
  return failure.problems.map(problem);
}

export function toast(failure) {
  fill(byId("toast"), problemsOf(failure).slice(0, 2));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_LASTS);
}

export function assumptions(all) {
  if (!all.length) return h("p.faint.small", {}, "Rests on no assumptions.");
  const item = ({ citation, what, why }) =>
    h("li", {}, citation && [cite({ citation }), " "], sentence(what), why && [": ", worded(why)]);
  const summary = h("summary", {}, `Rests on ${counted(all.length, "assumption")}`);
  return h("details.assumptions", { open: all.length === 1 }, summary, h("ul", {}, all.map(item)));
}

export function refusal(reasons, heading = "Refused") {
  const item = ({ section, also, prose, texts }) =>
    h(
      "li",
      {},
      texts.map((text) => h("p", {}, worded(text))),
      h("p.cites", {}, [...also, section].map((each) => cite(each))),
      prose && h("p.prose", {}, prose),
    );
  return (
    reasons.length > 0 &&
    h("div.refusal", { role: "alert" }, h("h3", {}, heading), h("ul", {}, reasons.map(item)))
  );
}

export function oddsChart({ subject, outcomes, remarks }) {
  const tallest = Math.max(...outcomes.map((each) => each.best));
  const isWide = outcomes.some(({ label, fraction }) => (label + fraction).length > WIDEST_ROW);
  const bar = (look, chance) => {
    const element = h(`span.${look}`);
    element.style.width = `${(100 * chance) / tallest}%`;
    return element;
  };
  const row = ({ label, fraction, percent, worst, best }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, worded(label)),
      h("td", {}, fraction),
      h("td.faint", {}, percent),
      h("td.bar", {}, bar("sure", worst), bar("possible", best - worst)),
    );
  return [
    h(
      `table.odds${isWide ? ".stacked" : ""}`,
      {},
      h("caption", {}, "Exact odds of ", worded(subject)),
      h("tbody", {}, outcomes.map(row)),
    ),
    remarks.map((each) => h("p.faint.small", {}, worded(each))),
  ];
}
