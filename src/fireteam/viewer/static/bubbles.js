// Barks, as speech bubbles.

import { bodySize } from "./figures.js";
import { FONT, INK, line, write } from "./look.js";

const BARK_TICKS = 120;
const BUBBLE_FONT = `12px ${FONT}`;
const WIDEST = 180; // This and the rest are in pixels.
const LINE_HEIGHT = 15;
const PADDING = 5;
const OVER_THE_BARS = 26;
const GAP = 2;

/** The newest of each bot, of those that still show at a tick. They must be in order of time. */
export function showing(barks, tick) {
  const recent = barks.filter((bark) => bark.tick <= tick && tick - bark.tick < BARK_TICKS);
  return [...new Map(recent.map((bark) => [bark.bot, bark])).values()];
}

/** Lines break at spaces, and within a word only if it is too long for one. */
function wrap(pen, text) {
  const fits = (words) => pen.measureText(words).width <= WIDEST;
  const words = text.trim().split(/\s+/);
  const lines = [""];
  for (const piece of words.flatMap((word) => (fits(word) ? [` ${word}`] : [" ", ...word]))) {
    const longer = (lines.at(-1) + piece).trimStart();
    if (fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(piece.trimStart());
  }
  return lines;
}

function overlaps(one, other) {
  const isBeside = one.left >= other.left + other.width || other.left >= one.left + one.width;
  return !isBeside && one.top < other.top + other.height && other.top < one.top + one.height;
}

/** Over its speaker, or under one who is at the top of the screen, and clear of what is `taken`. */
function boxFor(view, bark, taken) {
  const { pen, camera } = view;
  const lines = wrap(pen, bark.text);
  const width = Math.max(...lines.map((text) => pen.measureText(text).width)) + 2 * PADDING;
  const height = lines.length * LINE_HEIGHT + PADDING;
  const [x, y] = camera.toScreen(bark.x, bark.y);
  const body = bodySize(view, bark.bot) * 1.5;
  const way = y - body - OVER_THE_BARS - height < 0 ? 1 : -1;
  const left = Math.max(Math.min(x - width / 2, camera.width - width - GAP), GAP);
  const top = y + way * (body + OVER_THE_BARS + height / 2) - height / 2;
  const box = { lines, left, top, width, height, tip: [x, y + way * (body + OVER_THE_BARS / 3)] };
  while (taken.some((other) => overlaps(box, other))) box.top += way * (LINE_HEIGHT + PADDING + GAP);
  return { ...box, top: Math.max(Math.min(box.top, camera.height - height), 0) };
}

function bodyBox(view, bot) {
  const [x, y] = view.camera.toScreen(bot.x, bot.y);
  const half = bodySize(view, bot.index) * 1.5;
  return { left: x - half, top: y - half, width: 2 * half, height: 2 * half };
}

export function drawBarks(view, { barks, bots }) {
  if (barks.length === 0) return;
  const { pen, camera } = view;
  const bodies = bots.filter((bot) => bot.health > 0).map((bot) => bodyBox(view, bot));
  const boxes = [];
  pen.font = BUBBLE_FONT;
  for (const bark of barks) {
    const [x, y] = camera.toScreen(bark.x, bark.y);
    const isOnScreen = x >= 0 && y >= 0 && x <= camera.width && y <= camera.height;
    if (isOnScreen) boxes.push(boxFor(view, bark, [...bodies, ...boxes]));
  }
  for (const { tip, top, height } of boxes) line(pen, [tip, [tip[0], top + height / 2]], INK.text, 1.5);
  for (const { lines, left, top, width, height } of boxes) {
    pen.beginPath();
    pen.roundRect(left, top, width, height, PADDING);
    pen.fillStyle = INK.text;
    pen.fill();
    for (const [row, text] of lines.entries()) {
      write(
        pen,
        text,
        left + width / 2,
        top + PADDING / 2 + (row + 0.5) * LINE_HEIGHT,
        INK.void,
        BUBBLE_FONT,
      );
    }
  }
}
