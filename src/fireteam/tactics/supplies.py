"""What follows for tactics from the items that a level lacks, and the rules that a scenario leaves off."""

from collections.abc import Collection, Iterable

from fireteam.bot.intent import GoalKind
from fireteam.core.maths import snap_health
from fireteam.scenario.fields import ARMOUR_KIND, HEALTH_KIND, UNLIMITED
from fireteam.scenario.model import Scenario
from fireteam.scenario.sides import Bot
from fireteam.tactics.facts import Facts, Span
from fireteam.tactics.instructions import LARGEST
from fireteam.tactics.nodes import nodes_for

_NEVER_FOUND = Span(LARGEST, LARGEST)


def supply_facts(scenario: Scenario, also: Iterable[Scenario], bots: Collection[Bot]) -> Facts:
    """What holds for all of these bots. An item is lacked if neither this level nor any in `also` has it."""
    placed = scenario.placed_kinds.union(*(each.placed_kinds for each in also))
    lacked = {kind: name for kind, name in scenario.kind_names.items() if name not in placed}
    nodes = nodes_for(scenario).values()
    ammo = [node for node in nodes if node.kernel == "ammo"]
    rounds = {
        node.name: _own_rounds(scenario, lacked[node.operand], bots)
        for node in ammo
        if node.operand in lacked
    }
    spans, truths = dict(rounds), {}
    if scenario.grenade not in placed and not any(scenario.grenade in bot.loadout for bot in bots):
        truths["can_throw"], spans["grenades"] = False, Span(0.0, 0.0)
    if not any(weapon.magazine for weapon in scenario.weapons.values()):
        truths["reloading"], spans["magazine"] = False, Span(1.0, 1.0)
    if not any(bot.suppressed_spread for bot in bots):
        truths["suppressed"] = False
    if placed.isdisjoint(scenario.weapons):
        if any(span.low > 0 for span in rounds.values()):
            truths["armed"] = True
        elif all(span.high == 0 for span in rounds.values()):
            truths["armed"] = False
        spans["weapon_distance"], truths["weapon_known"] = _NEVER_FOUND, False
    if HEALTH_KIND not in placed:
        spans["health_distance"], truths["health_known"] = _NEVER_FOUND, False
    if ARMOUR_KIND not in placed:
        spans["armour"] = Span(0.0, max(snap_health(bot.armour) for bot in bots))
    futile = frozenset(
        node.name for node in nodes if node.is_goal(GoalKind.GET_ITEM) and node.operand in lacked
    )
    return Facts(spans, truths, futile)


def _own_rounds(scenario: Scenario, weapon: str, bots: Collection[Bot]) -> Span:
    """With no item to add to them, rounds run down from the loadout. Unlimited ones read as a full load."""
    loads, full = [bot.loadout.get(weapon, 0) for bot in bots], float(scenario.weapons[weapon].most_rounds)
    most = max(full if load == UNLIMITED else float(load) for load in loads)
    return Span(full if all(load == UNLIMITED for load in loads) else 0.0, most)
