"""The GP paper's generic teams (VI): desirability bots in two groups, each with two high biases."""

from itertools import combinations, product

from fireteam.core.errors import InputError, suggest
from fireteam.scenario.model import Scenario
from fireteam.teams.settings import Brain
from fireteam.teams.team import DESIRABILITY, Team

GENERIC = "generic"
_HIGH, _LOW = 1.5, 0.5
_HIGH_BIASES = 2
_FIRST_GROUP = 3


def generic_names(scenario: Scenario) -> list[str]:
    """With the paper's three weapons to pick up, there are 100."""
    pairs = ["+".join(pair) for pair in combinations(_goals(scenario), _HIGH_BIASES)]
    return [f"{GENERIC}:{first}/{second}" for first, second in product(pairs, repeat=2)]


def generic_team(name: str, scenario: Scenario) -> Team:
    """From a name such as `generic:attack+railgun/health+shotgun`."""
    goals = _goals(scenario)
    groups = [group.split("+") for group in name.lower().removeprefix(f"{GENERIC}:").split("/")]
    if len(groups) != 2:
        raise InputError(f"{name}: name each group's high biases, as in {generic_names(scenario)[-1]}.")
    for goal in (goal for group in groups for goal in group if goal not in goals):
        raise InputError(f"{name}: there is no goal '{goal}'. {suggest(goal, goals)}")
    first, second = (
        Brain(brain=DESIRABILITY, biases={goal: _HIGH if goal in group else _LOW for goal in goals})
        for group in groups
    )
    apart = {number + 1: first for number in range(min(_FIRST_GROUP, scenario.own_side.count))}
    return Team(second, apart, source=name)


def _goals(scenario: Scenario) -> list[str]:
    """Exploring has no bias."""
    return ["health", "attack", *(name for name, weapon in scenario.weapons.items() if weapon.pickup_rounds)]
