// Which part of the paper is in view. `pitch` is the pixels from a cell's centre to the next.

const WIDEST_FITTED_PITCH = 84;
const WIDEST_PITCH = 160;
const PADDING = 5; // in pixels, around a fitted board
const READABLE_PITCH = 24;

class Camera {
  constructor() {
    this.width = 1;
    this.height = 1;
    this.pitch = 1;
    this.middle = [0, 0]; // the point of the paper at the middle of the view
    this.isFitted = true;
    this.box = { left: 0, top: 0, right: 1, bottom: 1 };
  }

  frame(shape) {
    const xs = shape.centres.map(([x]) => x);
    const ys = shape.centres.map(([, y]) => y);
    const least = (numbers) => numbers.reduce((low, number) => Math.min(low, number));
    const margin = shape.isGraph ? 1.2 : 0.7;
    this.box = {
      left: least(xs) - margin,
      top: least(ys) - margin,
      right: largest(xs) + margin,
      bottom: largest(ys) + margin,
    };
    this.fit();
  }

  resize(width, height) {
    this.width = Math.max(1, width);
    this.height = Math.max(1, height);
    if (this.isFitted) this.fit();
  }

  // The zoom and the pan, to be kept and set again.
  get sight() {
    return { pitch: this.pitch, middle: this.middle, isFitted: this.isFitted };
  }

  set sight(sight) {
    Object.assign(this, sight);
    if (this.isFitted) this.fit();
  }

  get fittedPitch() {
    const { left, top, right, bottom } = this.box;
    const across = Math.max(1, this.width - 2 * PADDING) / (right - left);
    const down = Math.max(1, this.height - 2 * PADDING) / (bottom - top);
    return Math.min(across, down, WIDEST_FITTED_PITCH);
  }

  fit() {
    const { left, top, right, bottom } = this.box;
    this.pitch = this.fittedPitch;
    this.middle = [(left + right) / 2, (top + bottom) / 2];
    this.isFitted = true;
  }

  screenX(x) {
    return (x - this.middle[0]) * this.pitch + this.width / 2;
  }

  screenY(y) {
    return (y - this.middle[1]) * this.pitch + this.height / 2;
  }

  toScreen([x, y]) {
    return [this.screenX(x), this.screenY(y)];
  }

  toPaper([x, y]) {
    return [
      (x - this.width / 2) / this.pitch + this.middle[0],
      (y - this.height / 2) / this.pitch + this.middle[1],
    ];
  }

  // Whether a point of the paper is in view, or within `margin` cells of it.
  sees([x, y], margin = 1) {
    const isAcross = Math.abs(x - this.middle[0]) < this.width / 2 / this.pitch + margin;
    return isAcross && Math.abs(y - this.middle[1]) < this.height / 2 / this.pitch + margin;
  }

  // The middle of the view stays over the board, so that the board cannot be lost.
  pan(dx, dy) {
    const { left, top, right, bottom } = this.box;
    const x = this.middle[0] - dx / this.pitch;
    const y = this.middle[1] - dy / this.pitch;
    this.middle = [Math.min(right, Math.max(left, x)), Math.min(bottom, Math.max(top, y))];
    this.isFitted = false;
  }

  // Zooms so that what lies under the screen's point `anchor` stays there.
  zoom(factor, anchor) {
    if (this.pitch * factor < this.fittedPitch) return this.fit();
    const held = this.toPaper(anchor);
    this.pitch = Math.min(WIDEST_PITCH, this.pitch * factor);
    const [x, y] = this.toScreen(held);
    this.pan(anchor[0] - x, anchor[1] - y);
  }

  // Brings a point into view, near enough for its digit to be read.
  reveal(point) {
    if (this.pitch >= LEAST_PITCH_WITH_DIGITS && this.sees(point, -0.6)) return;
    if (this.pitch < LEAST_PITCH_WITH_DIGITS) this.pitch = READABLE_PITCH;
    this.middle = point;
    this.isFitted = false;
  }
}
