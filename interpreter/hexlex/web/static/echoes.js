// The second half of a double click, or a key that is held down, must not answer the next question.

import { game } from "./game.js";

const GUARDED = "#question, #log, #dialog";

let first = {};
let echoes = false;

/** Whether the latest press repeats one that has already changed what lies under the pointer. */
export const isEcho = () => echoes;

function onPress({ detail, target }) {
  if (detail < 2) first = { view: game.view, button: target.closest("button") };
  const hasActed =
    game.isChanging || first.view !== game.view || first.button?.isConnected === false;
  echoes = detail > 1 && hasActed;
}

function drop(event) {
  if (!event.target.closest(GUARDED)) return;
  event.preventDefault();
  event.stopPropagation();
}

export function listenForEchoes() {
  const early = { capture: true };
  addEventListener("mousedown", onPress, early);
  addEventListener("pointerdown", () => (echoes = false), early);
  addEventListener("click", (event) => event.detail > 1 && echoes && drop(event), early);
  const isHeld = ({ repeat, key }) => repeat && key === "Enter";
  addEventListener("keydown", (event) => isHeld(event) && drop(event), early);
}
