// The replay player: it ties the recording to the renderer, the panels and the controls.

import { Address, readAddress } from "./address.js";
import { element, partsOf, setText, timeText } from "./dom.js";
import { eventsOf } from "./events.js";
import { bodySize } from "./figures.js";
import { film } from "./film.js";
import { Ground } from "./ground.js";
import { listenToKeys } from "./keys.js";
import { Log } from "./log.js";
import { Panel } from "./panel.js";
import { steerCamera } from "./pointer.js";
import { Recording } from "./recording.js";
import { Renderer } from "./renderer.js";
import { Roster, Scoreboard, standings } from "./roster.js";
import { Timeline } from "./timeline.js";

const ZOOM_STEP = 1.5;
const PAN_PIXELS = 60;
const JUMP_SECONDS = 1;
const RUN_UP_SECONDS = 3; // Before a death that is watched again.
const PICKING_RADII = 2.5;
const LONGEST_FRAME = 250; // Milliseconds. A hidden tab does not play on.

export class Replay {
  static async mount(root, data, startTick = 0) {
    const [recording, ground] = await Promise.all([Recording.load(data), Ground.load(data.setting)]);
    root.replay = new Replay(root, recording, ground, startTick);
    return root.replay;
  }

  constructor(root, recording, ground, startTick) {
    const [parts, { setting }] = [partsOf(root), recording];
    Object.assign(this, { root, parts, recording, setting, time: startTick, selected: null });
    Object.assign(this, { isPlaying: false, isFollowing: false, stopTick: recording.lastTick, frame: 0 });
    this.isEmbedded = window !== top || root.parentElement !== document.body;
    root.classList.toggle("embedded", this.isEmbedded);
    this.switches = [...root.querySelectorAll("[data-layer]")];
    this.renderer = new Renderer(parts.canvas, ground);
    this.buildPanels();
    this.renderer.followSize(() => {
      this.panel.open();
      this.draw();
    });
    this.listen();
    // A notebook's frame has no address of its own.
    if (window === top) this.followAddress();
    this.draw();
  }

  get tick() {
    return Math.floor(this.time);
  }

  buildPanels() {
    const { root, parts, recording, setting } = this;
    const events = eventsOf(recording);
    const onPick = (event) => this.pick(event);
    parts.slider.max = recording.lastTick;
    this.roster = new Roster(parts.roster, setting, (bot) => this.select(bot));
    this.scoreboard = new Scoreboard(parts.scores, setting);
    this.timeline = new Timeline(parts.marks, recording, events, onPick);
    this.log = new Log(parts, setting, events, onPick);
    this.panel = new Panel(root, parts, recording, {
      tab: () => this.log.reveal(),
      close: () => this.select(null),
      stopAt: (tick) => this.stopAt(tick),
      runUpTo: (tick) => this.runUpTo(tick),
    });
  }

  listen() {
    const { parts, root } = this;
    parts.slider.addEventListener("input", () => this.seek(Number(parts.slider.value)));
    for (const input of this.switches) input.addEventListener("change", () => this.draw());
    for (const button of root.querySelectorAll("[data-action]")) {
      button.addEventListener("click", () => this.act(button.dataset.action));
    }
    listenToKeys(root, this.isEmbedded, this.switches, (name) => this.act(name));
    const canPageScroll = () => this.isEmbedded || document.documentElement.scrollHeight > innerHeight;
    steerCamera(this.renderer, {
      onChange: () => this.draw(),
      onPan: () => this.pan(0, 0),
      onClick: (across, down) => this.select(this.botNear(across, down)),
      wantsWheel: (event) => event.ctrlKey || event.metaKey || !canPageScroll(),
    });
  }

  followAddress() {
    const arrive = () => {
      const named = readAddress(this.setting);
      if (!named) return false;
      this.stopAt(named.tick);
      this.select(named.bot);
      if (this.isEmbedded) this.root.scrollIntoView();
      return true;
    };
    this.wasLinkedTo = arrive();
    this.address = new Address(this.setting, this.tick, this.selected);
    addEventListener("hashchange", arrive);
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
      step: () => this.stopAt(this.tick + 1),
      stepBack: () => this.stopAt(this.tick - 1),
      forward: () => this.seek(this.tick + jump),
      back: () => this.seek(this.tick - jump),
      nextMark: () => this.stopAt(this.timeline.after(this.tick)),
      lastMark: () => this.stopAt(this.timeline.before(this.tick)),
      start: () => this.seek(0),
      end: () => this.seek(Infinity),
      faster: () => shiftSpeed(1),
      slower: () => shiftSpeed(-1),
      zoomIn: () => camera.zoomBy(ZOOM_STEP),
      zoomOut: () => camera.zoomBy(1 / ZOOM_STEP),
      fit: () => camera.fit(),
      panLeft: () => this.pan(-PAN_PIXELS, 0),
      panRight: () => this.pan(PAN_PIXELS, 0),
      panUp: () => this.pan(0, -PAN_PIXELS),
      panDown: () => this.pan(0, PAN_PIXELS),
      nextBot: () => this.select(((this.selected ?? -1) + 1) % bots),
      lastBot: () => this.select(((this.selected ?? 0) + bots - 1) % bots),
      deselect: () => this.select(null),
      gif: () => this.saveGif(),
    };
    actions[name]();
    this.draw();
  }

  play(stopTick = this.recording.lastTick) {
    if (this.tick >= this.recording.lastTick) this.time = 0;
    Object.assign(this, { isPlaying: true, stopTick });
    let before = null;
    const advance = (now) => {
      const seconds = Math.min(now - (before ?? now), LONGEST_FRAME) / 1000;
      const time = this.time + seconds * this.setting.ticksPerSecond * Number(this.parts.speed.value);
      before = now;
      this.frame = requestAnimationFrame(advance);
      if (this.time < this.stopTick && this.stopTick <= time) this.stopAt(this.stopTick);
      else this.seek(time);
    };
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(advance);
  }

  pause() {
    this.isPlaying = false;
    cancelAnimationFrame(this.frame);
  }

  stopAt(tick) {
    this.pause();
    this.seek(tick);
  }

  runUpTo(tick) {
    this.seek(tick - RUN_UP_SECONDS * this.setting.ticksPerSecond);
    this.play(tick);
  }

  seek(time) {
    this.time = Math.min(Math.max(time, 0), this.recording.lastTick);
    if (this.time === this.recording.lastTick) this.pause();
    this.draw();
  }

  /** A line of the log, or a mark. Only a death needs the bot's tab to explain it. */
  pick({ kind, tick, bot }) {
    const keepsTab = kind !== "kill" && this.root.dataset.tab === "log";
    this.stopAt(tick);
    if (bot !== null) this.select(bot, keepsTab ? "log" : "bot");
  }

  select(bot, tab = bot === null ? "log" : "bot") {
    this.selected = bot;
    this.isFollowing = bot !== null;
    this.draw();
    this.panel.open(tab);
  }

  pan(across, down) {
    const { camera } = this.renderer;
    camera.lookAt(camera.x + across / camera.scale, camera.y + down / camera.scale);
    this.isFollowing = false;
    this.draw();
  }

  botNear(across, down) {
    const gaps = this.scene.bots.map((bot) => {
      const [x, y] = this.renderer.camera.toScreen(bot.x, bot.y);
      return Math.hypot(x - across, y - down) / bodySize(this.renderer, bot.index);
    });
    const least = Math.min(...gaps);
    return least < PICKING_RADII ? gaps.indexOf(least) : null;
  }

  get layers() {
    return new Set(this.switches.filter((input) => input.checked).map((input) => input.dataset.layer));
  }

  draw() {
    const { parts, recording, renderer, selected, setting, tick } = this;
    this.scene = recording.sceneAt(tick);
    const [bot, focus] = [this.scene.bots[selected], recording.focusAt(tick, selected)];
    if (bot && this.isFollowing) renderer.camera.lookAt(bot.x, bot.y);
    renderer.draw(this.scene, { layers: this.layers, ...focus });
    this.roster.show(this.scene, selected);
    this.scoreboard.show(standings(setting, this.scene), this.scene.plays);
    parts.slider.value = tick;
    setText(parts.clock, [tick, recording.lastTick].map((each) => timeText(setting, each)).join(" / "));
    setText(parts.tick, `tick ${tick}`);
    this.root.classList.toggle("playing", this.isPlaying);
    this.root.classList.toggle("ended", tick === recording.lastTick);
    this.root.classList.toggle("zoomed", renderer.camera.zoom > 1);
    this.panel.show(focus, bot);
    this.log.show(tick);
    this.address?.keep(tick, selected, this.isPlaying);
  }

  /** The button is busy and not disabled, since a disabled one loses the focus and the keys with it. */
  async saveGif() {
    const { gif } = this.parts;
    if (gif.ariaBusy === "true") return;
    const { recording, renderer, layers, selected, isFollowing } = this;
    const start = this.tick < recording.lastTick ? this.tick : 0;
    const options = { layers, selected, isFollowing, framing: renderer.camera.framing };
    this.pause();
    gif.ariaBusy = true;
    try {
      const onProgress = (share) => setText(gif, `${Math.round(100 * share)}%`);
      const picture = await film(recording, renderer.ground, start, options, onProgress);
      URL.revokeObjectURL(this.gifAddress);
      this.gifAddress = URL.createObjectURL(picture);
      element("a", { href: this.gifAddress, download: "replay.gif" }).click();
    } finally {
      gif.ariaBusy = false;
      setText(gif, "GIF");
    }
  }
}
