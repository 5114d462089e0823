import { pageData } from "./dom.js";
import { Fight } from "./fight.js";
import { Ground } from "./ground.js";
import { playSymbols } from "./symbols.js";

const { setting, me, itemKinds } = pageData();
const root = document.querySelector(".fight");
root.fight = new Fight(root, await Ground.load(setting), me);
root.fight.parts.symbols.append(...playSymbols(setting, itemKinds));
document.body.dataset.ready = performance.now();
