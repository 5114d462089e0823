from collections import Counter

import numpy as np
import pytest

import fireteam
from fireteam import Games, InputError, PaperSearch, paper_fitness
from fireteam.core.random import Dice
from fireteam.jit.records import dtype_of
from fireteam.search import paper_breeding as paper
from fireteam.search.fitness import raw_fitness
from fireteam.sim.state import Outcome
from tests.support import squad

SCENARIO = fireteam.load_scenario("juggernaut")


def games_of(*rows, scenario=SCENARIO):
    outcomes = np.zeros(len(rows), dtype_of(Outcome))
    outcomes["ticks"], outcomes["enemy_health"], outcomes["health"] = np.transpose(rows)
    return Games(scenario, outcomes)


def test_both_fitness_formulas():
    games = games_of((1000, 0, 120), (3000, 100, 0))
    # 2000 / (4 x 5000) + (5 x (2 x 5 x 50 - 100) + 120) / (2 x 5 x 50)
    assert raw_fitness(games) == pytest.approx(0.1 + 4.24)
    assert paper_fitness(squad(*["move_to home"] * 5), games) == pytest.approx(6.25 - 4.34 + 10 / 5000)


def test_raw_fitness_runs_up_to_six_and_a_quarter_and_rewards_long_games():
    assert raw_fitness(games_of((5000, 0, 250))) == 6.25
    assert raw_fitness(games_of((5000, 250, 0))) == 0.25
    assert raw_fitness(games_of((1000, 250, 0))) == 0.05


def test_each_sides_health_is_a_share_of_its_own_total():
    scenario = fireteam.load_scenario(SCENARIO, settings={"sides.enemy.health": 400, "sides.enemy.count": 2})
    assert raw_fitness(games_of((0, 200, 125), scenario=scenario)) == 5 * 0.75 + 0.5


@pytest.mark.parametrize(
    ("fitness", "weights"), [([0, 1, 3], [4, 2, 1]), ([-5, -4, -2], [4, 2, 1]), ([1, 5], [3, 1])]
)
def test_roulette_picks_by_adjusted_fitness(fitness, weights):
    dice, roulette = Dice(0), paper.Roulette(fitness)
    shares = np.bincount([roulette.spin(dice) for _ in range(20_000)]) / 20_000
    assert shares == pytest.approx(np.array(weights) / sum(weights), abs=0.01)


def test_three_copies_of_the_best_and_two_of_the_next_survive():
    search = PaperSearch(SCENARIO)
    squads = search.ask()
    assert (len(squads), {len(each.agents) for each in squads}) == (100, {5})
    assert search.ask() == squads
    search.tell([abs(index - 41.4) for index in range(100)])
    assert search.ask()[:5] == [squads[41]] * 3 + [squads[42]] * 2
    assert (search.generation, len(search.ask())) == (1, 100)


def test_operators_are_used_at_the_papers_rates(monkeypatch):
    calls = Counter()

    def count(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: calls.update([name]) or real(*arguments))

    search = PaperSearch(SCENARIO, population=205)
    for name in ("crossover", "intrateam_mutation", "swap_mutation"):
        count(paper, name)
    count(PaperSearch, "_newcomer")
    for _ in range(50):
        search.tell([each.size for each in search.ask()])
    bred = 10_000 - calls["_newcomer"]
    assert calls["_newcomer"] / 10_000 == pytest.approx(0.02, abs=0.004)
    assert calls["crossover"] / (bred / 2) == pytest.approx(0.8, abs=0.02)
    assert calls["intrateam_mutation"] / bred == pytest.approx(0.05, abs=0.007)
    assert calls["swap_mutation"] / bred == pytest.approx(0.05, abs=0.007)


@pytest.mark.parametrize(
    ("fitness", "words"),
    [([1] * 5, "each of the 6 squads"), ([1] * 5 + [float("nan")], "squad 5"), ([None] * 6, "not None")],
)
def test_bad_fitness_is_refused_and_nothing_is_lost(fitness, words):
    search = PaperSearch(SCENARIO, population=6)
    squads = search.ask()
    with pytest.raises(InputError, match=words):
        search.tell(fitness)
    assert (search.generation, search.ask()) == (0, squads)


def test_a_side_of_one_evolves():
    alone = fireteam.load_scenario(SCENARIO, settings={"sides.squad.count": 1})
    assert len(fireteam.evolve(alone, generations=3, games=1, test_games=1).squad.agents) == 1


def test_evolution_improves_on_generation_zero():
    run = fireteam.evolve("juggernaut-fov90-view500", method="paper", generations=25, games=8, test_games=500)
    assert run.ci95[0] > run.first_generation.ci95[1]
    assert run.history[-1].mean_fitness < run.history[0].mean_fitness - 1
