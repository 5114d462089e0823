import numpy as np
import pytest

from fireteam.bot.belief import HEALTH_PACK, NONE
from fireteam.bot.intent import GoalKind
from fireteam.brains.desirability import draw_biases, most_desirable
from tests.support import SHOTGUN, Game, firing_range


def decide(items=(), health=50, shotgun_rounds=0, enemy_x=900, **biases):
    """The score, goal and item kind for an agent at (100, 500), with biases of 1 unless given."""
    placed = [{"kind": kind, "at": [100 + distance, 500]} for kind, distance in items]
    game = Game(firing_range(level__items=placed, squad__view_distance=700)).place(1, enemy_x, 600).run(1)
    belief, mind = game.belief(0), game.match.minds[0]
    belief.body.health, belief.body.rounds[SHOTGUN] = health, shotgun_rounds
    for name in ("health", "explore", "attack", "weapons"):
        mind.biases[name] = biases.get(f"{name}_bias", 1.0)
    score = most_desirable(
        mind.intent, game.world.journal.trail, mind.biases, belief, game.rules, game.stage.level
    )
    return pytest.approx(score), mind.intent.goal, mind.intent.item_kind


def test_explore_is_a_low_constant():
    assert decide(explore_bias=1.2) == (0.06, GoalKind.EXPLORE, NONE)


def test_health():
    # 0.2 x (1 - 10/50) / (200/500)
    assert decide([("health", 200)], health=10) == (0.4, GoalKind.GET_ITEM, HEALTH_PACK)
    # 0.2 x 0.8 / 0.1 is cut to 1 before the bias.
    assert decide([("health", 30)], health=10, health_bias=0.5) == (0.5, GoalKind.GET_ITEM, HEALTH_PACK)
    assert decide([("health", 500)], health=10) == (0.05, GoalKind.EXPLORE, NONE)


def test_weapon():
    # 1.5 x 0.15 x 40/50 x (1 - 10/50) / (100/500)
    found = decide([("shotgun", 100)], health=40, shotgun_rounds=10, weapons_bias=1.5)
    assert found == (0.72, GoalKind.GET_ITEM, SHOTGUN)
    # Any distance under 50 counts as 50.
    assert decide([("shotgun", 25)], health=25) == (0.75, GoalKind.GET_ITEM, SHOTGUN)


def test_attack():
    # 0.5 x 40/50 x (0.1 + 0.9 x 30/150)
    assert decide(health=40, shotgun_rounds=30, enemy_x=400, attack_bias=0.5) == (
        0.112,
        GoalKind.ATTACK,
        NONE,
    )


def test_the_later_goal_wins_a_tie():
    assert decide(enemy_x=400, attack_bias=0.5) == (0.05, GoalKind.ATTACK, NONE)


def test_biases_are_independent_and_uniform_from_a_half_to_one_and_a_half():
    game = Game(firing_range())
    biases = game.match.minds[0].biases
    drawn = []
    for seed in range(1000):
        draw_biases(biases, game.rules, seed)
        drawn.append([biases.health, biases.explore, biases.attack, *biases.weapons[1:4]])
    assert (
        pytest.approx(np.tile([0.5, 0.75, 1.25, 1.5], (6, 1)), abs=0.05)
        == np.quantile(drawn, [0, 0.25, 0.75, 1], axis=0).T
    )
    assert np.corrcoef(np.transpose(drawn)) == pytest.approx(np.eye(6), abs=0.12)


def test_each_game_and_each_bot_draws_anew():
    games = [Game(firing_range(), "desirability", "desirability", seed) for seed in range(3)]
    assert len({game.match.minds[bot].biases.attack for game in games for bot in (0, 1)}) == 6
