"""The team: registration, orders over the radio, and where each maneuver really sends the bots."""

import cmath
import math

import numpy as np
import pytest

import fireteam
from fireteam.bot.belief import NONE
from fireteam.bot.messages import Performative, Topic
from fireteam.brains.influence.state import State
from fireteam.teams.settings import Brain
from fireteam.teams.team import Team, formations_used, shipped_playbook
from fireteam.teams.to_records import slots_of
from tests.support import Game, firing_range

ENEMY = 600 + 500j
HARMLESS = {"weapons__railgun__damage": 0, "weapons__blaster__damage": 0}


def team_game(player="command", agents=4, enemies=1, **changes):
    scenario = firing_range(agents, enemies, squad__view_distance=2000, **HARMLESS, **changes)
    return Game(scenario, player).place(agents, ENEMY.real, ENEMY.imag)


def states(game, agents=4):
    return [State(mind.influence.state) for mind in game.match.minds[:agents]]


def fell(game, bot):
    game.body(bot).health, game.world.anyone_fell = 0, True


def test_the_first_bot_takes_command_and_the_others_register():
    game = team_game()
    said = []
    for _ in range(5):
        game.run(15)
        outbox = game.world.bots[0].outbox
        said.append([(each.performative, each.topic) for each in outbox.messages[: outbox.message_count]])
    assert said[0] == [(Performative.SUBSCRIBE, Topic.REGISTRATION)]
    assert said[1] == [(Performative.AGREE, Topic.REGISTRATION)] * 3
    assert said[4] == [(Performative.REQUEST, Topic.ORDER)] * 3
    assert states(game) == [State.CONTROLLER] + [State.MEMBER] * 3


def test_when_the_controller_falls_another_takes_over():
    game = team_game(game__end="time", game__respawn=5).run(100)
    fell(game, 0)
    assert states(game.run(120))[1:] == [State.CONTROLLER, State.MEMBER, State.MEMBER]
    assert states(game.run(300)) == [State.MEMBER, State.CONTROLLER, State.MEMBER, State.MEMBER]


@pytest.mark.parametrize("changes", [{"radio__loss": 1}, {"agents": 1}])
def test_with_no_radio_or_no_team_a_bot_plays_as_a_lone_one(changes):
    team, lone = (team_game(player, **changes).run(600) for player in ("command", "influence"))
    assert team.position(0) == lone.position(0)
    assert states(team, 1) == [State.PURSUE]


@pytest.mark.parametrize("changes", [{"radio__loss": 0.2}, {"radio__delay": 2}, {"radio__cycle": 1}])
def test_on_a_poor_radio_one_controller_emerges(changes):
    game = team_game(**changes).run(900)
    counts = [states(game.run(15)).count(State.CONTROLLER) for _ in range(100)]
    assert counts.count(1) > 85


@pytest.mark.parametrize(("player", "informed"), [("command", True), ("influence", False)])
def test_reports_reach_the_team_without_shared_perception(player, informed):
    blind = {number: {"view_distance": 0, "hearing": 0} for number in "13"}
    game = team_game(player, agents=3, radio__share=False, squad__agents=blind).run(75)
    assert [game.contact(0, other).known for other in (1, 2, 3)] == [informed] * 3


@pytest.mark.parametrize(("delay", "cycle", "arrival"), [(0, 0, 15), (1, 0, 75), (0.3, 0, 45), (0, 1, 60)])
def test_shared_perception_waits_for_the_radio_too(delay, cycle, arrival):
    game = Game(firing_range(agents=2, radio__delay=delay, radio__cycle=cycle, **HARMLESS)).run(5)
    game.place(1, 700, 500)
    assert not game.run(arrival - 5).contact(0, 2).known
    assert game.run(1).contact(0, 2).known


def test_the_radio_loses_its_share():
    game = Game(firing_range(agents=2, radio__loss=0.3, **HARMLESS)).place(1, 700, 500)
    arrived = [game.run(15).contact(0, 2).sensed_tick == game.world.tick - 15 for _ in range(330)]
    assert np.mean(arrived) == pytest.approx(0.7, abs=0.06)


def test_a_radio_that_could_overflow_is_refused():
    with pytest.raises(fireteam.InputError, match=r"radio\.delay: over 131,072 messages"):
        firing_range(agents=16, enemies=16, radio__delay=60)


@pytest.mark.parametrize(
    ("style", "fallen", "target"),
    [("authoritarian", 1, 1), ("authoritarian", 2, 3), ("mixed", 2, 2)],
)
def test_with_both_its_targets_gone_a_bot_picks_another_only_under_mixed_command(style, fallen, target):
    changes = {
        "enemy__agents": {"1": {"health": 5}, "2": {"health": 20}},
        "enemy__view_distance": 700,
        "enemy__loadout": {"blaster": "unlimited"},
        "radio__share": False,
        "radio__delay": 1,
        "squad__field_of_view": 360,
    }
    scenario = firing_range(
        2, 3, squad__view_distance=2000, weapons__railgun__damage=0, weapons__blaster__damage=0.001, **changes
    )
    game = (
        Game(scenario, Team(Brain(brain="command", style=style)))
        .place(2, 500, 490)
        .place(3, 500, 520)
        .place(4, 520, 505)
        .run(450)
    )
    order = game.belief(1).order
    first, second = int(order.target), int(order.backup)
    enemies = [first, second, *{2, 3, 4} - {first, second}, NONE]
    assert game.belief(1).target == first
    for enemy in enemies[:fallen]:
        fell(game, enemy)
    game.run(30)
    assert (order.target, game.belief(1).target) == (first, enemies[target])


def test_the_controller_sends_two_members_for_two_items():
    items = [{"kind": "railgun", "at": [200, 480]}, {"kind": "railgun", "at": [260, 620]}]
    game = Game(firing_range(2, level__items=items, squad__field_of_view=360), "command").run(280)
    assert [game.body(bot).rounds[3] for bot in range(2)] == [15, 15]


def stations(maneuver, agents=5, ticks=1500, **changes):
    """Where the bots stand on average, with the enemy at 0."""
    game = team_game(maneuver, agents, **changes).run(ticks)
    places = np.mean(
        [[complex(*game.position(bot)) for bot in range(agents)] for _ in range(8) if game.run(15)], 0
    )
    return places - ENEMY, game


def turned(places):
    """So that the team's middle is on the negative real axis."""
    return places * cmath.rect(1, math.pi - cmath.phase(places.mean()))


def test_there_are_eight_maneuvers_over_four_formations():
    book = shipped_playbook()
    assert len(book.maneuvers) == 8
    used = set(formations_used(book))
    assert used == {"line", "wedge", "column", "ring"}


def distances(places):
    return sorted(abs(places))


def bearings(places):
    """Degrees round the enemy from the middle of the team, positive toward the team's left."""
    return sorted(np.degrees(np.angle(-turned(places))))


def test_a_group_stands_in_a_line_abreast(tmp_path):
    (tmp_path / "team.toml").write_text('brain = "command"\nmaneuvers.focus_fire = [{ distance = 16 }]')
    places = turned(stations(tmp_path / "team.toml")[0])
    assert places.real == pytest.approx([-128] * 5, abs=25)
    assert sorted(places.imag) == pytest.approx([-80, -40, 0, 40, 80], abs=25)


def test_a_charge_is_a_wedge_at_close_quarters():
    places = turned(stations("command:charge")[0])
    tip, *_, last = sorted(places, key=abs)
    assert abs(tip) < 45 < abs(last) < 110
    assert abs(tip.imag) < 20 < abs(last.imag)


def test_a_flank_sends_a_column_round_the_side():
    turns = bearings(stations("command:flank")[0])
    assert turns[3] - np.mean(turns[:3]) > 50
    assert turns[4] - turns[3] < 25


def test_a_pincer_comes_from_both_sides():
    turns = bearings(stations("command:pincer", agents=4)[0])
    assert np.abs(turns) == pytest.approx([55] * 4, abs=25)
    assert turns[1] < 0 < turns[2]


def test_encircling_leaves_no_side_open():
    places = stations("command:encircle")[0]
    turns = sorted(np.degrees(np.angle(places)))
    assert max(np.diff([*turns, turns[0] + 360])) < 150
    assert distances(places) == pytest.approx([104] * 5, abs=35)


def test_the_bait_is_the_healthiest_and_is_sent_out_in_front():
    game = team_game("command:bait", squad__agents={"4": {"health": 80}}).run(120)
    ranges = [abs(complex(game.belief(bot).order.x, game.belief(bot).order.y) - ENEMY) for bot in range(4)]
    assert ranges[3] < 110 < 250 < min(ranges[:3])


def test_regrouping_brings_a_scattered_team_together():
    game = team_game("command:regroup")
    for bot, corner in enumerate([(50, 50), (50, 950), (300, 50), (300, 950)]):
        game.place(bot, *corner)
    game.run(700)
    assert max(math.dist(game.position(0), game.position(bot)) for bot in range(4)) < 100


def test_falling_back_opens_the_range():
    places = stations("command:fall_back", level__starts=[[520, 500], [600, 500]])[0]
    assert min(distances(places)) > 270


def test_between_walls_a_formation_folds_in():
    corridor = [[[0, 470], [1000, 470]], [[0, 530], [1000, 530]]]
    places = stations("command:focus_fire", level__walls=corridor)[0]
    assert max(abs(places.imag)) < 30
    assert max(distances(places)) < 170


@pytest.mark.parametrize("formation", ["line", "wedge", "column", "ring"])
def test_a_formation_has_a_slot_of_its_own_for_each_of_a_large_team(formation):
    assert len(set(slots_of(shipped_playbook().formations[formation]))) == 32


@pytest.mark.parametrize("player", ["influence", "command"])
def test_a_zone_is_held_with_an_enemy_in_view(player):
    zone = {"game__end": "zone", "game__score_limit": 10, "level__zone": [300, 200]}
    assert team_game(player, **zone).run(1500).outcome.score == 10
