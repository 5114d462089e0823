"""The lone bot: equations 4 and 5, the weapon strength factor, and the state machine."""

import math

import numpy as np
import pytest

import fireteam
from fireteam.brains.influence.machine import transition
from fireteam.brains.influence.state import Assessment, State
from fireteam.brains.influence.vectors import assess, assess_others
from fireteam.jit.records import allocate
from fireteam.teams.records import Doctrine
from fireteam.teams.settings import Brain
from fireteam.teams.team import Team, shipped_playbook
from tests.support import BLASTER, RAILGUN, SHOTGUN, Game, firing_range, squad

WAIT = squad("wait")
LEFT, RIGHT, UP = (-1.0, 0.0), (1.0, 0.0), (0.0, -1.0)


def lone(**settings):
    return Team(Brain(**settings))


def holding_its_ground():
    book = shipped_playbook()
    steady = book.temperaments["bold"].model_copy(
        update={"retreat_below": -9, "pursue_above": 9, "closing": 0.01, "caution": 3}
    )
    return Team(Brain(), playbook=book.model_copy(update={"temperaments": {"bold": steady}}))


def skirmish(walls=()):
    """Bots 0 and 1 against 2 and 3, as bot 0 sees them. A blaster deals 2 a second, and a railgun 10."""
    scenario = firing_range(2, 2, squad__field_of_view=360, level__walls=list(walls))
    game = Game(scenario).place(0, 400, 500, RIGHT).place(1, 600, 700, UP)
    game.place(2, 600, 500, LEFT).place(3, 400, 300, RIGHT)
    rates = game.rules.strengths["rates"].reshape(32, 8, -1)
    rates[:, BLASTER], rates[:, RAILGUN] = 2, 10
    game.run(1)
    return game


def assessed(game):
    assessment = allocate(Assessment)
    assess(assessment, game.belief(0), game.rules, game.stage.level)
    assess_others(assessment, game.rules, game.stage.level)
    return assessment


def test_total_influence_by_hand():
    game = skirmish()
    game.belief(0).body.armour = 7
    game.contact(0, 3).damage = 100
    assessment = assessed(game)
    # S is three seconds of fire: 6 for a blaster and 30 for a railgun. R is 1 if it aims, and else 0.4.
    assert [enemy.on_me for enemy in assessment.enemies[:2]] == pytest.approx([30, 12])
    # C - the two enemies' influences + the friend's on the worse of them, at whom it aims.
    assert assessment.friends[0].total == pytest.approx(50 + 7 - (30 + 12) + 6)
    assert assessment.enemies[0].total == pytest.approx(250 - (6 + 6) + 12)
    assert assessment.enemies[1].total == pytest.approx(250 - 100 - (2.4 + 2.4) + 30)


def test_cover_and_age_weaken_an_influence():
    game = skirmish()
    walled = Game(firing_range(level__walls=[[[500, 450], [500, 550]]])).stage.level
    assessment = allocate(Assessment)
    assess(assessment, game.belief(0), game.rules, walled)
    assert assessment.enemies[0].on_me == pytest.approx(30 * 0.25)
    game.contact(0, 2).sensed_tick -= 105  # A third of the 315 ticks for which it can be remembered.
    assert assessed(game).enemies[0].on_me == pytest.approx(20)


def test_strength_is_interpolated_between_measured_distances():
    game = skirmish()
    game.rules.strengths["rates"].reshape(32, 8, 3, -1)[:, RAILGUN] = np.arange(13) * 4.0  # Steps of 50.
    game.contact(0, 2).x = 525
    assert assessed(game).enemies[0].on_me == pytest.approx(3 * 10)


def test_a_users_own_weapons_are_measured():
    laser = {
        "shots_per_second": 4,
        "damage": 5,
        "second": {"shots_per_second": 2, "damage": 30, "spread": 10},
    }
    scenario = firing_range(weapons__laser=laser, weapons__rocket_launcher=False)
    strengths = fireteam.Game(scenario, "influence").strengths(0)
    steady, scattered = strengths["laser"]
    assert [steady[distance] for distance in (0, 150, 300)] == pytest.approx([20] * 3, rel=0.02)
    assert steady[400] == 0  # Past its sight.
    assert scattered[0] == pytest.approx(60, rel=0.02)
    # A body of radius 8 covers 2.29 degrees to each side at 200, and the spread is a triangle.
    assert scattered[200] == pytest.approx(60 * (1 - (1 - 0.229) ** 2), rel=0.2)
    assert strengths["railgun"][0][100] == pytest.approx(10, rel=0.02)


def test_skill_shows_in_the_measurement():
    def rate(skill):
        return fireteam.Game(firing_range(squad__skill=skill), "influence").strengths(0)["railgun"][0][300]

    rates = [rate(skill) for skill in ("novice", "average", "skilled", "expert", "perfect")]
    assert rates == sorted(set(rates))


@pytest.mark.parametrize(
    ("before", "total", "in_view", "known", "neediest", "worth", "after"),
    [
        (State.ATTACK, 1, False, False, 1, 0, State.PATROL),
        (State.PATROL, 1, True, True, 1, 0, State.PURSUE),
        (State.PATROL, 0.85, True, True, 1, 0, State.ATTACK),
        (State.PURSUE, 0.85, True, True, 1, 0, State.PURSUE),
        (State.ATTACK, 1, False, True, 1, 0, State.PURSUE),
        (State.ATTACK, 0.8, False, True, 1, 0, State.PATROL),
        (State.ATTACK, -0.01, True, True, 1, 0, State.RETREAT),
        (State.ATTACK, 0.05, True, True, 1, 0, State.ATTACK),
        (State.RETREAT, 0.05, True, True, 1, 0, State.RETREAT),
        (State.PATROL, 1, False, True, 0.29, 0, State.ASSIST),
        (State.ATTACK, 1, True, True, 1, 0.5, State.COLLECT),
        (State.ATTACK, 0.5, True, True, 1, 0.03, State.ATTACK),
        (State.PATROL, 1, False, False, 1, 0.03, State.COLLECT),
    ],
)
def test_the_transition_function(before, total, in_view, known, neediest, worth, after):
    doctrine = allocate(Doctrine)
    temperament = doctrine.temperament
    temperament.retreat_below, temperament.pursue_above = 0, 0.9
    temperament.assist_below, temperament.greed = 0.3, 0.065
    assert transition(before, temperament, total, in_view, known, neediest, worth) == after


def test_temperaments_run_from_placid_to_aggressive():
    def distance(temperament):
        scenario = firing_range(enemy__view_distance=700, weapons__railgun__shots_per_second=0.7)
        game = (
            Game(scenario, lone(temperament=temperament)).place(0, 300, 500).place(1, 600, 500, LEFT).run(200)
        )
        return math.dist(game.position(0), game.position(1))

    assert distance("placid") > 300 > 200 > distance("aggressive")


@pytest.mark.parametrize(("policy", "target"), [("weakest", 1), ("strongest", 2), ("threat", 3)])
def test_target_policies(policy, target):
    apart = {"1": {"health": 30}, "2": {"health": 900}}
    scenario = firing_range(
        enemies=3, enemy__view_distance=700, enemy__agents=apart, squad__loadout={"railgun": "unlimited"}
    )
    game = Game(scenario, lone(target=policy)).place(0, 400, 500)
    game.place(1, 600, 450).place(2, 600, 500).place(3, 600, 550, (-0.97, -0.243))
    assert game.run(1).belief(0).target == target


@pytest.mark.parametrize(("distance", "weapon", "mode"), [(60, SHOTGUN, 0), (300, SHOTGUN, 1)])
def test_it_takes_the_weapon_and_mode_that_is_strongest_at_the_range(distance, weapon, mode):
    changes = {
        "weapons__shotgun__spread": 8,
        "weapons__shotgun__second": {"shots_per_second": 1, "damage": 6},
    }
    game = Game(firing_range(squad__loadout={"blaster": "unlimited", "shotgun": 9}, **changes), "influence")
    controls = game.place(0, 400, 500).place(1, 400 + distance, 500).run(1).pilot(0).controls
    assert (controls.weapon, controls.mode) == (weapon, mode)


def test_it_dodges_slow_shots():
    def taken(player):
        changes = {
            "enemy__loadout": {"blaster": "unlimited"},
            "enemy__view_distance": 700,
            "squad__health": 80,
        }
        game = Game(firing_range(enemy__health=9999, weapons__blaster__damage=5, **changes), player)
        return game.place(0, 400, 500).place(1, 600, 500, LEFT).run(300).damage_to(0)

    assert taken(holding_its_ground()) < 0.6 * taken("wait")


def test_it_steps_where_fewer_enemies_can_reach_it():
    """The wall hides the second enemy from anywhere below the start."""
    wall = [[430, 505], [430, 900]]
    changes = {
        "level__walls": [wall],
        "squad__field_of_view": 360,
        "squad__loadout": {"railgun": "unlimited"},
    }
    game = Game(
        firing_range(enemies=2, enemy__view_distance=700, enemy__health=9999, **changes), holding_its_ground()
    )
    game.place(0, 400, 490).place(1, 200, 490, RIGHT).place(2, 600, 500, LEFT).run(45)
    assert game.body(0).y > 505


def test_caution_alone_gives_no_ground(tmp_path):
    def distance(retreat_below):
        (tmp_path / "team.toml").write_text(
            f"temperaments.bold = {{ caution = 50, pursue_above = 9, retreat_below = {retreat_below} }}"
        )
        rifle = {"shots_per_second": 1, "damage": 3, "effective_range": 50, "range": 600}
        scenario = firing_range(enemy__view_distance=700, enemy__health=9999, weapons__railgun=rifle)
        game = Game(scenario, tmp_path / "team.toml").place(0, 400, 500).place(1, 600, 500, LEFT).run(180)
        return math.dist(game.position(0), game.position(1))

    assert distance(-9) < 240 < 300 < distance(5)


def test_friends_that_crowd_spread_out():
    game = Game(firing_range(agents=4, enemy__health=9999, weapons__railgun__damage=0), "influence")
    for bot in range(4):
        game.place(bot, 400, 490 + 6 * bot)
    game.place(4, 600, 500).run(120)
    gaps = [min(math.dist(game.position(a), game.position(b)) for b in range(4) if b != a) for a in range(4)]
    assert np.mean(gaps) > 23


def test_it_starts_in_patrol_then_collects_then_pursues():
    scenario = firing_range(level__items=[{"kind": "railgun", "at": [200, 500]}], squad__view_distance=2000)
    game = fireteam.Game(scenario, "influence", against=WAIT)
    states = [game.bots[0].state]
    while not game.is_over:
        game.step(15)
        states += [game.bots[0].state] * (game.bots[0].state != states[-1])
    assert states[:3] == ["patrol", "collect", "pursue"]
    assert game.outcome.wins == 1


def test_an_operator_can_hold_a_bot_and_let_it_go():
    game = fireteam.Game("deathmatch-4v4", "command", against=WAIT)
    game.step(60)
    game.command(1, "HOLD")
    game.step(30)
    held = game.bots[1].position
    game.step(120)
    assert (game.bots[1].state, game.bots[1].position) == ("hold", pytest.approx(held, abs=0.01))
    game.command(1, "resume")
    game.step(120)
    assert game.bots[1].state == "member"
    with pytest.raises(fireteam.InputError, match="Did you mean 'hold'"):
        game.command(1, "hodl")
    with pytest.raises(fireteam.InputError, match="neither the influence nor the command"):
        game.command(5, "hold")


def test_calibrating_measures_the_weapon_in_hand_anew():
    scenario = firing_range(level__starts=[[300, 500], [600, 500]], enemy__health=9999)
    game = fireteam.Game(scenario, "influence", against=WAIT)
    before = game.strengths(0)["blaster"][0]
    game.command(0, "calibrate")
    game.step(1200)
    after = game.strengths(0)["blaster"][0]
    assert game.bots[0].state == "calibrate"
    assert [distance for distance in before if before[distance] != after[distance]] == [300]
    assert before[300] < 2 < 2.7 < after[300] <= 3  # This enemy stands still.


def test_stepping_changes_no_game():
    (whole,) = fireteam.evaluate("deathmatch-4v4", "command", against="influence", games=1).rows()
    game = fireteam.Game("deathmatch-4v4", "command", against="influence", seed=whole[0])
    while game.outcome is None:
        game.step(777)
    game.step()
    assert list(game.outcome.rows()) == [whole]
