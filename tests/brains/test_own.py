"""Brains that users write, plain and compiled."""

import math
import threading

import numba
import pytest

import fireteam
from fireteam import intents
from fireteam.sim.play_games import play_games
from tests.support import BLASTER, RAILGUN, SHOTGUN, Game, firing_range, squad

BOTH = pytest.mark.parametrize("made", [lambda function: function, numba.njit], ids=["plain", "compiled"])
TWIN = """\
if railgun_ammo == 0 and time < 9: get_railgun
elif health < 30 and under_fire: get_health
elif enemy_in_view and enemy_health > 100: move_to enemy
elif enemy_age < 2: attack
elif allies_known > 2: scan
elif health_distance < 100: wait
else: explore"""


def like_the_twin(belief):
    if belief.rounds[RAILGUN] == 0 and belief.time < 9:
        return intents.fetch(RAILGUN)
    if belief.health < 30 and belief.hurt_age <= 1.5:
        return intents.fetch(intents.HEALTH)
    for enemy in belief.enemies[:1]:
        if enemy.in_view and enemy.health > 100:
            return intents.move_to(enemy.x, enemy.y)
        if enemy.age < 2:
            return intents.attack()
    if len(belief.allies) > 2:
        return intents.scan()
    for item in belief.items:
        if item.kind == intents.HEALTH and item.distance < 100:
            return intents.wait()
    return intents.explore()


@BOTH
def test_a_function_plays_the_games_of_the_same_tactics_on_either_side(made):
    rules, brain, tactics = (
        fireteam.load_scenario("juggernaut", map="pillars"),
        made(like_the_twin),
        squad(TWIN),
    )
    expected = fireteam.evaluate(rules, tactics, against=tactics, games=6, jobs=1)
    assert fireteam.evaluate(rules, brain, against=brain, games=6, jobs=2).digest == expected.digest
    assert expected.kills > 0
    assert len(play_games.signatures) == 1


class OwnError(Exception):
    pass


@BOTH
def test_an_exception_reaches_the_caller_and_spoils_no_later_game(made):
    def breaks(belief):
        if belief.time > 1:
            raise OwnError("at", belief.time)
        return intents.attack()

    with fireteam.Simulator("juggernaut", jobs=2) as simulator:
        (before,) = simulator.play(["desirability"], games=8)
        with pytest.raises(OwnError) as caught:
            simulator.play([made(breaks)], games=8)
        assert caught.value.args == ("at", 1.25)
        assert simulator.play(["desirability"], games=8)[0].digest == before.digest


@BOTH
def test_something_other_than_an_intent_is_refused(made):
    def forgetful(belief):
        return 3

    with pytest.raises(fireteam.InputError, match="forgetful must always return an intent"):
        fireteam.evaluate("juggernaut", made(forgetful), games=1)


@pytest.mark.parametrize(
    ("intent", "complaint"),
    [
        (intents.move_to(math.nan, 0), "not a number"),
        (intents.fetch(4), "fetch a kind"),
        (intents.fetch(-1), "fetch a kind"),
        *((intents.with_target(intents.attack(), bot), "with_target") for bot in (-2, 1, 5, 99)),
        *(
            (intents.with_weapon(intents.attack(), *gun), "with_weapon")
            for gun in ((4, 0), (-2, 0), (0, 1), (0, -1))
        ),
        (intents.attack()._replace(goal=8), "no function"),
    ],
)
def test_an_intent_that_the_engine_could_not_follow_is_refused(intent, complaint):
    with pytest.raises(fireteam.InputError, match=complaint):
        fireteam.evaluate("juggernaut", lambda _: intent, games=1)


def test_an_endless_distance_is_the_levels_edge():
    game = Game(firing_range(), lambda _: intents.move_to(-math.inf, 500)).run(300)
    assert game.position(0)[0] < 20


def test_it_can_choose_its_target_and_a_weapon_that_it_has():
    def picky(belief):
        farthest = max(belief.enemies, key=lambda enemy: enemy.distance)
        return intents.with_weapon(intents.with_target(intents.wait(), farthest.bot), wanted)

    rules = firing_range(enemies=2, squad__loadout={"blaster": 50, "railgun": 50})
    for wanted, held in ((BLASTER, BLASTER), (SHOTGUN, RAILGUN)):  # noqa: B007
        game = Game(rules, picky).place(1, 300, 400).place(2, 400, 550).run(200)
        assert (game.body(0).weapon, game.damage_to(1), game.damage_to(2) > 0) == (held, 0, True)


def test_memory_is_each_bots_own_and_lasts_one_game():
    seen, threads = [], set()

    def counts(belief):
        seen.append((belief.time * 4 * (belief.bot + 1), belief.memory[15]))
        belief.memory[15] += belief.bot + 1
        threads.add(threading.get_ident())
        return intents.wait()

    fireteam.evaluate(firing_range(agents=2, game__time_limit=1), counts, games=3, jobs=2)
    assert len(seen) == 2 * 4 * 3
    assert all(expected == kept for expected, kept in seen)
    assert threads == {threading.get_ident()}


def test_a_belief_that_is_kept_does_not_change():
    kept = []
    Game(firing_range(), lambda belief: kept.append(belief) or intents.move_to(800, 500)).place(
        1, 400, 500
    ).run(60)
    assert [belief.enemies[0].distance for belief in kept] == pytest.approx([300, 285, 270, 255], abs=1)
    assert all(belief.memory.flags.owndata for belief in kept)  # The game that held it is gone.


def test_it_goes_wherever_a_squad_is_played(tmp_path, visit):
    def made(intent):
        return lambda _: intent

    brief = fireteam.load_scenario("juggernaut", settings={"game.time_limit": 2})
    opponents = [made(intents.attack()), made(intents.wait())]
    sizes = {"generations": 1, "population": 10, "test_games": 2, "report": False}
    assert len(fireteam.evolve(brief, against=opponents, out=tmp_path, **sizes).pairings) == 2
    with pytest.raises(fireteam.InputError, match="a different run"):
        fireteam.evolve(brief, against=[like_the_twin, opponents[1]], out=tmp_path, **sizes)
    assert len(fireteam.roles(brief, like_the_twin, games=2).agents) == 5
    fireteam.watch(brief, like_the_twin).save(tmp_path / "replay.html")
    page = visit(tmp_path / "replay.html")
    page.get_by_text("squad 1").first.click()
    page.get_by_text("The function like_the_twin decided.").wait_for()
