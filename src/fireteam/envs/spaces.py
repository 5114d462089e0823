"""The names of a learner's actions and observations, in a scenario."""

from typing import NamedTuple

from fireteam.bot.belief import HEALTH_PACK
from fireteam.bot.intent import GoalKind
from fireteam.envs.encounter_actions import encounter_actions
from fireteam.scenario.model import Scenario
from fireteam.sim.encounter_observations import ENCOUNTER_FEATURES
from fireteam.sim.observations import BOT_FEATURES, ITEM_FEATURES, OWN_FEATURES, Requirement
from fireteam.tactics.node import Need, Type
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.printing import action_lines
from fireteam.tactics.tree import Tree, branch


class Choice(NamedTuple):
    """One of a learner's actions."""

    tree: Tree
    needs: int  # The bits of the requirements that open it.

    @property
    def name(self) -> str:
        return next(action_lines(self.tree)).text


def choices_in(scenario: Scenario, side: str) -> list[Choice]:
    """An encounter's come last, so that the others have the same numbers with or without them."""
    choices = [Choice(tree, _needs_of(tree)) for tree in _plain_trees(scenario, side)]
    if scenario.is_encounter:
        choices += [
            Choice(tree, 1 << Requirement.LIFE | 1 << need) for tree, need in encounter_actions(scenario)
        ]
    return choices


def _plain_trees(scenario: Scenario, side: str) -> list[Tree]:
    """`wait`, every other goal of version 1 of the tactics language, and `move_to` each of its positions."""
    nodes = nodes_for(scenario, ["cover"] if scenario.plan.has_walls else [])
    leaves = [Tree(node) for node in nodes.values() if not node.children]
    goals = sorted(
        (each for each in leaves if each.node.type is Type.ACTION), key=lambda each: each.node.name != "wait"
    )
    places = [each for each in leaves if each.node.type is Type.POSITION]
    is_alone = scenario.sides[side].count == 1
    return goals + [branch("move_to", each) for each in places if not (is_alone and each.uses(Need.ALLIES))]


def _needs_of(tree: Tree) -> int:
    node = (tree.children[0] if tree.children else tree).node
    if node.is_goal(GoalKind.WAIT):
        return 0
    needs = [Requirement.LIFE.value]
    if node.is_goal(GoalKind.GET_ITEM):
        needs.append(node.operand)
    elif node.is_goal(GoalKind.ATTACK) or tree.uses(Need.ENEMY):
        needs.append(Requirement.ENEMY)
    elif tree.uses(Need.ALLIES):
        needs.append(Requirement.ALLY)
    return sum(1 << need for need in needs)


def item_kinds(scenario: Scenario) -> dict[str, int]:
    fetching = (node for node in nodes_for(scenario).values() if node.is_goal(GoalKind.GET_ITEM))
    kinds = {node.name.removeprefix("get_"): node.operand for node in fetching}
    return {"health": HEALTH_PACK} | kinds


def observation_names(scenario: Scenario, side: str) -> tuple[str, ...]:
    count = scenario.sides[side].count
    others = [f"ally_{number}" for number in range(1, count)]
    others += [f"enemy_{number}" for number in range(1, len(scenario.bots) - count + 1)]
    return (
        *OWN_FEATURES,
        *(f"rounds.{weapon}" for weapon in scenario.weapons),
        *(f"{other}.{feature}" for other in others for feature in BOT_FEATURES),
        *(f"item.{kind}.{feature}" for kind in item_kinds(scenario) for feature in ITEM_FEATURES),
        *(ENCOUNTER_FEATURES if scenario.is_encounter else ()),
    )
