// Which part of the level is on the screen.

const MARGIN = 14;
const LARGEST_BODY = 60; // Pixels in a radius, at the closest zoom.

export class Camera {
  constructor(level, radius) {
    this.level = level;
    this.closest = LARGEST_BODY / radius;
    this.width = this.height = 1;
    this.fit();
  }

  get fitScale() {
    const room = (pixels) => Math.max(pixels - 2 * MARGIN, 1);
    return Math.min(room(this.width) / this.level.width, room(this.height) / this.level.height);
  }

  get scale() {
    return this.fitScale * this.zoom;
  }

  /** The middle and the size of the part of the level that shows, or null if all of it does. */
  get framing() {
    if (this.zoom === 1) return null;
    const [width, height] = ["width", "height"].map((side) =>
      Math.min(this[side] / this.scale, this.level[side]),
    );
    return { x: this.x, y: this.y, width, height };
  }

  /** Show what another camera's `framing` did. */
  frame({ x, y, width, height }) {
    this.zoom = Math.max(Math.min(this.width / width, this.height / height) / this.fitScale, 1);
    this.lookAt(x, y);
  }

  fit() {
    this.zoom = 1;
    this.lookAt(0, 0);
  }

  /** Centre on a point, as far as that keeps the level on the screen. */
  lookAt(x, y) {
    const within = (value, extent, pixels) => {
      const half = Math.min((pixels / 2 - MARGIN) / this.scale, extent / 2);
      return Math.min(Math.max(value, half), extent - half);
    };
    this.x = within(x, this.level.width, this.width);
    this.y = within(y, this.level.height, this.height);
  }

  /** The point under this pixel stays there. */
  zoomBy(factor, across = this.width / 2, down = this.height / 2) {
    const [x, y] = this.toWorld(across, down);
    this.zoom = Math.max(Math.min(this.zoom * factor, this.closest / this.fitScale), 1);
    this.lookAt(x - (across - this.width / 2) / this.scale, y - (down - this.height / 2) / this.scale);
  }

  toScreen(x, y) {
    const scale = this.scale;
    return [(x - this.x) * scale + this.width / 2, (y - this.y) * scale + this.height / 2];
  }

  toWorld(across, down) {
    return [(across - this.width / 2) / this.scale + this.x, (down - this.height / 2) / this.scale + this.y];
  }
}
