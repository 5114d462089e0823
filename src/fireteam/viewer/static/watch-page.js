import { pageData } from "./dom.js";
import { Replay } from "./replay.js";

const { replay: data, startTick } = pageData();
const replay = await Replay.mount(document.querySelector(".replay"), data, startTick);
// It waits to be asked in a notebook's frame, and at a moment that its address names.
const waits =
  replay.isEmbedded || replay.wasLinkedTo || matchMedia("(prefers-reduced-motion: reduce)").matches;
if (!waits) replay.play();
document.body.dataset.ready = performance.now();
