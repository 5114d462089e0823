import { pageData } from "./dom.js";
import { Replay } from "./replay.js";

const root = document.querySelector(".replay");
const replay = await Replay.mount(root, pageData().replay);
// In a notebook's frame, it waits to be asked.
if (window === top) {
  root.focus();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) replay.play();
}
document.body.dataset.ready = performance.now();
