"""Train a policy with Stable-Baselines3's PPO, and save it as a file that plays wherever a squad does.

pip install '.[ppo]'
python examples/train_ppo.py [SCENARIO] [SIDE or all] [STEPS] [SEED]
"""

import sys

import supersuit
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.utils import set_random_seed

import fireteam

STEP_SECONDS = 3.0  # Long enough for a goal to have an effect.
SHAPING = 4.0  # With much less, it learns to hide, since a draw pays better than a loss.
WORLDS = 16
SETTINGS = {"n_steps": 64, "n_epochs": 4, "learning_rate": 0.002, "gamma": 0.98, "ent_coef": 0.003}


def policy_of(model, env):
    layers = [*model.policy.mlp_extractor.policy_net[::2], model.policy.action_net]
    weights = [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in layers]
    return env.policy(weights, activation="tanh", masked=False)  # This PPO never sees the masks.


def train(scenario, side, steps, seed):
    """Yields the policy after each quarter of the training."""
    env = fireteam.parallel_env(scenario, side=side, flat=True, step_seconds=STEP_SECONDS, shaping=SHAPING)
    worlds = supersuit.pettingzoo_env_to_vec_env_v1(env)
    worlds = supersuit.concat_vec_envs_v1(worlds, WORLDS, base_class="stable_baselines3")
    worlds.venv.reset(seed=seed * WORLDS)  # SuperSuit cannot pass on PPO's own seed.
    set_random_seed(seed)
    torch.set_num_threads(1)
    model = PPO("MlpPolicy", worlds, device="cpu", batch_size=16 * worlds.num_envs, **SETTINGS)
    for _ in range(4):
        yield policy_of(model.learn(steps // 4, reset_num_timesteps=False), env)


def main(scenario="juggernaut", side=None, steps=2_000_000, seed=0):
    for policy in train(scenario, side, int(steps), int(seed)):
        policy.save("ppo.policy")
        played = fireteam.evaluate(scenario, policy, side=None if side == "all" else side)
        print(f"ppo.policy wins {played.win_rate:.1%}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
