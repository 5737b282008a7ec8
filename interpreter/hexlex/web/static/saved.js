// Saved games: how each is described, the reminder of the last one, and what a loaded one shows.

import { ask } from "./api.js";
import { button, byId, counted, fill, h } from "./dom.js";
import { game } from "./game.js";
import { worded } from "./parts.js";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function description({ record, saved, scenario, steps, sides, periods, over, ending, trouble }) {
  const turn = over ? `over${ending ? `: ${ending}` : ""}` : periods?.join(" / ");
  const side = ({ player, random, computer }) =>
    `${player} (${computer ? "computer" : random ? "random" : "person"})`;
  const facts = [DATES.format(saved * 1000), sides && counted(steps, "step"), record];
  return [
    h("b", {}, [scenario, turn].filter(Boolean).join(" · ") || record),
    trouble && h("span.trouble", {}, worded(trouble)),
    sides && h("span", {}, sides.map(side).join(", ")),
    h("small", {}, facts.filter(Boolean).join(" · ")),
  ];
}

/** Each game has to be played again to be described, so the rows are filled in one by one. */
export function savedList(records, load) {
  const rows = records.map((record) => button(".saved", record, () => load({ record })));
  const describe = async () => {
    for (const [index, record] of records.entries()) {
      fill(rows[index], description(await ask("game/saved_game", { record })));
      if (!(rows[index].isConnected && byId("dialog").open)) return;
    }
  };
  describe();
  return h("div.records", {}, rows);
}

export const clearNews = () => fill(byId("news"));

function tell(...content) {
  const closer = button(".close", "×", clearNews, { "aria-label": "Dismiss" });
  fill(byId("news"), h("div.caution", {}, closer, content));
}

/** Where nothing has been played yet, it offers the latest game if that is unfinished. */
export async function remindOfSavedGame() {
  if (game.view.record || game.view.unplayable) return;
  const [record] = (await ask("game/saved")).records;
  const saved = record && (await ask("game/saved_game", { record }));
  if (!saved?.sides || saved.over || game.view.record) return;
  const goOn = button(".primary", "Go on with it", () => game.change("load", { record }));
  tell(h("h3", {}, "You have a saved game"), h("p.saved", {}, description(saved)), goOn);
}

export function showAudit({ doubts, lines }) {
  if (!lines.length) return;
  const items = lines.map((each) => h("li", {}, worded(each)));
  tell(doubts && h("h3", {}, `This record has ${doubts}`), h("ul", {}, items));
}
