"""The GP paper's phenotypic analysis (V, and its appendix): from records to roles."""

import math
from collections.abc import Mapping

import numpy as np

from fireteam.analysis.agent_stats import AgentStats, Floats, mean_of_known
from fireteam.scenario.model import Scenario

# The paper gives only C. The rest make 0.25 an even chance for each role: docs/roles.md says how.
DEATH_PENALTY = 30.0  # C.
LOGISTIC_R, LOGISTIC_S = 50.0, 16.0
# In body radii.
ENEMY_BOUNDARY, ALLY_BOUNDARY, EVADER_BOUNDARY, COHESIVE_BOUNDARY = 3.0, 30.0, 200.0, 1.5

BANDS = ("weak", "fair", "strong", "very strong")
_BAND_EDGES = (0.2, 0.4, 0.6, 0.8)
_DECOY_WEIGHT = 0.5
_PAPER_TEAM_SIZE = 5
_TRAITS = ("health_preserver", "cohesive")  # How an agent fares, rather than what it does.


def _as_one_of_five(attention: Floats, agents: int) -> Floats:
    """Put a share of the enemies' attention on the paper's scale, where an even share is a fifth.

    Otherwise both of a pair would be decoys. One who is alone draws fire from nobody.
    """
    return attention ** math.log(_PAPER_TEAM_SIZE, agents) if agents > 1 else np.zeros_like(attention)


def memberships(records: AgentStats, scenario: Scenario) -> dict[str, Floats]:
    """Each record's degree of membership in each role, by the paper's appendix.

    A distance under one radius counts as one radius. A term whose distance is unknown counts as 0.
    """
    members = scenario.own_side.members
    radius = np.array([bot.radius for bot in members])[records.agent]
    health = np.array([bot.health for bot in members])[records.agent]
    lifetime = np.maximum(records.lifetime, 1)
    enemy = np.maximum(records.enemy_distance / radius, 1.0)
    allies = mean_of_known(records.ally_distances) / radius
    nearest_ally = np.maximum(mean_of_known(records.ally_distances[:, :1]) / radius, 1.0)
    penalty = np.where(records.survived, 1.0, np.exp(-DEATH_PENALTY / lifetime))
    # The nearest of many enemies is always close, so a decoy is measured from them all, as from its allies.
    enemies = np.maximum(records.enemies_distance / radius, 1.0)
    exposure = np.nan_to_num(ENEMY_BOUNDARY / enemies * allies / ALLY_BOUNDARY)
    attention = _as_one_of_five(records.enemy_attention / lifetime, len(members))
    degrees = {"decoy": _DECOY_WEIGHT * (exposure + attention)}
    for index, (name, weapon) in enumerate(scenario.weapons.items()):
        most = weapon.pellets * (weapon.damage + weapon.blast_damage) * weapon.shots_per_second
        degrees[f"{name}_attacker"] = records.damage[:, index] / ((most or np.inf) * lifetime)
    degrees["evader"] = enemy / EVADER_BOUNDARY * penalty
    degrees["health_preserver"] = records.average_health / health * penalty
    degrees["cohesive"] = COHESIVE_BOUNDARY / nearest_ally
    return {role: np.nan_to_num(degree) for role, degree in degrees.items()}


def probability(degree: Floats) -> Floats:
    return np.asarray(1.0 / (1.0 + LOGISTIC_R * np.exp(-degree * LOGISTIC_S)))


def agent_vectors(lives: AgentStats, scenario: Scenario) -> list[dict[str, float]]:
    """For each agent, each role's mean probability over the games. In a game, a life counts by its length."""
    agents = scenario.own_side.count
    place, lifetime = lives.game * agents + lives.agent, np.maximum(lives.lifetime, 1)
    weights = lifetime / np.bincount(place, lifetime)[place]
    means = {
        role: np.bincount(place, weights * probability(degrees)).reshape(-1, agents).mean(axis=0)
        for role, degrees in memberships(lives, scenario).items()
    }
    return [{role: float(means[role][agent]) for role in means} for agent in range(agents)]


def team_vector(agents: list[dict[str, float]]) -> list[int]:
    """Count the agents in each of the four bands of each role. A probability under 0.2 is in no band."""
    bands = np.digitize([list(agent.values()) for agent in agents], _BAND_EDGES)
    return [int((column == band + 1).sum()) for column in bands.T for band in range(len(BANDS))]


def leading_role(agent: Mapping[str, float]) -> str | None:
    """The likeliest role, if any counts. A trait leads only where no other role is fair or better."""
    doing = max((role for role in agent if role not in _TRAITS), key=agent.__getitem__)
    role = doing if agent[doing] >= _BAND_EDGES[1] else max(agent, key=agent.__getitem__)
    return role if agent[role] >= _BAND_EDGES[0] else None
