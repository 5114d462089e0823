"""The yardstick: JaxMARL's SMAX `3m` with its heuristic enemy, in world sub-steps per CPU-second.

It runs in an environment of its own (see `make bench`), and prints one number on its last line.
"""

import os
import sys
import time
from importlib.metadata import version

if hasattr(os, "sched_setaffinity"):
    # Before JAX starts its threads, so that all of them share one core.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
if version("jax").startswith("0.5."):
    # These can still use the older runtime, which is quicker at loops of small operations on some CPUs.
    os.environ["XLA_FLAGS"] = "--xla_cpu_use_thunk_runtime=false"

import jax
import jax.numpy as jnp
from jaxmarl import make
from jaxmarl.environments.smax import map_name_to_scenario

BATCHES = (16, 32, 64, 128)  # The best of these is reported.
STEPS = 2_000
SECONDS_FOR_EACH_BATCH = 2.0


def rollout(env):
    """Random legal actions, with their noise drawn in bulk so that picking them costs SMAX little."""
    actions_each = env.action_space(env.agents[0]).n

    def step(carry, draws):
        state, total = carry
        key, noise = draws
        legal = env.get_avail_actions(state)
        actions = {agent: jnp.argmax(legal[agent] * noise[index]) for index, agent in enumerate(env.agents)}
        observations, state, *_ = env.step(key, state, actions)
        # Summed, so that the compiler cannot leave the observations out.
        return (state, total + sum(observations[agent].sum() for agent in env.agents)), None

    def run(key):
        reset_key, step_key, noise_key = jax.random.split(key, 3)
        _, state = env.reset(reset_key)
        noise = jax.random.uniform(noise_key, (STEPS, len(env.agents), actions_each), minval=1.0, maxval=2.0)
        (_, total), _ = jax.lax.scan(step, (state, 0.0), (jax.random.split(step_key, STEPS), noise))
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
