// The game as the server last told it. Each request names that revision, so no stale tab can act.

import { ask } from "./api.js";

class Game extends EventTarget {
  view = null;
  #change = null; // The one that is on its way.

  get isChanging() {
    return Boolean(this.#change);
  }

  look(name, form = {}) {
    return ask(`game/${name}`, { revision: this.view.revision, ...form }).catch(async (failure) => {
      if (failure.isStale) await this.refresh();
      throw failure;
    });
  }

  /** Changes are made in turn, but a second answer to one question is dropped. */
  async change(name, form = {}) {
    if (this.#change && name === "answer") return;
    while (this.#change) await this.#change.catch(() => {});
    const isNew = name === "start" || name === "load";
    this.#change = this.look(name, form)
      .then((view) => this.#adopt(view, isNew, name !== "advance"))
      .finally(() => (this.#change = null));
    await this.#change;
  }

  async refresh(isNew = false) {
    this.#adopt(await ask("game/view"), isNew);
  }

  async catchUp(revision) {
    if (!this.#change && revision > (this.view?.revision ?? 0)) await this.refresh();
  }

  /** A server that has been started again has a new game, unless someone has played since. */
  async resume(record) {
    await this.refresh();
    const { records } = await ask("game/saved");
    if (!this.view.record && records.includes(record)) await this.change("load", { record });
  }

  /** `isChange` tells that the user has made it. */
  #adopt(view, isNew, isChange = false) {
    if (this.view && view.revision < this.view.revision) return;
    this.view = view;
    this.dispatchEvent(new CustomEvent("changed", { detail: { isNew, isChange } }));
  }
}

export const game = new Game();
