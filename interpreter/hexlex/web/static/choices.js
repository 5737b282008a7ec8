// The questions that are not offers: one option, a subset, a draw and a roll.

import { board } from "./board.js";
import { button, h } from "./dom.js";
import { optionList, typedOption } from "./options.js";
import { Question, marksOf, meant } from "./question.js";

const byChance = (question, label) => button("", label, () => question.give({ by_chance: true }));

export class Choice extends Question {
  #pending = null;

  draw() {
    const { prompt, options, kind } = this.asked;
    const onOther = (text) => this.#choose(typedOption(text));
    this.#pending = null;
    this.card({
      prompt,
      body: optionList(options, {
        label: prompt,
        onPick: (option) => this.#choose(option),
        onOther,
      }).elements,
      buttons: kind === "draw" && byChance(this, "Draw for me"),
      marks: marksOf(options),
    });
    board.revealSome(options.map((each) => each.place ?? each.at));
  }

  pick(thing) {
    const option = meant(this.asked.options, thing);
    if (option) this.#choose(option);
    else if (this.asked.options.some((each) => each.place))
      this.#choose({ value: thing.place, place: thing.place });
    else if (thing.piece && this.asked.options.some((each) => each.piece))
      this.#choose({ value: thing.piece, place: thing.place });
  }

  back() {
    if (!this.#pending) return super.back();
    this.draw();
    return true;
  }

  async #choose(option) {
    const answer = option.value;
    const found = await this.consider({ answer }, option);
    if (found?.risky) {
      this.#pending = option;
      const marks = { ...marksOf(this.asked.options), chosen: [option] };
      this.confirm(answer, { prompt: `${this.asked.prompt} ${option.label}`, marks });
    } else if (found) await this.give({ answer });
  }
}

export class Subset extends Question {
  #chosen = new Set();
  #list;
  #commit = button(".primary", "", () => this.give({ answer: this.#answer }));

  get #answer() {
    return [...this.#chosen].map((each) => each.value);
  }

  draw() {
    const { prompt, options } = this.asked;
    const take = (chosen) => {
      this.#chosen = new Set(chosen);
      this.#review();
    };
    this.#list = optionList(options, {
      label: prompt,
      isChosen: (option) => this.#chosen.has(option),
      onPick: (option) => this.#toggle(option),
      onOther: (value) => this.consider({ answer: [value] }),
    });
    const buttons = [
      this.#commit,
      button("", "All", () => take(options)),
      button("", "None", () => take([])),
    ];
    this.card({ prompt, body: this.#list.elements, buttons });
    this.notice.parentNode.append(this.notice); // Below the list, so that the list stays still.
    board.revealSome(options.map((each) => each.place ?? each.at));
    this.#review();
  }

  /** Picking a stack again adds its next counter. */
  pick(thing) {
    const { options } = this.asked;
    const left = options.filter((each) => !this.#chosen.has(each));
    const option = meant(left, thing) ?? meant(options, thing);
    const other = options.some((each) => each.piece) ? thing.piece : thing.place;
    if (option) this.#toggle(option);
    else if (other) this.consider({ answer: [other] }, thing);
  }

  #toggle(option) {
    if (!this.#chosen.delete(option)) this.#chosen.add(option);
    this.#review();
  }

  async #review() {
    const answer = this.#answer;
    this.#list.repaint();
    this.#commit.textContent = `Commit ${answer.length || "none"}`;
    this.mark({ ...marksOf(this.asked.options), chosen: [...this.#chosen] });
    const found = await this.consider({ answer });
    this.#commit.disabled = !found;
    if (found?.risky) await this.showOdds(answer);
    else if (found || !answer.length) this.tell();
  }
}

export class Roll extends Question {
  draw() {
    const { prompt, count, marks, faces = [] } = this.asked;
    const hint = count === 1 ? `The face: ${marks}` : `${count} faces, each ${marks}`;
    const box = h("input.filter", {
      placeholder: hint,
      "aria-label": hint,
      required: true,
      "data-first": true,
    });
    const onsubmit = (event) => {
      event.preventDefault();
      this.give({ answer: box.value });
    };
    const form = h("form", { onsubmit }, box);
    const buttons = [
      button(".primary", "Enter", () => form.requestSubmit()),
      byChance(this, "Roll for me"),
    ];
    const add = (face) => {
      box.value = `${box.value} ${face}`.trim();
      if (box.value.split(/[\s,]+/).length === count) form.requestSubmit();
    };
    const keys = faces.map((face) => button("", String(face), () => add(face)));
    this.card({ prompt, body: [form, h("div.faces", {}, keys)], buttons });
  }
}
