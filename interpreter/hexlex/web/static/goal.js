// The strip that keeps the goal of the game and the score in sight.

import { byId, fill, h } from "./dom.js";
import { cite } from "./parts.js";

export function showGoal({ sections = [], text = "", score = [] } = {}) {
  const figure = ([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  const citations = sections.map((each) => [" ", cite({ ...each, title: text ? "" : each.title })]);
  fill(
    byId("goal"),
    sections.length > 0 && h("p", {}, h("b", {}, "Goal "), text, citations),
    score.length > 0 && h("dl", { "aria-label": "Score" }, score.map(figure)),
  );
}
