"""The environments under the real SuperSuit and Stable-Baselines3."""

import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

import fireteam
from tests.support import ROOT

WORLDS, STEPS = 2, 200
VECTORS = f"""
import sys, numpy as np, supersuit, fireteam
if __name__ == "__main__":
    env = fireteam.parallel_env(sys.argv[1], flat=sys.argv[2] == "True", step_seconds=1)
    world = supersuit.pettingzoo_env_to_vec_env_v1(env)
    worlds = supersuit.concat_vec_envs_v1(world, {WORLDS}, num_cpus={WORLDS})
    worlds.reset(seed=7)
    np.save("rewards.npy", [worlds.step(each.ravel())[1].copy() for each in np.load("actions.npy")])
    worlds.close()
"""


@pytest.mark.parametrize(
    ("scenario", "flat"), [("juggernaut", False), ("juggernaut", True), ("skirmish", True)]
)
def test_supersuits_processes_give_the_plain_environments_rewards(scenario, flat, tmp_path):
    env = fireteam.parallel_env(scenario, step_seconds=1)
    actions = np.random.default_rng(0).integers(
        len(env.action_names), size=(STEPS, WORLDS, len(env.possible_agents))
    )
    expected = np.zeros(actions.shape, np.float32)
    for world in range(WORLDS):
        env.reset(seed=7 + world)
        for step in range(STEPS):
            expected[step, world] = list(
                env.step(dict(zip(env.agents, actions[step, world], strict=True)))[1].values()
            )
            if not env.agents:
                env.reset()
    assert len(env.episodes) >= 2 * WORLDS
    np.save(tmp_path / "actions.npy", actions)
    subprocess.run(
        [sys.executable, "-c", VECTORS, scenario, str(flat)], cwd=tmp_path, check=True, timeout=300
    )
    assert (np.load(tmp_path / "rewards.npy").reshape(actions.shape) == expected).all()


@pytest.mark.skipif(not find_spec("stable_baselines3"), reason="install the ppo extra, which needs PyTorch")
def test_the_example_trains_a_policy_that_plays_better_than_it_began(tmp_path):
    def lead(steps):
        command = [sys.executable, ROOT / "examples/train_ppo.py", "skirmish", "blue", str(steps)]
        subprocess.run(command, cwd=tmp_path, check=True, timeout=600)
        return fireteam.evaluate("skirmish", tmp_path / "ppo.policy").win_rate

    assert lead(120_000) > 0.15
