// Bots, items and shots. Each function takes the renderer, for its pen, camera and setting.

import {
  cross,
  drawBadge,
  FONT,
  INK,
  line,
  lookOf,
  numberOf,
  ring,
  TURN,
  traceShape,
  write,
} from "./look.js";

export const AFTERGLOW_TICKS = 18; // Of a beam or a burst.
const SMALLEST_BODY = 7; // Pixels in a radius, so that a bot shows on the largest level.
const FADING_TICKS = 360; // Of a remembered bot.
const CROUCHED_SHARE = 0.7; // Of its size.
const SPARKS = 8; // Round one that is suppressed.

export function bodySize({ camera, setting }, index) {
  return Math.max(setting.bots[index].radius * camera.scale, SMALLEST_BODY);
}

export function colourOf({ setting }, index) {
  return lookOf(setting.bots[index].side).colour;
}

/** Two letters that stand for a weapon: "rocket_launcher" is RL, and "railgun" is Ra. */
export function initials(name) {
  const [first, second] = name.match(/[\p{L}\p{N}]+/gu)?.map((word) => [...word]) ?? [["?"]];
  return first[0].toUpperCase() + (second ? second[0].toUpperCase() : (first[1] ?? ""));
}

export function drawItem(view, item) {
  const { pen, setting } = view;
  const [x, y] = view.camera.toScreen(item.x, item.y);
  const size = bodySize(view, 0) * 1.15;
  const isPack = item.kind >= setting.healthKind;
  const colour =
    { [setting.healthKind]: INK.health, [setting.armourKind]: INK.armour }[item.kind] ?? INK.weapon;
  pen.globalAlpha = item.present ? 1 : 0.25;
  pen.beginPath();
  pen.roundRect(x - size * 1.15, y - size * 0.85, size * 2.3, size * 1.7, size * 0.4);
  pen.fillStyle = INK.void;
  pen.fill();
  pen.strokeStyle = colour;
  pen.lineWidth = 1;
  pen.stroke();
  if (item.kind === setting.healthKind) {
    pen.fillStyle = colour;
    pen.fillRect(x - size * 0.55, y - size * 0.17, size * 1.1, size * 0.34);
    pen.fillRect(x - size * 0.17, y - size * 0.55, size * 0.34, size * 1.1);
  } else if (isPack) {
    const shield = [-0.5, -0.5, 0.5, -0.5, 0.5, 0.15, 0, 0.6, -0.5, 0.15];
    pen.beginPath();
    for (let at = 0; at < shield.length; at += 2)
      pen.lineTo(x + shield[at] * size, y + shield[at + 1] * size);
    pen.fillStyle = colour;
    pen.fill();
  } else
    write(pen, initials(setting.weapons[item.kind].name), x, y + 0.5, colour, `600 ${size * 1.15}px ${FONT}`);
  pen.globalAlpha = 1;
}

function drawBar(pen, x, y, half, share, colour) {
  pen.fillStyle = INK.void;
  pen.fillRect(x - half - 1, y - 1, 2 * half + 2, 5);
  pen.fillStyle = colour;
  pen.fillRect(x - half, y, 2 * half * Math.min(share, 1), 3);
}

function drawStance(view, bot, x, y, size) {
  const { pen } = view;
  if (bot.isCrouched) {
    pen.setLineDash([2, 2]);
    ring(pen, x, y, size * 1.25, colourOf(view, bot.index), 1.5);
    pen.setLineDash([]);
  }
  for (let spark = 0; bot.isSuppressed && spark < SPARKS; spark++) {
    const angle = ((spark + 0.5) * TURN) / SPARKS;
    const ends = [1.5, 2].map((far) => [x + Math.cos(angle) * size * far, y + Math.sin(angle) * size * far]);
    line(pen, ends, INK.blast, 1.5);
  }
}

export function drawBot(view, bot, isSelected) {
  const { pen, setting } = view;
  const profile = setting.bots[bot.index];
  const [x, y] = view.camera.toScreen(bot.x, bot.y);
  const size = bodySize(view, bot.index);
  if (isSelected) ring(pen, x, y, size * 1.5 + 4, INK.text, 1.5);
  if (bot.health <= 0) {
    pen.globalAlpha = 0.6;
    traceShape(pen, lookOf(profile.side), x, y, size * 0.9);
    pen.strokeStyle = colourOf(view, bot.index);
    pen.lineWidth = 1;
    pen.stroke();
    cross(pen, x, y, size * 0.5, pen.strokeStyle);
    pen.globalAlpha = 1;
    return;
  }
  const muzzle = [x + Math.cos(bot.facing) * size * 2.1, y + Math.sin(bot.facing) * size * 2.1];
  line(pen, [[x, y], muzzle], INK.text, Math.max(size * 0.3, 2));
  if (bot.isHurt) ring(pen, x, y, size * 1.35, INK.hurt, 3);
  drawStance(view, bot, x, y, size);
  drawBadge(
    pen,
    profile.side,
    numberOf(setting, bot.index),
    x,
    y,
    size * (bot.isCrouched ? CROUCHED_SHARE : 1),
  );
  const top = y - size * 1.5 - 6;
  drawBar(pen, x, top, size * 1.4, bot.health / profile.health, INK.health);
  if (bot.armour > 0) drawBar(pen, x, top - 4, size * 1.4, bot.armour / setting.mostArmour, INK.armour);
  const font = `600 ${Math.max(size * 0.7, 9)}px ${FONT}`;
  const held = bot.isReloading ? "reloading" : initials(setting.weapons[bot.weapon].name);
  write(pen, held, x, y + size * 1.7 + 4, bot.isReloading ? INK.blast : INK.weapon, font);
}

/** Where a bot is remembered to be. */
export function drawGhost(view, ghost) {
  const { pen, setting } = view;
  const [x, y] = view.camera.toScreen(ghost.x, ghost.y);
  const look = lookOf(setting.bots[ghost.index].side);
  const size = bodySize(view, ghost.index);
  pen.globalAlpha = Math.max(1 - ghost.age / FADING_TICKS, 0.45);
  traceShape(pen, look, x, y, size * 1.15);
  pen.strokeStyle = look.colour;
  pen.lineWidth = 1.5;
  pen.setLineDash([3, 2]);
  pen.stroke();
  pen.setLineDash([]);
  write(pen, "?", x, y + 0.5, look.colour, `700 ${size * 1.3}px ${FONT}`);
  pen.globalAlpha = 1;
}

export function drawShots(view, { bolts, beams, bursts }) {
  const { pen, camera, setting } = view;
  for (const beam of beams) {
    pen.globalAlpha = 1 - beam.age / AFTERGLOW_TICKS;
    const ends = [camera.toScreen(beam.x, beam.y), camera.toScreen(beam.toX, beam.toY)];
    line(pen, ends, colourOf(view, beam.shooter), 0.5 + 1.5 * pen.globalAlpha);
  }
  for (const burst of bursts) {
    const spent = burst.age / AFTERGLOW_TICKS;
    pen.globalAlpha = (1 - spent) * 0.7;
    pen.beginPath();
    pen.arc(
      ...camera.toScreen(burst.x, burst.y),
      Math.max(burst.radius * camera.scale, 1.5 + 2 * spent),
      0,
      TURN,
    );
    pen.fillStyle = burst.radius > 0 ? INK.blast : INK.text;
    pen.fill();
  }
  pen.globalAlpha = 1;
  for (const bolt of bolts) {
    const [x, y] = camera.toScreen(bolt.x, bolt.y);
    const size = bodySize(view, bolt.shooter);
    const isHeavy = setting.weapons[bolt.weapon].modes[bolt.mode].blast > 0;
    const tail = [x - Math.cos(bolt.angle) * size, y - Math.sin(bolt.angle) * size];
    line(pen, [tail, [x, y]], colourOf(view, bolt.shooter), size * (isHeavy ? 0.55 : 0.22));
  }
}
