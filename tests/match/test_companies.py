"""Games that are played as one company end just as each does alone."""

import numpy as np
import pytest

import fireteam
from fireteam.match.forks import groups_of
from fireteam.match.lineups import Matchup, seat_matchups
from fireteam.match.runner import Runner
from fireteam.players import player_of
from fireteam.sim.play_batch import MOST_MEMBERS
from tests.encounters import version_2
from tests.match.digests import BRAWL
from tests.match.families import family
from tests.support import DOORS

SLOW_RADIO = {"radio.delay": 2, "radio.loss": 0.2}
CASES = {
    "the open": ("juggernaut", {}, ["cover"], "desirability"),
    "rooms, on a slow radio": (
        "juggernaut",
        {"map": "rooms", "settings": SLOW_RADIO},
        ["callouts"],
        "influence",
    ),
    "doors and respawns": ("raven", {"map": DOORS}, [], "desirability"),
    "a crowd of shots": ("juggernaut", {"settings": BRAWL}, ["influence"], "desirability"),
    "drills against plays": ("guards", {}, ["tactical", "callouts"], "players"),
    "drills against a team": ("skirmish", {}, ["tactical"], "command"),
}


def together_and_alone(scenario, squads, against, jobs=1, games=3):
    matchups, seeds = [Matchup(each, is_watched=True) for each in squads], np.arange(games)[np.newaxis]
    with Runner(scenario, player_of(against, scenario), jobs) as runner:
        together = runner.play(matchups, seeds.repeat(len(squads), axis=0))
        return together, np.concatenate([runner.play([each], seeds) for each in matchups])


@pytest.mark.parametrize("jobs", [1, 5])
@pytest.mark.parametrize("case", CASES)
def test_a_family_plays_as_its_members_do_alone(case, jobs):
    preset, changes, nodes, against = CASES[case]
    scenario = fireteam.load_scenario(preset, **changes)
    together, alone = together_and_alone(scenario, family(jobs, scenario, 30, nodes), against, jobs)
    assert together.tobytes() == alone.tobytes()
    assert together.shape[1] < len(set(together["checksum"].ravel())) < together.size


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("attack", "search"),
        ("move_to home", "move_to map_center"),
        ("hold spot(covered)", "hold spot(sees_enemy)"),
        ("hold spot(range 3)", "hold spot(range 15)"),
        ("attack", "attack holding_fire"),
        ("move_to map_center for 1", "move_to map_center for 9"),
        ("call_alpha\n        attack", "call_bravo\n        attack"),
        ("mark_rally home\n        attack", "mark_rally map_center\n        attack"),
    ],
)
def test_a_company_parts_on_anything_that_a_tree_can_set(one, other):
    scenario = fireteam.load_scenario("guards")
    text = (
        "agent all:\n    if heard_alpha: search\n    elif rally_known: move_to rally_point\n"
        "    elif time > 4 and time < 9:\n        {}\n    elif time > 9: attack\n    else: take_cover"
    )
    squads = [version_2(text.format(each), scenario) for each in (one, other)]
    together, alone = together_and_alone(scenario, squads, "player:rusher", games=8)
    assert together.tobytes() == alone.tobytes()
    assert alone[0].tobytes() != alone[1].tobytes()


def test_a_family_too_large_for_one_company():
    scenario = fireteam.load_scenario("juggernaut", settings=BRAWL)
    together, alone = together_and_alone(
        scenario, family(0, scenario, 2 * MOST_MEMBERS + 9), "desirability", games=1
    )
    assert together.tobytes() == alone.tobytes()


def test_games_are_grouped_if_only_their_trees_differ():
    scenario = fireteam.load_scenario("juggernaut")
    attack, wait, drilled, eased = (
        version_2(text, scenario)
        for text in ("agent a: attack", "agent a: wait", "agent a: peek", "handicap aim 3\nagent a: wait")
    )
    matchups = [
        *map(Matchup, (attack, wait, drilled, eased)),
        Matchup(wait, is_watched=True),
        Matchup(wait, attack),
    ]
    seating = seat_matchups(scenario, matchups, player_of("desirability", scenario))
    lineups, seeds = np.array([0, 1, 2, 3, 4, 5, 1]), np.array([7, 7, 7, 7, 7, 7, 8])
    first, second, *others = groups_of(seating, 6, lineups, seeds)
    assert first == second
    assert len({first, *others}) == 6
