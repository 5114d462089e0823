"""What each bot believed and why it acted, as a replay shows them."""

from pathlib import PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import LONG_AGO, NONE
from fireteam.bot.intent import GoalKind
from fireteam.bot.messages import Topic
from fireteam.bot.trail import FIRST_SPOT_LABEL
from fireteam.brains.command.obedience import Lapse
from fireteam.brains.desirability import FIRST_GOAL_LABEL
from fireteam.brains.influence.state import State
from fireteam.brains.influence.vectors import CONDITION_LABEL, SUPPORT_LABEL
from fireteam.jit.records import as_numpy
from fireteam.level.floorplan import SNAP
from fireteam.match.lineups import agent_at, squad_at
from fireteam.match.policies import Policy, fitted
from fireteam.match.recording import Recording, Tracks
from fireteam.match.session import Session
from fireteam.scenario.model import Scenario
from fireteam.scenario.opponents import PLAYERS
from fireteam.sim.state import BrainKind
from fireteam.tactics.instructions import LARGEST, Op
from fireteam.tactics.node import Type
from fireteam.tactics.node_table import SIGNAL_NAMES
from fireteam.tactics.printing import action_lines, play_text
from fireteam.tactics.squad import Squad
from fireteam.tactics.tree import Tree
from fireteam.teams.team import Team
from fireteam.viewer.packing import Json, pack

_NOTE_SCALE = 1000.0


def brain_of(session: Session, index: int) -> Json:
    player, place = session.player_of(index)
    if session.match.minds[index].seat.brain == BrainKind.PERSON:
        return {"kind": "person"}
    if agent := agent_at(player, place):
        return {"kind": "tactics", **_listing(agent.tree)}
    if squad := squad_at(player, place):
        return {"kind": "tactics", **_playbook(squad)}
    if isinstance(player, Policy):
        return {"kind": "policy", "name": PurePath(player.source).name, "actions": player.action_names}
    if not isinstance(player, Team):
        return {"kind": "function", "name": player.source}
    return {"kind": player.brain_of(place + 1).brain, "maneuvers": _maneuvers(player)}


def _maneuvers(team: Team) -> list[Json]:
    return [
        {"name": name, "phases": [{"name": each.phase, "groups": len(each.groups)} for each in phases]}
        for name, phases in team.playbook.maneuvers.items()
    ]


def _playbook(squad: Squad) -> Json:
    """The plays of `players` are only its way of drawing a stand-in."""
    return {
        "roles": [{"name": role.name, **_listing(role.tree)} for role in squad.agents],
        "plays": [{"name": play.name, "text": play_text(play)} for play in squad.plays],
        "isStandIn": squad.source == PLAYERS,
    }


def _listing(tree: Tree) -> Json:
    """Its lines, and the instructions that read the belief."""
    readings = {
        label: {"name": part.node.name, "isCondition": part.node.type is Type.CONDITION}
        for label, part in enumerate(tree.in_running_order())
        if part.node.op is Op.READ
    }
    return {"lines": [line._asdict() for line in action_lines(tree)], "readings": readings}


def vocabulary(scenario: Scenario) -> Json:
    """The meaning of the numbers in the tracks."""
    goals = {FIRST_GOAL_LABEL + goal: goal_name(goal) for goal in GoalKind}
    return {
        "desires": {kind: f"get {name}" for kind, name in scenario.kind_names.items()} | goals,
        "states": [state.name.lower() for state in State],
        "lapses": ["" if each is Lapse.NONE else each.name.lower().replace("_", " ") for each in Lapse],
        "conditionLabel": CONDITION_LABEL,
        "supportLabel": SUPPORT_LABEL,
        "orderBit": 1 << Topic.ORDER | 1 << Topic.CALL_OUT,
        "calls": [*SIGNAL_NAMES, "rally"],
        "unknown": LARGEST,
    }


def note_tracks(recording: Recording) -> Json:
    """The brains' own, without those of position queries."""
    rounds = recording.notes
    notes = np.concatenate(rounds)
    is_own = notes["label"] < FIRST_SPOT_LABEL
    notes, starts = notes[is_own], np.cumsum([0, *map(len, rounds)])
    return {
        "first": pack(np.append(0, np.cumsum(is_own))[starts]),
        "bot": pack(notes["bot"]),
        "label": pack(notes["label"], order=0),
        "value": pack(notes["value"].clip(-LARGEST, LARGEST), _NOTE_SCALE, order=0),
    }


def mind_tracks(session: Session, recording: Recording, rough: float) -> tuple[Json, list[list[list[str]]]]:
    """The tracks, and the goal stacks that one of them counts through."""
    thinks = recording.thinks
    now = (np.arange(len(thinks["known"])) * session.stage.rules.think_ticks)[:, None, None]
    known, has_order = thinks["known"], _has_order(thinks)
    has_rally = thinks["rally_stamp"] != LONG_AGO
    is_there = (thinks["item_found_tick"] > thinks["item_missed_tick"]) | (now >= thinks["item_back_tick"])
    path_x, path_y, path_length = _paths(session, thinks)
    stack_numbers, stacks = _goal_stacks(session.scenario, thinks)
    tracks = {
        **{
            name: pack(thinks[name])
            for name in ("known", "target", "rounds", "state", "instinct", "topics", "calls")
        },
        **{name: pack(thinks[name] * known, rough) for name in ("x", "y")},
        "inView": pack(thinks["in_view"]),
        "age": pack((now - thinks["sensed_tick"]) * known),
        "damage": pack(thinks["damage"].clip(max=LARGEST) * known, SNAP),
        "itemKnown": pack(thinks["item_kind"] != NONE),
        "itemThere": pack(is_there),
        "total": pack(
            (thinks["total"] * [bot.health for bot in session.scenario.bots]).clip(-LARGEST, LARGEST), SNAP
        ),
        "maneuver": pack(np.where(has_order, thinks["order_maneuver"], NONE)),
        **{
            f"order{name.title()}": pack(np.where(has_order, thinks[f"order_{name}"], NONE))
            for name in ("phase", "group", "target", "backup")
        },
        "lapse": pack(thinks["lapse"] * has_order),
        "prey": pack(np.where(has_order & (thinks["state"] == State.CONTROLLER.value), thinks["prey"], NONE)),
        "orderX": pack(thinks["order_x"] * has_order, rough),
        "orderY": pack(thinks["order_y"] * has_order, rough),
        "hasRally": pack(has_rally),
        "rallyX": pack(thinks["rally_x"] * has_rally, rough),
        "rallyY": pack(thinks["rally_y"] * has_rally, rough),
        "pathX": pack(path_x, rough),
        "pathY": pack(path_y, rough),
        "pathLength": pack(path_length),
        "goals": pack(stack_numbers),
        "action": pack(_actions(session, thinks)),
    }
    return tracks, stacks


def order_marks(session: Session, recording: Recording) -> list[Json]:
    """Each time that a controller orders another maneuver than its side last had from it."""
    thinks, rules = recording.thinks, session.stage.rules
    last: dict[int, tuple[int, int]] = {}
    marks = []
    for think, bot in np.argwhere(_has_order(thinks) & (thinks["state"] == State.CONTROLLER.value)).tolist():
        tick, maneuver = think * int(rules.think_ticks) + 1, int(thinks["order_maneuver"][think, bot])
        side = rules.profiles[bot].side
        if recording.ticks["health"][tick, bot] > 0 and last.get(side) != (bot, maneuver):
            last[side] = bot, maneuver
            marks.append({"tick": tick, "bot": bot, "maneuver": maneuver})
    return marks


def _actions(session: Session, thinks: Tracks) -> NDArray[np.int64]:
    """What each policy chose. Its actions' trees lie end to end, and its bot follows one of them."""
    actions, sides = np.zeros_like(thinks["program"]), list(session.scenario.sides)
    for bot, first in enumerate(session.minds["seat"]["first_action"]):
        player, _ = session.player_of(bot)
        if isinstance(player, Policy):
            trees = fitted(player, session.scenario, sides[session.stage.rules.profiles[bot].side]).trees
            ends = first + np.cumsum([tree.size for tree in trees])
            actions[:, bot] = np.searchsorted(ends, thinks["program"][:, bot], side="right")
    return actions


def _has_order(thinks: Tracks) -> NDArray[np.bool_]:
    in_a_team = np.isin(thinks["state"], (State.CONTROLLER.value, State.MEMBER.value))
    return np.asarray(in_a_team & (thinks["order_maneuver"] != NONE))


def _paths(session: Session, thinks: Tracks) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """A path's first point is its end. The waypoints on the way there follow."""
    nodes, waypoints = as_numpy(session.stage.level.nodes), thinks["waypoints"]
    is_travelling = (thinks["goal"] == GoalKind.TRAVEL.value) & (thinks["plan_count"] > 0)
    is_used = np.dstack([is_travelling, waypoints != NONE]) & is_travelling[..., None]
    x, y = (np.dstack([thinks[f"goal_{axis}"], nodes[axis][waypoints]]) * is_used for axis in "xy")
    return x, y, is_used.sum(axis=-1)


def _goal_stacks(scenario: Scenario, thinks: Tracks) -> tuple[NDArray[Any], list[list[list[str]]]]:
    """A stack is its plans, front first, and a plan is its goal and the subgoals under that."""
    most = max(int(thinks["plan_count"].max()), 1)
    goals, depths = thinks["plan_goals"][:, :, :most], thinks["plan_depth"][:, :, :most, None]
    is_running = np.arange(goals.shape[-1]) < np.maximum(depths, 1)
    plans = np.concatenate([thinks["plan_item"][:, :, :most, None], np.where(is_running, goals, NONE)], -1)
    plans[np.arange(most) >= thinks["plan_count"][..., None]] = NONE
    numbers: dict[bytes, int] = {}
    rows = plans.astype(np.int8).reshape(-1, *plans.shape[2:])
    found = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])
    items = scenario.kind_names
    stacks = [
        [
            [goal_name(goal, items.get(item)) for goal in chain if goal != NONE]
            for item, *chain in np.frombuffer(row, np.int8).reshape(most, -1)[::-1].tolist()
            if chain[0] != NONE
        ]
        for row in numbers
    ]
    return found.reshape(plans.shape[:2]), stacks


def goal_name(goal: int, item: str | None = None) -> str:
    return (
        f"get {item}" if item and goal == GoalKind.GET_ITEM else GoalKind(goal).name.lower().replace("_", " ")
    )
