// The keyboard, the mouse and touch, as a bot's controls.

import { Thumbs } from "./thumbs.js";

// By position, so that they sit together on any layout.
const WAYS = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
const [LEFT_BUTTON, RIGHT_BUTTON] = [1, 2];

export class Hands {
  constructor(canvas, camera, weapons) {
    Object.assign(this, {
      camera,
      weapons,
      thumbs: new Thumbs(canvas),
      keys: new Set(),
      cursor: null,
      buttons: 0,
      clicked: 0,
      weapon: null, // Until one is asked for, the bot keeps what it holds.
      mode: 0,
      crouch: false,
      pressed: new Set(),
    });
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (!event.repeat) this.press(event.code);
      if (!(event.code in WAYS)) return;
      this.keys.add(event.code);
      event.preventDefault();
    });
    addEventListener("keyup", (event) => this.keys.delete(event.code));
    addEventListener("blur", () => {
      this.keys.clear();
      this.buttons = 0;
    });
    for (const name of ["pointermove", "pointerup"]) {
      addEventListener(name, (event) => {
        if (event.pointerType === "touch") return;
        const { left, top } = canvas.getBoundingClientRect();
        this.cursor = [event.clientX - left, event.clientY - top];
        this.buttons &= event.buttons;
      });
    }
    canvas.addEventListener("mousedown", (event) => {
      this.buttons = this.clicked = event.buttons & (LEFT_BUTTON | RIGHT_BUTTON);
      this.mode = this.buttons & RIGHT_BUTTON ? 1 : 0;
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** A key, by its code, or the button that stands for it. */
  press(code) {
    const weapon = Number(code.match(/^Digit(\d)$/)?.[1]) - 1;
    if (this.weapons[weapon]?.fuseTicks === 0) this.weapon = weapon;
    if (code === "KeyC") this.crouch = !this.crouch;
    this.pressed.add(code);
  }

  /** A click or a press counts once, even if it was over before this was asked. */
  read() {
    const ways = [...this.keys].map((code) => WAYS[code]);
    const touch = this.thumbs.read();
    const fire = (this.buttons | this.clicked) > 0 || touch.fire;
    this.cursor = touch.cursor ?? this.cursor;
    const [reload, lob] = ["KeyR", "KeyG"].map((code) => this.pressed.has(code));
    this.clicked = 0;
    this.pressed.clear();
    return {
      move: touch.move ?? [0, 1].map((axis) => Math.sign(ways.reduce((sum, way) => sum + way[axis], 0))),
      aim: this.cursor && this.camera.toWorld(...this.cursor),
      fire,
      ...(this.weapon !== null && { weapon: this.weapon }),
      mode: this.mode,
      crouch: this.crouch,
      reload,
      throw: lob,
    };
  }
}
