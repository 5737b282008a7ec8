// Starts the page, switches between its panels, and keeps up with the server.

import { ask, rest } from "./api.js";
import { author } from "./author.js";
import { board } from "./board.js";
import { checks } from "./checks.js";
import { compare } from "./compare.js";
import { learnLink, link, showTitle } from "./distance.js";
import { byId, fill, isTyping } from "./dom.js";
import { listenForEchoes } from "./echoes.js";
import { examples } from "./examples.js";
import { game } from "./game.js";
import { listenToMap } from "./gestures.js";
import { hosting } from "./hosting.js";
import { closeKey, listenForDetails } from "./inspector.js";
import { toast } from "./parts.js";
import { play } from "./play.js";
import { closeRules, learnSections, listenForRules, setOptions } from "./rules.js";
import { listenForStanding } from "./standing.js";
import { forgetMoment, leaveTrace } from "./tree.js";

const PANELS = new Map(Object.entries({ play, games: hosting, examples, compare, author }));
const PULSE = 600;

let panel = null;
let ruleset = null;
let saves = null;
let started = null;

const isAtOneGame = () => link.role !== null && link.role !== "host";

function address() {
  const home = link.role === "host" ? "games" : "play";
  try {
    const [name, ...path] = location.hash.slice(1).split("/").map(decodeURIComponent);
    const isHome = name === "games" || name === "play";
    if (PANELS.has(name) && !isHome && !isAtOneGame()) return [name, path];
  } catch {
    // A mistyped address leads to the game, as no address does.
  }
  return [home, []];
}

function route() {
  const [name, path] = address();
  if (PANELS.get(name) === panel) return panel.route?.(path);
  panel?.leave();
  panel = PANELS.get(name);
  for (const each of PANELS.keys()) byId(each).hidden = each !== name;
  for (const tab of byId("tabs").children)
    tab.setAttribute("aria-current", tab.hash === `#${name}` && "page");
  forgetMoment();
  closeRules();
  setOptions(null);
  board.mark();
  return panel.enter(path);
}

function drawBadges() {
  const badge = (id, count) => (fill(byId(id), count).hidden = !count);
  badge("failing", checks.having("fail").length);
  badge("faulty", ruleset.errors.length || checks.findings?.length || 0);
}

async function learnRuleset() {
  const before = ruleset?.number;
  ruleset = await ask("ruleset");
  learnLink(ruleset);
  showTitle(false);
  fill(byId("title"), link.title).title = link.title;
  if (isAtOneGame()) {
    play.learn(ruleset);
    learnSections(ruleset);
    return panel ?? route();
  }
  byId("broken").hidden = !ruleset.errors.length;
  drawBadges();
  author.learn(ruleset);
  if (ruleset.number === before) return;
  play.learn(ruleset);
  if (link.role) hosting.learn(ruleset);
  examples.learn(ruleset, address()[1]);
  compare.learn(ruleset);
  learnSections(ruleset);
  try {
    // A click may overtake the first drawing, which then never ends. The pulse must go on.
    if (!panel) await Promise.race([route(), rest(2)]);
  } finally {
    checks.rerun();
  }
}

async function pulse() {
  try {
    const now = await ask("pulse");
    byId("offline").hidden = true;
    const interrupted = now.started !== started && game.view?.record;
    if (now.saves !== saves) await learnRuleset();
    ({ saves, started } = now);
    if (interrupted) await game.resume(interrupted);
    if (panel === play) await game.catchUp(now.revision);
    if (panel === hosting) await hosting.catchUp();
  } catch (failure) {
    byId("lost").hidden = !failure.isLost;
    if (failure.isLost) return;
    if (failure.isStale) return; // Another tab has taken the game up.
    if (!failure.isOffline) throw failure;
    byId("offline").hidden = false;
  } finally {
    setTimeout(pulse, PULSE);
  }
}

/** Escape undoes the innermost thing: a look at a trace, the key, a half-made answer, an open rule. */
function stepBack() {
  if (board.isVisiting && board.hands.pick) leaveTrace();
  else if (!closeKey() && !panel.back?.()) closeRules({ byUser: true });
}

function goToQuestion() {
  if (panel === play) leaveTrace();
  document.querySelector(".panel:not([hidden]) [data-first]")?.focus();
}

function onKey(event) {
  if (byId("dialog").open || event.isComposing || !panel) return;
  const hasText = isTyping(event) && event.target.value;
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.key === "Escape") stepBack();
  else if (event.key === "z" && isCommand && !hasText && panel.undo) panel.undo();
  else if (event.key === "Z" && isCommand && !hasText && panel.redo) panel.redo();
  else if (isTyping(event) || isCommand || event.altKey) return;
  else if (event.key === "/") byId("find-rule").focus();
  else if (event.key === "m") board.svg.focus();
  else if (event.key === "q") goToQuestion();
  else return;
  event.preventDefault();
}

addEventListener("hashchange", () => ruleset && route());
addEventListener("keydown", onKey);
addEventListener("unhandledrejection", (event) => {
  if (!event.reason?.problems) return;
  event.preventDefault();
  toast(event.reason);
});
byId("return").addEventListener("click", leaveTrace);
checks.addEventListener("changed", drawBadges);
listenForEchoes();
listenToMap();
listenForDetails();
listenForRules();
listenForStanding();
for (const each of PANELS.values()) each.start();
pulse();
