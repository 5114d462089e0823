import { pageData } from "./dom.js";
import { Fight } from "./fight.js";
import { Ground } from "./ground.js";

const { setting, me } = pageData();
const root = document.querySelector(".fight");
root.fight = new Fight(root, await Ground.load(setting), me);
document.body.dataset.ready = performance.now();
