// Counts on a grid, laid over the level. More is lighter, so the scale reads without its hues.

import { drawItem } from "./figures.js";
import { drawPlaces } from "./places.js";
import { Renderer } from "./renderer.js";
import { unpack } from "./tracks.js";

// The same stops as .ramp in report.css.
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

export async function drawHeat(canvas, ground, packed) {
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
  };
  renderer.followSize(draw);
}
