// The map by mouse, touch and keyboard: panning, zooming, picking and dragging.

import { board } from "./board.js";
import { byId, fill, h } from "./dom.js";
import { isEcho } from "./echoes.js";
import { inspect } from "./inspector.js";
import { leaveTrace } from "./tree.js";

const SLACK = 5; // A press that moves fewer pixels than this is a click.
const ZOOM_STEP = 1.3;
const PAN_STEP = 80;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const { svg, camera } = board;
let cursor = null;
let lastSwerve = 1;

/** Follows a press to its end. `move` is called only once it is a drag. */
function follow(press, { move, end }) {
  const over = new AbortController();
  let last = press;
  const listen = (type, handle) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), over);
  listen("pointermove", (event) => {
    if (
      last === press &&
      Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK
    )
      return;
    move(event, last);
    last = event;
  });
  for (const type of ["pointerup", "pointercancel"]) {
    listen(type, (event) => {
      over.abort();
      end(type === "pointerup" ? event : null, last !== press);
    });
  }
}

/** Carries a likeness of a counter, from the map or from a tray. */
export function carry(press, piece, counter, click = () => {}) {
  const ghost = h("div.ghost");
  follow(press, {
    move(event) {
      if (!ghost.isConnected) document.body.append(fill(ghost, likeness(counter)));
      ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
      point(board.under(event).place);
    },
    end(event, wasDragged) {
      ghost.remove();
      const place = event && board.under(event).place;
      if (!wasDragged) click();
      else if (place) board.hands.drop?.(piece, place);
    },
  });
}

function likeness(counter) {
  const copy = counter.cloneNode(true);
  if (copy.matches("svg")) return copy;
  const { x, y, width, height } = counter.getBBox();
  const frame = svg.cloneNode(false);
  for (const name of ["id", "tabindex", "role"]) frame.removeAttribute(name);
  frame.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  copy.removeAttribute("transform");
  return fill(frame, fill(counter.parentNode.cloneNode(false), copy));
}

/** Outlines the place that the pointer, the cursor or an option of a list is on. */
export function point(place) {
  fill(byId("pointers"), board.outline(place, "pointed"));
}

/** A pick on the map of some earlier moment only brings the present back. */
function pick(thing) {
  if (!board.hands.pick) return;
  if (board.isVisiting) leaveTrace();
  else if (thing.place) board.hands.pick(thing);
}

function onPress(press) {
  if (press.button > 1) return;
  const thing = board.under(press);
  const click = () => {
    cursor = thing.place ?? cursor;
    if (press.button === 0 && !isEcho()) pick(thing);
  };
  if (thing.piece && board.hands.drop && press.button === 0) {
    carry(press, thing.piece, press.target.closest("[data-piece]"), click);
    return;
  }
  follow(press, {
    move: (event, last) => camera.pan(last.clientX - event.clientX, last.clientY - event.clientY),
    end: (event, wasDragged) => event && !wasDragged && click(),
  });
}

/** The nearest place that way. Of two alike, as on a hex map, it takes each side in turn. */
function neighbour(from, [right, down]) {
  const [x, y] = board.places.get(from).centre;
  let best = { name: from, cost: Infinity };
  for (const [name, { centre }] of board.places) {
    const along = (centre[0] - x) * right + (centre[1] - y) * down;
    const aside = (centre[0] - x) * Math.abs(down) + (centre[1] - y) * Math.abs(right);
    const cost = along + Math.abs(aside) * 1.2 + (aside * lastSwerve > 0 ? 0.5 : 0);
    if (along > 1 && cost < best.cost) best = { name, cost, aside };
  }
  if (Math.abs(best.aside) > 1) lastSwerve = best.aside;
  return best.name;
}

function middlePlace() {
  const distance = ([, { centre }]) => Math.hypot(centre[0] - camera.x, centre[1] - camera.y);
  return [...board.places].reduce((a, b) => (distance(b) < distance(a) ? b : a))[0];
}

function onKey(event) {
  if (!board.places.size || event.ctrlKey || event.metaKey || event.altKey) return;
  const direction = DIRECTIONS[event.key];
  if (direction && event.shiftKey) camera.pan(...direction.map((each) => each * PAN_STEP));
  else if (direction) {
    cursor = board.places.has(cursor) ? neighbour(cursor, direction) : middlePlace();
    point(cursor);
    board.reveal([cursor]);
    inspect({ place: cursor });
  } else if (event.key === "Enter" || event.key === " ")
    pick({ place: board.places.has(cursor) && cursor });
  else if (event.key === "+" || event.key === "=") camera.zoom(ZOOM_STEP);
  else if (event.key === "-") camera.zoom(1 / ZOOM_STEP);
  else if (event.key === "0") camera.showAll();
  else return;
  event.preventDefault();
}

function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.5 : 0.002)), camera.pointAt(event));
}

function onHover(event) {
  if (event.buttons) return;
  const thing = board.under(event);
  point(thing.place);
  inspect(thing);
}

export function listenToMap() {
  svg.addEventListener("pointerdown", onPress);
  svg.addEventListener("pointermove", onHover);
  svg.addEventListener("keydown", onKey);
  svg.addEventListener("wheel", onWheel, { passive: false });
  for (const type of ["pointerleave", "blur"]) {
    svg.addEventListener(type, () => {
      point(null);
      inspect({});
    });
  }
  byId("zoom-in").addEventListener("click", () => camera.zoom(ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => camera.zoom(1 / ZOOM_STEP));
  byId("zoom-all").addEventListener("click", () => camera.showAll());
}
