// The tools for drawing a map: one for each value of each field that the rules declare.
//
// A tool is `{id, request, isOfEdges, form()}`. The request is sent the form, and the spots drawn.

import { button, h } from "./dom.js";
import { worded } from "./parts.js";

/** `choose` is given the tool that is picked, and `true` if picking it again should not drop it. */
export function palette(map, choose) {
  const tools = new Map();
  const chip = (label, request, parts, form, more = {}) => {
    const id = JSON.stringify([request, ...parts]);
    tools.set(id, { id, request, isOfEdges: ["draw", "join"].includes(request), form, ...more });
    const name = `${parts[0] ?? "link"}: ${label}`;
    return button(".chip", label, () => choose(id), { "data-tool": id, "aria-label": name });
  };
  const row = (name, ...controls) => [h("span.code", {}, name), h("div.chips", {}, controls)];
  /** A box to type in, which takes up the tool beside it. */
  const typed = (label, placeholder, makeChip) => {
    const oninput = () => choose(control.dataset.tool, true);
    const box = h("input.code", { placeholder, "aria-label": label, "data-box": label, oninput });
    const control = makeChip(() => box.value);
    return [box, control];
  };

  const fieldRow = (request, verb) => (field) => {
    const { name, type, choices, default: usual } = field;
    const giving = (label, value) =>
      chip(label, request, [name, value], () => ({ field: name, value }));
    const eraser = usual !== null && giving("Erase", null);
    if (type === "bool" && usual === "false") return row(name, giving(verb, "true"), eraser);
    const values = choices?.map((each) => giving(each, each));
    if (values) return row(name, values);
    const paint = (text) => chip(verb, request, [name], () => ({ field: name, value: text() }));
    return row(name, typed(`A value for ${name} (${request})`, type, paint), eraser);
  };
  const regionRow = (region) => {
    const marking = (label, on) =>
      chip(label, "mark", [region, on], () => ({ region, on }), { region });
    return row(region, marking("Mark", true), marking("Erase", false));
  };
  const newRegion = (text) =>
    chip("Mark", "mark", ["a new region"], () => ({ region: text(), on: true }));
  const joining = (label, on) => chip(label, "join", [null, on], () => ({ on }));
  const part = (title, rows, empty) => [
    h("h2", {}, title),
    rows.length ? h("div.fields", {}, rows) : h("p.faint", {}, worded(empty)),
  ];
  const declare = (kind, example) =>
    `Declare a field in any rules file, and it appears here: \`kind ${kind}:\` and under it \`${example}\`.`;

  const elements = [
    part(
      "Places",
      map.places.map(fieldRow("paint", "Paint")),
      declare("Place", "woods: bool = false"),
    ),
    part(
      "Edges",
      [
        ...(map.areas.length ? [row("links", joining("Join", true), joining("Part", false))] : []),
        ...map.edges.map(fieldRow("draw", "Draw")),
      ],
      declare("Edge", "river: bool = false"),
    ),
    part("Regions", [
      ...Object.keys(map.regions).map(regionRow),
      row("", typed("The name of a new region", "a new region", newRegion)),
    ]),
    map.has_cells && part("Shape", [row("missing", chip("Cut out", "cut", ["missing"], () => ({})))]),
  ];
  return { elements, tools };
}
