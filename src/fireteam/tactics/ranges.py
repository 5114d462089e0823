"""The ranges of readings in a scenario. The simplifier trusts them, and a search draws numbers from them.

Each function takes the node's operand too.
"""

from fireteam.core.maths import length, snap_health
from fireteam.scenario.model import Scenario
from fireteam.tactics.instructions import LARGEST
from fireteam.tactics.node import Range

_USUAL_SCORE, _USUAL_GRENADES = 10, 2


def health(scenario: Scenario, _: int) -> Range:
    return Range(max(snap_health(bot.health) for bot in scenario.bots), scenario.own_side.health)


def armour(scenario: Scenario, _: int) -> Range:
    most = scenario.armour.most if scenario.armour else 0.0
    return Range(snap_health(most), most)


def ammo(scenario: Scenario, number: int) -> Range:
    weapon = list(scenario.weapons.values())[number]
    return Range(weapon.most_rounds, min(2 * weapon.pickup_rounds, weapon.most_rounds))


def score(scenario: Scenario, _: int) -> Range:
    return Range(LARGEST, (scenario.game.score_limit or _USUAL_SCORE) / 2, -LARGEST)


def influence(scenario: Scenario, _: int) -> Range:
    return Range(LARGEST, scenario.own_side.health + scenario.own_side.armour, -LARGEST)


def allies(scenario: Scenario, _: int) -> Range:
    return Range(max(side.count for side in scenario.sides.values()) - 1, scenario.own_side.count - 1)


def enemies(scenario: Scenario, _: int) -> Range:
    return Range(len(scenario.bots), len(scenario.other_bots))


def grenades(scenario: Scenario, _: int) -> Range:
    return Range(scenario.weapons[scenario.grenade].most_rounds if scenario.grenade else 0, _USUAL_GRENADES)


def share(_scenario: Scenario, _: int) -> Range:
    return Range(1.0, 1.0)


def time_left(scenario: Scenario, _: int) -> Range:
    return Range(LARGEST, scenario.game.time_limit, -LARGEST)


def time(scenario: Scenario, _: int) -> Range:
    return Range(LARGEST, scenario.game.time_limit / 2)


# The rest read LARGEST when their subject is unknown.


def enemy_health(scenario: Scenario, _: int) -> Range:
    return Range(LARGEST, max(scenario.sides[name].health for name in scenario.other_sides))


def memory(scenario: Scenario, _: int) -> Range:
    return Range(LARGEST, scenario.own_side.memory)


def distance(scenario: Scenario, _: int) -> Range:
    return Range(LARGEST, length(scenario.plan.width, scenario.plan.height) / 2)
