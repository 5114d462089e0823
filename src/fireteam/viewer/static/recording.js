// A recorded game: the scene at any tick, and any bot's mind at its last decision.

import { showing } from "./bubbles.js";
import { Encounter } from "./encounter.js";
import { AFTERGLOW_TICKS } from "./figures.js";
import { dutyOf, orderOf } from "./plans.js";
import { unpackAll } from "./tracks.js";

const HURT_TICKS = 8;

const count = (length) => Array.from({ length }, (_, index) => index);

export class Recording {
  static async load(data) {
    const parts = await Promise.all([data.world, data.minds, data.notes, data.shots].map(unpackAll));
    return new Recording(data, ...parts, data.encounter && (await Encounter.load(data)));
  }

  constructor(data, world, minds, notes, shots, encounter) {
    Object.assign(this, { data, world, minds, notes, shots, encounter, setting: data.setting });
    this.lastTick = world.x.length - 1;
    this.bots = count(this.setting.bots.length);
    this.longestFlight = shots.flight.values.reduce((most, flight) => Math.max(most, flight), 0);
  }

  /** A decision is made within a tick, so it shows from the next. */
  thinkAt(tick) {
    return Math.floor(Math.max(tick - 1, 0) / this.data.thinkTicks);
  }

  botAt(tick, index) {
    const { x, y, facing, health, armour, weapon } = this.world;
    const left = (when) => health.at(when, index) + armour.at(when, index);
    return {
      index,
      x: x.at(tick, index),
      y: y.at(tick, index),
      facing: facing.at(tick, index),
      health: health.at(tick, index),
      armour: armour.at(tick, index),
      weapon: weapon.at(tick, index),
      isHurt: left(tick) < left(Math.max(tick - HURT_TICKS, 0)),
      ...this.encounter?.stanceOf(tick, index),
    };
  }

  sceneAt(tick) {
    const bots = this.bots.map((index) => this.botAt(tick, index));
    const living = bots.filter((bot) => bot.health > 0);
    const think = this.thinkAt(tick);
    const orders = living.flatMap((bot) => orderOf(this, think, bot.index) ?? []);
    return {
      tick,
      bots,
      orders,
      ghosts: [],
      items: this.setting.items.map((item, index) => ({
        ...item,
        present: this.world.present.at(tick, index) > 0,
      })),
      doors: this.setting.level.doors.map((_, door) => this.world.shut.at(tick, door)),
      scores: this.setting.sides.map((_, side) => this.world.score.at(tick, side)),
      standing: this.setting.sides.map((_, side) => {
        return living.filter(({ index }) => this.setting.bots[index].side === side).length;
      }),
      paths: living.flatMap((bot) => this.pathOf(think, bot)),
      radio: this.radioAt(tick, living),
      calls: living.flatMap((bot) => this.callOf(think, bot)),
      rallies: living.flatMap((bot) => this.rallyOf(think, bot)),
      influences: living.flatMap((bot) => this.influencesOn(think, bot.index)),
      alerts: living.flatMap((bot) => this.encounter?.alertOf(think, bot.index) ?? []),
      roles: bots.map(({ index }) => {
        const order = orders.find((each) => each.bot === index);
        if (order) return dutyOf(order);
        return this.actionOf(think, index) ?? this.encounter?.castingOf(think, index)?.role.name ?? "";
      }),
      plays: this.setting.sides.map((_, side) => {
        const order = orders.find((each) => each.isController && this.setting.bots[each.bot].side === side);
        return order?.title ?? this.playOf(think, side, bots);
      }),
      barks: showing(this.data.barks, tick)
        .filter(({ bot }) => bots[bot].health > 0)
        .map((bark) => ({ ...bark, x: bots[bark.bot].x, y: bots[bark.bot].y })),
      ...this.shotsAt(tick),
    };
  }

  /** A side that has fallen keeps the play of whoever fell last. */
  playOf(think, side, bots) {
    const own = bots.filter(({ index }) => this.setting.bots[index].side === side);
    const living = own.filter((bot) => bot.health > 0);
    const last = this.data.kills.findLast(({ victim }) => this.setting.bots[victim].side === side);
    return this.encounter?.playOf(think, living.length || !last ? living : [bots[last.victim]]) ?? "";
  }

  /** The name of what a policy chose. */
  actionOf(think, index) {
    return this.data.brains[index].actions?.[this.minds.action.at(think, index)];
  }

  pathOf(think, bot) {
    const { pathX, pathY, pathLength } = this.minds;
    const [end, ...waypoints] = count(pathLength.at(think, bot.index)).map((place) => {
      return [pathX.at(think, bot.index, place), pathY.at(think, bot.index, place)];
    });
    return end ? [{ bot: bot.index, points: [[bot.x, bot.y], ...waypoints, end] }] : [];
  }

  callOf(think, { index }) {
    const words = this.data.words.calls.filter((_, bit) => (this.minds.calls.at(think, index) >> bit) & 1);
    return words.length ? [{ bot: index, text: `${words.join(", ")}!` }] : [];
  }

  rallyOf(think, { index }) {
    const { hasRally, rallyX, rallyY } = this.minds;
    const point = { bot: index, x: rallyX.at(think, index), y: rallyY.at(think, index) };
    return hasRally.at(think, index) ? [point] : [];
  }

  radioAt(tick, living) {
    const think = this.thinkAt(tick);
    const progress = tick / this.data.thinkTicks - think;
    return living.flatMap(({ index: sender }) => {
      return living.flatMap(({ index: receiver }) => {
        const topics = this.minds.topics.at(think, sender, receiver);
        return topics
          ? [{ sender, receiver, progress, isOrder: (topics & this.data.words.orderBit) > 0 }]
          : [];
      });
    });
  }

  /** What a bot's brain noted as it decided, as [label, value] pairs in order. */
  notesOf(think, index) {
    const { first, bot, label, value } = this.notes;
    const found = [];
    for (let note = first.at(think); note < first.at(think + 1); note++) {
      if (bot.at(note) === index) found.push([label.at(note), value.at(note)]);
    }
    return found;
  }

  /** The last think of a bot's present life for which `read` finds anything, and what it finds. */
  lastFound(think, index, read) {
    for (let when = think; when >= 0; when--) {
      const found = read(when);
      if (found.length) return { tick: when * this.data.thinkTicks, found };
      if (this.world.health.at(when * this.data.thinkTicks, index) <= 0) break;
    }
    return { tick: think * this.data.thinkTicks, found: [] };
  }

  /** Tactics that keep to a goal leave no notes meanwhile, so theirs are from when they chose it. */
  decisionOf(think, index) {
    const read = (when) => this.notesOf(when, index);
    if (this.data.brains[index].kind === "tactics") return this.lastFound(think, index, read);
    return { tick: think * this.data.thinkTicks, found: read(think) };
  }

  /** The weighed spots are cheapest first. */
  queryOf(think, index) {
    const { tick, found } = this.lastFound(think, index, (when) => this.encounter.weighedAt(when, index));
    const weighed = found.sort((one, other) => one.cost - other.cost);
    return weighed.length ? { tick, weighed, ...this.encounter.choiceOf(think, index) } : null;
  }

  encounterOf(think, index) {
    const { encounter } = this;
    return {
      alert: encounter.alertOf(think, index),
      casting: encounter.castingOf(think, index),
      drill: encounter.drillOf(think, index),
      query: this.queryOf(think, index),
    };
  }

  influencesOn(think, on) {
    if (!["influence", "command"].includes(this.data.brains[on].kind)) return [];
    const { x, y } = this.minds;
    return this.notesOf(think, on)
      .filter(([label]) => label < this.data.words.conditionLabel)
      .map(([from, size]) => ({ on, from, size, x: x.at(think, on, from), y: y.at(think, on, from) }));
  }

  firstShotFrom(tick) {
    let [low, high] = [0, this.shots.fired.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.shots.fired.at(middle) < tick) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  shotsAt(tick) {
    const found = { bolts: [], beams: [], bursts: [], grenades: [] };
    const { fired, flight } = this.shots;
    const end = this.firstShotFrom(tick);
    for (let shot = this.firstShotFrom(tick - this.longestFlight - AFTERGLOW_TICKS); shot < end; shot++) {
      const flown = tick - 1 - fired.at(shot);
      if (flown - flight.at(shot) < AFTERGLOW_TICKS) this.addShot(found, shot, flown);
    }
    return found;
  }

  addShot({ bolts, beams, bursts, grenades }, shot, flown) {
    const read = (name) => this.shots[name].at(shot);
    const [shooter, weapon, mode, angle] = ["shooter", "weapon", "mode", "angle"].map(read);
    const { fuseTicks, modes } = this.setting.weapons[weapon];
    const { speed, blast } = modes[mode];
    const along = (reach) => ({
      x: read("x") + Math.cos(angle) * reach,
      y: read("y") + Math.sin(angle) * reach,
    });
    const age = flown - read("flight");
    if (age < 0 && fuseTicks) {
      const burnt = flown / fuseTicks;
      grenades.push({
        ...along(read("reach") * Math.min(burnt / this.setting.flightShare, 1)),
        burnt,
        weapon,
      });
      return;
    }
    if (age < 0) {
      bolts.push({ ...along(flown * speed), angle, shooter, weapon, mode });
      return;
    }
    const end = along(read("reach"));
    bursts.push({ ...end, radius: blast, age });
    if (speed === 0 && !fuseTicks) beams.push({ ...along(0), toX: end.x, toY: end.y, shooter, age });
  }

  /** What there is to show of the selected bot. One that has fallen has the mind that it died with. */
  focusAt(tick, selected) {
    if (selected === null) return { selected, mind: null, death: null };
    const last = this.data.kills.findLast((kill) => kill.victim === selected && kill.tick <= tick);
    const death = last && (last.tick === tick || this.world.health.at(tick, selected) <= 0) ? last : null;
    return { selected, death, mind: this.mindAt(death?.tick ?? tick, selected) };
  }

  mindAt(tick, index) {
    const think = this.thinkAt(tick);
    const own = (name, other = 0) => this.minds[name].at(think, index, other);
    const decision = this.decisionOf(think, index);
    return {
      index,
      tick: think * this.data.thinkTicks,
      target: own("target"),
      contacts: this.bots
        .filter((other) => other !== index)
        .map((other) => ({
          index: other,
          known: own("known", other) > 0,
          inView: own("inView", other) > 0,
          x: own("x", other),
          y: own("y", other),
          age: own("age", other),
          health: Math.max(this.setting.bots[other].health - own("damage", other), 0),
        })),
      items: this.setting.items.map((_, item) => ({
        known: own("itemKnown", item),
        there: own("itemThere", item),
      })),
      rounds: this.setting.weapons.map((_, weapon) => own("rounds", weapon)),
      goals: this.data.words.goalStacks[own("goals")],
      state: this.data.words.states[own("state")],
      instinct: this.data.words.states[own("instinct")],
      total: own("total"),
      action: own("action"),
      order: orderOf(this, think, index),
      notes: decision.found,
      decidedTick: decision.tick,
      ...(this.encounter && this.encounterOf(think, index)),
    };
  }
}
