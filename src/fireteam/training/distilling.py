"""Distilling any brain into tactics: watching what it does, and fitting a small tree to that for each bot."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import NONE, Body
from fireteam.bot.intent import GoalKind, Intent
from fireteam.core.errors import InputError
from fireteam.jit.calls import warm_up
from fireteam.jit.records import boxed, dtype_of
from fireteam.match.lineups import Player
from fireteam.match.seeds import Purpose, common_seeds
from fireteam.match.session import Session
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage_building import build_stage
from fireteam.sim.imitation import read_and_try
from fireteam.tactics.instructions import LARGEST, Instruction, Op
from fireteam.tactics.node import Node, Type
from fireteam.tactics.node_table import TACTICAL
from fireteam.tactics.nodes import nodes_for, nodes_to_search
from fireteam.tactics.simplifying import simplified
from fireteam.tactics.squad import Squad, numbered_squad
from fireteam.tactics.tree import Tree, branch, constant

GAMES_WATCHED = 100
_MOST_DECISIONS = 20_000  # Of each bot.
_MOST_GOALS = 5  # In a bot's tree, which the search will grow.
_LEAST_GAIN = 0.01  # Of Gini impurity, for a test to be worth its lines.
_PLACED = [GoalKind.MOVE_TO, GoalKind.PEEK, GoalKind.SUPPRESS, GoalKind.HOLD]
_FOOTWORK = [GoalKind.MOVE_TO, GoalKind.WAIT]


class Deed(NamedTuple):
    """An intent, as far as tactics can say it."""

    goal: int
    operand: int = 0  # Its kind of item, or its route.
    place: int = 0  # Which of the language's positions.
    wishes: int = 0
    manners: int = 0


class Decision(NamedTuple):
    readings: NDArray[np.float64]
    deed: Deed
    wished_range: float


def distilled(teacher: Player, scenario: Scenario, against: Player, seed: int) -> Squad:
    offered = nodes_to_search(scenario, [TACTICAL])
    questions = [Tree(each) for each in offered if each.op is Op.READ and each.name != "luck"]
    places = sorted(
        (Tree(each) for each in offered if each.op is Op.LOCATE), key=lambda each: each.prefix != "here"
    )
    watched = _watch(Session(scenario, build_stage(scenario)[0], teacher, against), questions, places, seed)
    if not all(watched):
        raise InputError(
            f"{teacher.source}: its games end before it decides anything, so it cannot be imitated."
        )
    nodes = list(nodes_for(scenario).values())
    trees = (_fitted(each, questions, _actions(each, places, nodes)) for each in watched)
    return simplified(numbered_squad(trees), scenario)


def _watch(
    session: Session, questions: Sequence[Tree], places: Sequence[Tree], seed: int
) -> list[list[Decision]]:
    bots, think = session.scenario.own_bots, int(session.stage.rules.think_ticks)
    moves = [branch("move_to", each) for each in places]
    code = np.frombuffer(
        bytearray(b"".join(each.code for each in (*questions, *moves))), dtype_of(Instruction)
    )
    starts = len(questions) + np.cumsum([0, *(each.size for each in moves[:-1])])
    tried, game = np.zeros(len(moves), dtype_of(Intent)), (boxed(session.match), boxed(session.stage))
    found: list[list[Decision]] = [[] for _ in bots]
    for game_seed in common_seeds(seed, Purpose.IMITATING, 0, 1, GAMES_WATCHED)[0].tolist():
        session.start(game_seed)
        session.step(1)
        while not session.is_over and max(map(len, found)) < _MOST_DECISIONS:
            for bot, own in zip(bots, found, strict=True):
                if session.bots["alive"][bot]:
                    readings, intent = np.zeros(len(questions)), session.minds[bot].intent
                    warm_up(read_and_try, *game, bot, code, starts, readings, tried)
                    deed = _deed_of(intent, session.bots[bot].belief.body, tried)
                    own.append(Decision(readings, deed, float(intent.wished_range)))
            session.step(think)
    return found


def _deed_of(intent: Intent, body: Body, tried: NDArray[Any]) -> Deed:
    """The steps of a brain that aims for itself are footwork, for which the language has one word."""
    goal, manners = int(intent.goal), int(intent.manners)
    if intent.takes_aim and intent.target != NONE and goal in _FOOTWORK:
        return Deed(GoalKind.FIGHT)
    if goal not in _PLACED:
        operands: dict[int, int] = {GoalKind.GET_ITEM: intent.item_kind, GoalKind.PATROL: intent.route}
        return Deed(goal, int(operands.get(goal, 0)), manners=manners)
    wanted, ways = (
        complex(intent.x - body.x, intent.y - body.y),
        tried["x"] - body.x + 1j * (tried["y"] - body.y),
    )
    misses = np.abs(ways - wanted) / np.maximum(np.abs(ways) + abs(wanted), np.finfo(float).tiny)
    place = np.argmin(np.where(tried["goal"] == GoalKind.MOVE_TO, misses, np.inf))
    return Deed(goal, 0, int(place), int(intent.wishes), manners)


def _actions(
    decisions: Sequence[Decision], places: Sequence[Tree], nodes: Sequence[Node]
) -> dict[Deed, Tree]:
    ranges = defaultdict(list)
    for decision in decisions:
        ranges[decision.deed].append(decision.wished_range)
    return {deed: _tree_of(deed, places[deed.place], median(own), nodes) for deed, own in ranges.items()}


def _tree_of(deed: Deed, place: Tree, wished_range: float, nodes: Sequence[Node]) -> Tree:
    for wish in (each for each in nodes if each.op is Op.WISH and each.operand & deed.wishes):
        place = Tree(wish, (place, constant(_rounded(wished_range)))[: len(wish.children)])
    goals = (each for each in nodes if each.is_goal(GoalKind(deed.goal)) and each.operand == deed.operand)
    goal = next(goals, branch("explore").node)  # As when a function fetches what the level has none of.
    tree = Tree(goal, (place,) if goal.children else ())
    for manner in (each for each in nodes if each.op is Op.MANNER and each.operand & deed.manners):
        tree = Tree(manner, (tree,))
    return tree


def _fitted(decisions: Sequence[Decision], questions: Sequence[Tree], actions: dict[Deed, Tree]) -> Tree:
    from sklearn.tree import DecisionTreeClassifier  # Slow to load.

    readings = np.array([each.readings for each in decisions])
    numbers, trees = {deed: number for number, deed in enumerate(actions)}, list(actions.values())
    model = DecisionTreeClassifier(
        max_leaf_nodes=_MOST_GOALS, min_impurity_decrease=_LEAST_GAIN, random_state=0
    )
    splits = model.fit(readings, [numbers[each.deed] for each in decisions]).tree_

    def tree_at(node: int) -> Tree:
        if (low := splits.children_left[node]) == NONE:
            return trees[int(splits.value[node].argmax())]
        below, above, place = tree_at(low), tree_at(splits.children_right[node]), splits.feature[node]
        if questions[place].node.type is Type.CONDITION:
            return branch("if", questions[place], above, below)
        bound = _round_bound(splits.threshold[node], readings[:, place])
        return branch("if", branch("<", questions[place], constant(bound)), below, above)

    return tree_at(0)


def _round_bound(threshold: float, readings: NDArray[np.float64]) -> float:
    """Halfway to the reading for "unknown" would look like a slip."""
    return _rounded(2 * readings[readings < threshold].max() + 1 if threshold > LARGEST / 4 else threshold)


def _rounded(value: float) -> float:
    return min(float(f"{value:.3g}"), LARGEST)
