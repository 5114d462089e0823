"""Measuring weapons for the influence brains takes a bounded amount of work."""

import pytest

import fireteam
from fireteam.bot.belief import NEVER
from fireteam.match import weapon_strengths
from fireteam.scenario.presets import PRESETS

WHOLE_TRIAL = 90 * 60
HAIL = {"shots_per_second": 6, "pellets": 60, "spread": 20, "damage": 0.125}


@pytest.fixture
def trials(monkeypatch):
    """The ticks of each trial that is played."""
    played, play_games = [], weapon_strengths.play_games

    def counting(matches, stages, *arguments):
        play_games(matches, stages, *arguments)
        if arguments[-1] == NEVER:
            played.append(int(matches[0]["world"]["tick"]))

    monkeypatch.setattr(weapon_strengths, "play_games", counting)
    monkeypatch.setattr(weapon_strengths, "warm_up", lambda function, *arguments: function(*arguments))
    return played


def motley(bots, settings):
    """No two of the squad's bots are alike, so each needs trials of its own."""
    agents = {str(number): {"aim_noise": number / 100} for number in range(1, bots + 1)}
    squad = {"sides.squad.count": bots, "sides.squad.agents": agents, "sides.squad.view_distance": 1000}
    return fireteam.load_scenario("juggernaut", settings={**squad, "game.time_limit": 1, **settings})


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_gets_whole_trials(preset, trials):
    fireteam.Game(preset, "influence")
    assert set(trials) == {WHOLE_TRIAL}


def test_so_does_a_squad_of_specialists(trials):
    fireteam.Game(motley(8, {}), "influence")
    assert trials == [WHOLE_TRIAL] * (9 * 4 * 13)


def test_the_costliest_trials_are_cut_first_and_still_measure_well(trials):
    game = fireteam.Game(motley(10, {"weapons.shotgun": HAIL | {"pickup_rounds": 5}}), "influence")
    blaster, shotgun = trials[:13], trials[13:26]
    assert set(blaster) == {WHOLE_TRIAL}
    assert max(shotgun) < WHOLE_TRIAL
    (rates,) = game.strengths(0)["shotgun"]
    assert rates[0] == pytest.approx(6 * 60 * 0.125, rel=0.15)


def test_many_kinds_of_bot_that_think_on_every_tick_play_few_ticks(trials):
    fireteam.Game(motley(31, {"game.think_interval": 1 / 60}), "influence")
    assert len(trials) == 32 * 4 * 13
    assert sum(trials) < 1_500_000


def test_past_the_limit_no_trial_is_played_and_other_brains_still_play(trials):
    drifting = HAIL | {"speed": 1, "shots_per_second": 3}
    scenario = motley(31, {"weapons.blaster": drifting, "sides.enemy.speed": 50_000})
    with pytest.raises(fireteam.InputError, match="the limit is 60,000,000"):
        fireteam.evaluate(scenario, "influence", games=1)
    assert trials == []
    assert fireteam.evaluate(scenario, "desirability", games=1).games == 1
