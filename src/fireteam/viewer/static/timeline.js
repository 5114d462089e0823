// Marks for deaths, plays and orders. The first side's are above the slider, and the others' below.

import { element, timeText } from "./dom.js";
import { lookOf } from "./look.js";

const SHAPES = { kill: "kill", order: "order", play: "order" };

export class Timeline {
  constructor(root, { setting, lastTick }, events, onPick) {
    const marked = events.filter(({ kind }) => kind in SHAPES);
    Object.assign(this, { lastTick, ticks: marked.map(({ tick }) => tick) });
    const marks = marked.map((event) => {
      return element("button", {
        type: "button",
        tabindex: -1, // The log and the keys reach them all.
        class: `mark ${SHAPES[event.kind]} ${event.side === 0 ? "above" : "below"}`,
        style: `left: ${(100 * event.tick) / lastTick}%; color: ${lookOf(event.side).colour}`,
        title: `${timeText(setting, event.tick)} ${event.text}`,
        onclick: () => onPick(event),
      });
    });
    root.append(...marks);
  }

  after(tick) {
    return this.ticks.find((each) => each > tick) ?? this.lastTick;
  }

  before(tick) {
    return this.ticks.findLast((each) => each < tick) ?? 0;
  }
}
