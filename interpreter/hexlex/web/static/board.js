// The map: it shows the scenes that the server draws, and marks places and counters on them.
//
// Its home is the scene that the open panel is about. A line of a trace is a visit to another.

import { Latest, ask } from "./api.js";
import { Camera } from "./camera.js";
import { byId, drawing, fill, shape } from "./dom.js";

const NO_MARKS = { places: [], pieces: [], chosen: [], refused: [], costs: {}, ways: [], way: [] };
const MOST_TINTED = 7;
const MOST_WAYS = 40;
const GROUNDS_KEPT = 12;

const grounds = new Map();

async function groundOf(scene) {
  if (!scene?.ground) return null;
  const ground = grounds.get(scene.ground) ?? (await ask("scene/ground", { scene: scene.number }));
  grounds.delete(scene.ground);
  grounds.set(scene.ground, ground);
  if (grounds.size > GROUNDS_KEPT) grounds.delete(grounds.keys().next().value);
  return ground;
}

class Board extends EventTarget {
  svg = byId("map");
  camera = new Camera(this.svg);
  scene = null;
  places = new Map();
  /** The open panel's `pick({place, piece})`, and `drop(piece, place)` if counters can be dragged. */
  hands = {};
  #home = null;
  #marks = NO_MARKS;
  #ground = null;
  #visited = null; // The trace, and how to bring back the view from before the first visit.
  #latest = new Latest();

  get isVisiting() {
    return this.scene !== this.#home;
  }

  /** `frame` names the places to fill the view with; if it is empty, those that have pieces. */
  async setHome(scene, frame = null) {
    this.#home = scene;
    const isNewMap = await this.#draw(scene);
    this.#endVisit();
    if (frame || isNewMap) this.frame(frame ?? []);
  }

  async goHome() {
    if (this.isVisiting) await this.#draw(this.#home);
    this.#endVisit();
  }

  #endVisit() {
    this.#visited?.restoreView();
    this.#visited = null;
  }

  /** The view closes in on a trace once, and then moves only if a line of it lies outside. */
  async visit({ scene, focus }, trace) {
    await this.#draw(scene);
    const isNew = this.#visited?.trace !== trace;
    this.#visited = { trace, restoreView: this.#visited?.restoreView ?? this.camera.bookmark() };
    if (isNew && focus.length) this.frame(focus);
    else this.reveal(focus);
  }

  frame(names) {
    const occupied = Object.values(this.scene?.pieces ?? {}).map((each) => each.at);
    this.camera.frame(this.#corners(names.length ? names : occupied));
  }

  reveal(names) {
    this.camera.reveal(this.#corners(names));
  }

  /** The view stays if it shows any of the places, so that it does not slip under the pointer. */
  revealSome(names) {
    const centres = names.map((name) => this.places.get(name)?.centre).filter(Boolean);
    if (!centres.some((each) => this.camera.shows(each))) this.reveal(names);
  }

  #corners(names) {
    return names.flatMap((name) => this.places.get(name)?.outline ?? []);
  }

  async #draw(scene) {
    const ground = await this.#latest.of(groundOf(scene));
    const before = [...this.places.keys()].join();
    if (ground !== this.#ground) this.#lay(ground);
    this.scene = scene;
    fill(byId("overlays"), scene?.overlays && drawing(scene.overlays));
    fill(byId("counters"), scene?.counters && drawing(scene.counters));
    byId("no-map").hidden = Boolean(scene?.ground);
    byId("map-tools").hidden = !scene?.ground;
    byId("return").hidden = !(this.isVisiting && this.hands.pick);
    this.#paint();
    this.dispatchEvent(new Event("drawn"));
    return before !== [...this.places.keys()].join();
  }

  #lay(ground) {
    this.#ground = ground;
    this.places = new Map(Object.entries(ground?.places ?? {}));
    const [x, y, width, height] = ground?.box ?? [];
    const paper = ground?.needs_paper && shape("rect", { x, y, width, height, class: "paper" });
    fill(byId("ground"), paper, ground && drawing(ground.svg));
    if (ground)
      Object.assign(this.camera, { box: ground.box, closestFraming: ground.is_grid ? 1.1 : 1.5 });
  }

  /** Options to pick from, and the `{place}`s and `{piece}`s that were chosen or refused. */
  mark(marks = {}) {
    this.#marks = { ...NO_MARKS, ...marks };
    this.#paint();
  }

  #paint() {
    const marks = this.isVisiting ? NO_MARKS : this.#marks;
    const { places, pieces, chosen, refused, costs, ways, way } = marks;
    const outlines = (names, look) => names.map((name) => this.outline(name, look));
    const placesOf = (things) => things.map((each) => each.place);
    fill(
      byId("marks"),
      places.length > MOST_TINTED && this.#veil([...places, ...chosen.map((each) => each.at)]),
      outlines(places, places.length > MOST_TINTED ? "option unveiled" : "option"),
      places
        .filter((name) => Object.hasOwn(costs, name))
        .map((name) => this.#figure(name, costs[name])),
      ways.slice(0, MOST_WAYS).map((each) => this.#line(each, "way")),
      way.length > 0 && this.#line(way, "way taken"),
      outlines(placesOf(chosen), "chosen"),
      outlines(placesOf(refused), "refused"),
      outlines(this.scene?.lit.places ?? [], "lit"),
    );
    for (const counter of byId("counters").querySelectorAll("[data-piece]")) {
      const { piece } = counter.dataset;
      counter.classList.toggle("option", pieces.includes(piece));
      counter.classList.toggle(
        "chosen",
        chosen.some((each) => each.piece === piece),
      );
      counter.classList.toggle("lit", this.scene.lit.pieces.includes(piece));
    }
  }

  /** Dims all the map but some places. */
  #veil(names) {
    const [x, y, width, height] = this.camera.box;
    const holes = [...new Set(names)]
      .filter(Boolean)
      .map((name) => `M${this.#corners([name]).join(" ")}z`);
    return shape("path", {
      class: "veil",
      d: `M${x},${y}h${width}v${height}h${-width}z${holes.join("")}`,
    });
  }

  #figure(name, text) {
    const [x, y] = this.places.get(name).centre;
    return shape("text", { x, y }, text);
  }

  #line(names, look) {
    const points = names.map((name) => this.places.get(name)?.centre).join(" ");
    return shape("polyline", { points, class: look });
  }

  outline(name, look) {
    const points = this.places.get(name)?.outline.join(" ");
    return points && shape("polygon", { points, class: look, "data-mark": name });
  }

  placeOf(piece) {
    return this.scene.pieces[piece]?.at ?? null;
  }

  piecesAt(place) {
    return Object.keys(this.scene.pieces).filter((each) => this.placeOf(each) === place);
  }

  /** The place, and the top counter, under a pointer. */
  under({ clientX, clientY }) {
    const hit = document.elementsFromPoint(clientX, clientY);
    if (!this.svg.contains(hit[0])) return {};
    const find = (selector) => hit.map((each) => each.closest(selector)).find(Boolean)?.dataset;
    const piece = find("#counters [data-piece]")?.piece;
    return { piece, place: piece ? this.placeOf(piece) : find("#ground [data-place]")?.place };
  }
}

export const board = new Board();
