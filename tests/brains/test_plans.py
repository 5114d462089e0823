"""Maneuvers as plans: phases and their cues, timed orders, reports, and the reasons for leaving an order."""

import math

import pytest

import fireteam
from fireteam.bot.belief import NONE
from fireteam.brains.command.marks import marks_for
from fireteam.brains.command.obedience import Lapse
from fireteam.brains.influence.healing import about_to_heal
from fireteam.brains.influence.state import Assessment, InfluenceState
from fireteam.brains.influence.vectors import assess, assess_others
from fireteam.jit.records import allocate
from fireteam.level.room_to_move import roomiest_way
from tests.brains.test_command import ENEMY, fell, team_game
from tests.support import Game, firing_range

WINGS = "[{{ distance = {0}, bearing = 50 }}, {{ distance = {0}, bearing = -50 }}]"


@pytest.fixture
def team(tmp_path):
    """A team whose maneuver has two phases, at 30 and at 8 body radii from its target."""

    def written(until, top="", more=""):
        (tmp_path / "team.toml").write_text(
            f'brain = "command"\nmaneuver = "own"\n{top}\n'
            f'[[maneuvers.own]]\nphase = "far"\ngroups = {WINGS.format(30)}\nuntil = {until}\n{more}\n'
            f'[[maneuvers.own]]\nphase = "near"\ngroups = {WINGS.format(8)}\n'
        )
        return tmp_path / "team.toml"

    return written


def switches(game, agents=4, most=1500):
    """The tick at which each bot took up the second phase, or None, and how far from the enemy it stood."""
    ticks, ranges = [None] * agents, [None] * agents
    while game.tick < most and None in ticks:
        game.run(15)
        for bot in range(agents):
            order = game.belief(bot).order
            if ticks[bot] is None and order.maneuver != NONE and order.phase == 1:
                ticks[bot], ranges[bot] = game.tick, abs(complex(*game.position(bot)) - ENEMY)
    return ticks, ranges


def test_no_wing_goes_in_until_both_are_in_place(team):
    game = team_game(team('{ in_place = "near" }'), squad__agents={n: {"speed": 30} for n in "34"})
    ticks, ranges = switches(game)
    assert len(set(ticks)) == 1
    assert sorted(ranges)[2] == pytest.approx(240, abs=50)
    assert max(abs(complex(*game.run(200).position(bot)) - ENEMY) for bot in range(2)) < 130


def test_time_ends_a_phase(team):
    soon, late = (switches(team_game(team('{ time = "near" }', more=f"seconds = {s}")))[0][0] for s in (2, 5))
    assert late - soon == 180


@pytest.mark.parametrize(
    ("cue", "health", "ends"),
    [("ahead", 1, True), ("ahead", 9999, False), ("behind", 9999, True), ("behind", 1, False)],
)
def test_the_odds_end_a_phase(team, cue, health, ends):
    ticks, _ = switches(team_game(team(f'{{ {cue} = "near" }}'), enemy__health=health), most=300)
    assert (ticks[0] is not None) == ends


@pytest.mark.parametrize(
    ("cue", "reach", "ends"), [("near", 40, True), ("near", 10, False), ("far", 10, True), ("far", 99, False)]
)
def test_the_range_ends_a_phase(team, cue, reach, ends):
    ticks, _ = switches(team_game(team(f'{{ {cue} = "near" }}', more=f"reach = {reach}")), most=600)
    assert (ticks[0] is not None) == ends


@pytest.mark.parametrize(("cue", "ends"), [("clear", True), ("engaged", False)])
def test_a_harmless_enemy_does_not_engage_a_team(team, cue, ends):
    assert (switches(team_game(team(f'{{ {cue} = "near" }}')), most=300)[0][0] is not None) == ends


@pytest.mark.parametrize(("timed", "spread"), [("true", 0), ("false", 75)])
def test_over_a_late_radio_only_timed_orders_go_together(team, timed, spread):
    ticks, _ = switches(team_game(team('{ time = "near" }', f"timed = {timed}"), radio__delay=1))
    assert max(ticks) - min(ticks) == spread


def test_a_new_controller_carries_on_with_the_same_phase(team):
    game = team_game(
        team('{ time = "near" }', "span = 60", "seconds = 3"), game__end="time", game__respawn=50
    ).run(400)
    fell(game, 0)
    plan = game.run(100).match.minds[1].influence.plan
    assert (plan.phase, plan.choice_tick < 100) == (1, True)


@pytest.mark.parametrize(("reports", "member_hears"), [("team", True), ("controller", False)])
def test_reports_can_go_to_the_controller_alone(team, reports, member_hears):
    blind = {number: {"view_distance": 0, "hearing": 0} for number in "13"}
    game = team_game(
        team("{}", f'reports = "{reports}"'), agents=3, radio__share=False, squad__agents=blind
    ).run(120)
    assert game.contact(0, 1).known
    assert game.contact(2, 1).known == member_hears


def test_an_order_says_where_its_target_is(team):
    blinkered = {"3": {"field_of_view": 0.1, "hearing": 0}}
    game = team_game(
        team("{}", 'reports = "controller"'),
        3,
        radio__share=False,
        squad__agents=blinkered,
        squad__loadout={"shotgun": "unlimited"},
    )
    while game.belief(2).order.maneuver == NONE or game.belief(2).order.target == NONE:
        assert (game.contact(2, 3).known, game.is_over) == (False, False)
        game.run(1)
    assert (game.contact(2, 3).x, game.contact(2, 3).in_view) == (ENEMY.real, False)


@pytest.mark.parametrize(("radio", "side", "told"), [(False, True, True), (True, False, False)])
def test_a_side_can_have_its_own_sharing(radio, side, told):
    scenario = firing_range(agents=2, radio__share=radio, squad__share=side, weapons__blaster__damage=0)
    assert Game(scenario).run(5).place(1, 700, 500).run(30).contact(0, 2).known == told


def test_a_member_leaves_its_order_to_retreat(team):
    top = '[agents.2]\ntemperament = "timid"\n[temperaments.timid]\nretreat_below = 50'
    game = team_game(team("{}", top)).run(600)
    assert [game.match.minds[bot].influence.lapse for bot in range(3)] == [0, Lapse.RETREATING, 0]


@pytest.mark.parametrize(
    ("nerve", "lapse"), [(-9, Lapse.RETREATING), (0, Lapse.HANGING_BACK), (9, Lapse.NONE)]
)
def test_an_orders_nerve_decides_whether_a_wary_member_goes_in(tmp_path, nerve, lapse):
    (tmp_path / "team.toml").write_text(
        f'brain = "command"\nmaneuvers.focus_fire = [{{ distance = 3, nerve = {nerve} }}]\n'
        "temperaments.bold = { retreat_below = 0, pursue_above = 5, closing = 0.001 }"
    )
    assert team_game(tmp_path / "team.toml").run(120).match.minds[1].influence.lapse == lapse


def test_a_scattered_team_gathers_before_it_searches():
    game = Game(firing_range(2, squad__view_distance=0), "command").place(0, 100, 100).place(1, 100, 900)
    assert not game.run(120).match.minds[0].influence.plan.is_searching
    assert (game.belief(0).order.y, game.belief(1).order.y) == pytest.approx((500, 500), abs=100)
    assert game.run(600).match.minds[0].influence.plan.is_searching


def marks(game, healing=0):
    """The first targets that a controller would give its three members, of the enemies 3 and 4."""
    assessment, view = allocate(Assessment), (game.belief(0), game.rules, game.stage.level)
    assess(assessment, *view)
    assess_others(assessment, *view[1:])
    return [marks_for(member, NONE, healing, assessment, *view)[0] for member in assessment.friends[:3]]


def facing_two(health, **changes):
    """Each of three railguns deals 30 within TI's horizon. Enemy 4 has lost half of its health."""
    arms = {"squad__loadout": {"railgun": "unlimited"}, "squad__view_distance": 2000, "enemy__health": health}
    game = (
        Game(firing_range(3, 2, squad__field_of_view=360, **arms, **changes), "influence")
        .place(3, 600, 480)
        .place(4, 600, 520)
        .run(1)
    )
    game.contact(0, 4).damage = health / 2
    return game


@pytest.mark.parametrize(("health", "targets"), [(60, [4, 4, 4]), (9000, [4, 3, 4])])
def test_members_join_in_only_on_an_enemy_whom_they_can_soon_bring_down(health, targets):
    assert marks(facing_two(health)) == targets


def test_one_member_is_told_to_keep_a_wounded_enemy_from_healing():
    game = facing_two(200)
    assert (marks(game), marks(game, healing=1 << 3)) == ([4, 4, 4], [3, 4, 4])


@pytest.mark.parametrize(("recovery", "ticks", "mask"), [(1, 61, 1 << 4), (1, 60, 0), (0, 61, 0)])
def test_an_enemy_is_about_to_heal_after_half_of_its_delay(recovery, ticks, mask):
    game, influence = (
        facing_two(200, enemy__recovery=recovery, enemy__recovery_delay=2),
        allocate(InfluenceState),
    )
    influence.wounds[4].damage, game.belief(0).tick = 100, ticks
    assert about_to_heal(influence, game.belief(0), game.rules) == mask


def test_a_point_with_no_room_swings_aside_before_it_draws_in():
    level = Game(firing_range()).stage.level
    assert roomiest_way(level, 8, 500, 500, 100, 0, True) == (600, 500)
    x, y = roomiest_way(level, 8, 900, 500, 140, 0, False)
    assert (math.dist((x, y), (900, 500)), x < 992) == (pytest.approx(140, abs=3), True)


def test_the_fallen_return_far_from_enemies_and_near_allies():
    spawns = [[880, 500], [100, 100], [100, 900]]
    rules = {"game__end": "time", "game__respawn": 0, "game__safe_spawns": True, "level__spawns": spawns}
    for seed in range(6):
        game = Game(firing_range(2, **rules), seed=seed).place(1, 800, 800).place(2, 900, 500)
        fell(game, 0)
        assert game.run(12).position(0) == pytest.approx((100, 900))


def test_a_brain_allows_for_health_that_returns():
    scenario = firing_range(
        enemy__recovery=10, enemy__recovery_delay=1, squad__view_distance=2000, weapons__blaster__damage=0
    )
    game = Game(scenario, "influence").run(16)
    game.contact(0, 1).damage = 40
    assert game.run(60).contact(0, 1).damage == 40
    assert game.run(135).contact(0, 1).damage == pytest.approx(20, abs=2.6)


@pytest.mark.parametrize(
    ("until", "words"),
    [('{ time = "naer" }', r"until\.time: .*Did you mean 'near'"), ('{ tiem = "near" }', "time")],
)
def test_a_mistake_in_a_phase_is_named(team, until, words):
    with pytest.raises(fireteam.InputError, match=words):
        fireteam.check(team(until), "deathmatch-4v4")
