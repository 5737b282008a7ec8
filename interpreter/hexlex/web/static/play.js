// The Play panel: the question, the log, and the machine players' moves as they are made.

import { board } from "./board.js";
import { Choice, Roll, Subset } from "./choices.js";
import { loadGame, newGame } from "./dialogs.js";
import { awaitedText, link, showTitle, takeBackNotice } from "./distance.js";
import { button, byId, counted, download, fill, h, refill } from "./dom.js";
import { game } from "./game.js";
import { showGoal } from "./goal.js";
import { showLog } from "./log.js";
import { Offer } from "./offer.js";
import { assumptions, problem, problemsOf, toast } from "./parts.js";
import { setOptions } from "./rules.js";
import { clearNews, remindOfSavedGame, showAudit } from "./saved.js";
import { forgetMoment, leaveTrace, outcome, showFirst, tree } from "./tree.js";
import { Way } from "./way.js";

const QUESTIONS = { offer: Offer, choice: Choice, draw: Choice, subset: Subset, roll: Roll };
const PAUSE_BETWEEN_MOVES = 120;

const waitingTitle = h("h2");
const pauseButton = button("", "Pause", () => pause(!isPaused));
const hintButton = button("", "Hint", showHint, { title: "What the computer would do, and why" });
let ruleset;
let question = null;
let isOpen = false;
let isPaused = false;
let isFirstVisit = true;
let timer;

function classOf({ kind, options }) {
  return kind === "choice" && options.every((each) => each.way) ? Way : QUESTIONS[kind];
}

async function draw({ isNew }) {
  const { view } = game;
  question?.latest.cancel();
  clearTimeout(timer);
  if (!isOpen) return;
  forgetMoment();
  setOptions(view.options);
  byId("undo").disabled = !view.can_undo;
  hintButton.hidden = Boolean(link.role);
  hintButton.disabled = !view.question || view.player == null;
  byId("redo").hidden = !view.can_redo;
  byId("redo").title = `Redo ${counted(view.can_redo, "step")} ( Ctrl+Shift+Z )`;
  showGoal(view.goal);
  byId("save-game").disabled = Boolean(view.unplayable);
  for (const id of ["new-game", "load-game"])
    byId(id).disabled = view.unplayable?.[0].code === "not-playable";
  byId("ask").hidden = Boolean(view.unplayable);
  fill(byId("record"), view.record).title = view.record
    ? `Saved after every answer, as ${view.record}`
    : "";
  fill(byId("held-back"), view.held_back && heldBack(view.held_back), takeBackNotice(view));
  showTitle(view.question);
  fill(byId("reply"));
  if (view.screen?.due) byId("ask").reset();
  showLog(view.log ?? []);
  question = null;
  board.mark();
  await board.setHome(view.scene ?? null, isNew ? [] : null);
  if (view !== game.view) return;
  question = view.question && new (classOf(view.question))(view.question);
  if (question) question.draw();
  else drawStanding();
  byId("play").dataset.revision = view.revision;
}

function card(heading, body, buttons) {
  refill(
    byId("question"),
    h("header", {}, heading),
    h("div.body", {}, body),
    h("footer", {}, buttons),
  );
}

function drawStanding() {
  const { unplayable, waiting, fault, ending } = game.view;
  const title = (text) => h("h2", {}, text);
  const again = !link.role && button(".primary", "New game", () => newGame(ruleset));
  const hint = (text) => h("p.faint", {}, text);
  if (unplayable) {
    const elsewhere = hint("Examples and Author work without one.");
    card(title("There is no game to play"), [unplayable.map(problem), elsewhere]);
  } else if (fault.length) {
    const remedy = hint(
      link.role
        ? "The host can rewind the game, or mend the rule and start the server again."
        : "Mend the rule and save it to play on, or rewind from the log.",
    );
    card(title("The rules cannot go on"), [fault.map(problem), remedy], again);
  } else if (game.view.screen?.due) drawHandOver(game.view.screen);
  else if (waiting) drawWaiting();
  else if (game.view.awaits) card(title(awaitedText(game.view)));
  else {
    const isEmpty = ruleset.scenarios?.length === 0 && game.view.log.length === 1;
    card(
      title(ending ? `The game is over: ${ending}` : "The sequence of play has ended"),
      isEmpty && hint("No counters were set up: add a file to scenarios/."),
      again,
    );
  }
}

/** In a game with secrets, one player covers the screen and the next uncovers it. */
function drawHandOver({ holder, due }) {
  const [heading, hint, label, request] = holder
    ? [`It is for ${due} to play`, `The screen shows what ${holder} knows.`, "Cover it", "leave"]
    : [`Pass the screen to ${due}`, "It shows only what everyone knows.", `I am ${due}`, "take"];
  // A second click on the first button must not hit the second.
  const press = (event) => event.detail < 2 && game.change(request);
  card(h("h2", {}, heading), h("p.faint", {}, hint), button(".primary", label, press));
}

/** The card stays from move to move, so that its button can be hit. */
function drawWaiting() {
  const { player, seats } = game.view;
  const who = Object.hasOwn(seats?.computer ?? {}, player) ? "The computer" : "The random player";
  const doing = player == null ? "The dice are rolling" : `${who} is playing ${player}`;
  fill(waitingTitle, isPaused ? "Paused" : doing);
  pauseButton.firstChild.data = isPaused ? "Go on" : "Pause";
  if (!pauseButton.isConnected) card(waitingTitle, null, pauseButton);
  clearTimeout(timer);
  if (!isPaused) timer = setTimeout(advance, PAUSE_BETWEEN_MOVES);
}

function pause(isWanted) {
  isPaused = isWanted;
  if (game.view.waiting) drawWaiting();
}

async function advance() {
  try {
    if (byId("dialog").open) drawWaiting();
    else await game.change("advance");
  } catch (failure) {
    if (failure.isStale) return; // Another tab has made that move.
    pause(true);
    throw failure;
  }
}

function heldBack({ problems, step, legal_steps: legal }) {
  const retell = () => game.change("load", { cut: true, retell: true });
  const goOn = () => game.change("load", { cut: true });
  return h(
    "div.caution",
    {},
    h(
      "p",
      {},
      "This game is still under the earlier rules, since the new ones tell it differently.",
    ),
    problems.map(problem),
    legal >= step &&
      button("", `Keep the answers up to step ${legal}, and use the new rules`, retell),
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
    fill(
      reply,
      closer,
      found.heading && h("p", {}, found.heading),
      found.cause ? tree(found.cause.trace) : !found.heading && outcome(found),
      found.problems.map(problem),
      assumptions((found.cause ?? found).assumptions),
    );
    await showFirst(reply);
  } catch (failure) {
    fill(reply, closer, problemsOf(failure));
  }
}

async function showHint() {
  const reply = byId("reply");
  const closer = button(".close", "×", () => fill(reply), { "aria-label": "Close the hint" });
  const { view } = game;
  fill(reply, h("p.faint", {}, "The computer is thinking…"));
  try {
    const { answer, text, reason } = await game.look("hint");
    const follow = button("", "Do that", () => game.change("answer", { answer }));
    if (view === game.view)
      fill(reply, closer, h("p", {}, h("b", {}, text)), h("p", {}, reason), follow);
  } catch (failure) {
    fill(reply, closer, problemsOf(failure));
  }
}

function undo() {
  if (game.view.can_undo) game.change("undo");
}

function redo() {
  if (game.view.can_redo) game.change("redo");
}

export const play = {
  start() {
    game.addEventListener("changed", ({ detail }) => {
      isPaused &&= !detail.isNew;
      if (game.view.warnings?.length) toast({ problems: game.view.warnings });
      if (detail.isChange) clearNews();
      if (game.view.dice) showAudit(game.view.dice);
      draw(detail);
    });
    byId("new-game").addEventListener("click", () => newGame(ruleset));
    byId("load-game").addEventListener("click", loadGame);
    byId("save-game").addEventListener("click", async () => download(await game.look("record")));
    byId("question").addEventListener(
      "click",
      () => byId("log").querySelector('[aria-selected="true"]') && leaveTrace(),
    );
    byId("undo").before(hintButton);
    byId("undo").addEventListener("click", undo);
    byId("redo").addEventListener("click", redo);
    byId("ask").addEventListener("submit", askTheRules);
  },
  learn(latest) {
    ruleset = latest;
  },
  async enter() {
    isOpen = true;
    board.hands = { pick: (thing) => question?.pick(thing) };
    await game.refresh(true);
    if (isFirstVisit && !link.role) remindOfSavedGame();
    isFirstVisit = false;
  },
  leave() {
    isOpen = false;
    question?.latest.cancel();
    clearTimeout(timer);
  },
  back: () => question?.back(),
  undo,
  redo,
};
