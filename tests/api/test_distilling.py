"""`evolve` from a brain that is no squad."""

import numpy as np
import pytest

import fireteam
from fireteam import intents
from fireteam.players import player_of
from fireteam.training.distilling import distilled
from tests.support import run_cli

SKIRMISH = fireteam.load_scenario("skirmish", settings={"game.time_limit": 15, "sides.*.count": 2})


def imitation(teacher, scenario=SKIRMISH):
    return distilled(player_of(teacher, scenario), scenario, player_of("players", scenario), 0)


def careful(belief):
    if belief.time_left > 11:
        return intents.with_manner(intents.play_objective(), intents.UNSEEN)
    if belief.bot == 0:
        return intents.move_to(belief.home_x, belief.home_y)
    return intents.with_spot(intents.hold(belief.x, belief.y), intents.COVERED, 12)


def test_a_function_that_tactics_can_say_is_found_again():
    first, second = (tree.prefix for tree in imitation(careful).trees)
    assert first == "if < time_left 11.1 move_to home unseen play_objective"
    assert second == "if < time_left 11.1 hold range covered here 12 unseen play_objective"


def test_a_policy_is_found_again():
    env = fireteam.batched_env(SKIRMISH, worlds=1, step_seconds=0.25)
    weights, biases = (
        np.zeros((len(env.action_names), len(env.observation_names))),
        np.zeros(len(env.action_names)),
    )
    biases[env.action_names.index("play_objective")] = 1
    weights[env.action_names.index("take_cover"), env.observation_names.index("suppressed")] = 2
    found = imitation(env.policy([(weights, biases)], greedy=True, masked=False))
    assert {tree.prefix for tree in found.trees} == {"if suppressed take_cover play_objective"}


def test_the_imitation_of_influence_plays_nearly_as_well():
    rates = [
        fireteam.evaluate("skirmish", each, games=600).win_rate
        for each in ("influence", imitation("influence", fireteam.load_scenario("skirmish")))
    ]
    assert rates[1] == pytest.approx(rates[0], abs=0.12)


def test_the_command_starts_from_it_and_resumes(tmp_path):
    command = "evolve juggernaut --set game.time_limit=10 --from desirability"
    command += " --population 6 --games 2 --test-games 4"
    for generations in (1, 2):
        done = run_cli(*command.split(), "--generations", generations, "--out", "run", cwd=tmp_path)
        assert (done.returncode, "the squad it began from" in done.stdout) == (0, True), done.stderr
