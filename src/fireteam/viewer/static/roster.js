// Every bot at a glance, and each side's standing.

import { element, meter, setText, short } from "./dom.js";
import { badge, numberOf } from "./look.js";

export class Roster {
  constructor(root, setting, onSelect) {
    this.setting = setting;
    this.rows = setting.bots.map((bot, index) => {
      const [health, bar] = [element("span", { class: "health" }), meter(1)];
      const name = element("span", { class: "name" }, bot.name);
      const role = element("small", { class: "role" });
      const attributes = { type: "button", title: bot.name, onclick: () => onSelect(index) };
      const button = element(
        "button",
        attributes,
        badge(bot.side, numberOf(setting, index)),
        name,
        role,
        health,
        bar,
      );
      return { button, health, role, bar: bar.firstChild };
    });
    root.append(...this.rows.map((row) => row.button));
  }

  show(scene, selected) {
    for (const [index, { button, health, role, bar }] of this.rows.entries()) {
      const bot = scene.bots[index];
      setText(health, short(bot.health));
      setText(role, bot.health > 0 ? scene.roles[index] : "fallen");
      bar.style.width = `${(100 * bot.health) / this.setting.bots[index].health}%`;
      button.classList.toggle("fallen", bot.health <= 0);
      button.ariaPressed = index === selected;
    }
  }
}

export class Scoreboard {
  constructor(root, setting) {
    this.figures = setting.sides.map(() => element("b"));
    this.plays = setting.sides.map(() => element("span", { class: "play" }));
    const entries = setting.sides.map((name, side) => {
      const parts = [badge(side), element("span", {}, name), this.figures[side], this.plays[side]];
      return element("span", { class: "side" }, parts);
    });
    root.append(...entries);
  }

  show(texts, plays = []) {
    for (const [side, play] of this.plays.entries()) setText(play, plays[side] ?? "");
    for (const [side, figure] of this.figures.entries()) setText(figure, String(texts[side]));
  }
}

/** Each side's score, or in a game without points how many of it stand, and its time in a ring to reach. */
export function standings(setting, { scores, standing }) {
  if (setting.isScored) return scores.map((score) => (setting.zone ? `${score} s` : score));
  return standing.map((count, side) => {
    return `${count} alive${scores[side] > 0 ? `, ${scores[side]} s in the ring` : ""}`;
  });
}
