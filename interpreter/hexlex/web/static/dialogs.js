// Starting a game, and loading one.

import { Latest, ask } from "./api.js";
import { button, byId, fill, h } from "./dom.js";
import { game } from "./game.js";
import { problemsOf } from "./parts.js";
import { savedList } from "./saved.js";

const dialog = byId("dialog");

function open(title, body, buttons, onsubmit) {
  const notice = h("div.notice");
  const submit = (event) => {
    event.preventDefault();
    onsubmit(new FormData(event.target));
  };
  const footer = h(
    "footer",
    {},
    buttons,
    button("", "Cancel", () => dialog.close()),
  );
  fill(
    dialog,
    h("form", { onsubmit: submit }, h("h2", { id: "dialog-title" }, title), body, notice, footer),
  );
  dialog.showModal();
  return notice;
}

const tick = (name, value, checked, ...label) =>
  h("label.tick", {}, h("input", { type: "checkbox", name, value, checked }), h("span", {}, label));

export function positionChoices(ruleset, selected) {
  const option = (value, label) => h("option", { value, selected: value === selected }, label);
  const { scenarios, examples } = ruleset;
  return [
    scenarios.length
      ? scenarios.map(({ name, title }) => option(name, title))
      : option("", "An empty position"),
    examples.length > 0 &&
      h(
        "optgroup",
        { label: "The set-up of an example" },
        examples.map((name) => option(name, name)),
      ),
  ];
}

/** A list, or a box for a number. What the scenario gives is the usual value, and is not sent. */
function optionValue({ name, about, on: isGiven, setting, values, type }, scenario, on) {
  const among = (settings) => settings?.find((each) => each.startsWith(`${name}=`));
  const valueOf = (each) => each.slice(name.length + 1);
  const usual = isGiven ? setting : (among(scenario?.options) ?? setting);
  const value = valueOf((!isGiven && among(on)) || usual);
  const sent = h("input", { type: "hidden", name: "options" });
  const take = (text) => {
    sent.dataset.setting = text ? `${name}=${text}` : usual;
    sent.value = sent.dataset.setting === usual ? "" : sent.dataset.setting;
  };
  const onchange = ({ target }) => {
    take(target.value.trim());
    sent.dispatchEvent(new Event("change", { bubbles: true }));
  };
  const choice = (each) => h("option", { value: each, selected: each === value }, each);
  const control = values
    ? h("select", { onchange }, values.map(choice))
    : h("input", { value, onchange, size: 6, title: type });
  control.disabled = isGiven;
  control.dataset.option = name;
  take(value);
  const words = h("span", {}, h("b", {}, name), " ", h("span.faint", {}, about));
  return h("label.tick.valued", {}, control, words, sent);
}

/** The settings to send from a form that has `optionTicks`. */
export const chosenOptions = (data) => data.getAll("options").filter(Boolean);

/** Every setting that such a form shows, whoever gave it. */
export const shownOptions = (form) =>
  [...form.querySelectorAll(":checked[name=options], [data-setting]")].map(
    (each) => each.dataset.setting ?? each.value,
  );

/** Those that the command line or the scenario turns on cannot be turned off. */
export function optionTicks(ruleset, position, on) {
  const scenario = ruleset.scenarios.find((each) => each.name === position);
  return ruleset.options.map((option) => {
    if (option.setting) return optionValue(option, scenario, on);
    const { name, about, on: isGiven } = option;
    const isAlwaysOn = isGiven || Boolean(scenario?.options.includes(name));
    const label = tick(
      "options",
      name,
      isAlwaysOn || on.includes(name),
      h("b", {}, name),
      " ",
      h("span.faint", {}, about),
    );
    label.control.disabled = isAlwaysOn;
    return label;
  });
}

const LEVELS = ["greedy, one piece at a time", "plans its attacks", "thorough, and slower"];
const USUAL_LEVEL = 2;

export function newGame(ruleset) {
  const {
    position = ruleset.start,
    seats = { random: [], computer: {} },
    chosen_options: options = [],
  } = game.view;
  const about = h("p.prose");
  const ticks = h("fieldset", { hidden: !ruleset.options.length });
  const describe = () => {
    fill(about, ruleset.scenarios.find((each) => each.name === select.value)?.about);
    fill(ticks, h("legend", {}, "Options"), optionTicks(ruleset, select.value, options));
  };
  const select = h(
    "select",
    { name: "position", onchange: describe },
    positionChoices(ruleset, position),
  );
  const isRandom = (player) => seats.random.includes(player) || seats.random.includes("all");
  const group = (legend, content) =>
    content.length > 0 && h("fieldset", {}, h("legend", {}, legend), content);
  const sides = ruleset.players.map((each) => tick("random", each, isRandom(each), each));
  const opponents = ruleset.players.map((each) =>
    tick("computer", each, Object.hasOwn(seats.computer, each), each),
  );
  // A side has one player, so a tick in either row clears the other.
  sides.forEach((side, at) => {
    const pair = [side.control, opponents[at].control];
    pair.forEach((one, n) => one.addEventListener("change", () => (pair[1 - n].checked = false)));
  });
  const [level = USUAL_LEVEL] = Object.values(seats.computer);
  const levels = LEVELS.map((name, at) =>
    h("option", { value: at + 1, selected: at + 1 === level }, `${at + 1}: ${name}`),
  );
  const latest = new Latest();
  // Options that are not valid are reported by Start.
  const showSides = async () => {
    const form = { position: select.value, options: chosenOptions(new FormData(select.form)) };
    const { players } = await latest.of(ask("game/players", form).catch(() => ruleset));
    for (const each of [...sides, ...opponents])
      each.hidden = each.control.disabled = !players.includes(each.control.value);
  };
  const body = [
    h("label.field", {}, "Scenario", select),
    about,
    group(
      "The computer takes",
      opponents.length
        ? [...opponents, h("label.field", {}, "Level", h("select", { name: "level" }, levels))]
        : [],
    ),
    group("The random player takes", sides),
    ticks,
    (ruleset.has_secrets || game.view.screen || seats.referee) &&
      group("Secrets", [tick("referee", "on", seats.referee, "Show the referee's view, in which nothing is hidden")]),
    group("Dice", [
      tick("own_dice", "on", seats.own_dice, "We roll our own"),
      h(
        "label.field",
        {},
        "Seed",
        h("input", { name: "seed", pattern: "-?[0-9]{1,15}", placeholder: "a new one" }),
      ),
    ]),
  ];
  describe();
  const notice = open("New game", body, h("button.primary", {}, "Start"), async (form) => {
    try {
      await game.change("start", {
        position: form.get("position"),
        random: form.getAll("random"),
        computer: form.getAll("computer"),
        level: Number(form.get("level") ?? USUAL_LEVEL),
        options: chosenOptions(form),
        own_dice: form.has("own_dice"),
        referee: form.has("referee"),
        seed: form.get("seed") ? Number(form.get("seed")) : null,
      });
      dialog.close();
    } catch (failure) {
      fill(notice, problemsOf(failure));
    }
  });
  for (const each of [select, ticks]) each.addEventListener("change", showSides);
  showSides();
}

/** As bytes, since the server knows more encodings than the browser would try. */
const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

export async function loadGame() {
  const { records } = await ask("game/saved");
  const load = async (form) => {
    try {
      await game.change("load", form);
      dialog.close();
    } catch (failure) {
      const canCut = !form.cut && failure.problems?.[0].code === "replay-differs";
      const cut = button("", "Load it as far as it agrees with the rules", () =>
        load({ ...form, cut: true }),
      );
      const retell = button("", "Keep its answers, under the present rules", () =>
        load({ ...form, retell: true }),
      );
      fill(notice, problemsOf(failure), canCut && !form.retell && retell, canCut && cut);
    }
  };
  const onchange = async ({ target }) => {
    const [file] = target.files;
    const chosen = file && { name: file.name, file: await inBase64(file) };
    target.value = ""; // Or the same file, once mended, could not be chosen again.
    if (chosen) await load(chosen);
  };
  const body = [
    records.length > 0 && savedList(records, load),
    h(
      "label.field",
      {},
      records.length ? "Or another record" : "A record",
      h("input", { type: "file", accept: ".jsonl", onchange }),
    ),
  ];
  const notice = open("Load a game", body, [], () => {});
}
