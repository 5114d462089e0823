"""A side that wins when time runs out, and a place to reach. The zone's radius is 60."""

import pytest

from fireteam.sim.state import Result
from tests.encounters import Skirmish, encounter

REACH = {"game__end": "reach", "game__defender": "squad", "game__reach_time": 1, "level__zone": [500, 500]}
EITHER_SIDE = pytest.mark.parametrize("side", ["squad", "enemy"])


def standoff(side, **changes):
    return Skirmish(encounter(game__side=side, game__time_limit=5, squad__view_distance=0, **changes))


def winner(game):
    assert game.is_over
    own, other = game.scenario.side_name, game.scenario.other_sides[0]
    return {Result.WIN: own, Result.LOSS: other, Result.DRAW: None}[game.outcome["result"]]


@EITHER_SIDE
@pytest.mark.parametrize("defender", ["squad", "enemy", False])
def test_the_defender_wins_when_time_runs_out(side, defender):
    game = standoff(side, game__defender=defender).run(1000)
    assert (winner(game), game.tick) == (defender or None, 300)


@EITHER_SIDE
@pytest.mark.parametrize("changes", [{"game__defender": "squad"}, REACH], ids=["elimination", "reach"])
@pytest.mark.parametrize(("fallen", "expected"), [(0, "enemy"), (1, "squad")])
def test_a_side_that_is_wiped_out_loses(side, changes, fallen, expected):
    assert winner(standoff(side, **changes).fell(fallen).run(1)) == expected


@EITHER_SIDE
def test_a_second_in_the_zone_wins_whoever_else_is_there(side):
    """The zone is checked on every fifth tick, and the twelfth check is on tick 55."""
    game = standoff(side, **REACH).place(0, 470, 500).place(1, 559, 500).run(1000)
    assert (winner(game), game.tick) == ("enemy", 56)


@EITHER_SIDE
def test_a_defender_gains_nothing_in_the_zone_nor_an_attacker_just_outside(side):
    game = standoff(side, **REACH).place(0, 500, 500).place(1, 561, 500).run(1000)
    assert (winner(game), game.tick) == ("squad", 300)


def test_a_stay_that_is_broken_starts_again():
    game = standoff("squad", **REACH).place(1, 500, 500).run(50).place(1, 700, 500).run(50)
    assert (winner(game.place(1, 500, 500).run(1000)), game.tick) == ("enemy", 156)


@EITHER_SIDE
def test_a_stay_that_time_cuts_short_loses(side):
    assert winner(standoff(side, **REACH).run(260).place(1, 500, 500).run(1000)) == "squad"


def test_with_no_reach_time_a_touch_wins():
    game = standoff("enemy", **REACH | {"game__reach_time": 0}).run(100).place(1, 500, 500).run(1000)
    assert (winner(game), game.tick) == ("enemy", 101)


@EITHER_SIDE
@pytest.mark.parametrize(("limit", "expected"), [(2, "enemy"), (9, "squad")])
def test_against_a_defender_a_lead_counts_only_if_it_reaches_the_limit(side, limit, expected):
    zone = {"game__end": "zone", "game__score_limit": limit, "level__zone": [300, 500]}
    assert winner(standoff(side, game__defender="squad", **zone).run(1000)) == expected
