// Why a bot acts as it does, in its own brain's terms.

import { element, meter, placeText, short } from "./dom.js";

function readingText(reading, value, words) {
  if (reading.isCondition) return `${reading.name}: ${value ? "yes" : "no"}`;
  return `${reading.name} = ${value >= words.unknown ? "unknown" : short(value)}`;
}

const hint = (text) => element("p", { class: "hint" }, text);

const EXPLORING = "that place is unknown, so it explores";
const PASSED_THROUGH = ["test", "call", "say", "manner"]; // Kinds of line that lead on to another.

function tactics(own, mind, { words }) {
  const brain = mind.casting?.role ?? own;
  const values = new Map(mind.notes);
  const [endLabel, wasKnown] = mind.notes.at(-1);
  const lines = brain.lines.map((line) => {
    const isWithin = (label) => line.first <= label && label <= line.last;
    const isTaken = PASSED_THROUGH.includes(line.kind) ? values.get(line.last) === 1 : isWithin(endLabel);
    const isTested = line.kind === "test" && values.has(line.last);
    const readings = mind.notes
      .filter(([label]) => isTested && isWithin(label) && brain.readings[label])
      .map(([label, value]) => readingText(brain.readings[label], value, words));
    if (isTaken && line.kind === "goal" && !wasKnown) readings.push(EXPLORING);
    if (line.kind === "call" && values.get(line.last) === 0) readings.push("that place is unknown");
    const state = isTaken ? "taken" : isTested ? "failed" : "";
    return element(
      "li",
      { class: `${line.kind} ${state}`, style: `--depth: ${line.depth}` },
      element("code", {}, line.text),
      [...new Set(readings)].map((text) => element("span", { class: "reading" }, text)),
    );
  });
  return element("ol", { class: "listing live" }, lines);
}

function policy({ name, actions }, mind) {
  const isUnknown = mind.notes.at(-1)[1] === 0;
  const lines = actions.map((text, action) => {
    const isTaken = action === mind.action;
    return element(
      "li",
      { class: `goal ${isTaken ? "taken" : ""}`, style: "--depth: 0" },
      element("code", {}, text),
      isTaken && isUnknown && element("span", { class: "reading" }, EXPLORING),
    );
  });
  return [
    element("p", { class: "choice" }, "It chose ", element("code", {}, actions[mind.action]), "."),
    hint(`These are the actions of “${name}”.`),
    element("ol", { class: "listing live" }, lines),
  ];
}

function bars(rows, most) {
  const cells = rows.map(({ name, value, text, kind }) => {
    const parts = [name, meter(Math.abs(value) / most, kind), text];
    return element("tr", { class: kind }, ...parts.map((part) => element("td", {}, part)));
  });
  return element("table", { class: "bars" }, cells);
}

function desirability(_, mind, { words }) {
  const most = Math.max(...mind.notes.map(([, score]) => score));
  const best = mind.notes.findLast(([, score]) => score === most);
  const rows = mind.notes.map((note) => {
    const [label, value] = note;
    return { name: words.desires[label], value, text: value.toFixed(3), kind: note === best ? "taken" : "" };
  });
  return [hint("It scores how desirable each goal is, and takes the highest."), bars(rows, most || 1)];
}

const LAPSES = {
  retreating: "to retreat, since its total influence is under its threshold",
  "hanging back": "to hang back, since its total influence is too low to press",
  fetching: "for an item that is worth more",
  "holding the zone": "to hold the zone",
  "leading the search": "to lead the search, since no enemy is known",
};

function orderText(order, setting, nameOf) {
  const go = `${order.isErrand ? "fetch the item at" : "go to"} ${placeText(setting, order)}`;
  const backup = order.backup >= 0 ? `, or else ${nameOf(order.backup)}` : "";
  return `${go}${order.group && ` in group ${order.group}`}; shoot ${nameOf(order.target)}${backup}`;
}

function influence(brain, mind, { words, setting }) {
  const nameOf = (bot) => setting.bots[bot]?.name ?? "its own choice";
  const facts = {
    State: mind.state === mind.instinct ? mind.state : `${mind.state}, inclined to ${mind.instinct}`,
  };
  if (brain.kind === "command") {
    const { order } = mind;
    facts.Maneuver = order?.title ?? "none";
    facts.Order = order ? orderText(order, setting, nameOf) : "none";
    if (order?.lapse) facts["Left it"] = LAPSES[order.lapse];
    if (order?.target >= 0 && ![order.target, order.backup].includes(mind.target)) {
      facts["Own target"] = "it cannot shoot at those that were ordered";
    }
  }
  const own = { [words.conditionLabel]: "own condition", [words.supportLabel]: "friends' support" };
  const terms = mind.notes.map(([label, size]) => {
    const value = label in own ? size : -size;
    return { name: own[label] ?? `from ${nameOf(label)}`, value, kind: label in own ? "" : "against" };
  });
  terms.sort((one, other) => (one.kind > other.kind) - (one.kind < other.kind));
  terms.push({ name: "Total influence", value: mind.total, kind: "taken" });
  const list = Object.entries(facts).map(([name, text]) => [
    element("dt", {}, name),
    element("dd", {}, text),
  ]);
  return [
    element("dl", {}, list),
    hint("Its strength, less what its enemies threaten. A low total makes it retreat."),
    bars(
      terms.map((term) => ({ ...term, text: `${term.value > 0 ? "+" : ""}${term.value.toFixed(1)}` })),
      Math.max(...terms.map((term) => Math.abs(term.value))),
    ),
  ];
}

export function reasons(data, mind) {
  const brain = data.brains[mind.index];
  if (brain.kind === "person") return hint("A person had the controls.");
  if (brain.kind === "function") return hint(`The function ${brain.name} decided.`);
  if (mind.notes.length === 0) return hint("It has not decided anything yet.");
  return { tactics, policy, desirability, influence, command: influence }[brain.kind](brain, mind, data);
}
