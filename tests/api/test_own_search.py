"""What a researcher's own loop and fitness are given."""

import numpy as np
import pytest

import fireteam
from tests.support import EXAMPLE, firing_range, squad


def harm(_, games):
    return games.total("enemy_health") - games.agents["damage_dealt"][:, 0].sum()


def test_ask_and_tell_breeds_what_the_race_does():
    plain, seen = {"racing": False, "playoff": False}, []

    def noted(each, games):
        seen.append((each, games.digest))
        return harm(each, games)

    fireteam.evolve(
        "juggernaut",
        population=12,
        games=4,
        generations=3,
        seed=4,
        test_games=1,
        techniques=plain,
        fitness=noted,
    )
    search, own = fireteam.RaceSearch("juggernaut", population=12, seed=4), []
    with fireteam.Simulator("juggernaut") as simulator:
        for generation in range(3):
            squads = search.ask()
            played = simulator.play(squads, games=3, seed=4, generation=generation, common_seeds=True)
            own += [(each, games.digest) for each, games in zip(squads, played, strict=True)]
            search.tell(map(harm, squads, played))
    assert own == seen


def test_a_race_search_starts_from_a_squad_and_keeps_its_fixed_agents():
    start, search = fireteam.load_squad(EXAMPLE), fireteam.RaceSearch("juggernaut", start=EXAMPLE, fixed=[1])
    search.tell(range(60))
    assert {each.agents[0] for each in search.ask()} == {start.agents[0]}
    assert search.ask()[0] == start != search.ask()[-1]


@pytest.mark.parametrize(("common", "distinct"), [(False, 6), (True, 3)])
def test_common_seeds(common, distinct):
    with fireteam.Simulator("juggernaut") as simulator:
        played = simulator.play([EXAMPLE, "desirability"], games=3, common_seeds=common)
    assert len({seed for games in played for seed in games["seed"].tolist()}) == distinct


def test_hand_worked_figures_of_each_agent():
    # The second agent alone can see, and has the enemy's 250 to take.
    blind = {"1": {"view_distance": 0}}
    near = [[400, 500], [600, 500]]
    scenario = firing_range(
        2,
        squad__agents=blind,
        squad__loadout={"railgun": "unlimited"},
        level__starts=near,
        radio__share=False,
    )
    still = squad("wait")
    own = fireteam.evaluate(scenario, still, against=still, games=3).agents
    assert (own["damage_dealt"].tolist(), own["health"].tolist()) == ([[0, 250]] * 3, [[50, 50]] * 3)
    assert own["survived"].all()
    enemy = fireteam.evaluate(scenario, still, against=still, games=1, side="enemy").agents
    assert {name: figures.tolist() for name, figures in enemy.items()} == {
        "health": [[0]],
        "damage_dealt": [[0]],
        "damage_taken": [[250]],
        "deaths": [[1]],
        "survived": [[False]],
    }


@pytest.mark.parametrize("against", ["desirability", ["desirability", "influence"]])
def test_the_agents_that_a_fitness_gets_add_up_to_the_side(against):
    def checked(each, games):
        for name in ("health", "damage_dealt", "damage_taken"):
            assert games.agents[name].sum(axis=1) == pytest.approx(games[name])
        assert games.agents["survived"].sum(axis=1).tolist() == games["survivors"].tolist()
        return harm(each, games)

    fireteam.evolve(
        "juggernaut", population=8, games=4, generations=2, test_games=1, against=against, fitness=checked
    )


def test_a_stepped_game_has_the_same_agents():
    games = fireteam.evaluate("juggernaut", EXAMPLE, games=2)
    game = fireteam.Game("juggernaut", EXAMPLE, seed=int(games["seed"][1]))
    game.step(10_000)
    assert all(np.array_equal(game.outcome.agents[name], each[1:]) for name, each in games.agents.items())
