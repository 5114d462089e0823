"""A draw must never be the easy optimum."""

import numpy as np
import pytest

import fireteam
from fireteam.jit.records import dtype_of
from fireteam.search.fitness import counter_fitness, score_fitness, tactical_fitness, winning_fitness
from fireteam.sim.state import Outcome

SQUAD = fireteam.parse_squad("squad 1\nagent all: wait")
KITER = "squad 1\nagent all:\n    if enemy_known:\n        move_to away_from_enemy\n    else:\n        scan"


def games(scenario, **columns):
    outcomes = np.zeros(2, dtype_of(Outcome))
    for name, values in columns.items():
        outcomes[name] = values
    return fireteam.Games(fireteam.load_scenario(scenario), outcomes)


def test_the_default_fitness_by_hand():
    played = games("juggernaut", result=[1, 0], enemy_health=[0, 100], health=[10, 250])
    assert winning_fitness(SQUAD, played) == pytest.approx(5 * 0.2 + 2 * 0.5 + 2 * 0.5 + 1 / 2000)


def test_the_fitness_for_points_by_hand():
    played = games("deathmatch-4v4", result=[1, 0], score=[5, 1], enemy_score=[1, 1])
    assert score_fitness(SQUAD, played) == pytest.approx(5 * 4 / 10 + 0.5 + 2 * 0.5 + 1 / 5000)


def test_the_fitness_of_each_side_of_a_league_by_hand():
    # The enemy has a fifth of its health left and the squad half, so progress is (1.6 + 0.4) / 3.
    played = games("juggernaut", result=[1, 0], enemy_health=[0, 100], health=[0, 250])
    assert tactical_fitness(SQUAD, played) == pytest.approx(4 * 0.5 + 2 * 0.5 + 3 / 3 + 1 / 600)
    assert counter_fitness(SQUAD, played) == pytest.approx(4 * 0.5 + 0.5 + 0.5 + 1 / 5000)


def test_a_counter_that_lets_the_time_run_out_is_worse_than_one_that_dies_trying():
    own, player = fireteam.load_scenario("guards").full_health
    hiding = games("guards", result=1, health=own, enemy_health=player)
    trying = games("guards", result=1, health=own - 1, enemy_health=0)
    assert counter_fitness(SQUAD, hiding) > counter_fitness(SQUAD, trying)


@pytest.mark.parametrize("fitness", [winning_fitness, score_fitness, tactical_fitness])
@pytest.mark.parametrize(
    ("counts", "cost"),
    [
        ({"reversals": 14, "huddled": 15, "idle": 25}, 0),
        ({"reversals": 24}, 10 * 0.2),
        ({"huddled": 65}, 0.5 * 4),
        ({"idle": 75}, 0.5 * 2),
    ],
)
def test_bad_habits_count_against_a_squad(fitness, counts, cost):
    conduct = np.zeros(1, dtype_of(Outcome))["conduct"]
    for name, count in ({"samples": 240, "settled": 100, "fighting": 100} | counts).items():  # One minute.
        conduct[name] = count
    unwatched = fitness(SQUAD, games("juggernaut"))
    assert fitness(SQUAD, games("juggernaut", conduct=conduct)) == pytest.approx(unwatched + cost)


def test_hiding_is_worse_than_the_worst_loss():
    hiding = games("juggernaut", result=0, enemy_health=250, health=250)
    assert winning_fitness(SQUAD, hiding) > winning_fitness(
        SQUAD, games("juggernaut", result=-1, enemy_health=250)
    )
    routed = games("deathmatch-4v4", result=-1, enemy_score=100)
    assert score_fitness(SQUAD, games("deathmatch-4v4")) > score_fitness(SQUAD, routed)


def test_the_default_search_fights_an_enemy_that_backs_away():
    run = fireteam.evolve("juggernaut", against=fireteam.parse_squad(KITER), budget=8000, test_games=100)
    assert run.evaluation.draws < 20


def test_a_search_keeps_the_items_of_every_level_that_it_trains_on():
    bare = fireteam.load_scenario("juggernaut", settings={"level.items": []})
    start = fireteam.parse_squad("squad 1\nagent all: get_railgun")
    choices = {"start": start, "fitness": lambda squad, _: -str(squad).count("get_railgun"), "generations": 1}
    runs = [fireteam.evolve(bare, also_maps=maps, test_games=1, **choices) for maps in ([], ["rooms"])]
    assert ["get_railgun" in str(run.squad) for run in runs] == [False, True]
