import math

import pytest

from fireteam.bot.intent import GoalKind
from tests.support import RAILGUN, Game, firing_range

ATTACK, DODGE, EXPLORE, GET_ITEM, HUNT, MOVE_TO, TRAVEL = (
    GoalKind[name] for name in ("ATTACK", "DODGE", "EXPLORE", "GET_ITEM", "HUNT", "MOVE_TO", "TRAVEL")
)


def agenda(game):
    """Bot 0's plans from the back to the front, each from its goal down to its running subgoal."""
    pilot = game.pilot(0)
    return [[goal.kind for goal in plan.goals[: plan.depth]] for plan in pilot.plans[: pilot.plan_count]]


def destination(game):
    pilot = game.pilot(0)
    plan = pilot.plans[pilot.plan_count - 1]
    return plan.goals[plan.depth - 1].x, plan.goals[plan.depth - 1].y


def test_attack_dodges_then_hunts_then_searches_then_explores():
    game = Game(firing_range(), "attack").place(0, 400, 500).place(1, 500, 500).run(15)
    assert agenda(game) == [[ATTACK, DODGE, TRAVEL]]
    game.place(1, 990, 990).run(15)
    assert (agenda(game), destination(game)) == ([[ATTACK, HUNT, TRAVEL]], (500, 500))
    assert agenda(game.run(120)) == [[ATTACK, HUNT, EXPLORE, TRAVEL]]
    assert agenda(game.run(200)) == [[ATTACK, EXPLORE, TRAVEL]]


def test_dodging_circles_the_target_either_way():
    sides = set()
    for seed in range(8):
        game = Game(firing_range(), "attack", seed=seed).place(0, 300, 500).place(1, 500, 500).run(200)
        x, y = game.position(0)
        assert math.dist((x, y), (500, 500)) == pytest.approx(200, abs=15)
        assert abs(y - 500) > 150
        sides.add(y > 500)
    assert sides == {True, False}


@pytest.mark.parametrize("seed", range(4))
def test_dodging_turns_away_from_a_wall(seed):
    game = Game(firing_range(), "attack", seed=seed).place(0, 300, 20).place(1, 500, 20)
    assert game.run(60).body(0).y > 70


def test_attack_closes_in_when_there_is_no_room_to_dodge():
    scenario = firing_range(level__height=40, level__starts=[[100, 20], [400, 20]])
    game = Game(scenario, "attack").run(100)
    assert (agenda(game), destination(game)) == ([[ATTACK, TRAVEL]], (400, 20))


def test_a_goal_put_in_front_gives_way_to_the_one_it_interrupted():
    game = Game(firing_range(), "if time > 0.4 and time < 9:\n move_to home\nelse:\n explore").run(15)
    wanted = destination(game)
    assert agenda(game.run(16)) == [[EXPLORE, TRAVEL], [MOVE_TO, TRAVEL]]
    game.place(0, 990, 10).run(520)
    assert (agenda(game), destination(game)) == ([[EXPLORE, TRAVEL]], wanted)


def test_a_finished_errand_resumes_the_earlier_goal_without_waiting_for_the_brain():
    scenario = firing_range(level__items=[{"kind": "railgun", "at": [150, 500]}], game__think_interval=1)
    game = Game(scenario, "if time < 1:\n explore\nelse:\n get_railgun").place(0, 100, 400).run(1)
    wanted = destination(game)
    game.run(59).place(0, 100, 500).run(1)
    assert agenda(game) == [[EXPLORE, TRAVEL], [GET_ITEM, TRAVEL]]
    game.run(55)
    assert game.body(0).rounds[RAILGUN] == 15
    assert (agenda(game), destination(game)) == ([[EXPLORE, TRAVEL]], wanted)


def test_an_item_in_a_corner_can_be_fetched():
    game = Game(firing_range(level__items=[{"kind": "railgun", "at": [0, 0]}]), "get_railgun")
    assert game.place(0, 100, 100, (-0.6, -0.8)).run(200).body(0).rounds[RAILGUN] == 15


def test_fetching_explores_until_an_item_is_known_and_then_takes_the_nearest():
    items = [{"kind": "railgun", "at": [x, 500]} for x in (400, 250)] + [
        {"kind": "shotgun", "at": [150, 520]}
    ]
    game = Game(firing_range(level__items=items), "get_railgun").place(0, 100, 500, (-1, 0)).run(15)
    assert agenda(game) == [[GET_ITEM, EXPLORE, TRAVEL]]
    game.place(0, 100, 500).run(1)
    assert (agenda(game), destination(game)) == ([[GET_ITEM, TRAVEL]], (250, 500))


def test_a_bot_that_makes_no_headway_picks_another_point():
    game = Game(firing_range(), "explore").run(1)
    wanted = destination(game)
    allowed = int(math.dist(wanted, (100, 500))) + 60
    for _ in range(allowed // 5 - 1):
        assert destination(game.place(0, 100, 500).run(5)) == wanted
    assert destination(game.place(0, 100, 500).run(30)) != wanted


def test_exploring_covers_the_arena():
    game = Game(firing_range(squad__view_distance=0, game__time_limit=1000), "explore")
    cells = {(x // 250, y // 250) for x, y in (game.run(50).position(0) for _ in range(1000))}
    assert len(cells) == 16


def test_scanning_finds_an_enemy_behind_without_moving():
    for action, found in (("wait", False), ("scan", True)):
        game = Game(firing_range(), action).place(0, 500, 500).place(1, 300, 500).run(60)
        assert (game.contact(0, 1).in_view, game.position(0)) == (found, (500, 500))


def test_a_bot_faster_than_its_own_body_still_arrives():
    game = Game(firing_range(squad__speed=3000), "move_to map_center").run(120)
    assert math.dist(game.position(0), (500, 500)) <= 10
