// The panel on one bot: why it acts or how it died, its goals, and what it believes beside what is true.

import { deathAccount } from "./deaths.js";
import { element, lengthText, placeText, short, timeText } from "./dom.js";
import { badge, numberOf } from "./look.js";
import { reasons } from "./reasons.js";

const BRAINS = {
  tactics: "follows tactics",
  desirability: "scores its goals",
  influence: "weighs influence",
  command: "under command",
  policy: "trained policy",
  function: "Python function",
  person: "a person",
};

function row(kind, ...cells) {
  return element("tr", { class: kind }, ...cells.map((cell) => element("td", {}, cell)));
}

/** A drill stands over the plan in front, which is its present step. */
function goalStack({ goals: [front, ...waiting], drill = { goals: [], manners: [] } }) {
  const manners = drill.manners.length > 0 && ` (${drill.manners.join(", ")})`;
  return element(
    "ol",
    { class: "goals" },
    element("li", { class: "taken" }, [...drill.goals, ...front].join(" › "), manners),
    waiting.map((goals) => element("li", {}, goals.join(" › "), " (waiting)")),
  );
}

export function stanceText(bot) {
  const words = [
    bot.isCrouched && "crouched",
    bot.isReloading && "reloading",
    bot.isSuppressed && "suppressed",
  ];
  return words.filter(Boolean).join(", ");
}

function queryText({ tick, weighed, isInUse }, setting) {
  const [best, worst] = [weighed[0], weighed.at(-1)].map(({ cost }) => short(cost));
  const costs = weighed.length > 1 ? `costing ${best} to ${worst}` : `costing ${best}`;
  const when = timeText(setting, tick);
  return `${weighed.length} weighed at ${when}, ${costs}${isInUse ? "" : " (no longer used)"}`;
}

function situation(setting, { alert, casting, query }, bot) {
  const facts = {
    Awareness: alert && `${alert.state}${alert.clue ? `, clue at ${placeText(setting, alert.clue)}` : ""}`,
    Stance: "isCrouched" in bot && (stanceText(bot) || "standing"),
    Play: casting && !casting.isStandIn && casting.play.text.replace(/^play /, ""),
    [casting?.isStandIn ? "Stand-in" : "Role"]: casting?.role.name,
    Spots: query && queryText(query, setting),
  };
  const rows = Object.entries(facts).filter(([, text]) => text);
  const cells = rows.map(([name, text]) => [element("dt", {}, name), element("dd", {}, text)]);
  return rows.length ? [element("dl", { class: "situation" }, cells)] : [];
}

function contactRow(recording, mind, contact) {
  const { setting } = recording;
  const { name, side } = setting.bots[contact.index];
  const truth = recording.botAt(mind.tick, contact.index);
  // Health is read after the tick, as the belief was.
  const health = recording.botAt(mind.tick + 1, contact.index).health;
  const miss = Math.hypot(truth.x - contact.x, truth.y - contact.y);
  const isAstray = contact.known && miss > setting.bots[contact.index].radius;
  const when = contact.inView ? "in view" : `${(contact.age / setting.ticksPerSecond).toFixed(1)} s ago`;
  const believed = contact.known ? `${short(contact.health)} health, ${when}` : "unknown";
  const real =
    health > 0 ? `${short(health)}${isAstray ? `, ${lengthText(setting, miss)} away` : ""}` : "dead";
  const isWrong = contact.known && (isAstray || health !== contact.health);
  return row(
    isWrong ? "wrong" : contact.known ? "" : "unknown",
    [
      badge(side, numberOf(setting, contact.index)),
      name,
      contact.index === mind.target && element("small", {}, " target"),
    ],
    believed,
    real,
  );
}

function itemRows(recording, mind) {
  const word = (isThere) => (isThere ? "there" : "gone");
  const rows = mind.items.flatMap(({ known, there }, item) => {
    const present = recording.world.present.at(mind.tick + 1, item);
    const name = recording.setting.items[item].name;
    return known ? [row(there === present ? "" : "wrong", name, word(there), word(present))] : [];
  });
  const unknown = mind.items.length - rows.length;
  return unknown
    ? [...rows, row("unknown", `${unknown} item${unknown > 1 ? "s" : ""}`, "not found", "")]
    : rows;
}

function beliefs(recording, mind) {
  const heads = ["", "Believes", "True"].map((text) => element("th", {}, text));
  const sideOf = (bot) => recording.setting.bots[bot.index].side;
  const isAlly = (contact) => sideOf(contact) === sideOf(mind);
  const enemiesFirst = [...mind.contacts].sort((one, other) => isAlly(one) - isAlly(other));
  const contacts = enemiesFirst.map((contact) => contactRow(recording, mind, contact));
  return element(
    "table",
    { class: "beliefs" },
    element("tr", {}, heads),
    contacts,
    itemRows(recording, mind),
  );
}

function arms(setting, mind) {
  const { isUnlimited } = setting.bots[mind.index];
  const held = mind.rounds.map((rounds, weapon) => {
    return rounds > 0 && `${setting.weapons[weapon].name} ${isUnlimited[weapon] ? "∞" : rounds}`;
  });
  return `Ammunition: ${held.filter(Boolean).join(" · ") || "none"}`;
}

/** What stays the same all game: who it is, and when it dies. */
export function summary({ setting, data }, index, on) {
  const { side, name } = setting.bots[index];
  const close = element("button", { type: "button", "aria-label": "Select nobody", onclick: on.close }, "✕");
  const title = element(
    "h2",
    {},
    badge(side, numberOf(setting, index)),
    element("span", { class: "name" }, name),
    element("small", {}, BRAINS[data.brains[index].kind]),
    close,
  );
  const deaths = data.kills
    .filter(({ victim }) => victim === index)
    .map(({ tick }) =>
      element("button", { type: "button", onclick: () => on.stopAt(tick) }, timeText(setting, tick)),
    );
  const fate = deaths.length ? ["Dies at", ...deaths] : ["It never dies in this replay."];
  return [title, element("p", { class: "hint fate" }, fate)];
}

export function inspection(recording, { mind, death }, body, on) {
  const { setting, data } = recording;
  if (body.health <= 0 && !death) return [element("p", { class: "hint" }, "It is not in the game yet.")];
  const section = (heading, ...content) => element("section", {}, element("h3", {}, heading), ...content);
  const decided = timeText(setting, mind.decidedTick);
  const when = `${mind.decidedTick < mind.tick ? "kept to since" : "as of"} ${decided}`;
  const why = section(
    death ? `Its last decision, at ${decided}` : `Why it acts, ${when}`,
    reasons(data, mind),
  );
  const state = [
    element("p", { class: "hint" }, arms(setting, mind)),
    ...situation(setting, mind, death ? recording.botAt(death.tick - 1, mind.index) : body),
  ];
  const lead = death
    ? [
        deathAccount(recording, death, mind, () => on.runUpTo(death.tick)),
        why,
        section("Its last state", state),
      ]
    : [...state, why];
  return [
    ...lead,
    ...(mind.goals.length ? [section("Goal stack", goalStack(mind))] : []),
    section("Belief and truth", beliefs(recording, mind)),
  ];
}
