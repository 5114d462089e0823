"""What each environment node can read in a scenario, for the simplifier and for drawing constants."""

from typing import NamedTuple

from fireteam.core.maths import length, snap_health
from fireteam.scenario.model import Scenario
from fireteam.tactics.nodes import LARGEST, Node, Op, Type, nodes_for

_USUAL_SCORE = 10


class Reading(NamedTuple):
    most: float  # No game of the scenario goes above this, on any side.
    scale: float  # The first side's readings are worth comparing with numbers up to this.
    least: float = 0.0


def readings_for(scenario: Scenario) -> dict[str, Reading]:
    nodes = nodes_for(scenario).values()
    return {node.name: _reading(node, scenario) for node in nodes if node.type is Type.ENVIRONMENT}


def _reading(node: Node, scenario: Scenario) -> Reading:
    own, *others = sides = scenario.sides.values()
    if node.op is Op.AMMO:
        weapon = list(scenario.weapons.values())[node.operand]
        return Reading(weapon.most_rounds, min(2 * weapon.pickup_rounds, weapon.most_rounds))
    if node.op is Op.HEALTH:
        return Reading(max(snap_health(bot.health) for bot in scenario.bots), own.health)
    if node.op is Op.ARMOUR and scenario.armour:
        return Reading(snap_health(scenario.armour.most), scenario.armour.most)
    if node.op is Op.SCORE_LEAD:
        return Reading(LARGEST, (scenario.game.score_limit or _USUAL_SCORE) / 2, -LARGEST)
    if node.op is Op.INFLUENCE:
        return Reading(LARGEST, own.health + own.armour, -LARGEST)
    if node.op is Op.ALLIES_KNOWN:
        return Reading(max(side.count for side in sides) - 1, own.count - 1)
    if node.op is Op.TIME:
        return Reading(LARGEST, scenario.game.time_limit / 2)
    # The rest read LARGEST when their subject is unknown.
    if node.op is Op.ENEMY_HEALTH:
        return Reading(LARGEST, max(side.health for side in others))
    if node.op is Op.ENEMY_AGE:
        return Reading(LARGEST, own.memory)
    return Reading(LARGEST, length(scenario.plan.width, scenario.plan.height) / 2)
