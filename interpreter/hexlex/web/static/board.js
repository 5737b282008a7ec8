// The map: it shows the scenes that the server draws, and marks places and counters on them.
//
// Its home is the scene that the open panel is about. A line of a trace is a visit to another.

import { Latest, ask } from "./api.js";
import { Camera } from "./camera.js";
import { byId, drawing, fill, shape } from "./dom.js";

const NO_MARKS = { places: [], pieces: [], chosen: [], refused: [] };

class Board extends EventTarget {
  svg = byId("map");
  camera = new Camera(this.svg);
  scene = null;
  places = new Map();
  /** Set by the open panel: `pick({place, piece})`, and `drop(piece, place)` if counters can be dragged. */
  hands = {};
  #home = null;
  #marks = NO_MARKS;
  #groundKey;
  #latest = new Latest();

  constructor() {
    super();
    byId("return").addEventListener("click", () => this.goHome());
  }

  get isVisiting() {
    return this.scene !== this.#home;
  }

  /** `frame` names the places to fill the view with; if it is empty, those that have pieces. */
  async setHome(scene, frame = null) {
    this.#home = scene;
    const isNewMap = await this.#draw(scene);
    if (frame || isNewMap) this.frame(frame ?? []);
  }

  async goHome() {
    if (this.isVisiting) await this.#draw(this.#home);
  }

  async visit(scene, focus) {
    await this.#draw(scene);
    this.reveal(focus);
  }

  frame(names) {
    const occupied = Object.values(this.scene?.pieces ?? {}).map((each) => each.at);
    this.camera.frame(this.#corners(names.length ? names : occupied));
  }

  reveal(names) {
    this.camera.reveal(this.#corners(names));
  }

  #corners(names) {
    return names.flatMap((name) => this.places.get(name)?.outline ?? []);
  }

  async #draw(scene) {
    const isKnown = (scene?.ground ?? null) === this.#groundKey;
    const wanted = isKnown || !scene?.ground ? null : ask("scene/ground", { scene: scene.number });
    const ground = await this.#latest.of(Promise.resolve(wanted));
    const before = [...this.places.keys()].join();
    if (!isKnown) this.#lay(ground);
    this.scene = scene;
    fill(byId("overlays"), scene?.overlays && drawing(scene.overlays));
    fill(byId("counters"), scene?.counters && drawing(scene.counters));
    byId("no-map").hidden = Boolean(!scene || scene.ground);
    byId("return").hidden = !(this.isVisiting && this.hands.pick);
    fill(byId("caption"), scene?.periods.join("  ›  ")).hidden = !scene?.periods.length;
    this.#paint();
    this.dispatchEvent(new Event("drawn"));
    return before !== [...this.places.keys()].join();
  }

  #lay(ground) {
    this.#groundKey = ground?.key ?? null;
    this.places = new Map(Object.entries(ground?.places ?? {}));
    fill(byId("ground"), ground && drawing(ground.svg));
    if (ground) this.camera.box = ground.box;
  }

  /** Options to pick from, and the `{place}`s and `{piece}`s that were chosen or refused. */
  mark(marks = {}) {
    this.#marks = { ...NO_MARKS, ...marks };
    this.#paint();
  }

  #paint() {
    const { places, pieces, chosen, refused } = this.isVisiting ? NO_MARKS : this.#marks;
    const outlines = (names, look) => names.map((name) => this.outline(name, look));
    const placesOf = (things) => things.map((each) => each.place);
    fill(
      byId("marks"),
      outlines(places, "option"),
      outlines(placesOf(chosen), "chosen"),
      outlines(placesOf(refused), "refused"),
      outlines(this.scene?.lit.places ?? [], "lit"),
    );
    for (const counter of byId("counters").querySelectorAll("[data-piece]")) {
      const { piece } = counter.dataset;
      counter.classList.toggle("option", pieces.includes(piece));
      counter.classList.toggle("chosen", chosen.some((each) => each.piece === piece));
      counter.classList.toggle("lit", this.scene.lit.pieces.includes(piece));
    }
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

  async pick(thing) {
    if (!this.hands.pick) return;
    if (this.isVisiting) await this.goHome();
    else if (thing.place) this.hands.pick(thing);
  }
}

export const board = new Board();
