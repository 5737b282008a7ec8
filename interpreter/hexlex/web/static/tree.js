// A trace as a tree. The line that is selected shows its moment on the map, and its rule.

import { Latest, ask } from "./api.js";
import { board } from "./board.js";
import { button, h } from "./dom.js";
import { cite, refusal } from "./parts.js";
import { closeRules, openSection, showRules } from "./rules.js";

const SHOWS_TREES = "hexlex-shows-trees";
const moments = new Latest();
const lines = new WeakMap();

export function forgetMoment() {
  moments.cancel();
  document.querySelectorAll('[role="treeitem"][aria-selected="true"]').forEach((each) => {
    each.setAttribute("aria-selected", false);
  });
}

export function leaveTrace() {
  forgetMoment();
  if (board.isVisiting) closeRules();
  return board.goHome();
}

class Line {
  constructor(trace, data, depth) {
    Object.assign(this, { trace, data, depth, loaded: 0 });
    const { kind, fact, remark, section, assumed, count, children } = data;
    const isAssumed = assumed || section?.status === "assumed";
    const insist = (event) => {
      event.stopPropagation();
      this.select({ rules: "open" });
    };
    const twisty = (event) => {
      event.stopPropagation();
      this.open(!this.isOpen);
    };
    this.row = h(
      `div.line.${kind.replace(" ", "-")}${isAssumed ? ".assumed" : ""}`,
      { onclick: () => this.select({ rules: this.isSelected ? "open" : "follow" }) },
      h("span.twisty", { "aria-hidden": "true", onclick: twisty }),
      h(
        "span.words",
        {},
        h("span.fact", {}, fact),
        assumed && [" ", h("i.flag", {}, "assumed")],
        remark && [" ", h("span.remark", {}, remark)],
      ),
      cite(section, insist, { tabindex: -1 }),
    );
    this.group = h("ul", { role: "group", hidden: true });
    this.element = h(
      "li",
      { role: "treeitem", tabindex: depth ? -1 : 0, "aria-selected": "false" },
      this.row,
      this.group,
    );
    lines.set(this.element, this);
    if (children) this.#add(children);
    if (count) this.#show(Boolean(children));
  }

  get isOpen() {
    return !this.group.hidden;
  }

  get isSelected() {
    return this.element.getAttribute("aria-selected") === "true";
  }

  #show(isOpen) {
    this.group.hidden = !isOpen;
    this.element.setAttribute("aria-expanded", isOpen);
  }

  #add(children) {
    this.more?.remove();
    this.loaded += children.length;
    this.group.append(
      ...children.map((each) => new Line(this.trace, each, this.depth + 1).element),
    );
    const left = this.data.count - this.loaded;
    if (left)
      this.group.append(
        (this.more = h(
          "li",
          { role: "none" },
          button(".link", `${left} more`, () => this.#load()),
        )),
      );
  }

  async #load() {
    const first = this.loaded;
    const { children } = await ask("trace/children", {
      trace: this.trace,
      line: this.data.number,
      first,
    });
    if (first === this.loaded) this.#add(children);
  }

  async open(isOpen) {
    if (!this.data.count) return;
    if (isOpen && !this.loaded) await this.#load();
    this.#show(isOpen);
  }

  /** `rules` is "open", "follow" (unless the user has closed them) or "leave". */
  async select({ rules = "follow", focus = true } = {}) {
    forgetMoment();
    const whole = this.element.closest('[role="tree"]');
    whole.querySelector('[role="treeitem"][tabindex="0"]').tabIndex = -1;
    this.element.tabIndex = 0;
    this.element.setAttribute("aria-selected", true);
    if (focus) whole.closest("details").open = true;
    if (focus) this.element.focus({ preventScroll: true });
    this.row.scrollIntoView({ block: "nearest" });
    const moment = await moments.of(
      ask("trace/moment", { trace: this.trace, line: this.data.number }),
    );
    if (rules !== "leave") showRules(moment.rules, this.trace, rules === "open");
    await board.visit(moment, this.trace);
  }
}

/** The lines that can be seen within an element, from top to bottom. */
export function visibleLines(within) {
  const items = [...within.querySelectorAll('[role="treeitem"]')];
  return items.filter((each) => !each.closest("ul[hidden]")).map((each) => lines.get(each));
}

function onKey(event) {
  const line = lines.get(event.target);
  if (!line || event.ctrlKey || event.metaKey || event.altKey) return;
  const all = visibleLines(event.currentTarget);
  const at = all.indexOf(line);
  const moves = {
    ArrowDown: () => all[at + 1]?.select(),
    ArrowUp: () => all[at - 1]?.select(),
    Home: () => all[0].select(),
    End: () => all.at(-1).select(),
    ArrowRight: () => (line.isOpen ? all[at + 1].select() : line.open(true)),
    ArrowLeft: () =>
      line.isOpen ? line.open(false) : lines.get(line.element.parentNode.parentNode)?.select(),
    Enter: () => line.select({ rules: "open" }),
    " ": () => line.open(!line.isOpen),
  };
  if (!moves[event.key]) return;
  event.preventDefault();
  moves[event.key]();
}

function paragraph(parts) {
  const piece = ({ text, citation }) =>
    citation ? button(".cited", text, () => openSection(citation)) : text;
  return h("p", {}, parts.map(piece));
}

/** A trace in words, with its tree a click away. Whoever opens one tree finds the next one open. */
export function tree({ number, root, words, focus = 0 }) {
  const remember = ({ currentTarget }) =>
    localStorage.setItem(SHOWS_TREES, currentTarget.parentNode.open ? "" : "yes");
  return h(
    "div.story",
    {},
    words.map(paragraph),
    h(
      "details.working",
      { open: Boolean(localStorage.getItem(SHOWS_TREES)) },
      h("summary", { onclick: remember }, "The working"),
      h(
        "ul.tree",
        { role: "tree", "aria-label": "Trace", "data-focus": focus, onkeydown: onKey },
        new Line(number, root, 0).element,
      ),
    ),
  );
}

export const outcome = ({ trace, reasons, why_not: whyNot = [] }) => [
  refusal(reasons),
  refusal(whyNot, "Why not"),
  tree(trace),
];

export const working = (trace) => trace && tree(trace);

/** Puts the first trace within an element on the map, at the line that matters. */
export function showFirst(within) {
  const focus = Number(within.querySelector(".tree")?.dataset.focus);
  const line = visibleLines(within).find((each) => each.data.number === focus);
  return line?.select({ rules: "leave", focus: false });
}
