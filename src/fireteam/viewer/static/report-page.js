import { pageData } from "./dom.js";
import { drawHeat } from "./heat.js";
import { Replay } from "./replay.js";

const data = pageData();
const replay = await Replay.mount(document.querySelector(".replay"), data.replay);
for (const canvas of document.querySelectorAll("[data-heat]")) {
  await drawHeat(canvas, replay.renderer.ground, data.heat[canvas.dataset.heat]);
}
document.body.dataset.ready = performance.now();
