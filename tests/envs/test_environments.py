import copy
import gc
import re
import sys

import numpy as np
import psutil
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import fireteam
from fireteam import intents
from tests.support import DOORS, EXAMPLE, ROOT, firing_range, squad

SHORT = {"game.time_limit": 15}
DEATHMATCH = fireteam.load_scenario("deathmatch-4v4", map="rooms", settings=SHORT)
YARD = fireteam.load_scenario(ROOT / "tests" / "fixtures" / "scenario-format-2.toml")
SETTINGS = {
    "an encounter": {"scenario": YARD, "against": "players"},
    "its attacker": {"scenario": YARD, "side": "player", "against": "influence"},
    "juggernaut": {"scenario": "juggernaut"},
    "self-play": {"scenario": YARD, "side": "all"},
    "the enemy's side": {"scenario": "juggernaut", "side": "enemy", "against": EXAMPLE},
    "respawning": {"scenario": DEATHMATCH, "side": list(DEATHMATCH.sides)[1], "against": "command"},
    "six sides": {
        "scenario": fireteam.load_scenario("raven", settings=SHORT),
        "against": lambda _: intents.attack(),
    },
}


def always(env, action):
    return np.full((env.worlds, len(env.agents)), env.action_names.index(action))


def play_out(env, action):
    steps = [env.reset(seed=3)]
    while not (steps[-1].terminated[0] or steps[-1].truncated[0]):
        steps.append(env.step(always(env, action)))
    return steps


@pytest.mark.parametrize("name", SETTINGS)
def test_pettingzoos_own_tests_pass(name):
    parallel_api_test(fireteam.parallel_env(**SETTINGS[name]), num_cycles=1000)
    parallel_seed_test(lambda: fireteam.parallel_env(**SETTINGS[name]), num_cycles=40)


@pytest.mark.parametrize("name", SETTINGS)
def test_observations_and_states_stay_in_their_spaces(name):
    env = fireteam.parallel_env(**SETTINGS[name])
    observations, _ = env.reset(seed=1)
    for agent in env.agents:
        env.action_space(agent).seed(1)
    while env.agents:
        actions = {
            agent: env.action_space(agent).sample(observations[agent]["action_mask"]) for agent in env.agents
        }
        observations, *_ = env.step(actions)
        assert all(env.observation_space(agent).contains(each) for agent, each in observations.items())
        assert env.state_space.contains(env.state())


@pytest.mark.parametrize("action", ["attack", "get_railgun", "move_to behind_enemy"])
@pytest.mark.parametrize("level", [None, DOORS])
@pytest.mark.parametrize("side", ["squad", "enemy"])
def test_one_action_throughout_is_the_game_of_that_tactic(action, level, side):
    rules = fireteam.load_scenario("juggernaut", map=level)
    env = fireteam.batched_env(rules, worlds=1, side=side, shaping=0)
    steps = play_out(env, action)
    first, second = [squad(action), "desirability"][:: 1 if side == "squad" else -1]
    game = fireteam.Game(rules, first, against=second, seed=int(env.game_seeds[0]))
    game.step(10_000)
    result = game.outcome["result"][0] * (1 if side == "squad" else -1)
    assert (env.ticks[0], steps[-1].results[0]) == (game.tick, result)
    assert [step.rewards[0] for step in steps] == [0] * (len(steps) - 1) + [result]
    own = [bot for bot in game.bots if bot.side == side]
    expected = [bot.alive * bot.position[0] / rules.plan.width for bot in own]
    assert steps[-1].observations[0, :, 0] == pytest.approx(expected)


def test_an_observation_is_the_belief_and_masks_follow_it():
    items = [{"kind": "railgun", "at": [300, 550]}, {"kind": "health", "at": [900, 100]}]
    rules = firing_range(enemies=1, level__items=items, squad__view_distance=772)
    env = fireteam.batched_env(rules, worlds=1, against=squad("wait"))

    def read(step):
        seen = {
            name: value
            for name, value in zip(env.observation_names, step.observations[0, 0], strict=True)
            if value
        }
        return seen, {
            name for name, is_open in zip(env.action_names, step.masks[0, 0], strict=True) if is_open
        }

    seen, open_actions = read(env.reset())
    railgun = {"item.railgun.known": 1, "item.railgun.across": 0.2, "item.railgun.down": 0.05}
    own = {"x": 0.1, "y": 0.5, "facing_x": 1, "health": 1, "rounds.blaster": 1}
    assert seen == pytest.approx(own | railgun)
    assert open_actions == {"wait", "explore", "scan", "get_railgun", "move_to home", "move_to map_center"}
    # It walks nearly 30 in this step, so the enemy comes into view only at its very end.
    seen, open_actions = read(env.step(always(env, "move_to map_center")))
    enemy = {"known": 1, "in_view": 1, "across": 0.77, "facing_x": -1, "health": 1}
    assert {name[8:]: value for name, value in seen.items() if "enemy" in name} == pytest.approx(
        enemy, abs=0.002
    )
    assert {"attack", "move_to left_of_enemy"} <= open_actions


def test_time_truncates_and_the_next_step_starts_another_game():
    env = fireteam.batched_env(firing_range(game__time_limit=1.2), worlds=2, against=squad("wait"))
    steps = play_out(env, "wait")
    assert (len(steps), steps[-1].terminated.any(), steps[-1].truncated.all()) == (4, False, True)
    seeds, again = set(env.game_seeds), env.step(always(env, "explore"))
    assert (again.observations == steps[0].observations).all()
    assert not np.any([again.truncated, again.rewards, env.ticks])
    assert len(seeds | set(env.game_seeds)) == 4


def test_a_win_terminates_and_shaping_adds_up_to_the_harm_done():
    rules = firing_range(enemy__health=20, squad__view_distance=2000)
    steps = play_out(fireteam.batched_env(rules, worlds=1, against=squad("wait"), shaping=0.5), "wait")
    assert (steps[-1].terminated[0], steps[-1].truncated[0], steps[-1].results[0]) == (True, False, 1)
    assert sum(step.rewards[0] for step in steps) == pytest.approx(1.5)
    assert sum(step.rewards[0] > 0 for step in steps) > 5


def test_a_game_on_points_rewards_the_lead_and_the_fallen_only_wait():
    rules = fireteam.load_scenario("deathmatch-4v4", settings={"game.time_limit": 40})
    env = fireteam.batched_env(rules, worlds=1, against="influence")
    steps = play_out(env, "wait")
    game = fireteam.Game(rules, squad("wait"), against="influence", seed=int(env.game_seeds[0]))
    game.step(10_000)
    lead = game.outcome["score"][0] - game.outcome["enemy_score"][0]
    assert lead < 0
    assert (sum(step.rewards[0] for step in steps), steps[-1].truncated[0]) == (lead - 1, True)
    fallen = np.concatenate([step.masks[~step.alive] for step in steps])
    assert {env.action_names[action] for action in fallen.nonzero()[1]} == {"wait"}


def test_with_three_sides_a_game_ends_for_the_learner_when_its_own_side_falls():
    third = {"count": 1, "health": 5, "loadout": {"blaster": 1}}
    starts = [[100, 100], [900, 500], [700, 500]]
    rules = firing_range(
        sides__third=third, level__starts=starts, enemy__view_distance=300, enemy__field_of_view=360
    )
    last = play_out(fireteam.batched_env(rules, worlds=1, side="third", against=squad("wait")), "wait")[-1]
    assert (last.terminated[0], last.results[0]) == (True, -1)


def test_the_fallen_stay_to_the_end_and_get_the_result():
    env = fireteam.parallel_env("juggernaut", shaping=0, flat=True)
    env.reset(seed=0)
    living = set()
    while env.agents:
        assert env.agents == env.possible_agents
        seen, rewards, terminated, _, infos = env.step(
            dict.fromkeys(env.agents, env.action_names.index("scan"))
        )
        living.add(sum(each["alive"] for each in infos.values()))
        for agent in (agent for agent in infos if not infos[agent]["alive"]):
            assert (seen[agent].any(), infos[agent]["action_mask"].nonzero()[0].tolist()) == (False, [0])
    assert living == {0, 1, 2, 3, 4, 5}
    assert [(rewards[each], terminated[each], infos[each]["result"]) for each in infos] == [
        (-1, True, -1)
    ] * 5


def test_unseeded_environments_differ_even_as_copies():
    env = fireteam.batched_env("juggernaut", worlds=1)
    twins = [env, copy.deepcopy(env), fireteam.batched_env("juggernaut", worlds=1)]
    for each in twins:
        each.reset()
    assert len({each.game_seeds[0] for each in twins}) == 3


def test_it_feels_how_near_walls_cover_and_gaps_are():
    def upright(x):
        return [[[x, 450], [x, 550]]]

    rules = firing_range(
        level__walls=upright(244), level__cover=upright(148) + upright(4), level__gaps=upright(52)
    )
    env = fireteam.batched_env(rules, worlds=1, against=squad("wait"))
    seen = dict(zip(env.observation_names[-24:], env.reset().observations[0, 0, -24:], strict=True))
    # It stands at (100, 500), and feels as far as 192. The edge is 100 to its west.
    edge = {
        "wall.west": 1 - 100 / 192,
        **dict.fromkeys(("wall.northwest", "wall.southwest"), 1 - 141.42 / 192),
    }
    crates = {"cover.east": 0.75, **dict.fromkeys(("cover.northeast", "cover.southeast"), 1 - 67.88 / 192)}
    pit = {"gap.west": 0.75, **dict.fromkeys(("gap.northwest", "gap.southwest"), 1 - 67.88 / 192)}
    expected = edge | crates | pit | {"wall.east": 0.25, "cover.west": 0.5}
    assert {name: value for name, value in seen.items() if value} == pytest.approx(expected, abs=0.001)


def test_worlds_reserve_memory_for_their_scenario():
    fireteam.batched_env("juggernaut", worlds=1).reset()  # Compiles.
    gc.collect()
    before = psutil.Process().memory_info().vms
    env = fireteam.batched_env("juggernaut", worlds=64)
    env.reset()
    assert psutil.Process().memory_info().vms - before < 200e6


def test_a_picture_has_each_living_bot_where_it_stands():
    rules = firing_range(level__walls=[[[400, 400], [600, 400], [600, 600], [400, 600]]])
    env = fireteam.parallel_env(rules, against=squad("wait"), render_mode="rgb_array")
    env.reset()
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((512, 512, 3), np.uint8)
    own, enemy, wall, floor = (tuple(picture[y, x]) for x, y in ((50, 254), (461, 254), (256, 256), (5, 5)))
    assert (own, enemy, wall[0] < 100, floor[0] > 200) == ((0, 114, 178), (213, 94, 0), True, True)
    assert fireteam.parallel_env(rules).render() is None


def test_a_worlds_games_do_not_depend_on_the_others():
    few, many = (fireteam.batched_env("juggernaut", worlds=worlds) for worlds in (2, 5))
    for env in (few, many):
        env.reset(seed=4)
        for _ in range(150):
            env.step(always(env, "attack"))
    assert (few.state() == many.state()[:2]).all()
    assert (few.state()[0] != few.state()[1]).any()


@pytest.mark.parametrize(
    "actions", [[[0] * 4], [[0], [0, 0]], [[0.0] * 5], [[0, 0, 0, 0, -1]], [[0, 0, 0, 0, 19]]]
)
def test_bad_actions_are_refused(actions):
    env = fireteam.batched_env("juggernaut", worlds=1)
    with pytest.raises(fireteam.InputError, match="reset"):
        env.step([[0] * 5])
    env.reset()
    with pytest.raises(fireteam.InputError, match="action"):
        env.step(actions)


def test_a_wrong_side_and_a_missing_extra_are_explained(monkeypatch):
    with pytest.raises(fireteam.InputError, match="Did you mean 'enemy'"):
        fireteam.batched_env("juggernaut", side="enemi")
    monkeypatch.delitem(sys.modules, "fireteam.envs.parallel", raising=False)
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(fireteam.InputError, match=re.escape("pip install '.[rl]'")):
        fireteam.parallel_env("juggernaut")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"render_mode": "human"}, "render_mode must be None or 'rgb_array'"),
        ({"side": "all", "against": "influence"}, "leave `against` out"),
        ({"side": 1}, "game.side"),
        ({"against": 5}, "A squad is a name"),
        ({"scenario": None}, "A scenario is"),
        ({"flat": "yes"}, "flat must be"),
        ({"step_seconds": "long"}, "step_seconds must be"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(fireteam.InputError, match=message):
        fireteam.parallel_env(**{"scenario": "juggernaut"} | arguments)


@pytest.mark.parametrize(
    "actions", [[0] * 5, {"nobody": 0}, {}, {f"squad_{n}": [0, [1]] for n in range(1, 6)}]
)
def test_bad_actions_by_agent_are_refused(actions):
    env = fireteam.parallel_env("juggernaut")
    env.reset()
    with pytest.raises(fireteam.InputError, match=r"action|no agent"):
        env.step(actions)
