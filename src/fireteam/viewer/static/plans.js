// A team's plan: its controller, the maneuver and its phase, its target, and each group's ordered points.

import { bodySize, colourOf } from "./figures.js";
import { FONT, INK, line, ring, write } from "./look.js";

const NONE = -1;
const GROUP_LETTERS = "ABCD";
const STATION_RADIUS = 7;
const TITLE_MARGIN = 7;
const STRONG = `700 11px ${FONT}`;

export const spaced = (name) => name.replaceAll("_", " ");

/** A bot's order at one think, or null. */
export function orderOf({ minds, data }, think, index) {
  const own = (name) => minds[name].at(think, index);
  if (own("maneuver") === NONE) return null;
  // A teammate with another playbook may name a maneuver that this bot lacks.
  const maneuver = data.brains[index].maneuvers[own("maneuver")];
  const phase = maneuver?.phases[own("orderPhase")];
  const group = own("orderGroup");
  return {
    bot: index,
    title: [maneuver?.name ?? "?", ...(maneuver?.phases.length > 1 ? [phase?.name ?? "?"] : [])]
      .map(spaced)
      .join(": "),
    group: group !== NONE && phase?.groups > 1 ? GROUP_LETTERS[group] : "",
    isErrand: group === NONE,
    lapse: data.words.lapses[own("lapse")],
    target: own("orderTarget"),
    backup: own("orderBackup"),
    x: own("orderX"),
    y: own("orderY"),
    isController: data.words.states[own("state")] === "controller",
    prey: own("prey"),
  };
}

/** A few words for beside a bot's name. */
export function dutyOf(order) {
  const duty = order.lapse || (order.isErrand ? "sent for an item" : order.group && `group ${order.group}`);
  return [order.isController && "controller", duty].filter(Boolean).join(", ");
}

function drawStation(view, bot, order) {
  const { pen, camera } = view;
  const [here, there] = [bot, order].map(({ x, y }) => camera.toScreen(x, y));
  const colour = colourOf(view, bot.index);
  pen.globalAlpha = order.lapse ? 0.3 : 0.85;
  line(pen, [here, there], colour, order.lapse ? 1 : 1.5, order.lapse || order.isErrand ? [2, 4] : []);
  if (!order.isErrand) ring(pen, ...there, STATION_RADIUS, colour, 1.5);
  write(pen, order.group, ...there, colour, STRONG);
  pen.globalAlpha = 1;
  if (order.lapse)
    write(pen, order.lapse, here[0], here[1] + bodySize(view, bot.index) * 1.5 + 14, INK.faint);
}

function drawCommand(view, scene, order) {
  const { pen, camera } = view;
  const [controller, prey] = [scene.bots[order.bot], scene.bots[order.prey]];
  const [across, down] = camera.toScreen(controller.x, controller.y);
  const title = `★ ${order.title}`;
  pen.font = STRONG;
  const half = pen.measureText(title).width / 2;
  const within = Math.min(Math.max(across, half), camera.width - half);
  const over = Math.max(down - bodySize(view, order.bot) * 1.5 - 16, TITLE_MARGIN);
  const isOnScreen = across >= 0 && down >= 0 && across <= camera.width && down <= camera.height;
  if (isOnScreen) write(pen, title, within, over, colourOf(view, order.bot), STRONG);
  if (!(prey?.health > 0)) return;
  const reach = bodySize(view, prey.index) * 1.5 + 8;
  drawCrosshairs(pen, camera.toScreen(prey.x, prey.y), reach, colourOf(view, order.bot));
}

export function drawCrosshairs(pen, [x, y], reach, colour) {
  ring(pen, x, y, reach, colour, 1.5);
  for (const [right, up] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]) {
    const ends = [reach - 3, reach + 5].map((far) => [x + right * far, y + up * far]);
    line(pen, ends, colour, 1.5);
  }
}

export function drawPlans(view, scene) {
  for (const order of scene.orders) drawStation(view, scene.bots[order.bot], order);
  for (const order of scene.orders.filter((each) => each.isController)) drawCommand(view, scene, order);
}
