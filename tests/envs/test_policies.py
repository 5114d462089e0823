"""Self-play, trained policies as players, and replays of episodes."""

import json
import math
import pickle
from itertools import pairwise

import numpy as np
import pytest

import fireteam
from fireteam.core.maths import decay
from tests.envs.test_environments import DEATHMATCH, YARD
from tests.support import ROOT, firing_range, run_cli, squad

THREE_SIDES = firing_range(
    sides__third={"count": 1, "health": 60, "view_distance": 2000, "loadout": {"blaster": "unlimited"}},
    level__starts=[[400, 500], [600, 500], [500, 700]],
    squad__health=1,
    enemy__view_distance=2000,
    game__time_limit=60,
)
QUICK_RETURNS = fireteam.load_scenario(
    DEATHMATCH, settings={"game.respawn": 0.7, "game.time_limit": 40, "sides.*.health": 20}
)
GAMES = {"juggernaut": "juggernaut", "encounter": YARD, "respawning": QUICK_RETURNS}


def network(env, seed=0, hidden=(16, 8)):
    widths, random = [len(env.observation_names), *hidden, len(env.action_names)], np.random.default_rng(seed)
    return [(random.normal(size=(b, a)), random.normal(size=b)) for a, b in pairwise(widths)]


def scores(layers, row, activation=np.tanh):
    for weights, biases in layers[:-1]:
        row = activation(row @ weights.T + biases)
    return row @ layers[-1][0].T + layers[-1][1]


def play_out(env, choose, seed=1):
    steps = [env.reset(seed)]
    while not (steps[-1].terminated[0] or steps[-1].truncated[0]):
        steps.append(env.step(choose(steps[-1])))
    return steps


def at_random(seed=0):
    random = np.random.default_rng(seed)
    return lambda step: random.random(step.masks.shape).argmax(-1)


def ending(outcome):
    return int(outcome["ticks"][0]), int(outcome["result"][0])


def test_decay_is_the_exponential():
    assert [decay(each) for each in (0, 0.3, 5, 39)] == pytest.approx(
        [math.exp(-each) for each in (0, 0.3, 5, 39)], rel=1e-11
    )


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("name", GAMES)
def test_a_network_and_a_function_play_the_game_that_they_play_in_the_environment(name, activation):
    env = fireteam.batched_env(GAMES[name], worlds=1, step_seconds=1)
    layers, bend = network(env), np.tanh if activation == "tanh" else lambda each: np.maximum(each, 0)

    def best(observations, masks, *_):
        return np.where(masks, scores(layers, observations, bend), -np.inf).argmax(-1)

    steps = play_out(env, lambda step: best(step.observations, step.masks))
    replay = env.replay(episode := env.episode(0))
    assert len(np.unique(episode.actions)) > 1
    assert ending(replay.outcome) == (env.ticks[0], steps[-1].results[0])
    for policy in (env.policy(best), env.policy(layers, activation=activation, greedy=True)):
        game = fireteam.Game(env.scenario, policy, seed=episode.seed)
        game.step(100_000)
        assert game.outcome.digest == replay.outcome.digest


@pytest.mark.parametrize(("masked", "share"), [(True, 0.75), (False, 0.25)])
def test_a_network_draws_by_the_softmax_of_the_open_actions(masked, share):
    rules = firing_range(game__time_limit=0.5)
    env = fireteam.batched_env(rules, worlds=1)
    biases = {"wait": 0, "move_to map_center": math.log(3), "move_to enemy": math.log(8)}
    layer = (
        np.zeros((len(env.action_names), len(env.observation_names))),
        [biases.get(each, -99) for each in env.action_names],
    )
    policy, walked = env.policy([layer], masked=masked), []
    for seed in range(300):
        game = fireteam.Game(rules, policy, against=squad("wait"), seed=seed)
        game.step(30)
        x, y = game.bots[0].position
        walked.append(x > 110 and y == 500)
    assert np.mean(walked) == pytest.approx(share, abs=0.07)


@pytest.mark.parametrize("scenario", [*GAMES.values(), THREE_SIDES], ids=[*GAMES, "three sides"])
def test_in_self_play_each_side_gets_its_own_result(scenario):
    env = fireteam.batched_env(scenario, worlds=1, side="all", shaping=0)
    sides = [agent.rpartition("_")[0] for agent in env.agents]
    attack = np.full((1, len(sides)), env.action_names.index("attack"))
    last = play_out(env, lambda _: attack)[-1]
    for side in dict.fromkeys(sides):
        game = fireteam.Game(
            scenario, squad("attack"), against=squad("attack"), side=side, seed=int(env.game_seeds[0])
        )
        game.step(100_000)
        assert {last.results[0, at] for at, own in enumerate(sides) if own == side} == {
            game.outcome["result"][0]
        }
    assert (last.rewards == last.results).all()
    assert 1 in last.results or last.truncated[0]


@pytest.mark.parametrize(
    "scenario", [YARD, QUICK_RETURNS, THREE_SIDES], ids=["encounter", "respawning", "three sides"]
)
def test_an_episode_of_self_play_can_be_replayed_later_and_from_a_copy(scenario):
    env = fireteam.batched_env(scenario, worlds=1, side="all")
    play_out(env, at_random())
    episode, ticks = env.episode(), env.ticks[0]
    play_out(env, at_random(1), seed=2)
    outcome = pickle.loads(pickle.dumps(env)).replay(episode).outcome
    assert outcome["ticks"][0] == ticks


def test_the_parallel_environment_keeps_its_episodes(tmp_path):
    env = fireteam.parallel_env(firing_range(game__time_limit=1))
    with pytest.raises(fireteam.InputError, match="No episode has ended"):
        env.replay()
    for seed in (1, 2):
        env.reset(seed)
        while env.agents:
            env.step(dict.fromkeys(env.agents, 1))
    assert [env.replay(env.episodes[0]).seed, env.replay().seed] == [each.seed for each in env.episodes]
    assert "The learners against" in env.replay().html


def test_a_saved_policy_plays_the_same_from_the_command_line_and_on_another_level(tmp_path):
    env = fireteam.batched_env("juggernaut", worlds=1)
    policy = env.policy(network(env))
    policy.save(tmp_path / "mine.policy")
    done = run_cli("evaluate", "juggernaut", "mine.policy", "--games", 20, "--json", cwd=tmp_path)
    assert (
        json.loads(done.stdout)["digest"] == fireteam.evaluate("juggernaut", policy, games=20, jobs=2).digest
    )
    assert fireteam.check(tmp_path / "mine.policy")["layers"] == 3
    walled = fireteam.load_scenario("juggernaut", map="rooms")
    other = fireteam.batched_env(walled, worlds=1)
    assert fireteam.evaluate(walled, policy, games=2).ticks
    assert fireteam.evaluate("juggernaut", other.policy(network(other)), games=2).ticks
    with pytest.raises(fireteam.InputError, match=r"it observes 'ally_1\.known', which the side 'enemy'"):
        fireteam.evaluate("juggernaut", "desirability", against=policy)


def test_a_policy_can_be_audited_trained_against_and_copied_in_mid_game(tmp_path):
    rules = fireteam.load_scenario("skirmish", settings={"game.time_limit": 12})
    env = fireteam.batched_env(rules, worlds=1, side="all")
    policy = env.policy(network(env))
    assert fireteam.audit(rules, policy, budget=300, games=10).worst_win_rate <= 0.5
    sizes = {
        "population": 6,
        "games": 2,
        "test_games": 5,
        "report": False,
        "out": tmp_path / "run",
        "against": policy,
    }
    assert len([fireteam.evolve(rules, generations=each, **sizes) for each in (1, 2)][-1].history) == 2
    game = fireteam.Game(rules, policy, against=policy, seed=3)
    game.step(100)
    twin = pickle.loads(pickle.dumps(game))
    for each in (game, twin):
        each.step(10_000)
    assert twin.outcome.digest == game.outcome.digest


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda layers: layers[1:], r"Layer 1 needs weights of the shape \(8, \d+\)"),
        (lambda layers: [(weights * np.nan, biases) for weights, biases in layers], "not a number"),
        (lambda layers: layers * 3, "from 1 to 8 layers"),
        (lambda _: "network", "a list of layers"),
    ],
)
def test_bad_layers_are_refused(change, message):
    env = fireteam.batched_env("juggernaut", worlds=1)
    with pytest.raises(fireteam.InputError, match=message):
        env.policy(change(network(env)))


def test_a_function_must_answer_with_an_action_and_cannot_be_saved(tmp_path):
    policy = fireteam.batched_env("juggernaut", worlds=1).policy(lambda *_: 99)
    with pytest.raises(fireteam.InputError, match="from 0 to 18, not 99"):
        fireteam.evaluate("juggernaut", policy, games=1)
    with pytest.raises(fireteam.InputError, match="cannot be saved"):
        policy.save(tmp_path / "mine.policy")


def test_a_policy_of_format_1_opens_and_a_damaged_one_is_named(tmp_path):
    path = ROOT / "tests/fixtures/policy-format-1.policy"
    assert (
        fireteam.evaluate("juggernaut", path, games=5).digest
        == fireteam.evaluate("juggernaut", squad("attack"), games=5).digest
    )
    for text, message in (
        (path.read_text()[:99], "cut short"),
        ('{"format": 2}', "Upgrade Fireteam"),
        ("{}", "kind"),
    ):
        (tmp_path / "bad.policy").write_text(text)
        with pytest.raises(fireteam.InputError, match=rf"bad\.policy: .*{message}"):
            fireteam.load_policy(tmp_path / "bad.policy")
