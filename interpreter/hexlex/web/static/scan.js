// A scan under the map that is being drawn: showing it through, and pinning it.

import { Latest, ask } from "./api.js";
import { board } from "./board.js";
import { button, byId, drawing, fill, h, shape } from "./dom.js";
import { edits } from "./edits.js";
import { worded } from "./parts.js";

const SLACK = 5; // A press that moves fewer pixels than this is a click.
const CORNERS = [
  ["top left", ([x, y]) => x + y],
  ["top right", ([x, y]) => y - x],
  ["bottom left", ([x, y]) => x - y],
];

const { svg, camera } = board;
const under = shape("g", { id: "scan" });
const loose = shape("g", { id: "loose-scan" }); // The picture alone, while it is being pinned.
const opacity = byId("our-opacity");
const latest = new Latest();
let shown = { name: null, map: null };
let picture = { key: null };
let job = null; // The picture's `data` and `size`, the places `wanted`, and the `points` so far.

function look(box, mode) {
  svg.classList.toggle("pinning", mode === "pinning");
  camera.box = box;
  camera.showAll();
}

function shade() {
  byId("ground").style.opacity = under.firstChild && !job ? opacity.value / 100 : "";
}

/** Three places near the corners fit a grid. Areas without outlines are each put in their place. */
function wantedPlaces({ areas, has_shapes: hasShapes }) {
  if (!hasShapes) return areas.map((place) => ({ place }));
  const isGrid = board.places.size > areas.length;
  const places = [...board.places].filter(([name]) => !isGrid || !areas.includes(name));
  return CORNERS.map(([corner, rank]) => {
    const [place] = places.reduce((a, b) => (rank(b[1].centre) < rank(a[1].centre) ? b : a));
    return { place, corner };
  });
}

function drawStep() {
  const { wanted, points, isChoosing, size, data, box } = job;
  const { place, corner } = wanted[points.length];
  const radius = Math.max(...size) / 150;
  const pin = ({ x, y }) => shape("circle", { cx: x, cy: y, r: radius });
  if (!loose.firstChild) fill(loose, shape("image", { href: data, width: size[0], height: size[1] }));
  loose.replaceChildren(loose.firstChild, ...points.map(pin));
  const where = corner ? `, the ${corner} one,` : "";
  const asked = isChoosing
    ? "Pick a place on our map that you can find on the scan."
    : `Click the centre of \`${place}\`${where} on the scan. Zoom in to be exact.`;
  const change = (step) => () => {
    step();
    drawStep();
  };
  fill(
    byId("pinning"),
    h("p", {}, h("b", {}, `Pin ${points.length + 1} of ${wanted.length}. `), worded(asked)),
    h(
      "p.row",
      {},
      shown.map.has_shapes &&
        !isChoosing &&
        button(
          "",
          "Use another place",
          change(() => (job.isChoosing = true)),
        ),
      points.length > 0 &&
        button(
          "",
          "Back",
          change(() => points.pop()),
        ),
      button("", "Cancel", () => scan.stop()),
    ),
  );
  byId("pinning").scrollIntoView({ block: "nearest" });
  look(isChoosing ? box : [0, 0, ...size], !isChoosing && "pinning");
}

async function begin(data) {
  const image = Object.assign(new Image(), { src: data });
  try {
    await image.decode();
  } catch {
    fill(byId("pinning"), h("p.bad", {}, "That is not a PNG, JPEG, WebP or SVG picture."));
    return;
  }
  scan.stop();
  const size = [image.naturalWidth, image.naturalHeight];
  job = { data, size, wanted: wantedPlaces(shown.map), points: [], box: camera.box };
  shade();
  drawStep();
}

async function pinAt([x, y]) {
  const { wanted, points, data, size } = job;
  points.push({ x: Math.round(x), y: Math.round(y) });
  if (points.length < wanted.length) return drawStep();
  const files = await edits.make("pin", {
    map: shown.name,
    file: data.slice(data.indexOf(",") + 1),
    x: size[0],
    y: size[1],
    points: Object.fromEntries(wanted.map(({ place }, at) => [place, points[at]])),
  });
  if (files) return scan.stop();
  points.pop();
  if (job) drawStep();
}

function onPress(press) {
  if (!job || job.isChoosing || job.points.length === job.wanted.length || press.button) return;
  const onRelease = (event) => {
    const moved = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (job && moved < SLACK) pinAt(camera.pointAt(event));
  };
  addEventListener("pointerup", onRelease, { once: true });
}

export const scan = {
  get isPinning() {
    return Boolean(job);
  },
  /** `onBegin` is called when pinning takes the map over. */
  start(onBegin) {
    byId("scan-tools").hidden = true;
    svg.prepend(under);
    svg.append(loose);
    svg.addEventListener("pointerdown", onPress);
    opacity.addEventListener("input", shade);
    const file = byId("scan-file");
    byId("choose-scan").addEventListener("click", () => file.click());
    file.addEventListener("change", () => {
      const reader = new FileReader();
      reader.addEventListener("load", () => begin(reader.result));
      reader.readAsDataURL(file.files[0]);
      file.value = "";
      onBegin();
    });
    byId("pin-again").addEventListener("click", () => {
      onBegin();
      begin(under.firstChild.getAttribute("href"));
    });
  },
  async show(name, map) {
    shown = { name, map };
    const key = map?.picture ?? null;
    const isNew = key !== picture.key;
    if (isNew) {
      picture = { key, ...(key && (await latest.of(ask("edit/picture", { map: name })))) };
      fill(under, picture.svg && drawing(picture.svg));
    }
    byId("scan-tools").hidden = !map;
    byId("scan-shown").hidden = byId("pin-again").hidden = !key;
    shade();
    if (job) camera.box = job.isChoosing ? job.box : [0, 0, ...job.size];
    else if (key && isNew) look(picture.box);
    else if (key) camera.box = picture.box;
  },
  pick(place) {
    if (!job.isChoosing) return;
    job.wanted[job.points.length] = { place };
    job.isChoosing = false;
    drawStep();
  },
  /** Tells whether a scan was being pinned. */
  stop() {
    const stopped = job;
    job = null;
    fill(loose);
    fill(byId("pinning"));
    shade();
    if (stopped) look(stopped.box);
    return Boolean(stopped);
  },
  leave() {
    this.stop();
    latest.cancel();
    picture = { key: null };
    fill(under);
    shade();
  },
};
