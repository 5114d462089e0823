"""What a bot has not sensed, or been told, changes none of its decisions."""

import hashlib

import pytest

from fireteam.bot.belief import NONE
from tests.support import Game, firing_range, random_squad, squad

PLAYERS = ["desirability", *(random_squad(seed) for seed in range(12))]
ITEMS = [{"kind": kind, "at": [500, y]} for kind, y in (("railgun", 450), ("health", 550))]
TICKS = 450


def decisions(game, bots):
    """A hash of everything that these bots want, believe and do, every few ticks."""
    views = [part for bot in bots for part in (game.intent(bot), game.pilot(bot), game.belief(bot))]
    trace = hashlib.sha256()
    for _ in range(TICKS // 5):
        game.run(5)
        for view in views:
            trace.update(view.tobytes())
    return trace.hexdigest()


def wide_range(**changes):
    return firing_range(agents=5, level__width=4000, **{"level__items": ITEMS, **changes})


@pytest.mark.parametrize("share", [True, False])
@pytest.mark.parametrize("player", [*PLAYERS, "influence", "command"], ids=range(len(PLAYERS) + 2))
def test_moving_an_unsensed_enemy_changes_no_decision(player, share):
    def with_enemy_at(x, y, tactics):
        return decisions(Game(wide_range(radio__share=share), player, tactics).place(5, x, y), range(5))

    far = with_enemy_at(3000, 100, "wait")
    assert with_enemy_at(2000, 900, "desirability") == far
    assert with_enemy_at(300, 500, "wait") != far


@pytest.mark.parametrize("player", PLAYERS, ids=range(len(PLAYERS)))
def test_what_only_a_teammate_sensed_matters_only_with_sharing(player):
    def others_decisions(share, lookout_sees):
        items = [*ITEMS, {"kind": "shotgun", "at": [3100, 450]}]
        scenario = wide_range(radio__share=share, level__items=items)
        if player != "desirability":
            tactics = type(player)((*player.agents[:4], *squad("wait").agents))
        game = Game(scenario, player if player == "desirability" else tactics)
        game.place(4, 3000 if lookout_sees else 2000, 500).place(5, 3200, 500)
        trace = decisions(game, range(4))
        assert (game.belief(4).items[2].kind != NONE) == (game.contact(4, 5).sensed_tick >= 0) == lookout_sees
        return trace

    assert others_decisions(False, True) == others_decisions(False, False)
    assert others_decisions(True, True) != others_decisions(True, False)
