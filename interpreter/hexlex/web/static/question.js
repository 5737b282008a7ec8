// What every kind of question shares: its card, refusals, and the odds before an answer is given.

import { Latest } from "./api.js";
import { board } from "./board.js";
import { button, byId, fill, h, refill } from "./dom.js";
import { game } from "./game.js";
import { assumptions, cite, oddsChart, problemsOf, refusal } from "./parts.js";
import { working } from "./tree.js";

export class Question {
  latest = new Latest();
  notice = h("div.notice", { "aria-live": "polite" });
  marks = {};
  revision = game.view.revision;

  constructor(asked) {
    this.asked = asked;
  }

  /** A place, and perhaps a counter in it, was picked on the map. */
  pick() {}

  /** Takes back the last part of an unfinished answer or action. Tells whether there was one. */
  back() {
    if (game.view.can_go_back) game.change("undo", { revision: this.revision });
    return game.view.can_go_back;
  }

  #backButton = () => button(".back", "Back", () => this.back(), { title: "Back ( Esc )" });

  card({ prompt, section = this.asked.section, above, body, buttons, hasBack = game.view.can_go_back, marks = {} }) {
    this.latest.cancel();
    const { player } = this.asked;
    refill(
      byId("question"),
      h(
        "header",
        {},
        player != null && h("span.player", {}, player),
        h("h2", {}, prompt),
        cite(section),
      ),
      above,
      h("div.body", {}, fill(this.notice), body),
      h("footer", {}, buttons, hasBack && this.#backButton()),
    );
    this.mark(marks);
  }

  mark(marks) {
    this.marks = marks;
    board.mark(marks);
  }

  tell(...content) {
    fill(this.notice, content).scrollIntoView({ block: "nearest" });
  }

  /** Resolves to null if the rules object, having shown why. */
  async consider(form, thing = {}) {
    try {
      const found = await this.latest.of(game.look("consider", form));
      if (!found.refusal) return found;
      const { reasons, trace, assumptions: guesses } = found.refusal;
      this.tell(refusal(reasons), guesses && assumptions(guesses), working(trace));
    } catch (failure) {
      this.tell(problemsOf(failure));
    }
    board.mark({ ...this.marks, refused: [thing] });
    return null;
  }

  async showOdds(answer) {
    this.tell(h("p.faint", {}, "Working out the odds…"));
    try {
      const odds = await this.latest.of(game.look("odds", { answer }));
      const first = (chart) => h("details", {}, h("summary", {}, "The first roll"), chart);
      this.tell(
        odds.contest ? [oddsChart(odds.contest), first(oddsChart(odds))] : oddsChart(odds),
        working(odds.trace),
        assumptions(odds.assumptions),
      );
    } catch (failure) {
      this.tell(problemsOf(failure));
    }
  }

  /** An answer that chance will follow is given only once its odds have been shown. */
  confirm(answer, card, isRisky = true) {
    const commit = button(".primary", "Commit", () => this.give({ answer }), {
      "data-first": true,
    });
    this.card({ ...card, buttons: commit, hasBack: true });
    if (isRisky) this.showOdds(answer);
  }

  async give(form) {
    try {
      await game.change("answer", { ...form, revision: this.revision });
    } catch (failure) {
      if (failure.isStale) throw failure;
      const canLeave = failure.problems?.[0].code === "dead-end" && game.view.can_undo;
      const undo = () => game.change("undo", { revision: this.revision });
      this.tell(problemsOf(failure), canLeave && button("", "Undo from this dead end", undo));
    }
  }
}

export function marksOf(options) {
  const all = (key) => options.map((each) => each[key]).filter(Boolean);
  return { places: all("place"), pieces: all("piece") };
}

/** The option that a pick on the map means. A place stands for the first of its counters. */
export function meant(options, { place, piece }) {
  return (
    options.find((each) => each.place === place) ??
    options.find((each) => (piece ? each.piece === piece : each.at === place))
  );
}
