// Marks for deaths, plays and orders. The first side's are above the slider, and the others' below.

import { element, timeText } from "./dom.js";
import { lookOf } from "./look.js";

const SHAPES = { kill: "kill", order: "order", play: "order" };

const laneOf = ({ kind, side }) => `${SHAPES[kind]} ${side === 0 ? "above" : "below"}`;

/** Crowded marks overlap, so each takes clicks only up to halfway to its neighbours in the lane. */
function marksOf(lane, { setting, lastTick }, onPick) {
  const percent = (ticks) => (100 * ticks) / lastTick;
  return lane.map((event, place) => {
    const [before, after] = [lane[place - 1], lane[place + 1]].map((other) => {
      return `${percent(other ? Math.abs(other.tick - event.tick) / 2 : lastTick)}cqw`;
    });
    const where = `left: ${percent(event.tick)}%; --before: ${before}; --after: ${after}`;
    return element("button", {
      type: "button",
      tabindex: -1, // The log and the keys reach them all.
      class: `mark ${laneOf(event)}`,
      style: `${where}; color: ${lookOf(event.side).colour}`,
      title: `${timeText(setting, event.tick)} ${event.text}`,
      onclick: () => onPick(event),
    });
  });
}

export class Timeline {
  constructor(root, recording, events, onPick) {
    const marked = events.filter(({ kind }) => kind in SHAPES);
    Object.assign(this, { lastTick: recording.lastTick, ticks: marked.map(({ tick }) => tick) });
    const lanes = new Map(marked.map((event) => [laneOf(event), []]));
    for (const event of marked) lanes.get(laneOf(event)).push(event);
    for (const [name, lane] of lanes) lanes.set(name, marksOf(lane, recording, onPick));
    root.append(...marked.map((event) => lanes.get(laneOf(event)).shift()));
  }

  after(tick) {
    return this.ticks.find((each) => each > tick) ?? this.lastTick;
  }

  before(tick) {
    return this.ticks.findLast((each) => each < tick) ?? 0;
  }
}
