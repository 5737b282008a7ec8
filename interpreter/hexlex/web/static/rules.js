// The drawer under the map that shows a rule: its prose, its tables and its code.

import { Latest, ask } from "./api.js";
import { byId, counted, fill, fragment, h } from "./dom.js";

const drawer = byId("rules");
const latest = new Latest();
let sections = [];
let shown = null;
let shownFor = null; // The trace whose line it follows.
let unwantedFor = null; // Once it is closed, walking on through that trace does not reopen it.
let options = null;

export function setOptions(names) {
  options = names;
}

export async function openSection(citation) {
  const { rules } = await latest.of(ask("section", { section: citation, options }));
  showRules(rules, shownFor, true);
}

export function showRules(rules, trace, insist) {
  latest.cancel();
  if (!rules.length || (trace === unwantedFor && !insist)) return;
  [shownFor, unwantedFor] = [trace, null];
  const text = fill(
    byId("rule-text"),
    rules.map(({ html, line }) => {
      const section = fragment(html);
      if (line) section.querySelector(`.hx-line[data-line="${line}"]`)?.classList.add("hx-lit");
      // Beside the prose, where a low drawer has room for them.
      section.querySelector("h3").after(...section.querySelectorAll(".hx-chart"));
      return section;
    }),
  );
  shown = rules[0].citation;
  drawer.hidden = false;
  text.scrollTop = 0;
  const lit = text.querySelector("td.hx-lit, tr.hx-lit") ?? text.querySelector(".hx-lit");
  lit?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function closeRules({ byUser = false } = {}) {
  latest.cancel();
  if (drawer.contains(document.activeElement)) byId("map").focus();
  drawer.hidden = true;
  if (byUser) unwantedFor = shownFor;
}

const label = ({ citation, title }) => `[${citation}] ${title}`.trim();

export function learnSections(ruleset) {
  sections = ruleset.sections;
  fill(
    byId("sections"),
    sections.map((each) => h("option", { value: label(each) })),
  );
  if (drawer.hidden) return;
  if (sections.some((each) => each.citation === shown)) openSection(shown);
  else if (shown) closeRules();
}

function showMatches(text, matches) {
  const item = (match) =>
    h(
      "li",
      {},
      h("a", { href: "#", "data-citation": match.citation }, label(match)),
      !["citation", "title"].includes(match.where) &&
        h("small", {}, `${match.where}: ${match.excerpt}`),
    );
  const count = matches.length ? `in ${counted(matches.length, "section")}` : "in no section";
  fill(
    byId("rule-text"),
    h("h3", { role: "status" }, `“${text}” is ${count}`),
    h("ul.matches", {}, matches.map(item)),
  ).scrollTop = 0;
  shown = null;
  drawer.hidden = false;
}

/** Only a section's own citation opens it. Anything else gives a list to choose from. */
async function find(box) {
  const text = box.value.trim();
  const named = sections.find((each) =>
    [label(each), each.citation, `[${each.citation}]`].includes(text),
  );
  if (named) {
    box.value = "";
    openSection(named.citation);
  } else if (text) {
    showMatches(text, (await latest.of(ask("find", { text }))).matches);
  }
}

export function listenForRules() {
  const box = byId("find-rule");
  box.addEventListener("change", () => find(box));
  // The same words again are no change, but bring the list back.
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) find(box);
  });
  byId("close-rules").addEventListener("click", () => closeRules({ byUser: true }));
  drawer.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-citation]");
    if (!link) return;
    event.preventDefault();
    byId("rule-text").focus();
    openSection(link.dataset.citation);
  });
}
