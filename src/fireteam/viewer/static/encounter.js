// The part of a recording that only encounters have: stances, awareness, plays, drills and position queries.

import { unpackAll } from "./tracks.js";

const NONE = -1;

export class Encounter {
  static async load({ encounter, brains }) {
    const parts = await Promise.all([encounter.stances, encounter.minds, encounter.weighed].map(unpackAll));
    return new Encounter(encounter.words, brains, ...parts);
  }

  constructor(words, brains, stances, minds, weighed) {
    Object.assign(this, { words, brains, stances, minds, weighed });
  }

  stanceOf(tick, index) {
    const flags = Object.entries(this.stances).map(([name, track]) => [name, track.at(tick, index) > 0]);
    return Object.fromEntries(flags);
  }

  /** A person has none that the game knows of. */
  alertOf(think, index) {
    if (this.brains[index].kind === "person") return null;
    const { awareness, clueX, clueY } = this.minds;
    const state = this.words.awareness[awareness.at(think, index)];
    const clue = state === "calm" ? null : { x: clueX.at(think, index), y: clueY.at(think, index) };
    return { bot: index, state, clue };
  }

  /** Its play and its role in that, if its squad has plays. */
  castingOf(think, index) {
    const { plays, roles, isStandIn } = this.brains[index];
    const role = roles?.[this.minds.role.at(think, index)];
    return role ? { play: plays[this.minds.play.at(think, index)], role, isStandIn } : null;
  }

  /** In words. A stand-in is named in place of the play that drew it. */
  playOf(think, bots) {
    const castings = bots.map(({ index }) => this.castingOf(think, index));
    const names = castings.filter(Boolean).map(({ play, isStandIn }) => {
      return `${isStandIn ? "stand-in" : "play"}: ${play.name}`;
    });
    return [...new Set(names)].join(", ");
  }

  /** The goals that its pilot's plain step serves, outermost first, and the manners that they are done in. */
  drillOf(think, index) {
    const [drill, manners, isFleeing] = ["drill", "manners", "isFleeing"].map((name) => {
      return this.minds[name].at(think, index);
    });
    return {
      goals: [drill !== NONE && this.words.goals[drill], isFleeing && "flee a grenade"].filter(Boolean),
      manners: this.words.manners.filter((_, bit) => (manners >> bit) & 1),
    };
  }

  weighedAt(think, index) {
    const { first, bot, x, y, cost } = this.weighed;
    const found = [];
    for (let note = first.at(think); note < first.at(think + 1); note++) {
      if (bot.at(note) === index) found.push({ x: x.at(note), y: y.at(note), cost: cost.at(note) });
    }
    return found;
  }

  /** The spot that its queries have settled on, and whether its goal still asks for one. */
  choiceOf(think, index) {
    const own = (name) => this.minds[name].at(think, index);
    return {
      chosen: own("hasSpot") ? { x: own("spotX"), y: own("spotY") } : null,
      isInUse: own("isQuerying") > 0,
    };
  }
}
