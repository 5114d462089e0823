"""The batched environment beside SMAX, and users' own brains beside tactics."""

import subprocess
import time
from pathlib import Path
from statistics import median

import numba
import numpy as np

import fireteam
from fireteam import intents

SMAX_AGENTS, SMAX_SUB_STEPS = 3, 8  # In one of its steps, which is half a second of game time.
WORLDS = (16, 32, 64)  # The best of these is reported, as for SMAX.
STEPS = 3000
REPEATS = 5
TACTICS = "squad 1\nagent all:\n if enemy_known and health > 15: move_to enemy\n else: get_health"


def smax_speed(arguments):
    """In sub-steps per CPU-second, under whichever version of JAX is the faster."""

    def under(python):
        done = subprocess.run((python, Path(__file__).with_name("smax.py")), check=True, capture_output=True)
        return float(done.stdout.split()[-1])

    return max(map(under, arguments.smax_python))


def agent_steps(worlds):
    """Per CPU-second, with random legal actions: of all agents, as SMAX counts them, and of the living."""
    env = fireteam.batched_env("juggernaut", worlds=worlds)
    step = env.reset()
    start = time.process_time()
    noise = np.random.default_rng(0).integers(1, 2**16, (STEPS, *step.masks.shape), np.uint16)
    acting = np.zeros((STEPS, worlds, 1), bool)
    living = np.zeros((STEPS, *step.alive.shape), bool)
    for index in range(STEPS):
        # A step that only starts a game is timed, but not counted.
        acting[index, :, 0], living[index] = ~(step.terminated | step.truncated), step.alive
        step = env.step((step.masks * noise[index]).argmax(-1))
    seconds = time.process_time() - start
    return acting.sum() * len(env.agents) / seconds, (acting & living).sum() / seconds


def learning(arguments):
    before = smax_speed(arguments)
    speeds = {worlds: agent_steps(worlds) for worlds in WORLDS}
    smax = max(before, smax_speed(arguments)) / SMAX_SUB_STEPS * SMAX_AGENTS
    for worlds, (every, living) in speeds.items():
        print(f"  {worlds} worlds: {every:,.0f} agent steps per CPU-second, {living:,.0f} of the living")
    print(f"  SMAX 3m: {smax:,.0f}")
    yield "agent steps, times SMAX's faster run", max(speeds.values())[0] / smax, ">=", 3


def like_the_tactics(belief):
    if len(belief.enemies) > 0 and belief.health > 15:
        return intents.move_to(belief.enemies[0].x, belief.enemies[0].y)
    return intents.fetch(intents.HEALTH)


def own_brains(_):
    def tick_seconds(player, games):
        played = fireteam.evaluate("juggernaut", player, games=games, jobs=1)
        return played.cpu_seconds / played.ticks

    tactics, compiled = fireteam.parse_squad(TACTICS), numba.njit(like_the_tactics)
    plain = tick_seconds(like_the_tactics, 50) / tick_seconds(tactics, 2000)
    print(f"  plain Python: {plain:.0f} times the time of tactics")
    ratios = [tick_seconds(compiled, 2000) / tick_seconds(tactics, 2000) for _ in range(REPEATS)]
    yield "a compiled brain's time, over that of the same tactics", median(ratios), "<=", 1.5
