import { pageData } from "./dom.js";
import { initials } from "./figures.js";
import { drawHeat } from "./heat.js";
import { badge, numberOf } from "./look.js";
import { Replay } from "./replay.js";

const data = pageData();
const { setting } = data.replay;
const marked = (name) => document.querySelectorAll(`[data-${name}]`);

// A bot wears the same badge here as in the replay.
for (const name of marked("report-bot")) {
  const bot = Number(name.dataset.reportBot);
  name.prepend(badge(setting.bots[bot].side, numberOf(setting, bot)));
}
for (const name of marked("report-side")) name.prepend(badge(Number(name.dataset.reportSide)));
for (const sign of marked("report-item")) sign.append(initials(sign.dataset.reportItem));

const replay = await Replay.mount(document.querySelector(".replay"), data.replay);
for (const canvas of marked("heat")) {
  await drawHeat(canvas, replay.renderer.ground, data.heat[canvas.dataset.heat], data.heat.starts);
}
document.body.dataset.ready = performance.now();
