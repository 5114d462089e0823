// Makes a GIF for filming.py, and sends it back, or else the reason why not.

import { pageData } from "./dom.js";
import { film } from "./film.js";
import { Ground } from "./ground.js";
import { Recording } from "./recording.js";

async function make({ replay, startTick }) {
  const layers = new Set(["cones", "paths", ...(replay.setting.isEncounter ? ["awareness"] : [])]);
  return film(await Recording.load(replay), await Ground.load(replay.setting), startTick, { layers });
}

const answer = await make(pageData()).catch(String);
const socket = new WebSocket(`ws://${location.host}/socket`);
socket.addEventListener("open", () => socket.send(answer));
