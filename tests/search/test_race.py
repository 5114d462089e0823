from collections import Counter

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import fireteam
from fireteam.core.random import Dice
from fireteam.match.runner import Runner
from fireteam.match.seeds import Purpose, common_seeds
from fireteam.search import race_breeding
from fireteam.search.mutations import cuts
from fireteam.search.race_breeding import RaceBreeding
from fireteam.search.racing import play_out, race, race_cost
from fireteam.search.random_trees import MAX_NODES, within_limits
from fireteam.search.techniques import Techniques
from fireteam.teams.loading import built_in
from tests.support import random_squad, tree

SCENARIO = fireteam.load_scenario("juggernaut")
SQUADS = [random_squad(seed, SCENARIO) for seed in range(12)]
SMALL = {"population": 12, "games": 4, "test_games": 10, "report": False}


@pytest.fixture(scope="module")
def runner():
    with Runner(SCENARIO, built_in("desirability"), None) as opened:
        yield opened


def seeds_of(games):
    return common_seeds(0, Purpose.SEARCHING, 0, 12, games)


def search(seed=0, nodes=(), **switches):
    return RaceBreeding(SCENARIO, population=30, seed=seed, nodes=nodes, techniques=Techniques(**switches))


def test_the_better_half_doubles_its_games_and_the_elite_plays_them_all(runner):
    ranking = race(runner, lambda squad, _: -SQUADS.index(squad), SQUADS, seeds_of(6), elite=2)
    assert [games.games for games in ranking.played] == [6, 6, 1, 1, 1, 1, 1, 2, 2, 4, 6, 6]
    assert ranking.order == [11, 10, 1, 0, 9, 8, 7, 6, 5, 4, 3, 2]
    assert ranking.games == race_cost(12, 6, elite=2) == 37
    assert (
        ranking.played[11].digest
        == play_out(runner, fireteam.paper_fitness, SQUADS, seeds_of(6)).played[11].digest
    )
    assert len({games["seed"][0] for games in ranking.played}) == 1


def test_a_squad_that_dropped_out_stands_behind_all_that_went_on(runner):
    """However well its few games went."""
    ranking = race(runner, lambda squad, games: 100 * games.games + SQUADS.index(squad), SQUADS, seeds_of(4))
    assert (ranking.standing, ranking.fitness[ranking.best]) == (list(range(12)), 400)


def test_a_tournament_takes_the_best_of_its_draws():
    pick, dice, size = search()._selection([3, 1, 2, *[9] * 17]), Dice(0), race_breeding._TOURNAMENT_SIZE
    shares = Counter(pick(dice) for _ in range(10_000))
    assert np.array([shares[1], shares[2]]) / 10_000 == pytest.approx(
        [1 - 0.95**size, 0.95**size - 0.9**size], abs=0.015
    )


def test_each_cut_puts_a_child_in_its_parents_place():
    whole = tree("if armed and under_fire:\n call_alpha\n attack\nelse:\n wait")
    assert [whole.grafted(*cut).prefix for cut in cuts(whole)] == [
        "call_alpha attack",
        "wait",
        "if armed call_alpha attack wait",
        "if under_fire call_alpha attack wait",
        "if and armed under_fire attack wait",
    ]


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.booleans())
@example(200, True)  # Simplifying takes one tree past the depth to which edits are held.
def test_children_are_well_typed_within_the_limits_and_all_different(seed, no_clones):
    bred = search(seed, ["all"], no_clones=no_clones)
    for _ in range(12):
        bred.tell([-squad.size for squad in bred.ask()])
    assert len(set(bred.ask())) == 30 or not no_clones
    for squad in bred.ask():
        assert fireteam.parse_squad(str(squad)) == squad
        for agent in squad.agents:
            assert agent.tree.size <= MAX_NODES if no_clones else within_limits(agent.tree)


def test_a_dropped_technique_is_accepted_with_a_warning_and_changes_nothing(caplog):
    asked, plain = (
        fireteam.evolve(SCENARIO, generations=2, techniques=each, **SMALL)
        for each in ({"Restarts": True}, {})
    )
    assert asked.history == plain.history
    assert caplog.text.count("no longer has the technique restarts") == 1


@pytest.mark.parametrize("name", Techniques.model_fields)
def test_each_switch_changes_the_run_and_it_still_resumes_to_the_same_result(name, tmp_path):
    def run(generations, out=None, **switches):
        def fitness(squad, games):
            return abs(squad.size - 30) / 1000 + games.losses / games.games / 1000

        nodes = ["tactical"] if name == "library" else []
        found = fireteam.evolve(
            SCENARIO,
            generations=generations,
            out=out,
            nodes=nodes,
            techniques=switches,
            fitness=fitness,
            **SMALL,
        )
        return found.history, found.squad, found.games

    switch = {name: not Techniques.model_fields[name].default}
    run(10, tmp_path, **switch)
    assert run(12, tmp_path, **switch) == run(12, **switch) != run(12)


def test_the_race_beats_the_papers_search_on_a_small_budget():
    raced, paper = (
        fireteam.evolve("juggernaut-fov90-view500", method=name, budget=8000) for name in ("race", "paper")
    )
    assert raced.ci95[0] > paper.ci95[1]
