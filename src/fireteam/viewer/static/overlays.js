// What can be switched on over the game: sight, paths, radio and influence, and one bot's beliefs.

import { bodySize, colourOf, drawGhost } from "./figures.js";
import { cross, INK, line, ring, write } from "./look.js";
import { drawZone } from "./places.js";

const LONGEST_VECTOR = 90; // Pixels, for an influence as large as the bot's full health.
const BARB = { reach: 8, turn: 0.5 }; // Of an arrow's head, in pixels and radians.
const FLAG = [
  [0, 0],
  [0, 20],
  [12, 15],
  [0, 10],
];

function traceCone(view, bot, doors) {
  const outline = view.ground.coneOf(bot, doors);
  for (const [place, { x, y }] of outline.entries()) {
    view.pen[place === 0 ? "moveTo" : "lineTo"](...view.camera.toScreen(x, y));
  }
  view.pen.closePath();
}

export function drawCones(view, scene, selected) {
  const { pen } = view;
  for (const bot of scene.bots.filter((each) => each.health > 0)) {
    pen.beginPath();
    traceCone(view, bot, scene.doors);
    pen.fillStyle = colourOf(view, bot.index);
    pen.globalAlpha = bot.index === selected ? 0.16 : 0.05;
    pen.fill();
  }
  pen.globalAlpha = 1;
}

/** Darken all that one bot cannot see, but for the ring that it plays for. */
export function drawFog(view, scene, me) {
  const { pen, camera } = view;
  const bot = scene.bots.find((each) => each.index === me);
  pen.beginPath();
  pen.rect(0, 0, camera.width, camera.height);
  if (bot.health > 0) traceCone(view, bot, scene.doors);
  pen.fillStyle = "rgb(4 6 10 / 62%)";
  pen.fill("evenodd");
  drawZone(pen, camera, view.setting.zone);
}

export function drawPaths(view, scene) {
  for (const { bot, points } of scene.paths) {
    const onScreen = points.map((point) => view.camera.toScreen(...point));
    view.pen.globalAlpha = 0.6;
    line(view.pen, onScreen, colourOf(view, bot), 1, [4, 4]);
    ring(view.pen, ...onScreen.at(-1), 3, colourOf(view, bot));
  }
  view.pen.globalAlpha = 1;
}

export function drawRadio(view, scene) {
  const { pen, camera } = view;
  for (const { sender, receiver, isOrder, progress } of scene.radio) {
    const [from, to] = [sender, receiver].map((bot) => camera.toScreen(scene.bots[bot].x, scene.bots[bot].y));
    const colour = isOrder ? INK.accent : colourOf(view, sender);
    pen.globalAlpha = isOrder ? 0.45 : 0.18;
    line(pen, [from, to], colour);
    pen.globalAlpha = 0.9;
    const [x, y] = from.map((start, axis) => start + (to[axis] - start) * progress);
    const half = isOrder ? 3 : 1.5;
    pen.fillStyle = colour;
    pen.fillRect(x - half, y - half, 2 * half, 2 * half);
  }
  pen.globalAlpha = 1;
}

/** What bots are calling out, and a flag where each believes the rally point to be. */
export function drawCallouts(view, { bots, calls = [], rallies = [] }) {
  const { pen, camera } = view;
  for (const { bot, x, y } of rallies) {
    const [across, down] = camera.toScreen(x, y);
    const flag = FLAG.map(([right, up]) => [across + right, down - up]);
    line(pen, flag, colourOf(view, bot), 1.5);
  }
  for (const { bot, text } of calls) {
    const [across, down] = camera.toScreen(bots[bot].x, bots[bot].y);
    write(pen, text, across, down - bodySize(view, bot) * 1.5 - 16, INK.accent);
  }
}

/** Each enemy's influence on a bot, as an arrow that presses on it from where that enemy is thought to be. */
export function drawInfluence(view, scene, selected) {
  const { pen, camera } = view;
  for (const { on, from, x, y, size } of scene.influences) {
    const bot = scene.bots[on];
    const angle = Math.atan2(y - bot.y, x - bot.x);
    const centre = camera.toScreen(bot.x, bot.y);
    const at = (reach, turn = 0) => [
      centre[0] + Math.cos(angle + turn) * reach,
      centre[1] + Math.sin(angle + turn) * reach,
    ];
    const tip = bodySize(view, on) * 1.5 + 5;
    const tail = tip + 6 + LONGEST_VECTOR * Math.min(size / view.setting.bots[on].health, 1);
    pen.globalAlpha = selected === null || on === selected ? 0.9 : 0.3;
    line(pen, [at(tail), at(tip)], colourOf(view, from), 2);
    line(pen, [at(tip + 6, 4 / tip), at(tip), at(tip + 6, -4 / tip)], colourOf(view, from), 2);
    if (on === selected) write(pen, size.toFixed(0), ...at(tail + 10), INK.text);
  }
  pen.globalAlpha = 1;
}

/** Each remembered bot, tied to the true one; the target; and the point of an order. */
export function drawBeliefs(view, scene, mind) {
  const { pen, camera } = view;
  for (const contact of mind.contacts.filter((each) => each.known)) {
    const truth = scene.bots[contact.index];
    const [there, thought] = [truth, contact].map(({ x, y }) => camera.toScreen(x, y));
    const isAstray =
      Math.hypot(there[0] - thought[0], there[1] - thought[1]) > 3 * bodySize(view, contact.index);
    if (isAstray && !contact.inView) {
      line(pen, [thought, there], INK.faint, 1, [1, 4]);
      drawGhost(view, contact);
    }
    if (contact.index === mind.target) {
      drawBrackets(
        pen,
        isAstray && !contact.inView ? thought : there,
        bodySize(view, contact.index) * 1.5 + 5,
      );
    }
  }
  if (mind.order) cross(pen, ...camera.toScreen(mind.order.x, mind.order.y), 5, INK.accent);
}

/** An arrow from where the shot was fired. */
export function drawFatalShot(view, shot, victim) {
  const { pen, camera } = view;
  const [from, to] = [shot, victim].map(({ x, y }) => camera.toScreen(x, y));
  const angle = Math.atan2(from[1] - to[1], from[0] - to[0]);
  const along = ([x, y], reach, turn = 0) => [
    x + Math.cos(angle + turn) * reach,
    y + Math.sin(angle + turn) * reach,
  ];
  const tip = along(to, bodySize(view, victim.index) * 1.5 + 5);
  line(pen, [from, tip], INK.text, 2);
  line(pen, [along(tip, BARB.reach, BARB.turn), tip, along(tip, BARB.reach, -BARB.turn)], INK.text, 2);
  ring(pen, ...from, 3, INK.text, 2);
}

export function drawBrackets(pen, [x, y], reach) {
  for (const across of [-reach, reach]) {
    for (const down of [-reach, reach]) {
      const corner = [x + across, y + down];
      line(pen, [[x + across / 2, y + down], corner, [x + across, y + down / 2]], INK.hurt, 1.5);
    }
  }
}
