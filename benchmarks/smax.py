"""The yardstick: JaxMARL's SMAX `3m` with its heuristic enemy, in world sub-steps per CPU-second.

It runs in an environment of its own (see `make bench`), and prints one number on its last line.
"""

import os
import sys
import time

if hasattr(os, "sched_setaffinity"):
    # Before JAX starts its threads, so that all of them share one core.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import jax
import jax.numpy as jnp
from jaxmarl import make
from jaxmarl.environments.smax import map_name_to_scenario

BATCHES = (8, 16, 32)  # The best of these is reported. Larger ones are slower.
STEPS = 2_000
SECONDS_FOR_EACH_BATCH = 2.0


def rollout(env):
    """Random legal actions for STEPS steps. The observations are summed, so that they are not optimised away."""

    def step(carry, key):
        state, total = carry
        step_key, *agent_keys = jax.random.split(key, 1 + len(env.agents))
        legal = env.get_avail_actions(state)
        actions = {
            agent: jax.random.categorical(agent_key, jnp.where(legal[agent], 0.0, -jnp.inf))
            for agent, agent_key in zip(env.agents, agent_keys, strict=True)
        }
        observations, state, *_ = env.step(step_key, state, actions)
        return (state, total + sum(observations[agent].sum() for agent in env.agents)), None

    def run(key):
        reset_key, key = jax.random.split(key)
        _, state = env.reset(reset_key)
        (_, total), _ = jax.lax.scan(step, (state, 0.0), jax.random.split(key, STEPS))
        return total

    return jax.jit(jax.vmap(run))


def speed(env, batch):
    run = rollout(env)
    keys = jax.random.split(jax.random.PRNGKey(0), batch)
    run(keys).block_until_ready()
    calls, start = 0, time.process_time()
    while time.process_time() - start < SECONDS_FOR_EACH_BATCH:
        run(keys).block_until_ready()
        calls += 1
    return calls * batch * STEPS * env.world_steps_per_env_step / (time.process_time() - start)


if __name__ == "__main__":
    smax = make("HeuristicEnemySMAX", scenario=map_name_to_scenario("3m"))
    speeds = {batch: speed(smax, batch) for batch in BATCHES}
    print(speeds, file=sys.stderr)
    print(max(speeds.values()))
