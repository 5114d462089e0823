// Makes a GIF for gif.py, and sends it back, or else the reason why not.

import { pageData } from "./dom.js";
import { film } from "./film.js";
import { Ground } from "./ground.js";
import { Recording } from "./recording.js";

async function make({ replay, startTick }) {
  const hasPlan = replay.brains.some(({ kind }) => kind === "command");
  const layers = new Set([
    "cones",
    hasPlan ? "plan" : "paths",
    ...(replay.setting.isEncounter ? ["awareness"] : []),
  ]);
  return film(await Recording.load(replay), await Ground.load(replay.setting), startTick, { layers });
}

const answer = await make(pageData()).catch(String);
const socket = new WebSocket(`ws://${location.host}/socket`);
socket.addEventListener("open", () => socket.send(answer));
