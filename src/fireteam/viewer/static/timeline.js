// Marks for kills and orders. The first side's are above the slider, and the others' below.

import { clock, element } from "./dom.js";
import { lookOf } from "./look.js";

export function drawTimeline(root, recording, onSeek) {
  const { setting, data, lastTick } = recording;
  const nameOf = (bot) => setting.bots[bot].name;
  const mark = (kind, tick, bot, text) => {
    const side = setting.bots[bot].side;
    return element("span", {
      class: `mark ${kind} ${side === 0 ? "above" : "below"}`,
      style: `left: ${(100 * tick) / lastTick}%; color: ${lookOf(side).colour}`,
      title: `${clock(tick / setting.ticksPerSecond)} ${text}`,
      onclick: () => onSeek(tick),
    });
  };
  for (const { tick, bot, maneuver } of data.orders) {
    root.append(
      mark("order", tick, bot, `${nameOf(bot)} orders ${data.brains[bot].maneuvers[maneuver].name}`),
    );
  }
  for (const { tick, victim, by } of data.kills) {
    root.append(mark("kill", tick, victim, `${nameOf(victim)} falls to ${by.map(nameOf).join(" and ")}`));
  }
}

/** The tick of the next mark, or with a `way` of -1 the one before. */
export function nextMark({ data, lastTick }, tick, way) {
  const ticks = [...data.kills, ...data.orders].map((mark) => mark.tick).sort((one, other) => one - other);
  return way > 0
    ? (ticks.find((each) => each > tick) ?? lastTick)
    : (ticks.findLast((each) => each < tick) ?? 0);
}
