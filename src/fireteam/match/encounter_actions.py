"""The actions that an encounter appends to a learner's: drills, some queries, routes and markers."""

from fireteam.bot.intent import GoalKind
from fireteam.scenario.model import Scenario
from fireteam.sim.observations import Requirement
from fireteam.tactics.node import Need, Node, Type
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.tree import Tree, branch, from_prefix

# Each tree in prefix form, with what opens it. Trained policies rely on the order.
_DRILLS = {
    "take_cover": Requirement.CLUE,
    "fight": Requirement.ENEMY,
    "investigate": Requirement.CLUE,
    "search": Requirement.LIFE,
    "throw": Requirement.THROW,
    "reload": Requirement.SPENT_ROUNDS,
    "play_objective": Requirement.LIFE,
    "hold here": Requirement.LIFE,
    "crouched hold here": Requirement.LIFE,
    "peek covered sees_enemy here": Requirement.CLUE,
    "peek covered sees_enemy range here weapon_range": Requirement.CLUE,
    "suppress sees_enemy here": Requirement.CLUE,
    "move_to flanks_enemy range here weapon_range": Requirement.CLUE,
    "unseen holding_fire move_to flanks_enemy range here weapon_range": Requirement.CLUE,
    "move_to cuts_off here": Requirement.CLUE,
    "hold covered objective": Requirement.LIFE,
}
_ALWAYS_OF_USE = ("weapon_range",)  # Though no search offers it.


def encounter_actions(scenario: Scenario) -> list[tuple[Tree, Requirement]]:
    """The drills that the rules have a use for, then a patrol of each route and a hold of each marker."""
    nodes = nodes_for(scenario)
    drills = [(from_prefix(prefix, nodes), need) for prefix, need in _DRILLS.items()]
    landmarks = [node for node in nodes.values() if Need.LANDMARKS in node.needs]
    patrols = [Tree(node) for node in landmarks if node.is_goal(GoalKind.PATROL)]
    posts = [branch("hold", Tree(node)) for node in landmarks if node.type is Type.POSITION]
    return [
        *(each for each in drills if all(_is_of_use(part.node, scenario) for part in each[0].walk())),
        *((tree, Requirement.LIFE) for tree in (*patrols, *posts)),
    ]


def _is_of_use(node: Node, scenario: Scenario) -> bool:
    return node.applies is None or node.name in _ALWAYS_OF_USE or node.applies(scenario)
