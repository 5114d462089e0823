// The keyboard and the mouse, as a bot's controls.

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
    const isGun = (weapon) => weapons[weapon]?.fuseTicks === 0;
    Object.assign(this, {
      camera,
      keys: new Set(),
      cursor: null,
      buttons: 0,
      clicked: 0,
      weapon: weapons.findIndex((_, weapon) => isGun(weapon)),
      mode: 0,
      crouch: false,
      pressed: new Set(),
    });
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const number = Number(event.code.match(/^Digit(\d)$/)?.[1]);
      if (isGun(number - 1)) this.weapon = number - 1;
      if (!event.repeat) this.pressed.add(event.code);
      if (!event.repeat && event.code === "KeyC") this.crouch = !this.crouch;
      if (!(event.code in WAYS)) return;
      this.keys.add(event.code);
      event.preventDefault();
    });
    addEventListener("keyup", (event) => this.keys.delete(event.code));
    addEventListener("blur", () => {
      this.keys.clear();
      this.buttons = 0;
    });
    for (const name of ["mousemove", "mouseup"]) {
      addEventListener(name, (event) => {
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

  /** A click or a press counts once, even if it was over before this was asked. */
  read() {
    const ways = [...this.keys].map((code) => WAYS[code]);
    const fire = (this.buttons | this.clicked) > 0;
    const [reload, lob] = ["KeyR", "KeyG"].map((code) => this.pressed.has(code));
    this.clicked = 0;
    this.pressed.clear();
    return {
      move: [0, 1].map((axis) => Math.sign(ways.reduce((sum, way) => sum + way[axis], 0))),
      aim: this.cursor && this.camera.toWorld(...this.cursor),
      fire,
      ...(this.weapon >= 0 && { weapon: this.weapon }),
      mode: this.mode,
      crouch: this.crouch,
      reload,
      throw: lob,
    };
  }
}
