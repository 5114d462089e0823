// The key to the picture. Each symbol is drawn by the code that draws it in the game.

import { drawBarks } from "./bubbles.js";
import { element } from "./dom.js";
import { drawBot, drawGhost, drawItem, drawShots } from "./figures.js";
import { OBSTACLES } from "./ground.js";
import { cross, disc, INK, line, lookOf, ring, write } from "./look.js";
import {
  drawBrackets,
  drawCallouts,
  drawFatalShot,
  drawInfluence,
  drawPaths,
  drawRadio,
} from "./overlays.js";
import { drawCrosshairs, drawPlans } from "./plans.js";
import { drawAlerts, drawClues, drawGrenades, drawSpots } from "./signs.js";

const [WIDTH, HEIGHT] = [56, 44]; // Of a symbol, in pixels.
const DENSITY = 2;
const MIDDLE = { x: WIDTH / 2, y: HEIGHT / 2 };
const [LEFT, RIGHT] = [8, WIDTH - 10].map((x) => ({ ...MIDDLE, x }));
const BOX = [12, 12, WIDTH - 24, HEIGHT - 24];
const RING_RADIUS = 14;

const pair = ({ x, y }) => [x, y];
const ends = [LEFT, RIGHT].map(pair);
const below = (pixels) => ({ ...MIDDLE, y: MIDDLE.y + pixels });

function body(changes = {}) {
  return (view) => {
    const health = view.setting.bots[0].health;
    drawBot(view, { ...MIDDLE, index: 0, facing: 0, health, armour: 0, weapon: 0, ...changes }, false);
  };
}

function obstacle({ fill, edge, dashes }) {
  return ({ pen }) => {
    Object.assign(pen, { fillStyle: fill, strokeStyle: edge });
    pen.setLineDash(dashes);
    pen.fillRect(...BOX);
    pen.strokeRect(...BOX);
  };
}

function item(kind, present = true) {
  return (view) => drawItem(view, { ...MIDDLE, kind, present });
}

function alert(state) {
  return (view) => drawAlerts(view, { bots: [{ x: 10, y: 38 }], alerts: [{ bot: 0, state }] });
}

function cone({ pen }) {
  line(pen, [[WIDTH, 2], pair(LEFT), [WIDTH, HEIGHT - 2]], "transparent");
  Object.assign(pen, { fillStyle: lookOf(0).colour, globalAlpha: 0.25 });
  pen.fill();
}

function halo({ pen }) {
  ring(pen, ...pair(MIDDLE), RING_RADIUS, INK.text, 1.5);
}

function shots(view) {
  const beam = { ...LEFT, toX: RIGHT.x, toY: RIGHT.y, shooter: 0, age: 0 };
  drawShots(view, { bolts: [], beams: [beam], bursts: [{ ...RIGHT, radius: 0, age: 0 }] });
}

function blast({ pen }) {
  pen.globalAlpha = 0.6;
  disc(pen, ...pair(MIDDLE), RING_RADIUS, INK.blast);
}

function grenade(view) {
  drawGrenades(view, { grenades: [{ ...MIDDLE, weapon: 0, burnt: view.setting.flightShare }] });
}

function place({ pen }) {
  line(pen, ends, INK.place, 1, [8, 4, 2, 4]);
  disc(pen, ...pair(LEFT), 2, INK.place);
}

function spots(view) {
  const weighed = [LEFT, MIDDLE, RIGHT].map((spot, cost) => ({ x: spot.x + 4, y: spot.y, cost }));
  drawSpots(view, { weighed, chosen: weighed[0], isInUse: true }, 0);
}

function clue(view) {
  drawClues(view, { bots: [LEFT], alerts: [{ bot: 0, state: "suspicious", clue: RIGHT }] }, 0);
}

function radio(view) {
  drawRadio(view, { bots: [LEFT, RIGHT], radio: [{ sender: 0, receiver: 1, isOrder: true, progress: 0.5 }] });
}

function influence(view) {
  const push = { on: 0, from: view.setting.bots.length - 1, ...RIGHT, size: view.setting.bots[0].health / 3 };
  drawInfluence(view, { bots: [{ ...LEFT, x: -6 }], influences: [push] }, null);
}

function order(changes) {
  return (view) =>
    drawPlans(view, { bots: [{ ...LEFT, index: 0 }], orders: [{ bot: 0, ...RIGHT, ...changes }] });
}

/** Its speaker stands below the picture, where there is room for a bubble above. */
function bark(view) {
  const speaker = { bot: 0, x: MIDDLE.x, y: 2 * HEIGHT, text: "Hey!" };
  view.pen.translate(0, -HEIGHT * 0.6);
  drawBarks({ ...view, camera: { ...view.camera, height: speaker.y } }, { bots: [], barks: [speaker] });
}

// A row is whether the game has the symbol, how it is drawn, and what it means.

function botRows(setting) {
  const ghost = (view) => drawGhost(view, { ...MIDDLE, index: setting.bots.length - 1, age: 0 });
  return [
    [
      true,
      body(),
      "A bot, with its health above and its weapon's initials below. Each side has its own shape.",
    ],
    [setting.mostArmour, body({ armour: setting.mostArmour, y: 24 }), "The grey bar is armour."],
    [true, body({ isHurt: true }), "It has just been hit."],
    [true, body({ health: 0 }), "It has fallen."],
    [setting.isEncounter, body({ isCrouched: true }), "It crouches."],
    [setting.isEncounter, body({ isSuppressed: true }), "It is suppressed: near misses spoil its aim."],
    [true, ghost, "Where a bot that is out of sight is thought to be"],
    [true, shots, "A shot, in its side's colour"],
    [setting.weapons.some(({ modes }) => modes.some((mode) => mode.blast)), blast, "A blast"],
    [setting.weapons.some(({ fuseTicks }) => fuseTicks), grenade, "A grenade, and what is left of its fuse"],
  ];
}

function levelRows({ level, zone, healthKind, armourKind }, kinds) {
  const weapon = kinds.find((kind) => kind < healthKind);
  return [
    [level.walls.solid, obstacle(OBSTACLES.walls), "A wall"],
    [level.cover.solid, obstacle(OBSTACLES.cover), "Low cover, which hides a bot that crouches behind it"],
    [level.gaps.solid, obstacle(OBSTACLES.gaps), "A gap, which stops bodies but not sight or shots"],
    [
      level.doors.length,
      ({ pen }) => line(pen, ends, INK.door, 4),
      "A door. A square of its colour opens it.",
    ],
    [
      zone,
      ({ pen }) => ring(pen, ...pair(MIDDLE), RING_RADIUS, INK.accent, 1.5),
      "The ring that the game is played for",
    ],
    [level.markers.length + level.routes.length, place, "A named place, and a patrol route"],
    [kinds.includes(healthKind), item(healthKind), "A health pack"],
    [kinds.includes(armourKind), item(armourKind), "Armour"],
    [weapon !== undefined, item(weapon), "A weapon to pick up, by its initials"],
    [kinds.length, item(kinds[0], false), "An item that has been taken"],
  ];
}

function selectionRows({ encounter }, hasOrders) {
  return [
    [true, halo, "The selected bot"],
    [true, ({ pen }) => drawBrackets(pen, pair(MIDDLE), RING_RADIUS), "Its target"],
    [
      true,
      (view) => drawFatalShot(view, LEFT, { x: WIDTH + 8, y: MIDDLE.y, index: 0 }),
      "The shot that killed it",
    ],
    [hasOrders, ({ pen }) => cross(pen, ...pair(MIDDLE), 5, INK.accent), "Where it is ordered to go"],
    [encounter, spots, "The spots that it weighed. A larger one costs less, and the chosen one has a ring."],
  ];
}

function signalRows({ data, encounter, minds }, hasOrders) {
  const path = (view) => drawPaths(view, { paths: [{ bot: 0, points: ends }] });
  const call = (view) => drawCallouts(view, { bots: [below(26)], calls: [{ bot: 0, text: "alpha!" }] });
  const flag = (view) => drawCallouts(view, { rallies: [{ bot: 0, ...below(10) }] });
  const star = ({ pen }) => write(pen, "★", ...pair(MIDDLE), lookOf(0).colour, "16px sans-serif");
  const prey = ({ pen }) => drawCrosshairs(pen, pair(MIDDLE), RING_RADIUS, lookOf(0).colour);
  const hasInfluence = data.brains.some(({ kind }) => ["influence", "command"].includes(kind));
  return [
    [true, cone, "What a bot can see"],
    [true, path, "Where it is going"],
    [true, radio, "A radio message. Orders and call-outs are large and yellow."],
    [data.barks.length, bark, "A bark: something that it says aloud"],
    [minds.calls.values.some(Boolean), call, "A call-out to its allies"],
    [minds.hasRally.values.some(Boolean), flag, "The rally point"],
    [encounter, alert("suspicious"), "It is suspicious."],
    [encounter, alert("fighting"), "It is fighting."],
    [encounter, alert("searching"), "It is searching."],
    [encounter, clue, "Its clue to where the enemy is"],
    [hasInfluence, influence, "How hard an enemy presses on it, and from where"],
    [hasOrders, star, "The controller, who gives the orders, with its maneuver and phase"],
    [hasOrders, prey, "The team's target"],
    [hasOrders, order({ group: "A" }), "Where a bot is ordered, with its group's letter"],
    [
      hasOrders,
      order({ group: "", isErrand: true }),
      "It is sent for an item, or has left its order and says why.",
    ],
  ];
}

function symbol(setting, draw) {
  const canvas = element("canvas", {
    width: WIDTH * DENSITY,
    height: HEIGHT * DENSITY,
    "aria-hidden": "true",
  });
  const pen = canvas.getContext("2d");
  pen.scale(DENSITY, DENSITY);
  // At a scale of nothing, every body has its least size.
  draw({ pen, setting, camera: { scale: 0, width: WIDTH, height: HEIGHT, toScreen: (x, y) => [x, y] } });
  return canvas;
}

function group(setting, heading, rows) {
  const entries = rows
    .filter(([isInGame]) => isInGame)
    .map(([, draw, text]) => element("li", {}, symbol(setting, draw), text));
  return entries.length ? [element("h3", {}, heading), element("ul", { class: "symbols" }, entries)] : [];
}

/** `kinds` are the kinds of item that the level has. */
function commonSymbols(setting, kinds) {
  return [
    ...group(setting, "Bots", botRows(setting)),
    ...group(setting, "The level", levelRows(setting, kinds)),
  ];
}

export function playSymbols(setting, kinds) {
  const own = [
    [true, halo, "Your bot"],
    [true, cone, "What you can see. The rest is dark."],
  ];
  return [...group(setting, "You", own), ...commonSymbols(setting, kinds)];
}

export function replaySymbols(recording) {
  const { setting, data } = recording;
  const hasOrders = data.brains.some(({ kind }) => kind === "command");
  const kinds = setting.items.map(({ kind }) => kind);
  return [
    ...commonSymbols(setting, kinds),
    ...group(setting, "With a bot selected", selectionRows(recording, hasOrders)),
    ...group(setting, "Signals and switches", signalRows(recording, hasOrders)),
  ];
}
