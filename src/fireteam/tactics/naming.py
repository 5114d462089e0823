"""Names for the roles and plays that a search has made, which say more than their numbers."""

from collections import Counter
from dataclasses import replace
from string import ascii_lowercase

from fireteam.tactics.squad import Squad
from fireteam.tactics.tree import Agent, Tree

# A role gets the first name for which its tree has one of the words. The more telling words come first.
_NAMES = {
    "flanker": {"flanks_enemy", "behind_enemy", "left_of_enemy", "right_of_enemy"},
    "gunner": {"suppress"},
    "peeker": {"peek"},
    "duellist": {"fight", "dodging"},
    "skirmisher": {"away_from_enemy", "take_cover"},
    "sentry": {"covered", "patrol"},
    "attacker": {"attack", "enemy", "sees_enemy"},
    "runner": {"play_objective", "objective", "zone"},
    "scout": {"search", "investigate", "explore"},
}
_OTHERWISE = "soldier"


def with_telling_names(mix: Squad) -> Squad:
    """Each role is named for what it does. The plays become `plan_a`, `plan_b` and so on, in their order."""
    counts, names = Counter[str](), {}
    for role in mix.agents:
        name = _name_of(role.tree)
        counts[name] += 1
        names[role.name] = name if counts[name] == 1 else f"{name}_{counts[name]}"
    plays = (
        replace(play, name=f"plan_{ascii_lowercase[place]}", roles=tuple(names[role] for role in play.roles))
        for place, play in enumerate(mix.plays)
    )
    roles = (Agent(names[role.name], role.tree) for role in mix.agents)
    return replace(mix, agents=tuple(roles), plays=tuple(plays))


def _name_of(tree: Tree) -> str:
    words = {part.node.name for part in tree.walk()}
    return next((name for name, telling in _NAMES.items() if words & telling), _OTHERWISE)
