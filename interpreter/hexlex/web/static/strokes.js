// Turning a drag over the map into the places, or the edges, that it passes.
//
// A drag that starts in the middle of a place goes from centre to centre, as a road does. One that
// starts at a border goes from corner to corner, as a river does.

import { board } from "./board.js";
import { shape } from "./dom.js";

const PITCH = 6; // In pixels: how finely a quick drag is retraced.
const MIDDLE = 0.66; // The share of the way from a centre to a side that counts as the middle.
const NEAR_A_CORNER = 0.4; // As a share of a side's length.

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const halfway = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
const keyOf = (point) => point.map((each) => Math.round(each * 2 + 0.123)).join();
const sideKey = (a, b) => [keyOf(a), keyOf(b)].sort().join(" ");
const ring = (outline) => outline.map((corner, at) => [corner, outline[(at + 1) % outline.length]]);
const nearest = (things, distance) => things.reduce((a, b) => (distance(b) < distance(a) ? b : a));
const centre = (name) => board.places.get(name).centre;
const line = (...points) => shape("polyline", { points: points.join(" ") });

function innerRadius(name) {
  const [first, second] = board.places.get(name).outline;
  return apart(centre(name), halfway(first, second));
}

const sidesByMap = new WeakMap();

/** For each side of a cell, the one or two places that have it. */
function sides(areas) {
  if (!sidesByMap.has(board.places)) {
    const found = new Map();
    for (const [name, { outline }] of board.places) {
      for (const key of areas.includes(name) ? [] : ring(outline).map((it) => sideKey(...it)))
        found.set(key, [...(found.get(key) ?? []), name]);
    }
    sidesByMap.set(board.places, found);
  }
  return sidesByMap.get(board.places);
}

// Each tracer is given every point of the drag with its place, and calls `take(spot, likeness)`.

const overPlaces = (take) => (place) => take(place, board.outline(place, ""));

function throughCentres(take, { areas, has_diagonals: hasDiagonals }) {
  let [last, passed] = [null, null];
  const step = (place) => {
    if (last) take(`${last}/${place}`, line(centre(last), centre(place)));
    [last, passed] = [place, null];
  };
  return (place, point) => {
    if (place === last) return;
    const isCell = !areas.includes(place);
    if (last && isCell && apart(point, centre(place)) > MIDDLE * innerRadius(place)) {
      if (!passed || isNear(last, place)) passed = place;
      return;
    }
    // A drag that only grazed a place still went through it.
    if (last && passed && isCell && !areas.includes(last) && !isNear(last, place)) step(passed);
    step(place);
  };

  function isNear(a, b) {
    return apart(centre(a), centre(b)) < innerRadius(b) * (hasDiagonals ? 3 : 2.2);
  }
}

function alongSides(take, { areas }) {
  let last = null;
  const side = (a, b) => {
    const places = sides(areas).get(sideKey(a, b));
    if (places?.length === 2) take(places.join("/"), line(a, b));
  };
  let isFirst = true;
  return (place, point) => {
    if (areas.includes(place)) return;
    const { outline } = board.places.get(place);
    const corner = nearest(outline, (each) => apart(each, point));
    if (apart(corner, point) < NEAR_A_CORNER * apart(outline[0], outline[1])) {
      if (last) side(last, corner);
      last = corner;
    } else if (isFirst) side(...nearest(ring(outline), (each) => apart(halfway(...each), point)));
    isFirst = false;
  };
}

function tracerFor(press, map, isOfEdges, take) {
  const { place } = board.under(press);
  if (!isOfEdges) return { trace: overPlaces(take) };
  const isMiddle =
    map.areas.includes(place) ||
    apart(board.camera.pointAt(press), centre(place)) <= MIDDLE * innerRadius(place);
  return { trace: (isMiddle ? throughCentres : alongSides)(take, map), middle: isMiddle && place };
}

/**
 * Follows a press on a place to its end, drawing what it takes in `sketch`. It gives those `spots`,
 * and the place in whose `middle` it began.
 */
export function stroke(press, map, isOfEdges, sketch) {
  const spots = new Set();
  const take = (spot, likeness) => spots.has(spot) || (spots.add(spot), sketch.append(likeness));
  const { trace, middle } = tracerFor(press, map, isOfEdges, take);
  const visit = (at) => {
    const { place } = board.under(at);
    if (place) trace(place, board.camera.pointAt(at));
  };
  let last = press;
  const follow = (event) => {
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const count = Math.ceil(Math.hypot(across, down) / PITCH);
    for (let step = 1; step <= count; step += 1) {
      const share = step / count;
      visit({ clientX: last.clientX + across * share, clientY: last.clientY + down * share });
    }
    last = event;
  };
  visit(press);
  return new Promise((resolve) => {
    const over = new AbortController();
    const end = (found) => {
      over.abort();
      resolve(found);
    };
    const listen = (type, handle) =>
      addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), over);
    listen("pointermove", follow);
    listen("pointerup", () => end({ spots: [...spots], middle }));
    listen("pointercancel", () => end({ spots: [] }));
  });
}
