// The replay player: it ties the recording to the renderer, the panels and the controls.

import { clock, element, partsOf, setText } from "./dom.js";
import { bodySize, initials } from "./figures.js";
import { film } from "./film.js";
import { Ground } from "./ground.js";
import { inspection, stanceText } from "./inspector.js";
import { steerCamera } from "./pointer.js";
import { Recording } from "./recording.js";
import { Renderer } from "./renderer.js";
import { Roster, Scoreboard, standings } from "./roster.js";
import { drawTimeline, nextMark } from "./timeline.js";

const ZOOM_STEP = 1.5;
const JUMP_SECONDS = 1;
const LONGEST_FRAME = 250; // Milliseconds. A hidden tab does not play on.

export class Replay {
  static async mount(root, data) {
    const [recording, ground] = await Promise.all([Recording.load(data), Ground.load(data.setting)]);
    root.replay = new Replay(root, recording, ground);
    return root.replay;
  }

  constructor(root, recording, ground) {
    const parts = partsOf(root);
    Object.assign(this, { root, parts, recording, setting: recording.setting });
    Object.assign(this, {
      time: 0,
      selected: null,
      isPlaying: false,
      isFollowing: false,
      inspected: "",
      frame: 0,
    });
    this.switches = [...root.querySelectorAll("[data-layer]")];
    this.renderer = new Renderer(parts.canvas, ground);
    this.roster = new Roster(parts.roster, this.setting, (bot) =>
      this.select(bot === this.selected ? null : bot),
    );
    this.scoreboard = new Scoreboard(parts.scores, this.setting);
    for (const { name } of this.setting.weapons) {
      parts.legend.append(element("dt", {}, initials(name)), element("dd", {}, name));
    }
    parts.slider.max = recording.lastTick;
    drawTimeline(parts.marks, recording, (tick) => this.seek(tick));
    this.renderer.followSize(() => this.draw());
    this.listen();
    this.draw();
  }

  get tick() {
    return Math.floor(this.time);
  }

  listen() {
    const { parts, root } = this;
    parts.slider.addEventListener("input", () => this.seek(Number(parts.slider.value)));
    for (const input of this.switches) input.addEventListener("change", () => this.draw());
    for (const button of root.querySelectorAll("[data-action]")) {
      button.addEventListener("click", () => this.act(button.dataset.action));
    }
    root.addEventListener("keydown", (event) => this.press(event));
    steerCamera(this.renderer, {
      onChange: () => this.draw(),
      onPan: () => {
        this.isFollowing = false;
        this.draw();
      },
      onClick: (across, down) => this.select(this.botNear(across, down)),
      wantsWheel: () => root.contains(document.activeElement),
    });
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const layer = this.switches.find((input) => input.dataset.key === key);
    const keys = {
      " ": "toggle",
      ",": "stepBack",
      ".": "step",
      arrowleft: event.shiftKey ? "lastMark" : "back",
      arrowright: event.shiftKey ? "nextMark" : "forward",
      arrowup: "faster",
      arrowdown: "slower",
      home: "start",
      end: "end",
      "+": "zoomIn",
      "=": "zoomIn",
      "-": "zoomOut",
      0: "fit",
      "[": "lastBot",
      "]": "nextBot",
      escape: "deselect",
    };
    if (layer) layer.click();
    else if (keys[key]) this.act(keys[key]);
    else return;
    event.preventDefault();
  }

  act(name) {
    const { camera } = this.renderer;
    const { speed } = this.parts;
    const jump = JUMP_SECONDS * this.setting.ticksPerSecond;
    const bots = this.setting.bots.length;
    const shiftSpeed = (way) => {
      speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + way, 0), speed.length - 1);
    };
    const actions = {
      toggle: () => (this.isPlaying ? this.pause() : this.play()),
      step: () => this.step(1),
      stepBack: () => this.step(-1),
      forward: () => this.seek(this.tick + jump),
      back: () => this.seek(this.tick - jump),
      nextMark: () => this.seek(nextMark(this.recording, this.tick, 1)),
      lastMark: () => this.seek(nextMark(this.recording, this.tick, -1)),
      start: () => this.seek(0),
      end: () => this.seek(Infinity),
      faster: () => shiftSpeed(1),
      slower: () => shiftSpeed(-1),
      zoomIn: () => camera.zoomBy(ZOOM_STEP),
      zoomOut: () => camera.zoomBy(1 / ZOOM_STEP),
      fit: () => camera.fit(),
      nextBot: () => this.select(((this.selected ?? -1) + 1) % bots),
      lastBot: () => this.select(((this.selected ?? 0) + bots - 1) % bots),
      deselect: () => this.select(null),
      gif: () => this.saveGif(),
    };
    actions[name]();
    this.draw();
  }

  play() {
    if (this.tick >= this.recording.lastTick) this.time = 0;
    this.isPlaying = true;
    let before = null;
    const advance = (now) => {
      const seconds = Math.min(now - (before ?? now), LONGEST_FRAME) / 1000;
      before = now;
      this.frame = requestAnimationFrame(advance);
      this.seek(this.time + seconds * this.setting.ticksPerSecond * Number(this.parts.speed.value));
    };
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(advance);
  }

  pause() {
    this.isPlaying = false;
    cancelAnimationFrame(this.frame);
  }

  step(ticks) {
    this.pause();
    this.seek(this.tick + ticks);
  }

  seek(time) {
    this.time = Math.min(Math.max(time, 0), this.recording.lastTick);
    if (this.time === this.recording.lastTick) this.pause();
    this.draw();
  }

  select(bot) {
    this.selected = bot;
    this.isFollowing = bot !== null;
    this.draw();
  }

  botNear(across, down) {
    const gaps = this.scene.bots.map((bot) => {
      const [x, y] = this.renderer.camera.toScreen(bot.x, bot.y);
      return Math.hypot(x - across, y - down) / bodySize(this.renderer, bot.index);
    });
    const least = Math.min(...gaps);
    return least < 2.5 ? gaps.indexOf(least) : null;
  }

  get layers() {
    return new Set(this.switches.filter((input) => input.checked).map((input) => input.dataset.layer));
  }

  draw() {
    const { parts, recording, selected, setting, tick } = this;
    this.scene = recording.sceneAt(tick);
    const bot = this.scene.bots[selected];
    const mind = bot ? recording.mindAt(tick, selected) : null;
    if (bot && this.isFollowing) this.renderer.camera.lookAt(bot.x, bot.y);
    this.renderer.draw(this.scene, { layers: this.layers, selected, mind: bot?.health > 0 ? mind : null });
    this.roster.show(this.scene, selected);
    this.scoreboard.show(standings(setting, this.scene), this.scene.plays);
    this.inspect(mind, bot);
    parts.slider.value = tick;
    setText(
      parts.clock,
      [tick, recording.lastTick].map((each) => clock(each / setting.ticksPerSecond)).join(" / "),
    );
    setText(parts.tick, `tick ${tick}`);
    this.root.classList.toggle("playing", this.isPlaying);
    this.root.classList.toggle("ended", tick === recording.lastTick);
  }

  /** The panel changes only with a decision or a stance, so it is not made anew for each frame. */
  inspect(mind, bot) {
    const { inspector, guide } = this.parts;
    const key = mind ? `${mind.index} ${mind.tick} ${bot.health > 0} ${stanceText(bot)}` : "";
    if (key === this.inspected) return;
    const isAnotherBot = key.split(" ")[0] !== this.inspected.split(" ")[0];
    this.inspected = key;
    guide.hidden = mind !== null;
    inspector.replaceChildren(...(mind ? inspection(this.recording, mind, bot) : []));
    if (isAnotherBot) inspector.parentElement.scrollTop = 0;
    const [listing, goal] = [".listing", ".goal.taken"].map((name) => inspector.querySelector(name));
    if (goal) listing.scrollTop = goal.offsetTop - listing.clientHeight / 2;
  }

  async saveGif() {
    const { gif } = this.parts;
    const start = this.tick < this.recording.lastTick ? this.tick : 0;
    const options = { layers: this.layers, selected: this.selected };
    this.pause();
    gif.disabled = true;
    const onProgress = (share) => setText(gif, `${Math.round(100 * share)}%`);
    const href = URL.createObjectURL(
      await film(this.recording, this.renderer.ground, start, options, onProgress),
    );
    element("a", { href, download: "replay.gif" }).click();
    gif.disabled = false;
    setText(gif, "GIF");
  }
}
