// What the Play panel shows at a hosted game: whose link this is, who is awaited, and take-backs.

import { button, byId, fill, h } from "./dom.js";
import { game } from "./game.js";

/** `role` is host, referee, player or spectator. It is null in a workbench that hosts nothing. */
export const link = { role: null, seat: null, title: "" };

export function learnLink({ role = null, seat = null, game: name, title }) {
  Object.assign(link, { role, seat, title: name ? `${title}: ${name}` : title });
  if (!role) return;
  document.body.dataset.role = role;
  const back = h("a", { href: "../../" }, "All games");
  const whose = { player: `You are ${seat}`, spectator: "You are watching", referee: "Referee" };
  fill(byId("whose"), whose[role], role === "referee" && [" · ", back]);
}

/** The heading of a card that waits for somebody else. */
export function awaitedText({ awaits, player }) {
  if (awaits === "together")
    return link.role === "player" ? "Sealed. Waiting for the others" : "The players are deciding";
  return player == null ? "The dice are rolling" : `Waiting for ${player}`;
}

export function takeBackNotice({ take_back: wish, refused_by: refuser }) {
  const reply = (agrees) => () => game.change("consent", { agrees });
  const notice = (text, ...buttons) =>
    h("div.caution", { role: "alert" }, h("p", {}, text), h("p.row", {}, buttons));
  if (refuser) return notice(`The move stands: ${refuser} does not agree to take it back.`);
  if (!wish) return null;
  const what = `take back step ${wish.step} and all after it`;
  if (wish.awaited.includes(link.seat))
    return notice(
      `May ${wish.player} ${what}?`,
      button("", "Agree", reply(true)),
      button("", "Refuse", reply(false)),
    );
  const withdraw = wish.player === link.seat && button("", "Withdraw", reply(false));
  return notice(`Waiting for ${wish.awaited.join(" and ")} to agree to ${what}.`, withdraw);
}

/** So that a player who is in another tab sees that it is their move. */
export function showTitle(isAsked) {
  document.title = `${isAsked && link.role ? "● " : ""}${link.title} · hexlex`;
}
