"""Brains that users write, in encounters."""

import math

import numba
import pytest

import fireteam
from fireteam import intents
from tests.support import ROOT, Game, firing_range

YARD = fireteam.load_scenario(ROOT / "tests" / "fixtures" / "scenario-format-2.toml")
RIFLE, GRENADE = range(2)
TWIN = """\
squad 2
agent 1:
    if calm and luck < 0.5: patrol rounds
    elif calm: hold south_gate crouched
    elif can_throw and enemy_in_cover: throw
    elif reloading or suppressed: take_cover
    elif suspicious: move_to clue holding_fire
    elif searching and magazine < 0.5: reload
    elif searching and time_left > 3: investigate
    elif searching: search
    elif objective_lost: play_objective
    elif allies_alive < 1: fight
    elif allies_firing > 0: move_to spot(flanks_enemy, range weapon_range) unseen, for 1.5
    elif in_cover: suppress from spot(sees_enemy, near objective)
    else: peek from spot(covered, sees_enemy, apart) at_weakest
"""


def like_the_twin(belief):  # noqa: C901
    if belief.awareness == intents.CALM:
        if belief.luck < 0.5:
            return intents.patrol(0)
        gate = belief.markers[2]
        return intents.with_manner(intents.hold(gate.x, gate.y), intents.CROUCHED)
    if belief.can_throw and belief.enemy_in_cover:
        return intents.throw()
    if belief.reloading or belief.suppressed:
        return intents.take_cover()
    if belief.awareness == intents.SUSPICIOUS:
        return intents.with_manner(intents.move_to(belief.clue_x, belief.clue_y), intents.HOLDING_FIRE)
    if belief.awareness == intents.SEARCHING:
        if belief.magazine < 0.5:
            return intents.reload()
        return intents.investigate() if belief.time_left > 3 else intents.search()
    if belief.objective_lost:
        return intents.play_objective()
    if belief.allies_alive < 1:
        return intents.fight()
    if belief.allies_firing > 0:
        flank = intents.with_spot(
            intents.move_to(belief.x, belief.y), intents.FLANKS_ENEMY, belief.weapon_range
        )
        return intents.kept_for(intents.with_manner(flank, intents.UNSEEN), 1.5)
    if belief.in_cover:
        return intents.with_spot(intents.suppress(belief.objective_x, belief.objective_y), intents.SEES_ENEMY)
    wishes = intents.COVERED | intents.SEES_ENEMY | intents.APART
    return intents.with_manner(
        intents.with_spot(intents.peek(belief.x, belief.y), wishes), intents.AT_WEAKEST
    )


@pytest.mark.parametrize("made", [lambda function: function, numba.njit], ids=["plain", "compiled"])
def test_a_function_plays_the_games_of_the_same_drills(made):
    rules = fireteam.load_scenario(YARD, settings={"sides.guards.memory": 1, "game.time_limit": 20})
    games = {"games": 40, "against": "players", "jobs": 1}
    expected = fireteam.evaluate(rules, fireteam.parse_squad(TWIN, rules), **games)
    assert fireteam.evaluate(rules, made(like_the_twin), **games).digest == expected.digest
    assert expected.kills > 0


def beliefs_in(rules, intent, ticks):
    seen = []
    Game(rules, lambda belief: seen.append(belief) or intent).run(ticks)
    return seen


def test_the_belief_has_the_stance_the_side_the_objective_and_the_markers():
    first, *_, last = beliefs_in(YARD, intents.with_manner(intents.wait(), intents.CROUCHED), 16)
    assert (first.is_encounter, first.crouched, last.crouched) == (True, False, True)
    assert (first.magazine, first.grenades, first.allies_alive, first.allies_firing) == (1, 1, 1, 0)
    assert (first.awareness, first.has_clue, first.defending) == (intents.CALM, False, True)
    assert (first.objective_x, first.objective_y, first.objective_radius) == (2.5, 4.5, 1.5)
    assert (first.time_left, last.time_left) == (12, 11.75)
    assert first.markers.tolist() == [(18.5, 1.5, 257**0.5), (2.5, 2.5, 0), (18.5, 7.5, 281**0.5)]


def test_outside_an_encounter_what_was_appended_is_empty():
    (belief,) = beliefs_in(firing_range(), intents.wait(), 1)
    is_encounter, markers, *rest = belief[belief._fields.index("memory") + 1 :]
    assert (is_encounter, len(markers), any(rest)) == (False, 0, False)


@pytest.mark.parametrize(
    "intent",
    [
        *(intents.take_cover(), intents.fight(), intents.patrol(0), intents.peek(1, 1), intents.throw()),
        intents.with_spot(intents.move_to(1, 1), intents.COVERED),
        intents.with_spot(intents.move_to(1, 1), 0, 5),
        intents.with_manner(intents.attack(), intents.HOLDING_FIRE),
        intents.kept_for(intents.attack(), 1),
    ],
)
def test_a_drill_needs_an_encounter(intent):
    with pytest.raises(fireteam.InputError, match="not an encounter"):
        fireteam.evaluate("juggernaut", lambda _: intent, games=1)


@pytest.mark.parametrize(
    ("intent", "complaint"),
    [
        *((intents.patrol(route), "route that the level lacks") for route in (-1, 1, 16, 2**40)),
        (intents.with_weapon(intents.attack(), GRENADE), r"intents.throw\(\)"),
        (intents.hold(math.nan, 0), "position that is not a number"),
        (intents.with_spot(intents.attack(), intents.COVERED), "no place"),
        *(
            (intents.with_spot(intents.hold(1, 1), bits), "other than wishes")
            for bits in (-1, intents.UNSEEN)
        ),
        *((intents.with_spot(intents.hold(1, 1), 0, far), "a distance") for far in (-1, math.nan)),
        *((intents.with_manner(intents.wait(), bits), "other than manners") for bits in (-1, intents.APART)),
        *((intents.kept_for(intents.wait(), seconds), "kept_for") for seconds in (-1, math.nan)),
        *((intents.attack()._replace(goal=goal), "no function") for goal in (8, 99)),
    ],
)
def test_a_drill_that_the_engine_could_not_follow_is_refused(intent, complaint):
    with pytest.raises(fireteam.InputError, match=complaint):
        fireteam.evaluate(YARD, lambda _: intent, games=1)


def test_endless_places_distances_and_times_are_held_to_the_level():
    far = intents.with_spot(intents.peek(math.inf, -math.inf), intents.COVERED, math.inf)
    game = Game(YARD, lambda _: intents.kept_for(far, math.inf)).run(120)
    assert all(0 < game.body(bot).x < 20 and 0 < game.body(bot).y < 9 for bot in range(2))


def test_a_kept_intent_is_not_asked_for_again_and_outlasts_its_target():
    asked = []

    def stubborn(belief):
        asked.append(belief.time)
        return intents.kept_for(intents.with_weapon(intents.with_target(intents.wait(), 2), 0), 8)

    rules = firing_range(enemies=2, enemy__health=3, squad__loadout={"blaster": 50}, squad__most_firing=4)
    game = Game(rules, stubborn).place(1, 200, 450).place(2, 300, 550)
    while game.world.bots[2].alive:
        assert (game.damage_to(1), game.is_over) == (0, False)
        game.run(1)
    assert (game.run(120).damage_to(1) > 0, asked) == (True, [0])
