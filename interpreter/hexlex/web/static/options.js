// A list of options to pick from, by pointer or by typing a name.

import { button, drawing, fill, h } from "./dom.js";
import { point } from "./gestures.js";

const MOST_SHOWN = 240;
const MOST_DESCRIBED_PLACES = 8;

const folded = (text) => text.normalize("NFKC").replaceAll("_", " ").trim().toLowerCase();

export const typedOption = (text) => ({ value: text, label: text });

/** `onOther` takes a name that is no option, so that the rules can say why not. */
export function optionList(options, { onPick, onOther, isChosen, label }) {
  const hasTexts = options.some((each) => each.about && !(each.piece || each.place || each.way));
  const isFew = options.length <= MOST_DESCRIBED_PLACES;
  const isDescribed = hasTexts || (isFew && options.some((each) => each.about));
  const isTerse = !isDescribed && !options.some((each) => each.piece);
  const list = h(`div.options${isTerse ? ".terse" : hasTexts ? ".texts" : ""}`, {
    role: "group",
    "aria-label": label,
    onkeydown: walk,
  });
  const box = h("input.filter", {
    placeholder: "Pick one, or type its name",
    "aria-label": label,
    autocomplete: "off",
    spellcheck: "false",
    "data-first": true,
    oninput: draw,
    onkeydown: enter,
  });
  const matching = () => options.filter((each) => folded(each.label).includes(folded(box.value)));

  function item(option, index) {
    const { face, about, place, at } = option;
    const show = () => point(place ?? at);
    const words = h(
      "span",
      {},
      h("b", {}, option.label),
      !isTerse && about && h("small", {}, about),
    );
    return button(
      ".option",
      [face && h("span", { "aria-hidden": "true" }, drawing(face)), words],
      () => pick(option),
      {
        title: about || null,
        tabindex: index ? -1 : 0,
        "data-option": option.name,
        "aria-pressed": isChosen && String(isChosen(option)),
        onpointerenter: show,
        onfocus: show,
        onpointerleave: () => point(null),
      },
    );
  }

  function draw() {
    const found = matching();
    const hidden = found.length - MOST_SHOWN;
    fill(
      list,
      found.slice(0, MOST_SHOWN).map(item),
      hidden > 0 && h("span.faint", {}, `and ${hidden} more`),
    );
  }

  function pick(option) {
    point(null);
    onPick(option);
  }

  function enter(event) {
    if (event.key === "ArrowDown" && !event.isComposing) list.querySelector("button")?.focus();
    const typed = box.value.trim();
    if (event.key !== "Enter" || event.isComposing || !typed) return;
    const named =
      options.find((each) => each.name === typed) ??
      options.find((each) => folded(each.label) === folded(typed));
    // Only an exact name is taken: `a1` must not become `a10` just because it cannot act.
    box.value = "";
    draw();
    if (named) pick(named);
    else onOther(typed);
  }

  draw();
  return {
    elements: [box, list],
    repaint() {
      const found = matching();
      list
        .querySelectorAll("button")
        .forEach((each, index) => each.setAttribute("aria-pressed", isChosen(found[index])));
    },
  };
}

function walk(event) {
  const step = {
    ArrowDown: "next",
    ArrowRight: "next",
    ArrowUp: "previous",
    ArrowLeft: "previous",
  }[event.key];
  if (!step) return;
  event.preventDefault();
  event.target[`${step}ElementSibling`]?.focus();
}
