// Playing by touch: a finger that lands on the left steers, and any other aims and fires.

const STEERING_SHARE = 1 / 3; // Of the canvas's width.
const DEAD_PIXELS = 10;

export class Thumbs {
  constructor(canvas) {
    Object.assign(this, { stick: null, trigger: null, way: [0, 0], cursor: null, tapped: false });
    canvas.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch")
        this.land(event, event.offsetX < STEERING_SHARE * canvas.clientWidth);
    });
    canvas.addEventListener("pointermove", (event) => this.slide(event));
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, (event) => this.lift(event));
  }

  land(event, isOnTheLeft) {
    event.preventDefault(); // Or the browser would make a click of it too.
    if (isOnTheLeft && !this.stick) this.stick = { id: event.pointerId, x: event.offsetX, y: event.offsetY };
    else Object.assign(this, { trigger: event.pointerId, tapped: true });
    this.slide(event);
  }

  slide({ pointerId, offsetX, offsetY }) {
    if (pointerId === this.trigger) this.cursor = [offsetX, offsetY];
    if (pointerId !== this.stick?.id) return;
    const way = [offsetX - this.stick.x, offsetY - this.stick.y];
    this.way = Math.hypot(...way) > DEAD_PIXELS ? way.map(Math.round) : [0, 0];
  }

  lift({ pointerId }) {
    if (pointerId === this.trigger) this.trigger = null;
    if (pointerId === this.stick?.id) Object.assign(this, { stick: null, way: [0, 0] });
  }

  /** A tap counts once, even if it was over before this was asked. */
  read() {
    const fire = this.trigger !== null || this.tapped;
    this.tapped = false;
    return { move: this.stick && this.way, fire, cursor: fire ? this.cursor : null };
  }
}
