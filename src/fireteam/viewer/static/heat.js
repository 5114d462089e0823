// Counts on a grid, laid over the level. More is lighter, so the scale reads without its hues.

import { drawItem } from "./figures.js";
import { drawBadge, FONT, INK, numberOf, write } from "./look.js";
import { drawPlaces } from "./places.js";
import { Renderer } from "./renderer.js";
import { unpack } from "./tracks.js";

const BADGE_RADIUS = 7;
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

/** One bot's start has its number and name, a side's has the side's name, and a shared one only badges. */
function drawStart({ pen, camera, setting }, start) {
  const sides = [...new Set(start.bots.map((bot) => setting.bots[bot].side))];
  const [x, y] = camera.toScreen(start.x, start.y);
  const isAlone = start.bots.length === 1;
  sides.forEach((side, place) => {
    const shift = (2 * place + 1 - sides.length) * BADGE_RADIUS * Math.min(1, 2 / sides.length);
    drawBadge(pen, side, isAlone ? numberOf(setting, start.bots[0]) : "", x + shift, y, BADGE_RADIUS);
  });
  if (sides.length === 1) {
    drawName(pen, camera, isAlone ? setting.bots[start.bots[0]].name : setting.sides[sides[0]], x, y);
  }
}

/** Under a badge, on a dark plate, and within the picture. */
function drawName(pen, camera, name, x, y) {
  pen.font = NAME_FONT;
  const half = pen.measureText(name).width / 2 + 3;
  const across = Math.max(Math.min(x, camera.width - half), half);
  const down = Math.min(y + 2.5 * BADGE_RADIUS, camera.height - BADGE_RADIUS);
  pen.fillStyle = INK.void;
  pen.fillRect(across - half, down - BADGE_RADIUS, 2 * half, 2 * BADGE_RADIUS);
  write(pen, name, across, down, INK.text, NAME_FONT);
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
    for (const start of starts) drawStart(renderer, start);
  };
  renderer.followSize(draw);
}
