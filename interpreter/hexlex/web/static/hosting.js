// The host's Games panel: each hosted game with its links, and a form that begins another.

import { ask } from "./api.js";
import { board } from "./board.js";
import { chosenOptions, optionTicks, positionChoices } from "./dialogs.js";
import { button, byId, fill, h } from "./dom.js";
import { problemsOf } from "./parts.js";

const list = h("div.hosted");
let ruleset;
let shown = null;

/** For what cannot be undone: the first click only asks, in the button's own place. */
function twice(label, question, act) {
  const holder = h("span.row");
  const rest = () => fill(holder, button(".link", label, confirm));
  const confirm = () =>
    fill(holder, h("span", {}, question), button("", label, act), button("", "Cancel", rest));
  return rest();
}

const change = async (name, form) => draw(await ask(`hosting/${name}`, form));

function linkRow(label, address, replace) {
  const box = h("input.code", {
    readonly: true,
    value: address,
    "aria-label": `${label}: link`,
    onfocus: () => box.select(),
  });
  // A browser gives the clipboard only to a page under HTTPS, or on loopback.
  const copy =
    navigator.clipboard && button("", "Copy", () => navigator.clipboard.writeText(address));
  const replacing = twice("Replace", "The present link will stop working.", replace);
  return h("div.link-row", {}, h("b", {}, label), box, copy, replacing);
}

function gameCard({ number, title, record, standing, seats, spectator }) {
  const replace = (seat) => () => change("replace", { game: number, seat });
  const referee = { href: `games/${number}/`, title: "It shows every secret." };
  return h(
    "article",
    { "data-game": number },
    h("header", {}, h("h2", {}, title), h("span.faint", {}, standing)),
    Object.entries(seats).map(([seat, address]) => linkRow(seat, address, replace(seat))),
    linkRow("Spectators", spectator, replace(null)),
    h(
      "p.row",
      {},
      h("a", referee, "Open as referee"),
      h("span.faint", {}, record),
      twice("Stop hosting", "Its links will stop working. Its record stays.", () =>
        change("end", { game: number }),
      ),
    ),
  );
}

async function replaceOwnLink() {
  const { host } = await ask("hosting/replace");
  location.replace(`../${host.split("/").at(-2)}/`);
}

function draw(listing) {
  const key = JSON.stringify(listing);
  if (key === shown) return;
  shown = key;
  fill(
    list,
    listing.games.map(gameCard),
    !listing.games.length && h("p.faint", {}, "Begin a game, and send each player their own link."),
    h(
      "article",
      {},
      linkRow("Host", listing.host, replaceOwnLink),
      h("p.faint", {}, "Keep this one to yourself. It opens every game and every secret."),
    ),
  );
}

function newGameForm() {
  const [ticks, notice] = [h("div"), h("div.notice")];
  const drawTicks = () => fill(ticks, optionTicks(ruleset, select.value, []));
  const select = h(
    "select",
    { name: "position", onchange: drawTicks },
    positionChoices(ruleset, ruleset.start),
  );
  const random = (value) =>
    h("label.tick", {}, h("input", { type: "checkbox", name: "random", value }), value);
  const onsubmit = async (event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    try {
      await change("begin", {
        title: form.get("title"),
        position: form.get("position"),
        random: form.getAll("random"),
        options: chosenOptions(form),
      });
      fill(notice);
    } catch (failure) {
      fill(notice, problemsOf(failure));
    }
  };
  drawTicks();
  return h(
    "form",
    { onsubmit },
    h("h2", {}, "A new game"),
    h("label.field", {}, "Title", h("input", { name: "title", maxlength: 100 })),
    h("label.field", {}, "Scenario", select),
    ticks,
    h("fieldset", {}, h("legend", {}, "The random player takes"), ruleset.players.map(random)),
    notice,
    h("button.primary", {}, "Begin"),
  );
}

export const hosting = {
  start() {},
  learn(latest) {
    ruleset = latest;
    fill(byId("games"), newGameForm(), list);
  },
  async enter() {
    board.hands = {};
    await board.setHome(null, []);
    await this.catchUp();
  },
  catchUp: () => change("games"),
  leave() {},
};
