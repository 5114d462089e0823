"""What a bot has not sensed, or been told, changes none of its decisions."""

import hashlib

import pytest

from fireteam.bot.belief import NONE
from tests.encounters import GRENADES, Skirmish, box, encounter
from tests.match.random_encounters import random_tactical_squad
from tests.support import Game, firing_range, random_squad, squad

PLAYERS = ["desirability", *(random_squad(seed) for seed in range(12))]
ITEMS = [{"kind": kind, "at": [500, y]} for kind, y in (("railgun", 450), ("health", 550))]
TICKS = 450


def decisions(game, bots):
    """A hash of everything that these bots want, believe and do, every few ticks."""
    views = [part for bot in bots for part in (game.intent(bot), game.pilot(bot), game.belief(bot))]
    views += [game.match.minds[bot].drill for bot in bots]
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


GUARDS = {
    **GRENADES,
    "game": {"time_limit": 60, "end": "reach", "defender": "squad"},
    "level": {"width": 900, "height": 400, "starts": [[100, 200], [800, 200]], "zone": [60, 60], "items": []},
    "level__walls": [[[600, 0], [600, 400]], box(150, 60, 190, 120)],
    "level__cover": [box(200, 250, 210, 310)],
    "level__markers": {"post": [250, 100]},
    "level__routes": {"beat": ["post", [300, 300]]},
    "radio__share": True,
    "squad__count": 4,
    "squad__notice_time": 0.5,
    "enemy__count": 2,
    "enemy__view_distance": 999,
    "enemy__footstep_range": 50,
}


@pytest.mark.parametrize("player", [*range(10), "influence", "command", "players"])
def test_in_an_encounter_nothing_about_an_enemy_behind_a_wall_changes_a_decision(player):
    """The guards meanwhile fight another enemy, so that their drills have work to do."""
    scenario = encounter(**GUARDS)
    guards = random_tactical_squad(player, scenario) if isinstance(player, int) else player

    def with_hidden_enemy(x, y, is_busy):
        game = Skirmish(scenario, guards).place(4, 330, 200).place(5, x, y)
        hidden = game.puppet(5)
        if is_busy:
            hidden.crouch().walk(0, -1).fire_at(900, 0)
            game.body(5).health = 1
        return decisions(game, range(4))

    calm = with_hidden_enemy(800, 100, False)
    assert with_hidden_enemy(680, 350, True) == calm
    assert with_hidden_enemy(160, 200, False) != calm


@pytest.mark.parametrize("tactics", ["hold home", "throw for 9", "suppress from home at_threat", "scan"])
def test_nor_does_one_who_is_crouched_behind_low_cover(tactics):
    def with_enemy_at(y, crouches):
        changes = {"level__cover": [box(700, 300, 710, 700)], "squad__speed": 5}
        game = Skirmish(encounter(**GRENADES, **changes), tactics).place(1, 722, y)
        game.puppet(1).crouch(crouches)
        return decisions(game, [0])

    assert with_enemy_at(450, True) == with_enemy_at(550, True) != with_enemy_at(550, False)
