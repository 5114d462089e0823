"""Environments and games, copied and pickled in mid-game."""

import copy
import gc
import hashlib
import pickle
import subprocess
import sys

import numba
import numpy as np
import pytest

import fireteam
from fireteam import intents
from fireteam.core.limits import MAX_TREE_DEPTH
from tests.support import DOORS, EXAMPLE, ROOT, squad

MOST_BYTES = 100_000
# A slow radio, so that messages are in the air at any moment of a fight.
BUSY = {"game.time_limit": 20, "radio.delay": 1.0, "radio.share": True}
WALLED = fireteam.load_scenario("deathmatch-4v4", map="rooms", settings=BUSY)
YARD = fireteam.load_scenario(ROOT / "tests" / "fixtures" / "scenario-format-2.toml")


def pacing(belief):
    """Its memory is in the game."""
    belief.memory[0] += 1
    return intents.attack() if belief.memory[0] % 8 < 5 else intents.explore()


def dogged(belief):
    """It keeps to each intent over several steps."""
    chosen = intents.with_weapon(intents.search(), 0) if belief.luck < 0.5 else intents.fight()
    return intents.kept_for(intents.throw() if belief.can_throw else chosen, 1.3)


class Counting:
    """Its memory is in the object."""

    def __init__(self):
        self.calls = 0

    def __call__(self, belief):
        self.calls += 1
        return intents.attack() if self.calls % 40 < 25 else intents.explore()


SETTINGS = {
    "open": lambda: ("juggernaut", "desirability"),
    "doors": lambda: (fireteam.load_scenario("juggernaut", map=DOORS), "influence"),
    "command": lambda: (WALLED, "command"),
    "function": lambda: (WALLED, pacing),
    "object": lambda: (WALLED, Counting()),
    "compiled": lambda: (WALLED, numba.njit(pacing)),
    "encounter": lambda: (YARD, "players"),
    "drills": lambda: (YARD, dogged),
}


def play_on(env, steps=60):
    """A digest of all that a learner sees, through the end of this game and into the next."""
    digest, random = hashlib.sha256(), np.random.default_rng(0)
    for _ in range(steps):
        step = env.step(random.integers(len(env.action_names), size=(env.worlds, len(env.agents))))
        for part in (*step, env.state(), env.game_seeds, env.ticks):
            digest.update(part.tobytes())
    return digest.hexdigest()


def in_mid_game(name):
    scenario, against = SETTINGS[name]()
    env = fireteam.batched_env(scenario, worlds=3, against=against)
    env.reset(seed=5)
    play_on(env, 20)
    return env


def finish(env):
    total = 0.0
    while env.agents:
        total += next(iter(env.step(dict.fromkeys(env.agents, env.action_names.index("attack")))[1].values()))
    return total


def test_a_copy_of_a_pettingzoo_environment_is_told_that_it_lost():
    env = fireteam.parallel_env("juggernaut", shaping=0)
    unused = copy.deepcopy(env)
    env.reset(seed=0)
    unused.reset(seed=0)
    env.step(dict.fromkeys(env.agents, env.action_names.index("attack")))
    twins = [unused, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    assert [finish(each) for each in (env, *twins)] == [-1.0] * 4


@pytest.mark.parametrize("name", SETTINGS)
def test_a_copy_plays_the_same_games_and_outlives_its_original(name):
    env = in_mid_game(name)
    twin = copy.deepcopy(env)
    expected = play_on(env)
    del env
    gc.collect()
    assert play_on(twin) == expected


def test_pickles_are_small_and_play_the_same_games_in_another_process(tmp_path):
    envs = [in_mid_game(name) for name in SETTINGS]
    for env in envs:
        assert len(pickle.dumps(env)) < MOST_BYTES
    (tmp_path / "envs").write_bytes(pickle.dumps(envs))
    program = (
        "import pickle, sys; from tests.envs.test_copies import play_on;"
        "print(*map(play_on, pickle.load(open(sys.argv[1], 'rb'))))"
    )
    done = subprocess.run([sys.executable, "-c", program, tmp_path / "envs"], cwd=ROOT, capture_output=True)
    assert done.stdout.decode().split() == [play_on(env) for env in envs], done.stderr


def test_shots_and_messages_in_the_air_are_copied_even_where_the_ring_wraps():
    slow_shots = fireteam.load_scenario(WALLED, settings={"weapons.blaster.speed": 300})
    game = fireteam.Game(slow_shots, "command", against="influence", seed=1)
    world = game._match.world
    radio = world.radio
    while radio.sent - radio.delivered < 4 or (world.pool.wheel < 0).all():
        assert not game.is_over
        game.step(1)
    shift = len(radio.messages) - 2 - radio.delivered
    radio.messages[:] = np.roll(radio.messages, shift)
    radio.sent, radio.delivered = radio.sent + shift, radio.delivered + shift
    twin = copy.deepcopy(game)
    in_the_air = np.arange(radio.delivered, radio.sent) % len(radio.messages)
    assert twin._match.world.radio.messages[in_the_air].tobytes() == radio.messages[in_the_air].tobytes()
    for each in (game, twin):
        each.step(10_000)
    assert twin.outcome.digest == game.outcome.digest


@pytest.mark.parametrize("ticks", [0, 301, 100_000])
def test_a_copy_of_a_game_goes_on_by_itself(ticks):
    game = fireteam.Game("juggernaut", EXAMPLE, against=Counting(), seed=3)
    game.step(ticks)
    packed = pickle.dumps(game)
    assert len(packed) < MOST_BYTES
    twins, then = [copy.deepcopy(game), pickle.loads(packed)], (game.tick, game.bots)
    game.step(100_000)
    for twin in twins:
        assert (twin.tick, twin.bots) == then
        twin.step(100_000)
        assert (twin.tick, twin.outcome.digest) == (game.tick, game.outcome.digest)


def test_a_game_with_the_deepest_tactics_can_be_copied():
    game = fireteam.Game("juggernaut", squad(f"if {'not ' * (MAX_TREE_DEPTH - 2)}armed: wait\nelse: attack"))
    assert copy.deepcopy(game).bots == pickle.loads(pickle.dumps(game)).bots == game.bots


def test_a_packed_match_holds_no_address():
    """Each of two brains that are alike has an address of its own."""
    games = [fireteam.Game("juggernaut", EXAMPLE, against=Counting()) for _ in range(2)]
    assert pickle.dumps(games[0]) == pickle.dumps(games[1])


def test_a_pickle_from_other_rules_is_refused():
    from fireteam.match.copying import _engine_version

    version = _engine_version().encode()
    packed = pickle.dumps(fireteam.batched_env("juggernaut", worlds=1)).replace(version, version[::-1])
    with pytest.raises(fireteam.InputError, match="other rules"):
        pickle.loads(packed)
