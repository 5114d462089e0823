"""What a squad needs of a game, beyond its bodies, so that an export can say so."""

from fireteam.scenario.model import Scenario
from fireteam.tactics.squad import Squad

_OF_ITEMS = {"health_distance", "health_known", "weapon_distance", "weapon_known", "nearest_weapon", "armed"}


def needs_of(squad: Squad, scenario: Scenario) -> dict[str, str]:
    """For each call or field, by its name in Python, why it is needed."""
    names = {part.node.name for tree in squad.trees for part in tree.walk()}
    own = [scenario.bots[bot] for bot in scenario.own_bots]
    has_grenades = [scenario.grenade in bot.loadout for bot in scenario.bots]
    uses_items = bool(names & _OF_ITEMS) or any(name.startswith("get_") for name in names)
    needs = {
        "shot": ("It hears the enemy's shots, and near misses spoil its aim.", True),
        "hit": ("It feels where a hit came from, and counts the damage that it deals.", True),
        "crouching": ("It crouches behind low cover.", len(scenario.plan.cover.segments) > 0),
        "throw_at": (
            "It throws grenades.",
            "throw" in names and any(scenario.grenade in bot.loadout for bot in own),
        ),
        "grenade": ("It flees grenades, its own too.", any(has_grenades)),
        "pickups": ("It looks for items.", uses_items),
        "score_lead": ("It reads the score.", "score_lead" in names),
    }
    return {name: reason for name, (reason, is_needed) in needs.items() if is_needed}
