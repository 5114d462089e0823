// Counts on a grid, laid over the level. More is lighter, so the scale reads without its hues.

import { drawItem } from "./figures.js";
import { drawBadge, FONT, INK, numberOf, ring, write } from "./look.js";
import { drawPlaces } from "./places.js";
import { Renderer } from "./renderer.js";
import { unpack } from "./tracks.js";

const BADGE_RADIUS = 7;
const NAME_DISTANCE = 17;
const NAME_PADDING = 3;
const NAME_FONT = `600 11px ${FONT}`;
// The same stops as .heat-scale in report.css. heat.py places its marks by the same logarithm.
const RAMP = [
  [70, 40, 130],
  [190, 60, 110],
  [250, 150, 50],
  [255, 250, 190],
];

function picture(counts) {
  const image = new ImageData(counts.width, counts.length);
  const most = counts.values.reduce((one, other) => Math.max(one, other), 1);
  for (let row = 0; row < counts.length; row++) {
    for (let column = 0; column < counts.width; column++) {
      const share = Math.log1p(counts.at(row, column)) / Math.log1p(most);
      const place = share * (RAMP.length - 1);
      const stop = Math.min(Math.floor(place), RAMP.length - 2);
      const colour = RAMP[stop].map((low, channel) => low + (RAMP[stop + 1][channel] - low) * (place - stop));
      image.data.set([...colour, share > 0 ? 120 + 135 * share : 0], 4 * (row * counts.width + column));
    }
  }
  return createImageBitmap(image);
}

const sidesAt = (setting, start) => [...new Set(start.bots.map((bot) => setting.bots[bot].side))];

/** Beside the start and toward the middle, since a bot that never leaves it makes the hottest square. */
function badgePlace(camera, start, place = 0) {
  const [x, y] = camera.toScreen(start.x, start.y);
  return [x + (x > camera.width / 2 ? -2 : 2) * BADGE_RADIUS * (place + 1), y];
}

/** A ring, and a badge for each side that starts in it. A start of one bot alone has that bot's number. */
function drawBadges({ pen, camera, setting }, start) {
  const sides = sidesAt(setting, start);
  ring(pen, ...camera.toScreen(start.x, start.y), BADGE_RADIUS - 1, INK.text);
  const number = start.bots.length === 1 ? numberOf(setting, start.bots[0]) : "";
  sides.forEach((side, place) => {
    const squeezed = place * Math.min(1, 2 / sides.length);
    drawBadge(pen, side, number, ...badgePlace(camera, start, squeezed), BADGE_RADIUS);
  });
}

/** The name of the one bot, or else of the one side, that starts here. */
function nameAt(setting, start) {
  const sides = sidesAt(setting, start);
  if (start.bots.length === 1) return setting.bots[start.bots[0]].name;
  return sides.length === 1 ? setting.sides[sides[0]] : null;
}

/** Under or over its badge, wherever it hides no badge and no other name. */
function drawNames({ pen, camera, setting }, starts) {
  const taken = starts.map((start) => [...badgePlace(camera, start), 3 * BADGE_RADIUS]);
  const isFree = (x, y, half) =>
    Math.abs(y - camera.height / 2) <= camera.height / 2 - BADGE_RADIUS &&
    taken.every(
      ([across, down, reach]) => Math.abs(across - x) > half + reach || Math.abs(down - y) > 2 * BADGE_RADIUS,
    );
  pen.font = NAME_FONT;
  for (const start of starts) {
    const name = nameAt(setting, start);
    if (name === null) continue;
    const half = pen.measureText(name).width / 2 + NAME_PADDING;
    const [middle, level] = badgePlace(camera, start);
    const x = Math.max(Math.min(middle, camera.width - half), half);
    const y = [level + NAME_DISTANCE, level - NAME_DISTANCE].find((down) => isFree(x, down, half));
    if (y === undefined) continue;
    taken.push([x, y, half]);
    pen.fillStyle = INK.void;
    pen.fillRect(x - half, y - BADGE_RADIUS, 2 * half, 2 * BADGE_RADIUS);
    write(pen, name, x, y, INK.text, NAME_FONT);
  }
}

export async function drawHeat(canvas, ground, packed, starts) {
  const heat = await picture(await unpack(packed));
  const renderer = new Renderer(canvas, ground);
  const { pen, camera, setting } = renderer;
  const { width, height, doors } = setting.level;
  const draw = () => {
    renderer.drawLevel();
    pen.drawImage(heat, ...camera.toScreen(0, 0), width * camera.scale, height * camera.scale);
    ground.drawOutlines(pen, camera);
    drawPlaces(pen, camera, setting);
    ground.drawDoors(pen, camera, Array(doors.length).fill(1));
    for (const item of setting.items) drawItem(renderer, { ...item, present: true });
    for (const start of starts) drawBadges(renderer, start);
    drawNames(renderer, starts);
  };
  renderer.followSize(draw);
}
