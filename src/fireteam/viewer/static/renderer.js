// The one renderer: replays, reports, GIFs and live play all draw a scene through it.

import { drawBarks } from "./bubbles.js";
import { Camera } from "./camera.js";
import { drawBot, drawGhost, drawItem, drawShots } from "./figures.js";
import {
  drawBeliefs,
  drawCallouts,
  drawCones,
  drawFatalShot,
  drawFog,
  drawInfluence,
  drawPaths,
  drawRadio,
} from "./overlays.js";
import { drawPlans } from "./plans.js";
import { drawAlerts, drawClues, drawGrenades, drawProgress, drawSpots } from "./signs.js";

const SHARPEST = 2; // Device pixels in a CSS pixel.

export class Renderer {
  constructor(canvas, ground) {
    this.canvas = canvas;
    this.ground = ground;
    this.setting = ground.setting;
    this.pen = canvas.getContext("2d", { alpha: false });
    this.camera = new Camera(this.setting.level, this.setting.bots[0].radius);
    this.backdrop = new OffscreenCanvas(1, 1);
    this.backdropKey = "";
    this.resize(1, 1, 1);
  }

  resize(width, height, density) {
    this.density = density;
    Object.assign(this.camera, { width, height });
    this.camera.lookAt(this.camera.x, this.camera.y);
    for (const canvas of [this.canvas, this.backdrop]) {
      canvas.width = Math.max(Math.round(width * density), 1);
      canvas.height = Math.max(Math.round(height * density), 1);
    }
    this.backdropKey = "";
  }

  /** Keep the canvas as large as the page lays it out. */
  followSize(onResize) {
    const fit = () => {
      this.resize(this.canvas.clientWidth, this.canvas.clientHeight, Math.min(devicePixelRatio, SHARPEST));
    };
    fit();
    new ResizeObserver(() => {
      fit();
      onResize();
    }).observe(this.canvas);
  }

  drawLevel() {
    const { pen, camera, density } = this;
    const key = `${camera.x} ${camera.y} ${camera.zoom}`;
    if (key !== this.backdropKey) {
      const fixed = this.backdrop.getContext("2d", { alpha: false });
      fixed.setTransform(density, 0, 0, density, 0, 0);
      this.ground.drawFixed(fixed, camera);
      this.backdropKey = key;
    }
    pen.resetTransform();
    pen.drawImage(this.backdrop, 0, 0);
    pen.scale(density, density);
  }

  /** `layers` is a set of overlays' names. `mind` and `death` are the selected bot's. `fog` is whose eyes. */
  draw(scene, { layers = new Set(), selected = null, mind = null, death = null, fog = null } = {}) {
    const isThinking = mind && scene.bots[selected].health > 0;
    this.drawLevel();
    if (layers.has("cones")) drawCones(this, scene, selected);
    this.ground.drawDoors(this.pen, this.camera, scene.doors);
    for (const item of scene.items) drawItem(this, item);
    if (fog !== null) drawFog(this, scene, fog);
    if (this.setting.zone?.seconds !== undefined) drawProgress(this, scene);
    if (layers.has("spots") && isThinking && mind.query) drawSpots(this, mind.query);
    if (layers.has("awareness")) drawClues(this, scene, selected);
    if (layers.has("paths")) drawPaths(this, scene);
    if (layers.has("plan")) drawPlans(this, scene);
    if (layers.has("radio")) drawRadio(this, scene);
    if (layers.has("influence")) drawInfluence(this, scene, selected);
    for (const ghost of scene.ghosts) drawGhost(this, ghost);
    if (isThinking) drawBeliefs(this, scene, mind);
    const height = (bot) => (bot.health > 0) + (bot.index === selected);
    drawShots(this, scene);
    if (death?.shot) drawFatalShot(this, death.shot, scene.bots[selected]);
    for (const bot of [...scene.bots].sort((one, other) => height(one) - height(other))) {
      drawBot(this, bot, bot.index === selected);
    }
    drawGrenades(this, scene);
    if (layers.has("awareness")) drawAlerts(this, scene);
    drawCallouts(this, scene);
    drawBarks(this, scene);
  }
}
