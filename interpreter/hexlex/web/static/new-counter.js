// Describing a counter to add: what it starts from, and the fields that it still needs.

import { button, byId, fill, h } from "./dom.js";

const holder = byId("new-counter");
const which = h("select", { "aria-label": "The counter to add", onchange: drawFields });
const fields = h("span.row");
const name = h("input.code", { placeholder: "name", "aria-label": "Its name, if you want one", size: 6 });
const placing = button("", "Place it", () => setPlacing(!newCounter.isPlacing));
let blanks = [];

function setPlacing(isPlacing) {
  newCounter.isPlacing = isPlacing;
  placing.setAttribute("aria-pressed", isPlacing);
  holder.dispatchEvent(new Event("placing"));
}

const given = () =>
  Object.fromEntries([...fields.children].map((each) => [each.dataset.field, each.value.trim()]));

function drawFields() {
  const before = given();
  const control = ({ name: field, type, choices, default: usual }) => {
    const value = (Object.hasOwn(before, field) ? before[field] : usual) ?? "";
    const about = { "data-field": field, "aria-label": field, title: `${field}: ${type}` };
    const option = (each) => h("option", { selected: each === value }, each);
    return choices
      ? h("select", about, choices.map(option))
      : h("input.code", { ...about, value, placeholder: field, size: Math.max(field.length, 4) });
  };
  fill(fields, blanks[which.selectedIndex]?.wanted.map(control));
}

export const newCounter = {
  isPlacing: false,
  start() {
    fill(holder, which, fields, name, placing);
    // Enter would run the call of the form that this stands in.
    holder.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
      event.preventDefault();
      setPlacing(true);
    });
  },
  learn(latest) {
    const chosen = which.value;
    const label = (each) => (each.key === "kind" ? `any ${each.name}` : each.name);
    blanks = latest;
    fill(
      which,
      blanks.map(label).map((each) => h("option", { selected: each === chosen }, each)),
    );
    holder.hidden = holder.previousElementSibling.hidden = !blanks.length;
    drawFields();
  },
  /** A name that was typed serves one counter. So does a roster's row that is a whole piece. */
  take() {
    const blank = blanks[which.selectedIndex];
    const typed = name.value.trim();
    const filled = Object.entries(given()).filter(([, value]) => value);
    name.value = "";
    if (blank.is_a_row && !blank.wanted.length) {
      if (blanks[which.selectedIndex + 1]?.is_a_row) which.selectedIndex += 1;
      else setPlacing(false);
      drawFields();
    }
    return {
      stem: typed || blank.stem,
      isNamed: Boolean(typed) || blank.is_a_row,
      fields: { [blank.key]: blank.name, ...Object.fromEntries(filled) },
    };
  },
  /** Tells whether counters were being placed. */
  stop() {
    const wasPlacing = this.isPlacing;
    setPlacing(false);
    return wasPlacing;
  },
};
