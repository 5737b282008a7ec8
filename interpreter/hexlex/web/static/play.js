// The Play panel: the question, the log, and the random player's moves as they are made.

import { board } from "./board.js";
import { Choice, Roll, Subset } from "./choices.js";
import { loadGame, newGame } from "./dialogs.js";
import { button, byId, download, fill, h, refill } from "./dom.js";
import { game } from "./game.js";
import { showLog } from "./log.js";
import { Offer } from "./offer.js";
import { assumptions, problem, problemsOf } from "./parts.js";
import { setOptions } from "./rules.js";
import { forgetMoment, leaveTrace, outcome, showFirst } from "./tree.js";

const QUESTIONS = { offer: Offer, choice: Choice, draw: Choice, subset: Subset, roll: Roll };
const PAUSE_BETWEEN_MOVES = 120;

let ruleset;
let question = null;
let isOpen = false;
let isPaused = false;
let timer;

async function draw({ isNew }) {
  const { view } = game;
  question?.latest.cancel();
  clearTimeout(timer);
  if (!isOpen) return;
  forgetMoment();
  setOptions(view.options);
  byId("undo").disabled = !view.can_undo;
  byId("save-game").disabled = Boolean(view.unplayable);
  byId("ask").hidden = Boolean(view.unplayable);
  fill(byId("record"), view.record).title = view.record ? `Saved after every answer, as ${view.record}` : "";
  fill(byId("held-back"), view.held_back && heldBack(view.held_back));
  fill(byId("reply"));
  showLog(view.log ?? []);
  question = null;
  board.mark();
  await board.setHome(view.scene ?? null, isNew ? [] : null);
  if (view !== game.view) return;
  question = view.question && new QUESTIONS[view.question.kind](view.question);
  if (question) question.draw();
  else drawStanding();
  byId("play").dataset.revision = view.revision;
}

function drawStanding() {
  const { unplayable, waiting, player, fault, ending } = game.view;
  const card = (heading, body, buttons) =>
    refill(byId("question"), h("header", {}, h("h2", {}, heading)), h("div.body", {}, body), h("footer", {}, buttons));
  const again = button(".primary", "New game", () => newGame(ruleset));
  if (unplayable) card("There is no game to play", unplayable.map(problem));
  else if (fault.length) card("The rules cannot go on", fault.map(problem), again);
  else if (!waiting) card(ending ? `The game is over: ${ending}` : "The sequence of play has ended", null, again);
  else {
    const pause = () => {
      isPaused = !isPaused;
      drawStanding();
    };
    const heading = player == null ? "The dice are rolling" : `The random player is playing ${player}`;
    card(isPaused ? "Paused" : heading, null, button("", isPaused ? "Go on" : "Pause", pause));
    clearTimeout(timer);
    if (!isPaused) timer = setTimeout(advance, PAUSE_BETWEEN_MOVES);
  }
}

async function advance() {
  try {
    await game.change("advance");
  } catch (failure) {
    if (failure.isStale) return; // Another tab has made that move.
    isPaused = true;
    drawStanding();
    throw failure;
  }
}

function heldBack({ problems, step }) {
  const goOn = () => game.change("load", { cut: true });
  return h(
    "div.caution",
    {},
    h("p", {}, "This game is still under the earlier rules, since the new ones tell it differently."),
    problems.map(problem),
    step > 0 && button("", `Take back step ${step} and all after it, and use the new rules`, goOn),
  );
}

async function askTheRules(event) {
  event.preventDefault();
  const reply = byId("reply");
  const close = () => {
    fill(reply);
    leaveTrace();
  };
  const closer = button(".close", "×", close, { "aria-label": "Close the reply" });
  try {
    const found = await game.look("ask", { question: event.target.elements.question.value });
    fill(reply, closer, outcome(found), found.problems.map(problem), assumptions(found.assumptions));
    await showFirst(reply);
  } catch (failure) {
    fill(reply, closer, problemsOf(failure));
  }
}

function undo() {
  if (game.view.can_undo) game.change("undo");
}

export const play = {
  start() {
    game.addEventListener("changed", ({ detail }) => {
      isPaused &&= !detail.isNew;
      draw(detail);
    });
    byId("new-game").addEventListener("click", () => newGame(ruleset));
    byId("load-game").addEventListener("click", loadGame);
    byId("save-game").addEventListener("click", async () => download(await game.look("record")));
    byId("undo").addEventListener("click", undo);
    byId("ask").addEventListener("submit", askTheRules);
  },
  learn(latest) {
    ruleset = latest;
  },
  async enter() {
    isOpen = true;
    board.hands = { pick: (thing) => question?.pick(thing) };
    await game.refresh(true);
  },
  leave() {
    isOpen = false;
    question?.latest.cancel();
    clearTimeout(timer);
  },
  back: () => question?.back(),
  undo,
};
