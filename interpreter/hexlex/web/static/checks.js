// The examples' results and `check`'s findings, gathered in the background after each save.

import { Latest, ask } from "./api.js";

class Checks extends EventTarget {
  examples = [];
  findings = null;
  #latest = new Latest();
  #isPaused = false;
  #isDue = false;

  having(status) {
    return this.examples.filter((each) => each.status === status);
  }

  /** A rerun that is asked for meanwhile waits until the pause ends. */
  pause(isPaused) {
    this.#isPaused = isPaused;
    if (this.#isDue) this.rerun();
  }

  async rerun() {
    this.#isDue = this.#isPaused;
    if (this.#isPaused) return this.#latest.cancel();
    this.findings = null;
    do {
      ({ examples: this.examples } = await this.#latest.of(ask("examples/list")));
      this.dispatchEvent(new Event("changed"));
    } while (this.having("waiting").length);
    ({ findings: this.findings } = await this.#latest.of(ask("findings")));
    this.dispatchEvent(new Event("changed"));
  }

  get summary() {
    const kinds = ["waiting", "fail", "misprint", "unconfirmed"];
    const [waiting, failed, misprinted, unconfirmed] = kinds.map((it) => this.having(it).length);
    if (!this.examples.length) return "There are no worked examples yet.";
    const parts = [
      `${this.examples.length - waiting - failed - unconfirmed} passed`,
      misprinted && `${misprinted} of them with misprints`,
      failed && `${failed} failed`,
      unconfirmed && `${unconfirmed} unconfirmed`,
      waiting && `${waiting} to run`,
    ];
    return `Examples: ${parts.filter(Boolean).join(", ")}.`;
  }
}

export const checks = new Checks();
