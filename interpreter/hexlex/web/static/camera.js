// What part of the map is in view.

const CLOSEST = 3;
const CLOSEST_WHOLE = 1.7;
const NEARLY = 0.85;
const MARGIN = 70;

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  box = [0, 0, 1, 1];
  closestFraming = 1;
  #svg;
  #framed = null; // What was last framed, until the user moves the view.

  constructor(svg) {
    this.#svg = svg;
    new ResizeObserver(() => this.#settle()).observe(svg);
  }

  get #size() {
    return [this.#svg.clientWidth || 1, this.#svg.clientHeight || 1];
  }

  #scaleFor(width, height) {
    const [across, down] = this.#size;
    return Math.min(across / width, down / height);
  }

  #apply() {
    const [left, top, width, height] = this.box;
    this.scale = Math.min(Math.max(this.scale, this.#farthest), CLOSEST);
    const [across, down] = this.#size.map((each) => each / this.scale);
    const within = (at, from, length, seen) =>
      seen >= length
        ? from + length / 2
        : Math.min(Math.max(at, from + seen / 2), from + length - seen / 2);
    this.x = within(this.x, left, width, across);
    this.y = within(this.y, top, height, down);
    this.#svg.setAttribute(
      "viewBox",
      `${this.x - across / 2} ${this.y - down / 2} ${across} ${down}`,
    );
  }

  get #farthest() {
    return Math.min(this.#scaleFor(this.box[2], this.box[3]), CLOSEST_WHOLE);
  }

  #fit(left, top, width, height) {
    this.#framed = [left, top, width, height];
    [this.x, this.y] = [left + width / 2, top + height / 2];
    this.scale = Math.min(this.#scaleFor(width, height), this.closestFraming);
    if (this.#farthest > this.scale * NEARLY) this.scale = this.#farthest;
    this.#apply();
  }

  /** Gives a function that brings the present view back. */
  bookmark() {
    const [x, y, scale, framed] = [this.x, this.y, this.scale, this.#framed];
    return () => {
      [this.x, this.y, this.scale, this.#framed] = [x, y, scale, framed];
      this.#settle();
    };
  }

  #settle() {
    if (this.#framed) this.#fit(...this.#framed);
    else this.#apply();
  }

  showAll() {
    this.#fit(...this.box);
  }

  frame(points) {
    if (points.length) this.#fit(...bounds(points));
    else this.showAll();
  }

  shows([x, y]) {
    const [across, down] = this.#size.map((each) => each / this.scale / 2);
    return Math.abs(x - this.x) < across && Math.abs(y - this.y) < down;
  }

  /** Moves no more than it must. */
  reveal(points) {
    if (!points.length) return;
    const [left, top, width, height] = bounds(points);
    const before = [this.x, this.y, this.scale].join();
    this.scale = Math.min(this.scale, this.#scaleFor(width, height));
    const [across, down] = this.#size.map((each) => each / this.scale / 2);
    this.x = Math.min(Math.max(this.x, left + width - across), left + across);
    this.y = Math.min(Math.max(this.y, top + height - down), top + down);
    this.#apply();
    if (before !== [this.x, this.y, this.scale].join()) this.#framed = null;
  }

  pan(right, down) {
    this.#framed = null;
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.#apply();
  }

  /** The point `[x, y]` of the map stays where it is on the screen. */
  zoom(factor, [x, y] = [this.x, this.y]) {
    const scale = Math.min(Math.max(this.scale * factor, this.#farthest), CLOSEST);
    this.#framed = null;
    this.x = x + ((this.x - x) * this.scale) / scale;
    this.y = y + ((this.y - y) * this.scale) / scale;
    this.scale = scale;
    this.#apply();
  }

  pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.#svg.getScreenCTM().inverse(),
    );
    return [x, y];
  }
}

function bounds(points) {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
    points.reduce(
      ([least, most], point) => [Math.min(least, point[axis]), Math.max(most, point[axis])],
      [Infinity, -Infinity],
    ),
  );
  return [left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
}
