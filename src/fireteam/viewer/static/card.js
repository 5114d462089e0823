// The card over live play: before a game, in a pause, and at the end.

import { fragmentFor } from "./address.js";
import { causeText } from "./deaths.js";
import { setText } from "./dom.js";

const QUIET_MILLISECONDS = 900; // With no click, after which the next is no longer meant as a shot.
const RESULTS = { win: "The squad wins", loss: "You win", draw: "A draw" };

export function ownDeathText(setting, death) {
  const origin = death.shot && death.shot.shooter !== death.victim ? `, from ${death.shot.bearing}` : "";
  return `You were killed${causeText(setting, death, "your")}${origin}.`;
}

export class Card {
  constructor(root, parts, setting, me) {
    Object.assign(this, { root, parts, setting, me });
    addEventListener("pointerdown", () => parts.choices.inert && this.guard());
  }

  /** `wasPlaying` is whether the person may still be firing. */
  show({ phase, result, ending, tick, death }, wasPlaying) {
    const { parts, setting, me } = this;
    if (phase !== "over") {
      const role = `You are the bot “${setting.bots[me].name}”, and you see only what it would.`;
      parts.midGame.hidden = tick === 0;
      this.say(phase, tick > 0 ? "Paused" : "Ready?", role);
      return;
    }
    const isDuel = setting.sides.length === 2;
    const title =
      result === "loss" && !isDuel ? "The squad loses" : (RESULTS[result] ?? "You ended the game");
    this.say(phase, title, result ? ending : "It has no result, and is not kept.");
    parts.fate.hidden = !death;
    if (death) {
      setText(parts.cause, ownDeathText(setting, death));
      parts.moment.href = `/replay${fragmentFor(setting, death.tick, me)}`;
    }
    if (wasPlaying) this.guard();
  }

  say(phase, title, text) {
    this.root.dataset.phase = phase;
    setText(this.parts.heading, title);
    setText(this.parts.message, text);
  }

  /** The choices wait until the clicking has stopped. */
  guard() {
    const { choices } = this.parts;
    choices.inert = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => choices.removeAttribute("inert"), QUIET_MILLISECONDS);
  }
}
