// Live play: send the controls, and draw what the server says that this bot senses.

import { showing } from "./bubbles.js";
import { Card, ownDeathText } from "./card.js";
import { element, partsOf, setText, short, timeText } from "./dom.js";
import { AFTERGLOW_TICKS } from "./figures.js";
import { Hands } from "./hands.js";
import { Renderer } from "./renderer.js";
import { Scoreboard, standings } from "./roster.js";

const SENDING_MILLISECONDS = 20;
const HURT_TICKS = 10;
const COMFORTABLE_BODY = 6; // Pixels in a radius. A level that would be smaller scrolls.
const NOTICE_TICKS = 300; // For which a death is told, though the bot may be back sooner.

export class Fight {
  constructor(root, ground, me) {
    const parts = partsOf(root);
    const { setting } = ground;
    Object.assign(this, {
      root,
      parts,
      setting,
      me,
      view: null,
      sent: "",
      beams: [],
      bursts: [],
      barks: [],
      hurtTick: -Infinity,
    });
    this.renderer = new Renderer(parts.canvas, ground);
    this.renderer.followSize(() => this.draw());
    const { camera } = this.renderer;
    camera.zoomBy(COMFORTABLE_BODY / (setting.bots[me].radius * camera.scale));
    this.hands = new Hands(parts.canvas, camera, setting.weapons);
    this.scoreboard = new Scoreboard(parts.scores, setting);
    this.card = new Card(root, parts, setting, me);
    this.slots = setting.weapons.map(({ name, fuseTicks }, index) => {
      return element(
        "button",
        { type: "button", tabindex: -1, "data-press": fuseTicks ? "KeyG" : `Digit${index + 1}` },
        element("kbd", {}, fuseTicks ? "G" : index + 1),
        element("span", {}, name),
        element("b"),
      );
    });
    parts.weapons.append(...this.slots);
    this.socket = new WebSocket(`ws://${location.host}/socket`);
    this.listen();
  }

  listen() {
    const { root, socket } = this;
    socket.addEventListener("message", (event) => this.receive(JSON.parse(event.data)));
    socket.addEventListener("close", (event) => {
      this.card.say("closed", "Disconnected", event.reason || "The server has stopped.");
    });
    for (const button of root.querySelectorAll("[data-do]")) {
      button.addEventListener("click", () => this.send({ do: button.dataset.do }));
    }
    for (const button of root.querySelectorAll("[data-press]")) {
      // A second finger makes no click. The default would take the focus, and Space with it.
      button.addEventListener("pointerdown", (event) => {
        event.preventDefault();
        this.hands.press(button.dataset.press);
      });
    }
    addEventListener("blur", () => this.send({ do: "pause" }));
    addEventListener("keydown", (event) => {
      if (event.repeat || !["Space", "Escape"].includes(event.code)) return;
      if (event.code === "Space" && this.view?.phase !== "playing" && event.target.matches(".card *")) return;
      event.preventDefault();
      this.send({ do: event.code === "Space" && this.view?.phase === "paused" ? "resume" : "pause" });
    });
    setInterval(() => {
      const message = { do: "steer", ...this.hands.read() };
      if (this.view?.phase === "playing" && JSON.stringify(message) !== this.sent) this.send(message);
    }, SENDING_MILLISECONDS);
  }

  send(message) {
    this.sent = JSON.stringify(message);
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(this.sent);
  }

  ownIn(view) {
    return view.bots.find((bot) => bot.index === this.me);
  }

  receive(view) {
    const before = this.view;
    this.view = view;
    const isRecent = ({ tick }) => tick <= view.tick && view.tick - tick < AFTERGLOW_TICKS;
    for (const kind of ["beams", "bursts"]) {
      this[kind] = [...this[kind], ...view[kind].map((each) => ({ ...each, tick: view.tick }))].filter(
        isRecent,
      );
    }
    const heard = view.barks.map((bark) => ({ ...bark, tick: view.tick }));
    this.barks = showing([...this.barks, ...heard], view.tick);
    // A bubble follows a speaker who is in view, and otherwise stays where it was last seen or heard.
    for (const bark of this.barks) {
      const { x, y } = view.bots.find(({ index }) => index === bark.bot) ?? bark;
      Object.assign(bark, { x, y });
    }
    const isNewGame = !before || view.tick < before.tick;
    if (isNewGame) this.hurtTick = -Infinity;
    else if (this.ownIn(view).health < this.ownIn(before).health) this.hurtTick = view.tick;
    if (isNewGame) this.hands.weapon = null;
    if (isNewGame || view.phase !== before.phase) this.enter(view, before?.phase === "playing");
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  enter(view, wasPlaying) {
    if (view.phase === "paused") this.hands.crouch = this.ownIn(view).isCrouched;
    // Whatever was pressed last would otherwise get the next Space.
    document.activeElement.blur();
    this.card.show(view, wasPlaying);
  }

  draw() {
    const { view, parts, setting, me } = this;
    if (!view) return;
    const own = this.ownIn(view);
    own.isHurt = view.tick - this.hurtTick < HURT_TICKS;
    const aged = (marks) => marks.map((each) => ({ ...each, age: view.tick - each.tick }));
    this.renderer.camera.lookAt(own.x, own.y);
    this.renderer.draw(
      { ...view, beams: aged(this.beams), bursts: aged(this.bursts), barks: this.barks },
      { selected: me, fog: me },
    );
    this.root.classList.toggle("hurt", own.isHurt);
    this.scoreboard.show(standings(setting, view));
    setText(parts.clock, `${timeText(setting, setting.tickLimit - view.tick)} left`);
    setText(parts.notice, this.noticeText(own));
    setText(parts.health, own.health > 0 ? short(own.health) : "down");
    setText(parts.armour, short(own.armour));
    setText(parts.dealt, short(view.dealt));
    parts.bar.style.width = `${(100 * own.health) / setting.bots[me].health}%`;
    setText(
      parts.stance,
      [own.isCrouched && "Crouched", own.isSuppressed && "Suppressed"].filter(Boolean).join(", "),
    );
    for (const [weapon, slot] of this.slots.entries()) {
      slot.className = weapon === own.weapon ? "held" : view.rounds[weapon] > 0 ? "" : "empty";
      setText(slot.lastChild, this.roundsText(weapon));
    }
  }

  noticeText(own) {
    const { death, tick, phase } = this.view;
    const isNews = death && phase !== "over" && (own.health <= 0 || tick - death.tick < NOTICE_TICKS);
    return isNews ? ownDeathText(this.setting, death) : "";
  }

  /** With a magazine: what is in it, and what is left beside that. */
  roundsText(weapon) {
    const { view, setting, me } = this;
    const [rounds, magazine] = [view.rounds[weapon], view.magazines[weapon]];
    const count = (number) => (setting.bots[me].isUnlimited[weapon] && rounds > 0 ? "∞" : String(number));
    if (!magazine || rounds === 0) return count(rounds);
    if (magazine.reloadTicks > 0)
      return `reloading ${(magazine.reloadTicks / setting.ticksPerSecond).toFixed(1)} s`;
    return `${magazine.left} / ${count(rounds - magazine.left)}`;
  }
}
