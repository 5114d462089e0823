// The level itself. What never moves is drawn once for each position of the camera.

import { INK, line } from "./look.js";
import { drawPlaces } from "./places.js";
import { bytesOf, unpack } from "./tracks.js";
import { Walls } from "./walls.js";

const GRID_IN_RADII = 6.25;
const FINEST_GRID = 14; // Pixels.
// Lowest first, so that the tallest shows.
export const OBSTACLES = {
  gaps: { fill: INK.gap, edge: INK.gapEdge, dashes: [4, 3] },
  cover: { fill: INK.cover, edge: INK.coverEdge, dashes: [] },
  walls: { fill: INK.solid, edge: INK.wall, dashes: [] },
};

async function solidPicture(base64, colour) {
  const mask = await createImageBitmap(new Blob([bytesOf(base64)], { type: "image/png" }));
  const picture = new OffscreenCanvas(mask.width, mask.height);
  const pen = picture.getContext("2d");
  pen.drawImage(mask, 0, 0);
  pen.globalCompositeOperation = "source-in";
  pen.fillStyle = colour;
  pen.fillRect(0, 0, mask.width, mask.height);
  return picture;
}

async function loadObstacles(level, name) {
  const { segments, solid } = level[name];
  return {
    ...OBSTACLES[name],
    lines: new Walls(await unpack(segments), level.width, level.height),
    picture: solid && (await solidPicture(solid, OBSTACLES[name].fill)),
  };
}

export class Ground {
  static async load(setting) {
    const loading = Object.keys(OBSTACLES).map((name) => loadObstacles(setting.level, name));
    return new Ground(setting, await Promise.all(loading));
  }

  constructor(setting, obstacles) {
    const [, cover, walls] = obstacles.map(({ lines }) => lines);
    Object.assign(this, { setting, obstacles, cover, walls });
  }

  /** The outline of all that a bot can see. One that crouches sees only a short way past low cover. */
  coneOf(bot, shares) {
    const { reach, closeBy } = this.setting.ducking;
    const { viewDistance, halfView } = this.setting.bots[bot.index];
    const rangeAlong = (angle) => {
      const isSheltered = bot.isCrouched && this.cover.cast(bot.x, bot.y, angle, reach, []).what >= 0;
      return isSheltered ? Math.min(closeBy, viewDistance) : viewDistance;
    };
    return this.walls.cone(bot, halfView, rangeAlong, this.leaves(shares));
  }

  drawFixed(pen, camera) {
    const { width, height } = this.setting.level;
    const box = [...camera.toScreen(0, 0), width * camera.scale, height * camera.scale];
    pen.fillStyle = INK.void;
    pen.fillRect(0, 0, camera.width, camera.height);
    pen.fillStyle = INK.floor;
    pen.fillRect(...box);
    this.drawGrid(pen, camera);
    pen.imageSmoothingEnabled = false;
    for (const { picture } of this.obstacles) if (picture) pen.drawImage(picture, ...box);
    this.drawOutlines(pen, camera);
    pen.strokeRect(...box);
    drawPlaces(pen, camera, this.setting);
  }

  drawGrid(pen, camera) {
    const { width, height } = this.setting.level;
    let step = GRID_IN_RADII * this.setting.bots[0].radius;
    while (step * camera.scale < FINEST_GRID) step *= 4;
    const [left, top] = camera.toWorld(0, 0).map((edge) => Math.max(Math.ceil(edge / step), 1) * step);
    const [right, bottom] = camera.toWorld(camera.width, camera.height);
    for (let x = left; x < Math.min(width, right); x += step) {
      line(pen, [camera.toScreen(x, 0), camera.toScreen(x, height)], INK.grid);
    }
    for (let y = top; y < Math.min(height, bottom); y += step) {
      line(pen, [camera.toScreen(0, y), camera.toScreen(width, y)], INK.grid);
    }
  }

  drawOutlines(pen, camera) {
    for (const obstacles of this.obstacles) this.drawOutline(pen, camera, obstacles);
  }

  drawOutline(pen, camera, { lines, edge, dashes }) {
    const [left, top] = camera.toWorld(0, 0);
    const [right, bottom] = camera.toWorld(camera.width, camera.height);
    const isOff = (from, to, least, most) => Math.max(from, to) < least || Math.min(from, to) > most;
    pen.beginPath();
    for (const [x1, y1, x2, y2] of lines.all) {
      if (isOff(x1, x2, left, right) || isOff(y1, y2, top, bottom)) continue;
      pen.moveTo(...camera.toScreen(x1, y1));
      pen.lineTo(...camera.toScreen(x2, y2));
    }
    pen.strokeStyle = edge;
    pen.lineWidth = camera.scale * this.setting.bots[0].radius > 4 ? 1.5 : 1;
    pen.setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
  }

  /** The part of each door that is in the way, given the share of it that is shut. */
  leaves(shares) {
    return this.setting.level.doors.map(({ start: [x, y], end }, door) => {
      return [x, y, x + (end[0] - x) * shares[door], y + (end[1] - y) * shares[door]];
    });
  }

  drawDoors(pen, camera, shares) {
    for (const [door, [x1, y1, x2, y2]] of this.leaves(shares).entries()) {
      const { start, end, switches } = this.setting.level.doors[door];
      line(pen, [camera.toScreen(...start), camera.toScreen(...end)], INK.door, 1, [2, 3]);
      for (const [x, y, half] of switches) {
        pen.strokeRect(
          ...camera.toScreen(x - half, y - half),
          2 * half * camera.scale,
          2 * half * camera.scale,
        );
      }
      line(pen, [camera.toScreen(x1, y1), camera.toScreen(x2, y2)], INK.door, 4);
    }
  }
}
