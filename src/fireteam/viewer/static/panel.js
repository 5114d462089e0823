// The tabs beside the game: the log, the selected bot, and the key to the symbols.

import { element } from "./dom.js";
import { initials } from "./figures.js";
import { inspection, stanceText, summary } from "./inspector.js";
import { replaySymbols } from "./symbols.js";

export class Panel {
  /** `on` has what the inspector's buttons do, and `tab` for when another tab shows. */
  constructor(root, parts, recording, on) {
    Object.assign(this, { root, parts, recording, on, selected: null, key: "" });
    this.tabs = [...root.querySelectorAll("[data-opens]")];
    for (const tab of this.tabs) tab.addEventListener("click", () => this.open(tab.dataset.opens));
    parts.symbols.append(...replaySymbols(recording));
    for (const { name } of recording.setting.weapons) {
      parts.legend.append(element("dt", {}, initials(name)), element("dd", {}, name));
    }
    this.open("log");
  }

  /** On a wide screen the log has a column of its own, and no tab. */
  open(name = this.root.dataset.tab) {
    const isOffered = this.tabs.find((tab) => tab.dataset.opens === name).offsetParent !== null;
    const opened = isOffered ? name : "key";
    if (opened === this.root.dataset.tab) return;
    this.root.dataset.tab = opened;
    for (const tab of this.tabs) tab.ariaPressed = tab.dataset.opens === opened;
    this.parts.details.scrollTop = 0;
    this.revealChoice();
    this.on.tab();
  }

  /** The inspector changes only with a decision or a stance, so it is not made anew for each frame. */
  show(focus, bot) {
    const { selected, mind, death } = focus;
    if (selected !== this.selected) this.turnTo(selected);
    const key = bot ? `${selected} ${mind.tick} ${bot.health > 0} ${death?.tick} ${stanceText(bot)}` : "";
    if (key === this.key) return;
    this.key = key;
    this.replace(this.parts.inspector, bot ? inspection(this.recording, focus, bot, this.on) : []);
    this.revealChoice();
  }

  turnTo(selected) {
    const { summary: head, details } = this.parts;
    this.selected = selected;
    this.replace(head, selected === null ? [] : summary(this.recording, selected, this.on));
    details.scrollTop = 0;
  }

  /** The keys would stop working if the focus went with a button. */
  replace(part, children) {
    if (part.contains(document.activeElement)) this.root.focus({ preventScroll: true });
    part.replaceChildren(...children);
  }

  revealChoice() {
    const [listing, goal] = [".listing", ".goal.taken"].map((name) =>
      this.parts.inspector.querySelector(name),
    );
    if (goal) listing.scrollTop = goal.offsetTop - listing.clientHeight / 2;
  }
}
