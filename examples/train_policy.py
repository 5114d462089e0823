"""Train a linear policy by REINFORCE on the batched environment, with NumPy alone.

python examples/train_policy.py [SCENARIO] [UPDATES]
"""

import sys

import numpy as np

import fireteam

STEP_SECONDS = 2.0  # Long enough for a goal to have an effect.
STEPS_AN_UPDATE = 24
DISCOUNT = 0.95
LEARNING_RATE = 0.06  # At twice this, many seeds settle on a poor policy.
SMOOTHING = 0.95  # Of each weight's mean squared gradient, as in RMSProp.
SHAPING = 4.0  # With much less, it learns to hide, since a draw pays better than a loss.
TEST_GAMES = 1000


def features(step):
    return np.dstack([step.observations, step.alive])  # The last is a bias.


def act(weights, step, random):
    """The agents' actions, and each action's chance."""
    logits = features(step) @ weights
    chances = np.exp(logits - logits.max(-1, keepdims=True)) * step.masks + 1e-20 * step.masks
    chances /= chances.sum(-1, keepdims=True)
    return (chances / random.exponential(size=chances.shape)).argmax(-1), chances


def train(env, weights, updates, random):
    step, squares = env.reset(seed=1), np.zeros_like(weights)
    for update in range(1, updates + 1):
        seen, surprises, after = [], [], []
        for _ in range(STEPS_AN_UPDATE):
            actions, chances = act(weights, step, random)
            seen.append(features(step) * ~(step.terminated | step.truncated)[:, None, None])
            surprises.append(np.eye(len(env.action_names), dtype=np.float32)[actions] - chances)
            step = env.step(actions)
            after.append(step)
        returns, to_come = [], 0.0
        for each in reversed(after):
            to_come = each.rewards + DISCOUNT * to_come * ~(each.terminated | each.truncated)
            returns.insert(0, to_come)
        advantages = np.array(returns) - np.mean(returns, axis=1, keepdims=True)
        gradient = np.tensordot(seen, surprises * advantages[..., None, None], axes=([0, 1, 2], [0, 1, 2]))
        squares = SMOOTHING * squares + (1 - SMOOTHING) * gradient**2
        weights += LEARNING_RATE * gradient / (np.sqrt(squares / (1 - SMOOTHING**update)) + 1e-8)


def win_rate(env, weights, random):
    """On games that were not trained on. Each world plays as many, so that short games are not favoured."""
    step, each = env.reset(seed=2), -(-TEST_GAMES // env.worlds)
    played, wins = np.zeros(env.worlds, int), 0
    while played.min() < each:
        step = env.step(act(weights, step, random)[0])
        has_ended = (step.terminated | step.truncated) & (played < each)
        played += has_ended
        wins += np.sum(step.results[has_ended] == 1)
    return wins / played.sum()


def main(scenario="juggernaut", updates=500):
    env, random = (
        fireteam.batched_env(scenario, shaping=SHAPING, step_seconds=STEP_SECONDS),
        np.random.default_rng(0),
    )
    weights = np.zeros((len(env.observation_names) + 1, len(env.action_names)), np.float32)
    print(f"random play wins {win_rate(env, weights, random):.1%}")
    train(env, weights, int(updates), random)
    print(f"the trained policy wins {win_rate(env, weights, random):.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
