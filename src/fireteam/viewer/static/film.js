// A stretch of a recording as a GIF, at double speed.

import { timeText } from "./dom.js";
import { Gif } from "./gif.js";
import { drawBadge, FONT, INK, write } from "./look.js";
import { Renderer } from "./renderer.js";
import { standings } from "./roster.js";

const LONGER_SIDE = 560;
const SHORTEST_SIDE = 320;
const CAPTION_HEIGHT = 30;
const CLOCK_WIDTH = 62;
const TICKS_IN_A_FRAME = 6;
const HUNDREDTHS_IN_A_FRAME = 5;
const HUNDREDTHS_AT_THE_END = 150;
const MOST_FRAMES = 400;
const PALETTE_SAMPLES = 12;
const FRAMES_BETWEEN_BREATHS = 10;
const SIDES_IN_THE_CAPTION = 2;

function drawCaption(pen, setting, scene, width, top) {
  const middle = top + CAPTION_HEIGHT / 2 - 5;
  const font = `13px ${FONT}`;
  pen.fillStyle = INK.void;
  pen.fillRect(0, top, width, CAPTION_HEIGHT);
  let left = 22;
  for (const [side, standing] of standings(setting, scene).slice(0, SIDES_IN_THE_CAPTION).entries()) {
    const text = `${setting.sides[side]}  ${standing}  ${scene.plays[side]}`.trimEnd();
    drawBadge(pen, side, "", left, middle, 6);
    write(pen, text, left + 14, middle, INK.text, font, "left");
    left += pen.measureText(text).width + 40;
  }
  pen.fillStyle = INK.void; // Long names stop short of the clock.
  pen.fillRect(width - CLOCK_WIDTH, top, CLOCK_WIDTH, CAPTION_HEIGHT);
  write(pen, timeText(setting, scene.tick), width - 14, middle, INK.faint, font, "right");
}

/** `options` has the `layers`, and may have the `selected` bot, `isFollowing` and a camera's `framing`. */
export async function film(recording, ground, start, options, onProgress = () => {}) {
  const { setting, lastTick } = recording;
  const { layers, selected = null, isFollowing = false, framing = null } = options;
  const sides = ["width", "height"].map((side) => (framing ?? setting.level)[side]);
  const [width, height] = sides.map((side) => {
    return Math.max(Math.round((LONGER_SIDE * side) / Math.max(...sides)), SHORTEST_SIDE);
  });
  const renderer = new Renderer(new OffscreenCanvas(1, 1), ground);
  renderer.resize(width, height, 1);
  if (framing) renderer.camera.frame(framing);
  const pen = new OffscreenCanvas(width, height + CAPTION_HEIGHT).getContext("2d", {
    willReadFrequently: true,
  });
  const frames = Math.min(Math.ceil((lastTick - start) / TICKS_IN_A_FRAME) + 1, MOST_FRAMES);
  const pixelsOf = (frame) => {
    const scene = recording.sceneAt(Math.min(start + frame * TICKS_IN_A_FRAME, lastTick));
    if (isFollowing) renderer.camera.lookAt(scene.bots[selected].x, scene.bots[selected].y);
    renderer.draw(scene, { layers, ...recording.focusAt(scene.tick, selected) });
    pen.drawImage(renderer.canvas, 0, 0);
    drawCaption(pen, setting, scene, width, height);
    return pen.getImageData(0, 0, width, height + CAPTION_HEIGHT).data;
  };
  const samples = Array.from({ length: PALETTE_SAMPLES }, (_, sample) => {
    return pixelsOf(Math.floor((sample * frames) / PALETTE_SAMPLES));
  });
  const gif = new Gif(width, height + CAPTION_HEIGHT, samples);
  for (let frame = 0; frame < frames; frame++) {
    gif.add(pixelsOf(frame), frame < frames - 1 ? HUNDREDTHS_IN_A_FRAME : HUNDREDTHS_AT_THE_END);
    if (frame % FRAMES_BETWEEN_BREATHS > 0) continue;
    onProgress(frame / frames);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return gif.finish();
}
