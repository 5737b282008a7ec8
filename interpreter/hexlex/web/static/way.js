// The question of which way to go: the ways are drawn on the map, and picked by their places.

import { board } from "./board.js";
import { button, h } from "./dom.js";
import { optionList } from "./options.js";
import { Question } from "./question.js";

export class Way extends Question {
  #through = [];
  #picked;
  #list;

  draw() {
    const { prompt, options } = this.asked;
    this.#list = optionList(options, {
      label: prompt,
      isChosen: (option) => option === this.#picked,
      onPick: (option) => this.#show(option, []),
      onOther: (place) => this.pick({ place }),
    });
    const hint = h("p.faint", {}, "Pick the places to pass through, or a way from the list.");
    const go = button(".primary", "Go this way", () => this.give({ answer: this.#picked.value }));
    this.card({ prompt, body: [hint, this.#list.elements], buttons: go });
    this.notice.parentNode.append(this.notice); // Below the list, so that the list stays still.
    board.reveal(options.flatMap((each) => each.way));
    this.#show(options[0], []);
  }

  /** Shows the cheapest way through all the places picked, or failing that through this one. */
  pick({ place }) {
    const others = this.#through.filter((each) => each !== place);
    const tries = others.length < this.#through.length ? [others] : [[...others, place], [place]];
    for (const through of tries) {
      const passing = this.asked.options.filter(({ way }) => through.every((p) => way.includes(p)));
      const [cheapest] = passing.toSorted((a, b) => a.rank - b.rank);
      if (cheapest) return this.#show(cheapest, through);
    }
    this.tell(h("p", {}, `None of these ways passes through ${place}.`));
    return board.mark({ ...this.marks, refused: [{ place }] });
  }

  async #show(option, through) {
    const ways = this.asked.options.map((each) => each.way);
    this.#picked = option;
    this.#through = through;
    this.#list.repaint();
    this.mark({
      places: [...new Set(ways.flat())],
      chosen: through.map((place) => ({ place })),
      ways,
      way: option.way,
    });
    const found = await this.consider({ answer: option.value });
    if (found?.risky) await this.showOdds(option.value);
    else if (found) this.tell();
  }
}
