"""Raven's hand-coded brain: score each goal, weigh it by a bias, and want the highest."""

from fireteam.bot.belief import ARMOUR_PACK, HEALTH_PACK, NONE, Belief
from fireteam.bot.intent import GoalKind, Intent
from fireteam.bot.trail import Trail, note
from fireteam.core.maths import clamp
from fireteam.core.random import start_stream, uniform
from fireteam.jit.decorators import kernel
from fireteam.level.records import Level
from fireteam.pilot.bearings import item_distance, nearest_item
from fireteam.scenario.rules import Rules
from fireteam.teams.records import Biases

FIRST_GOAL_LABEL = ARMOUR_PACK + 1  # In a trail, a score is labelled by its item's kind or else by its goal.

_LEAST_BIAS = 0.5
_MOST_BIAS = 1.5
_HEALTH_WEIGHT = 0.2
_WEAPON_WEIGHT = 0.15
_EXPLORE_SCORE = 0.05
# Raven has neither armour nor a zone. Holding the zone takes the place of exploring.
_ARMOUR_WEIGHT = 0.1
_ZONE_SCORE = 0.25
_UNARMED_STRENGTH = 0.1
_NEAREST_SHARE = 0.1  # Of the item horizon. Anything nearer is no more tempting.
_ITEM_HORIZON_IN_RADII = 500.0 / 8.0  # Raven's bots, of radius 8, ignore items from 500 away.


@kernel
def draw_biases(biases: Biases, rules: Rules, seed: int) -> None:
    start_stream(biases.random, seed)
    biases.health = uniform(biases.random, _LEAST_BIAS, _MOST_BIAS)
    biases.explore = uniform(biases.random, _LEAST_BIAS, _MOST_BIAS)
    biases.attack = uniform(biases.random, _LEAST_BIAS, _MOST_BIAS)
    for weapon in range(rules.weapon_count):
        biases.weapons[weapon] = uniform(biases.random, _LEAST_BIAS, _MOST_BIAS)


@kernel
def most_desirable(
    intent: Intent, trail: Trail, biases: Biases, belief: Belief, rules: Rules, level: Level
) -> float:
    """Set the intent to the goal with the best score, and return that. The later goal wins a tie."""
    health = belief.body.health / rules.profiles[belief.me].health
    best = biases.health * _item_score(belief, rules, level, HEALTH_PACK, _HEALTH_WEIGHT * (1.0 - health))
    intent.goal = GoalKind.GET_ITEM
    intent.item_kind = HEALTH_PACK
    note(trail, HEALTH_PACK, best)
    if rules.most_armour > 0.0:
        need = _ARMOUR_WEIGHT * (1.0 - belief.body.armour / rules.most_armour)
        score = biases.health * _item_score(belief, rules, level, ARMOUR_PACK, need)
        best = _consider(intent, trail, best, score, GoalKind.GET_ITEM, ARMOUR_PACK)
    if belief.objective.has_place:
        intent.x, intent.y = belief.objective.x, belief.objective.y
        best = _consider(intent, trail, best, biases.explore * _ZONE_SCORE, GoalKind.MOVE_TO, NONE)
    else:
        best = _consider(intent, trail, best, biases.explore * _EXPLORE_SCORE, GoalKind.EXPLORE, NONE)
    if belief.target != NONE:
        score = biases.attack * health * _firepower(belief, rules)
        best = _consider(intent, trail, best, score, GoalKind.ATTACK, NONE)
    for weapon in range(rules.weapon_count):
        if rules.weapons[weapon].pickup_rounds > 0:
            room = 1.0 - belief.body.rounds[weapon] / rules.weapons[weapon].most_rounds
            score = biases.weapons[weapon] * _item_score(
                belief, rules, level, weapon, _WEAPON_WEIGHT * health * room
            )
            best = _consider(intent, trail, best, score, GoalKind.GET_ITEM, weapon)
    return best


@kernel
def _consider(intent: Intent, trail: Trail, best: float, score: float, goal: int, item_kind: int) -> float:
    note(trail, FIRST_GOAL_LABEL + goal if item_kind == NONE else item_kind, score)
    if score < best:
        return best
    intent.goal = goal
    intent.item_kind = item_kind
    return score


@kernel
def _item_score(belief: Belief, rules: Rules, level: Level, kind: int, need: float) -> float:
    item = nearest_item(belief, level, kind, kind) if need > 0.0 else NONE
    if item == NONE:
        return 0.0
    horizon = _ITEM_HORIZON_IN_RADII * rules.profiles[belief.me].radius
    remoteness = item_distance(belief, level, item) / horizon
    if remoteness >= 1.0:
        return 0.0
    return clamp(need / max(remoteness, _NEAREST_SHARE), 0.0, 1.0)


@kernel
def _firepower(belief: Belief, rules: Rules) -> float:
    """From 0.1 to 1, by how full the weapons that can be picked up are."""
    rounds = 0
    most_rounds = 0
    for weapon in range(rules.weapon_count):
        if rules.weapons[weapon].pickup_rounds > 0:
            rounds += belief.body.rounds[weapon]
            most_rounds += rules.weapons[weapon].most_rounds
    return _UNARMED_STRENGTH + (1.0 - _UNARMED_STRENGTH) * rounds / max(most_rounds, 1)
