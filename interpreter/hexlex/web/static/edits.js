// Asking the server to write to the ruleset's files, one edit after another, and taking them back.

import { ask } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { problemsOf, worded } from "./parts.js";

let queue = Promise.resolve();

function showHistory(history) {
  for (const step of ["undo", "redo"]) {
    const control = byId(`${step}-edit`);
    control.disabled = !history[step];
    control.title = history[step]?.replaceAll("`", "") ?? "";
  }
}

function report(name, { told, files }) {
  if (!files.length) return h("p.faint", {}, "The files say that already.");
  const names = files.map((each) => `\`${each}\``).join(" and ");
  const verb = { undo: "Undone", redo: "Redone" }[name] ?? "Saved";
  return h("p", {}, h("b", {}, verb), worded(` in ${names}: ${told[0].toLowerCase()}${told.slice(1)}.`));
}

class Edits extends EventTarget {
  start() {
    byId("undo-edit").addEventListener("click", () => this.undo());
    byId("redo-edit").addEventListener("click", () => this.redo());
  }

  /** Gives what positions and new pieces can start from. */
  async learn() {
    const starts = await ask("edit/starts");
    showHistory(starts);
    return starts;
  }

  /** Gives the files that were written, or null if the edit was refused. */
  make(name, form = {}) {
    const work = async () => {
      try {
        const written = await ask(`edit/${name}`, form);
        showHistory(written);
        fill(byId("written"), report(name, written));
        this.dispatchEvent(new Event("written"));
        return written.files;
      } catch (failure) {
        fill(byId("written"), problemsOf(failure));
        return null;
      }
    };
    return (queue = queue.then(work, work));
  }

  undo() {
    if (!byId("undo-edit").disabled) this.make("undo");
  }

  redo() {
    if (!byId("redo-edit").disabled) this.make("redo");
  }
}

export const edits = new Edits();
