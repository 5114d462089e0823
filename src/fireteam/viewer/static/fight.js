// Live play: send the controls, and draw what the server says that this bot senses.

import { showing } from "./bubbles.js";
import { clock, element, partsOf, setText, short } from "./dom.js";
import { AFTERGLOW_TICKS } from "./figures.js";
import { Hands } from "./hands.js";
import { Renderer } from "./renderer.js";
import { Scoreboard } from "./roster.js";

const SENDING_MILLISECONDS = 20;
const HURT_TICKS = 10;
const COMFORTABLE_BODY = 6; // Pixels in a radius. A level that would be smaller scrolls.
const REPLAY_AFTER_MILLISECONDS = 2500;
const ENDINGS = { win: "The squad wins", loss: "You win", draw: "A draw" };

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
    this.slots = setting.weapons.map(({ name, fuseTicks }, index) => {
      return element(
        "li",
        {},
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
    const { parts, socket } = this;
    socket.addEventListener("message", (event) => this.receive(JSON.parse(event.data)));
    socket.addEventListener("close", (event) => {
      this.showCard("closed", "Disconnected", event.reason || "The server has stopped.");
    });
    parts.resume.addEventListener("click", () => this.send({ do: "resume" }));
    parts.again.addEventListener("click", () => this.send({ do: "again" }));
    addEventListener("blur", () => this.send({ do: "pause" }));
    addEventListener("keydown", (event) => {
      if (event.repeat || !["Space", "Escape"].includes(event.code)) return;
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
    if (!before || view.tick < before.tick) this.hurtTick = -Infinity;
    else if (this.ownIn(view).health < this.ownIn(before).health) this.hurtTick = view.tick;
    if (view.phase !== before?.phase) this.enter(view, before?.phase === "playing");
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  enter({ phase, result, tick }, wasPlaying) {
    clearTimeout(this.leaving);
    if (phase === "paused") this.hands.crouch = this.ownIn(this.view).isCrouched;
    if (phase === "over") {
      const isDuel = this.setting.sides.length === 2;
      const title = result === "loss" && !isDuel ? "The squad loses" : ENDINGS[result];
      this.showCard(phase, title, "The replay shows what each of them believed, and why it acted.");
      if (wasPlaying) this.leaving = setTimeout(() => location.assign("/replay"), REPLAY_AFTER_MILLISECONDS);
    } else {
      const role = `You are ${this.setting.bots[this.me].name}, and you see only what it would.`;
      this.showCard(phase, tick > 0 ? "Paused" : "Ready?", role);
    }
  }

  showCard(phase, title, text) {
    this.root.dataset.phase = phase;
    setText(this.parts.heading, title);
    setText(this.parts.message, text);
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
    this.scoreboard.show(setting.isScored ? view.scores : setting.sides.map(() => ""));
    setText(parts.clock, `${clock((setting.tickLimit - view.tick) / setting.ticksPerSecond)} left`);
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
