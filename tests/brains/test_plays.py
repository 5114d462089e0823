"""Plays and roles, keeping to a goal, and luck."""

from collections import Counter

import pytest

from fireteam.bot.intent import GoalKind
from fireteam.sim.casting import rank_of
from tests.encounters import THINK, Skirmish, encounter, version_2
from tests.tactics.test_simplifying import choice

GOALS = {GoalKind.WAIT: "w", GoalKind.SCAN: "s", GoalKind.EXPLORE: "e", GoalKind.ATTACK: "a"}
ROLES = "role w: wait\nrole s: scan\nrole e: explore\nrole a: attack\n"


def game_of(plays, count=4, roles=ROLES, **changes):
    scenario = encounter(squad__count=count, squad__view_distance=0, **changes)
    return Skirmish(scenario, version_2(roles + plays, scenario))


def cast(game):
    """A letter for each bot's goal, and a dash for the fallen."""
    bots = game.scenario.own_bots
    return "".join(GOALS[game.intent(bot).goal] if game.world.bots[bot].alive else "-" for bot in bots)


def draws(game, games=600):
    seen = Counter()
    for seed in range(games):
        game.start(seed)
        seen[cast(game.run(1))] += 1 / games
    return seen


@pytest.mark.parametrize(("count", "expected"), [(2, "ws"), (3, "wse"), (7, "wsewsew")])
def test_roles_go_out_in_order_and_repeat(count, expected):
    assert cast(game_of("play p: w, s, e", count).run(1)) == expected


def test_a_side_draws_one_play_by_weight_from_those_that_hold():
    plays = "play p, weight 6: w\nplay q, weight 3, when calm: s\nplay r: e\n"
    plays += "play never, weight 90, when not calm: a\nplay spare, weight 0: a"
    assert draws(game_of(plays, 2)) == pytest.approx({"ww": 0.6, "ss": 0.3, "ee": 0.1}, abs=0.05)


def test_a_play_lasts_while_it_holds_and_a_weight_of_0_is_a_last_resort():
    game = game_of("play spare, weight 0: w\nplay early, when time > 0.4 and time < 0.9: s, e", 2)
    assert [cast(game.run(THINK)) for _ in range(5)] == ["ww", "ww", "se", "se", "ww"]


def test_the_draw_stands_all_game():
    game = game_of("play p: w\nplay q: s", 2)
    assert len({cast(game.run(THINK)) for _ in range(30)}) == 1


def test_when_no_play_holds_the_last_one_stands_or_else_the_first():
    game = game_of("play p, when time > 9: w\nplay q, when time == 0.25: s", 1)
    assert [cast(game.run(THINK)) for _ in range(4)] == ["w", "s", "s", "s"]


def test_the_first_who_is_alive_calls_the_play_for_all():
    game = game_of("play near, when home_distance < 50: w\nplay far, weight 0: s", 3).place(1, 900, 900)
    assert cast(game.run(1)) == "www"
    assert cast(game.fell(0).run(THINK)) == "-ss"


@pytest.mark.parametrize(
    ("fallen", "expected"),
    [([3], "wse-"), ([0], "-sew"), ([1], "w-es"), ([0, 3], "-sw-"), ([0, 1, 2], "---w")],
)
def test_the_last_roles_give_way_to_refill_the_first(fallen, expected):
    game = game_of("play p: w, s, e, a").run(1)
    for bot in fallen:
        game.fell(bot).run(THINK)
    assert cast(game) == expected


def test_whoever_lives_the_first_roles_are_each_filled_once():
    for living in range(1, 2**8):
        places = [place for place in range(8) if living >> place & 1]
        assert sorted(rank_of(living, place) for place in places) == list(range(len(places)))


def test_one_who_respawns_takes_its_role_back():
    game = game_of("play p: w, s", 2, game__end="time", game__respawn=1).fell(0)
    assert [cast(game.run(ticks)) for ticks in (2 * THINK, 4 * THINK)] == ["-w", "ws"]


def test_plays_work_on_a_side_that_is_not_the_first():
    game = game_of("play p: w, s, e", game__side="enemy", enemy__count=3)
    assert cast(game.fell(4).run(THINK + 1)) == "-sw"


def role(name, action):
    return f"role {name}:\n " + action.replace("\n", "\n ") + "\n"


@pytest.mark.parametrize(
    ("kept", "expected"), [(1, "sssswww"), (0.6, "ssswwww"), (0, "swwwwww"), (-1, "swwwwww")]
)
def test_for_keeps_to_a_goal_until_the_first_think_after_its_time(kept, expected):
    game = game_of("", 1, role("r", choice("time == 0", f"scan for {kept}")))
    assert "".join(cast(game.run(THINK)) for _ in range(7)) == expected


def test_a_new_role_or_a_new_life_cuts_it_short():
    game = game_of("play p: w, keeper", 2, ROLES + role("keeper", "scan for 99")).run(1)
    assert [cast(game), cast(game.fell(0).run(THINK))] == ["ws", "-w"]
    game = game_of("", 1, role("r", choice("time == 0", "scan for 99")), game__end="time", game__respawn=0)
    assert [cast(game.run(60)), cast(game.fell(0).run(60))] == ["s", "w"]


def test_luck_is_drawn_once_for_each_bot_in_a_game():
    game = game_of("", 2, role("r", choice("luck < 0.3", "scan")), game__end="time", game__respawn=0)
    assert draws(game) == pytest.approx({"ss": 0.09, "sw": 0.21, "ws": 0.21, "ww": 0.49}, abs=0.05)
    luck = game.belief(0).luck
    assert game.fell(0).run(120).belief(0).luck == luck
