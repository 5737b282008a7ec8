// The game as the server last told it. Each request names that revision, so no stale tab can act.

import { ask } from "./api.js";

class Game extends EventTarget {
  view = null;
  #isChanging = false;

  look(name, form = {}) {
    return ask(`game/${name}`, { revision: this.view.revision, ...form }).catch(async (failure) => {
      if (failure.isStale) await this.refresh();
      throw failure;
    });
  }

  /** A second click, while the first is on its way, is dropped. */
  async change(name, form = {}) {
    if (this.#isChanging) return;
    this.#isChanging = true;
    try {
      this.#adopt(await this.look(name, form), name === "start" || name === "load");
    } finally {
      this.#isChanging = false;
    }
  }

  async refresh(isNew = false) {
    this.#adopt(await ask("game/view"), isNew);
  }

  async catchUp(revision) {
    if (!this.#isChanging && revision > (this.view?.revision ?? 0)) await this.refresh();
  }

  #adopt(view, isNew) {
    if (this.view && view.revision < this.view.revision) return;
    this.view = view;
    this.dispatchEvent(new CustomEvent("changed", { detail: { isNew } }));
  }
}

export const game = new Game();
