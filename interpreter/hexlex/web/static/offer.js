// An offer of actions. One is put together a parameter at a time, from the list or on the map.

import { board } from "./board.js";
import { button, h } from "./dom.js";
import { optionList } from "./options.js";
import { Question, marksOf, meant } from "./question.js";

const spaced = (name) => name.replaceAll("_", " ");

export class Offer extends Question {
  #action = this.asked.actions[0];
  #words = []; // Each an option that was chosen, and the parameter that follows it, if any.

  get #parameter() {
    return this.#words.length ? this.#words.at(-1).next : this.#action.parameter;
  }

  get #chosen() {
    return this.#words.map((each) => each.option);
  }

  draw() {
    const { actions, may_pass: mayPass } = this.asked;
    const [action, parameter, chosen] = [this.#action, this.#parameter, this.#chosen];
    const soFar = [spaced(action.name), ...chosen.map((each) => each.label)].join(" ");
    const tab = (each) =>
      button("", spaced(each.name), () => this.#switchTo(each), { "aria-pressed": String(each === action) });
    const card = {
      prompt: parameter ? `${soFar}: ${parameter.prompt}` : soFar,
      section: action.section,
      above: actions.length > 1 && h("div.actions", { role: "group", "aria-label": "Actions" }, actions.map(tab)),
      marks: { ...marksOf(parameter?.options ?? []), chosen, costs: parameter?.costs ?? {} },
    };
    if (!parameter && chosen.length) {
      this.confirm(act(action, chosen), card);
      return;
    }
    const onPick = (option) => this.#extend(action, this.#words, option);
    const onOther = (value) => onPick({ value, label: value });
    this.card({
      ...card,
      body: parameter && optionList(parameter.options, { label: card.prompt, onPick, onOther }).elements,
      buttons: [
        !parameter && button(".primary", "Commit", () => this.give({ answer: [action.name] }), { "data-first": true }),
        chosen.length > 0 && button("", "Back", () => this.back(), { title: "Back ( Esc )" }),
        mayPass && button(".pass", "Pass", () => this.give({ answer: "pass" })),
      ],
    });
    if (!parameter) this.#weigh([action.name]);
    else board.revealSome((chosen[0]?.at ? chosen : parameter.options).map((each) => each.place ?? each.at));
  }

  async #weigh(answer) {
    if ((await this.consider({ act: answer }))?.risky) await this.showOdds(answer);
  }

  back() {
    if (!this.#words.length) return false;
    this.#words.pop();
    this.draw();
    return true;
  }

  /** The counter in hand is kept, if the other action can go on with it. */
  #switchTo(action) {
    const held = this.#chosen[0]?.piece;
    const kept = held && action.parameter?.options.find((each) => each.piece === held);
    [this.#action, this.#words] = [action, []];
    this.draw();
    if (kept) this.#extend(action, [], kept, { mayCommit: false });
  }

  async #extend(action, words, option, { mayCommit = true } = {}) {
    const answer = act(action, [...words.map((each) => each.option), option]);
    const found = await this.consider({ act: answer }, { place: option.place ?? option.at });
    if (found?.parameter || found?.risky) {
      [this.#action, this.#words] = [action, [...words, { option, next: found.parameter }]];
      this.draw();
    } else if (found && mayCommit) await this.give({ answer });
  }

  /** The next argument if it can be; else the start of another action; else the rules say why not. */
  pick(thing) {
    const parameter = this.#parameter;
    const next = parameter && meant(parameter.options, thing);
    if (next) return this.#extend(this.#action, this.#words, next);
    const actions = [this.#action, ...this.asked.actions].filter((each) => each.parameter);
    for (const wanted of this.#startsMeant(thing)) {
      for (const action of actions) {
        const first = meant(action.parameter.options, wanted);
        // While an action is half made, a stray click must not carry out another.
        if (first) return this.#extend(action, [], first, { mayCommit: !this.#words.length });
      }
    }
    const tries = [[this.#action, this.#words, parameter], ...actions.map((each) => [each, [], each.parameter])];
    for (const [action, words, wanted] of tries) {
      const option = wanted && asArgument(wanted, thing);
      if (option) return this.#extend(action, words, option);
    }
    return null;
  }

  /** Picking the stack of the counter in hand again takes the next one in it. */
  #startsMeant(thing) {
    const held = this.#chosen[0];
    if (held && this.#parameter?.takes_places && !thing.piece && held.at !== thing.place) return [];
    if (!held?.piece || held.at !== thing.place || (thing.piece && thing.piece !== held.piece)) return [thing];
    const stack = board.piecesAt(thing.place);
    const at = stack.indexOf(held.piece) + 1;
    return [...stack.slice(at), ...stack.slice(0, at)].map((piece) => ({ place: thing.place, piece }));
  }
}

const act = (action, options) => [action.name, ...options.map((each) => each.value)];

function asArgument({ takes_places: takesPlaces, takes_kind: kind }, { place, piece }) {
  if (takesPlaces) return { value: place, label: place, place };
  const found = (piece ? [piece] : board.piecesAt(place)).find((each) => board.scene.pieces[each].kinds.includes(kind));
  return found && { value: found, label: found, piece: found, at: place };
}
