// A death in words.

import { element, lengthText, listed, short, timeText } from "./dom.js";
import { spaced } from "./plans.js";

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** Who did it and with what, as in "by red 1 with the railgun". `own` is the victim's "its" or "your". */
export function causeText(setting, { victim, by, shot }, own = "its") {
  const weapon = shot && spaced(setting.weapons[shot.weapon].name);
  if (by.length === 1 && by[0] === victim) return ` by ${own} own ${weapon ?? "shot"}`;
  const nameOf = (bot) => {
    const isAlly = setting.bots[bot].side === setting.bots[victim].side;
    return `${isAlly ? `${own} ally ` : ""}${setting.bots[bot].name}`;
  };
  const others = by.filter((bot) => bot !== victim);
  if (!others.includes(shot?.shooter)) return others.length ? ` by ${listed(others.map(nameOf))}` : "";
  const helpers = others.filter((bot) => bot !== shot.shooter).map(nameOf);
  return ` by ${nameOf(shot.shooter)} with the ${weapon}${helpers.length ? ` (and by ${listed(helpers)})` : ""}`;
}

export function killText(setting, death) {
  return `${setting.bots[death.victim].name} is killed${causeText(setting, death)}`;
}

function originText(setting, { shot, victim }, body) {
  if (!shot || shot.shooter === victim) return "";
  return `, from ${shot.bearing}, at a range of ${lengthText(setting, distance(shot, body))}`;
}

function knowledgeText(recording, { tick, shot, by, victim }, mind) {
  const { setting, data } = recording;
  const contact = mind.contacts.find(({ index }) => index === (shot?.shooter ?? by[0]));
  if (!contact || data.brains[victim].kind === "person") return "";
  const { name } = setting.bots[contact.index];
  if (recording.botAt(tick, contact.index).health <= 0) return `By then ${name} had fallen too.`;
  if (!contact.known) return `It did not know where ${name} was.`;
  const age = (contact.age / setting.ticksPerSecond).toFixed(1);
  const sight = contact.inView
    ? `It had ${name} in view`
    : `It could not see ${name}, and its news was ${age} s old`;
  const isElsewhere = mind.target >= 0 && mind.target !== contact.index;
  return isElsewhere ? `${sight}. Its target was ${setting.bots[mind.target].name}.` : `${sight}.`;
}

function companyText(recording, { tick, victim }, body) {
  const { setting } = recording;
  const allies = recording.bots.filter(
    (bot) => bot !== victim && setting.bots[bot].side === setting.bots[victim].side,
  );
  const living = allies.map((bot) => recording.botAt(tick - 1, bot)).filter(({ health }) => health > 0);
  if (living.length === 0) return allies.length ? "No ally was left." : "";
  const [nearest] = living.sort((one, other) => distance(one, body) - distance(other, body));
  const gap = lengthText(setting, distance(nearest, body));
  return `Its nearest ally, ${setting.bots[nearest.index].name}, was ${gap} away.`;
}

function harmText(setting, { harm }) {
  const shares = harm.map(([bot, damage]) => `${short(damage)} from ${setting.bots[bot].name}`);
  return shares.length ? `Damage in this life: ${shares.join(", ")}.` : "";
}

/** `mind` is the victim's at its last decision. */
export function deathAccount(recording, death, mind, onReplay) {
  const { setting } = recording;
  const body = recording.botAt(death.tick, death.victim);
  const cause = `${causeText(setting, death)}${originText(setting, death, body)}`;
  const facts = [
    knowledgeText(recording, death, mind),
    companyText(recording, death, body),
    harmText(setting, death),
  ];
  return element(
    "div",
    { class: "death" },
    element("p", {}, element("b", {}, `Killed at ${timeText(setting, death.tick)}${cause}.`)),
    facts.filter(Boolean).map((text) => element("p", {}, text)),
    element("button", { type: "button", onclick: onReplay }, "Watch it happen"),
  );
}
