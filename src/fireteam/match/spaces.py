"""The names of a learner's actions and observations, in a scenario."""

from collections.abc import Sequence
from typing import NamedTuple

from fireteam.bot.belief import HEALTH_PACK
from fireteam.bot.intent import GoalKind
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.jit.records import as_numpy
from fireteam.match.encounter_actions import encounter_actions
from fireteam.scenario.fields import ticks
from fireteam.scenario.model import Scenario
from fireteam.sim.encounter_observations import ENCOUNTER_FEATURES
from fireteam.sim.observations import BOT_FEATURES, ITEM_FEATURES, OWN_FEATURES, Menu, Requirement
from fireteam.sim.surroundings import SURROUNDING_FEATURES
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


def choices_in(scenario: Scenario, *, is_alone: bool) -> list[Choice]:
    """An encounter's come last, so that the others have the same numbers with or without them."""
    choices = [Choice(tree, _needs_of(tree)) for tree in _plain_trees(scenario, is_alone)]
    if scenario.is_encounter:
        choices += [
            Choice(tree, 1 << Requirement.LIFE | 1 << need) for tree, need in encounter_actions(scenario)
        ]
    return choices


def _plain_trees(scenario: Scenario, is_alone: bool) -> list[Tree]:
    """`wait`, every other goal of version 1 of the tactics language, and `move_to` each of its positions."""
    nodes = nodes_for(scenario, ["cover"] if scenario.plan.has_walls else [])
    leaves = [Tree(node) for node in nodes.values() if not node.children]
    goals = sorted(
        (each for each in leaves if each.node.type is Type.ACTION), key=lambda each: each.node.name != "wait"
    )
    places = [each for each in leaves if each.node.type is Type.POSITION]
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
        *(SURROUNDING_FEATURES if scenario.plan.has_walls else ()),
    )


def fill_menu(
    menu: Menu,
    scenario: Scenario,
    side: str,
    choices: Sequence[Choice],
    programs: Sequence[int],
    step_seconds: float,
) -> None:
    """`programs` has the start of each choice's code. A step is a whole number of thinks."""
    kinds, bots = list(item_kinds(scenario).values()), scenario.bots_of(side)
    think = ticks(scenario.game.think_interval, least=1)
    menu.side, menu.first_bot, menu.bot_count = list(scenario.sides).index(side), bots.start, len(bots)
    menu.step_ticks = max(round(step_seconds * TICKS_PER_SECOND / think), 1) * think
    menu.kind_count, menu.action_count = len(kinds), len(choices)
    menu.feature_count = len(observation_names(scenario, side))
    as_numpy(menu.kinds)[: len(kinds)] = kinds
    as_numpy(menu.actions)[: len(choices)] = [
        (at, each.needs) for at, each in zip(programs, choices, strict=True)
    ]
