"""The presets reward position. Every game is seeded, so these are facts about the presets and not samples."""

from functools import cache
from statistics import fmean

import pytest

import fireteam
from experiments import encounters
from fireteam.api.sessions import session_of
from fireteam.scenario.opponents import STAND_INS
from tests.support import ROOT

PRESETS = ("guards", "breach", "skirmish")


@cache
def rows(preset):
    return encounters.rows(preset, games=150 if preset == "guards" else 40)


def rates(preset, squad):
    return [rows(preset)[squad][player] for player in STAND_INS]


@pytest.mark.parametrize("preset", ["guards", "breach"])
def test_plain_tactics_lose_and_the_hand_written_squad_wins(preset):
    assert fmean(rates(preset, "plain attack")) <= 0.25
    assert fmean(rates(preset, "plain wait")) <= 0.25
    assert min(rates(preset, "hand-written")) > 0.5


@pytest.mark.parametrize("lesser", ["the same, asking for no cover", "the same, with anchors for flankers"])
def test_the_guards_need_their_cover_and_their_flankers(lesser):
    assert fmean(rates("guards", "hand-written")) - fmean(rates("guards", lesser)) >= 0.1


@pytest.mark.parametrize("preset", PRESETS)
def test_the_hand_written_squads_are_short_and_look_right(preset):
    assert len(encounters.example(preset).splitlines()) <= 60
    assert rows(preset)["hand-written"]["reversals"] <= 15
    assert rows(preset)["hand-written"]["huddling"] <= 0.25


@pytest.mark.parametrize("goal", ["attack", "move_to away_from_enemy"])
def test_the_skirmish_squad_beats_a_plain_attack_and_a_plain_retreat(goal):
    against = fireteam.parse_squad(encounters.plain(goal), "skirmish")
    assert (
        fireteam.evaluate("skirmish", ROOT / "examples/skirmish.squad", against=against, games=50).win_rate
        >= 0.7
    )


@pytest.mark.parametrize("room", fireteam.load_scenario("breach").sides["player"].start)
def test_the_breach_squad_finds_one_who_hides_in_any_room(room):
    scenario = fireteam.load_scenario("breach", settings={"sides.player.start": room})
    hider = fireteam.parse_squad(
        encounters.plain("move_to spot(covered, near home) crouched, holding_fire"), scenario
    )
    session = session_of(scenario, ROOT / "examples/breach.squad", hider)
    for seed in range(5):
        session.start(seed)
        session.step(10**6)
        assert session.outcome.wins == 1


@pytest.mark.parametrize("preset", ["juggernaut", "deathmatch-4v4", "raven"])
def test_the_stand_ins_fight_in_any_scenario(preset):
    scenario = fireteam.load_scenario(preset, settings={"game.time_limit": 80})
    still = fireteam.parse_squad(encounters.plain("wait"), scenario)
    for player in STAND_INS:
        assert fireteam.evaluate(scenario, still, against=player, games=4).total("damage_taken") > 0
