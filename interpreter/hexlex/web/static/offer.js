// An offer of actions. One is put together a parameter at a time, from the list or on the map.

import { board } from "./board.js";
import { button, h } from "./dom.js";
import { game } from "./game.js";
import { optionList, typedOption } from "./options.js";
import { Question, marksOf, meant } from "./question.js";

// A draft is an action as far as it is known: `{name, section, chosen, parameter, risky}`.
// The server adds to `chosen` what is no choice, and `parameter` is null once the action is whole.

const spaced = (name) => name.replaceAll("_", " ");
const act = ({ name, chosen }, ...more) => [
  name,
  ...[...chosen, ...more].map((each) => each.value),
];
const isThePlayer = ({ value, place, piece }) => value === game.view.player && !place && !piece;
const wording = ({ name, chosen }) =>
  [spaced(name), ...chosen.filter((each) => !isThePlayer(each)).map((it) => it.label)].join(" ");

export class Offer extends Question {
  #drafts = [this.asked.actions[0]]; // The action as it was offered, and after each pick.
  #isPassing = false;

  get #draft() {
    return this.#drafts.at(-1);
  }

  /** The counter that was picked first, if one was. */
  get #held() {
    const picked = this.#drafts[1]?.chosen[this.#drafts[0].chosen.length];
    return picked?.piece ? picked : null;
  }

  draw() {
    const { actions, may_pass: mayPass } = this.asked;
    this.#isPassing = false;
    const [draft, isBegun] = [this.#draft, this.#drafts.length > 1];
    const { parameter, chosen } = draft;
    const tab = (each) =>
      button("", spaced(each.name), () => this.#switchTo(each), {
        "aria-pressed": String(each.name === draft.name),
      });
    const card = {
      prompt:
        parameter?.phrase ??
        (parameter ? `${wording(draft)}: ${parameter.prompt}` : wording(draft)),
      section: draft.section,
      above:
        actions.length > 1 &&
        h("div.actions", { role: "group", "aria-label": "Actions" }, actions.map(tab)),
      marks: { ...marksOf(parameter?.options ?? []), chosen, costs: parameter?.costs ?? {} },
    };
    if (!parameter && isBegun) {
      this.confirm(act(draft), card, draft.risky);
      return;
    }
    const onPick = (option) => this.#extend(this.#drafts, option, { mayCommit: true });
    const onOther = (text) => onPick(typedOption(text));
    this.card({
      ...card,
      body:
        parameter &&
        optionList(parameter.options, { label: card.prompt, onPick, onOther }).elements,
      buttons: [
        !parameter &&
          button(".primary", "Commit", () => this.give({ answer: act(draft) }), {
            "data-first": true,
          }),
        mayPass && !isBegun && this.#passButton(),
      ],
      hasBack: isBegun,
    });
    const counters = chosen.filter((each) => each.at);
    board.revealSome(
      (counters.length ? counters : (parameter?.options ?? [])).map(
        (each) => each.place ?? each.at,
      ),
    );
    if (!parameter) this.#weigh(act(draft));
  }

  /** What a pass comes to: the end of a period, or else doing without these actions. */
  get #passing() {
    const { pass_ends: period, once, actions } = this.asked;
    const names = actions.map(({ name }) => `“${spaced(name)}”`).join(", ");
    return period ? `ends “${period}”` : `${once ? "skips" : "ends"} ${names}`;
  }

  #passButton() {
    const names = { "aria-label": "Pass", "aria-description": this.#passing };
    return button(".pass", ["Pass ", h("small", {}, this.#passing)], () => this.#pass(), names);
  }

  /** The end of movement is often what starts a battle. */
  #pass() {
    if (!this.asked.pass_is_risky) return this.give({ answer: "pass" });
    this.#isPassing = true;
    return this.confirm("pass", { prompt: `A pass ${this.#passing}. Go on to the dice?` });
  }

  async #weigh(answer) {
    if ((await this.consider({ act: answer }))?.risky) await this.showOdds(answer);
  }

  back() {
    if (!this.#isPassing) {
      if (this.#drafts.length === 1) return false;
      this.#drafts.pop();
    }
    this.draw();
    return true;
  }

  /** The counter in hand is kept, if the other action can go on with it. */
  #switchTo(action) {
    const held = this.#held;
    this.#drafts = [action];
    this.draw();
    if (takes(action, held)) this.#extend([action], held);
  }

  /** Without `mayCommit`, an action that this makes whole still waits to be confirmed. */
  async #extend(drafts, option, { mayCommit = false } = {}) {
    const found = await this.consider(
      { act: act(drafts.at(-1), option) },
      { place: option.place ?? option.at },
    );
    const longer = { ...drafts[0], ...found };
    if (!found) {
      if (drafts === this.#drafts && drafts.length === 2) await this.#offerOtherWays(option);
    } else if (mayCommit && !found.parameter && !found.risky)
      await this.give({ answer: act(longer) });
    else {
      this.#drafts = [...drafts, longer];
      this.draw();
    }
  }

  /** Where one action cannot take a counter, another may. */
  async #offerOtherWays(option) {
    const held = this.#held;
    for (const action of this.asked.actions.filter(
      (each) => each !== this.#drafts[0] && takes(each, held),
    )) {
      const look = (...more) =>
        this.latest.of(game.look("consider", { act: act(action, ...more) }).catch(() => null));
      const found = await look(held, option);
      if (!found?.chosen) continue;
      const drafts = [action, { ...action, ...(await look(held)) }];
      const take = () => this.#extend(drafts, option, { mayCommit: true });
      this.notice.prepend(button("", `Instead: ${wording({ ...action, ...found })}`, take));
    }
  }

  /** The next argument, or else the start of another action; failing that, the rules say why not. */
  pick(thing) {
    const { parameter } = this.#draft;
    const next = parameter && meant(parameter.options, thing);
    const actions = [this.#drafts[0], ...this.asked.actions].filter((each) => each.parameter);
    if (next?.place && this.#isFriend(thing.piece)) return this.#pickFriend(thing, next, actions);
    if (next) return this.#extend(this.#drafts, next, { mayCommit: true });
    for (const wanted of this.#startsMeant(thing)) {
      for (const action of actions) {
        const first = meant(action.parameter.options, wanted);
        if (first) return this.#extend([action], first);
      }
    }
    for (const drafts of [this.#drafts, ...actions.map((each) => [each])]) {
      const option = asArgument(drafts.at(-1).parameter ?? {}, thing);
      if (option) return this.#extend(drafts, option);
    }
    return null;
  }

  /** Whether it is another counter of the side whose counter is acting. */
  #isFriend(piece) {
    const acting = this.#draft.chosen.find((each) => each.piece)?.piece;
    const { pieces } = board.scene;
    return piece && acting && piece !== acting && pieces[piece].owner === pieces[acting].owner;
  }

  /** A click on a friend takes it in hand if it can act. Going to its place needs another click. */
  async #pickFriend({ piece }, place, actions) {
    const [drafts, instead] = [this.#drafts, `Instead: ${wording(this.#draft)} ${place.label}`];
    const action = actions.find((each) => takes(each, { piece }));
    if (!action) return this.#extend(drafts, place);
    const friend = action.parameter.options.find((each) => each.piece === piece);
    await this.#extend([action], friend);
    const join = () => this.#extend(drafts, place, { mayCommit: true });
    return this.notice.before(button(".instead", instead, join));
  }

  /** Picking the stack of the counter in hand again takes the next one in it. */
  #startsMeant(thing) {
    const held = this.#held;
    if (held?.at !== thing.place)
      return held && this.#draft.parameter?.takes_places && !thing.piece ? [] : [thing];
    if (thing.piece && thing.piece !== held.piece) return [thing];
    const stack = board.piecesAt(thing.place);
    const at = stack.indexOf(held.piece) + 1;
    return [...stack.slice(at), ...stack.slice(0, at)].map((piece) => ({
      place: thing.place,
      piece,
    }));
  }
}

const takes = (action, held) =>
  held && action.parameter?.options.some((each) => each.piece === held.piece);

function asArgument({ takes_places: takesPlaces, takes_kind: kind }, { place, piece }) {
  if (takesPlaces) return { ...typedOption(place), place };
  const found = (piece ? [piece] : board.piecesAt(place)).find((each) =>
    board.scene.pieces[each].kinds.includes(kind),
  );
  return found && { ...typedOption(found), piece: found, at: place };
}
