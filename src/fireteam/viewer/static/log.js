// The log of the fight. Its lines seek, and it keeps up with the player.

import { element, timeText } from "./dom.js";
import { badge, numberOf } from "./look.js";

const KINDS = { kill: "Deaths", contact: "Contact", bark: "Barks", play: "Plays", order: "Orders" };
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

function lineFor(setting, event, onPick) {
  const button = element(
    "button",
    { type: "button", tabindex: -1, onclick: () => onPick(event) },
    element("time", {}, timeText(setting, event.tick)),
    badge(event.side, event.bot === null ? "" : numberOf(setting, event.bot)),
    element("span", {}, event.text),
  );
  return {
    tick: event.tick,
    kind: event.kind,
    button,
    row: element("li", { class: `of-${event.kind}` }, button),
  };
}

export class Log {
  constructor({ lines, filter }, setting, events, onPick) {
    Object.assign(this, { list: lines, tick: 0, picked: null });
    this.lines = events.map((event, place) => {
      return lineFor(setting, event, () => {
        this.picked = this.lines[place];
        onPick(event);
      });
    });
    const kinds = Object.entries(KINDS).filter(([kind]) => events.some((event) => event.kind === kind));
    filter.append(...kinds.map(([value, name]) => element("option", { value }, name)));
    filter.addEventListener("change", () => this.keepOnly(filter.value));
    lines.addEventListener("keydown", (event) => this.walk(event));
    this.keepOnly("");
  }

  keepOnly(kind) {
    this.shown = this.lines.filter((line) => !kind || line.kind === kind);
    this.list.replaceChildren(...this.shown.map((line) => line.row));
    this.offer(this.shown[0]);
    this.show(this.tick);
  }

  /** The whole log is one stop for Tab. */
  offer(line) {
    if (this.offered) this.offered.button.tabIndex = -1;
    if (line) line.button.tabIndex = 0;
    this.offered = line;
  }

  walk(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const next = this.shown[this.shown.findIndex((line) => line.button === event.target) + STEPS[event.key]];
    if (!next) return;
    this.offer(next);
    next.button.focus();
  }

  show(tick) {
    this.tick = tick;
    const isAtPicked = this.picked?.tick === tick && this.picked.row.isConnected;
    const line = isAtPicked ? this.picked : this.shown.findLast((each) => each.tick <= tick);
    if (line === this.current) return;
    this.current?.button.removeAttribute("aria-current");
    line?.button.setAttribute("aria-current", "true");
    this.current = line;
    this.offer(line ?? this.shown[0]);
    this.reveal();
  }

  /** Unlike scrollIntoView, this never moves a report that the player is in. */
  reveal() {
    const { list } = this;
    const { offsetTop = 0, offsetHeight = 0 } = this.current?.row ?? {};
    const isInView =
      offsetTop >= list.scrollTop && offsetTop + offsetHeight <= list.scrollTop + list.clientHeight;
    if (!isInView) list.scrollTop = offsetTop - list.clientHeight / 3;
  }
}
