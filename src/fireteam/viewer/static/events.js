// What happened in a recorded game, as lines for the log and marks for the timeline.

import { killText } from "./deaths.js";
import { listed } from "./dom.js";
import { spaced } from "./plans.js";

const LULL_SECONDS = 8; // With no enemy in a side's view, after which the next sighting is news.
const ECHO_SECONDS = 5; // Within which a bot's same bark is not logged again.

function thinksOf({ minds, data }) {
  return Array.from({ length: minds.target.length }, (_, think) => [think, think * data.thinkTicks + 1]);
}

function livingOf({ bots, setting, world }, side, tick) {
  return bots.filter((bot) => setting.bots[bot].side === side && world.health.at(tick, bot) > 0);
}

function sighting(recording, side, think, tick) {
  const { bots, minds, setting } = recording;
  for (const bot of livingOf(recording, side, tick - 1)) {
    const isEnemyInView = (other) => setting.bots[other].side !== side && minds.inView.at(think, bot, other);
    const enemy = bots.find(isEnemyInView);
    if (enemy !== undefined)
      return { bot, text: `${setting.bots[bot].name} sees ${setting.bots[enemy].name}` };
  }
  return null;
}

function contacts(recording, side) {
  const lull = LULL_SECONDS * recording.setting.ticksPerSecond;
  let last = -Infinity;
  return thinksOf(recording).flatMap(([think, tick]) => {
    const seen = sighting(recording, side, think, tick);
    if (!seen) return [];
    const isNews = tick - last > lull;
    last = tick;
    return isNews ? [{ kind: "contact", tick, side, ...seen }] : [];
  });
}

function plays(recording, side) {
  const { encounter, setting } = recording;
  let last = null;
  return thinksOf(recording).flatMap(([think, tick]) => {
    const [bot] = livingOf(recording, side, tick - 1);
    const casting = bot === undefined ? null : encounter.castingOf(think, bot);
    if (!casting || casting.play.name === last) return [];
    last = casting.play.name;
    const deed = casting.isStandIn ? "is played by the stand-in" : "runs the play";
    return [{ kind: "play", tick, side, bot: null, text: `${setting.sides[side]} ${deed} ${last}` }];
  });
}

/** Allies who say the same at once share a line. */
function barks({ data, setting }) {
  const [logged, lines] = [new Map(), new Map()];
  for (const { tick, bot, text } of data.barks) {
    const [echo, chorus] = [`${bot} ${text}`, `${tick} ${setting.bots[bot].side} ${text}`];
    if (tick - logged.get(echo) < ECHO_SECONDS * setting.ticksPerSecond) continue;
    logged.set(echo, tick);
    if (!lines.has(chorus)) lines.set(chorus, { tick, bot, text, names: [] });
    lines.get(chorus).names.push(setting.bots[bot].name);
  }
  return [...lines.values()].map(({ tick, bot, text, names }) => {
    return { kind: "bark", tick, bot, text: `${listed(names)}: “${text}”` };
  });
}

function orders({ data, setting }) {
  return data.orders.map(({ tick, bot, maneuver }) => {
    const name = spaced(data.brains[bot].maneuvers[maneuver].name);
    return { kind: "order", tick, bot, text: `${setting.bots[bot].name} orders ${name}` };
  });
}

function kills({ data, setting }) {
  return data.kills.map((death) => {
    return { kind: "kill", tick: death.tick, bot: death.victim, text: killText(setting, death) };
  });
}

/** In order of time. Each has a side, and a bot if it is about one. */
export function eventsOf(recording) {
  const { setting, encounter } = recording;
  const bySide = (find) => setting.sides.flatMap((_, side) => find(recording, side));
  const ofPlays = encounter ? bySide(plays) : [];
  return [...ofPlays, ...orders(recording), ...bySide(contacts), ...barks(recording), ...kills(recording)]
    .map((event) => ({ side: setting.bots[event.bot]?.side, ...event }))
    .sort((one, other) => one.tick - other.tick);
}
