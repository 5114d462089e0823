"""What holds of every random encounter, in this process. `test_repeatability.py` compares other processes."""

import pytest

from tests.match.random_encounters import random_encounter_game
from tests.match.random_games import TICKS

SEEDS = range(25)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_is_the_same_in_single_steps_and_after_other_games(seed):
    game = random_encounter_game(seed)
    whole = game.run(TICKS).outcomes.tobytes()
    assert game.is_over
    for other in range(100, 103):
        game.start(other)
        game.run(TICKS)
    game.start(seed)
    assert game.run(TICKS).outcomes.tobytes() == whole
    game.start(seed)
    while not game.is_over:
        game.run(1)
    assert game.outcomes.tobytes() == whole
