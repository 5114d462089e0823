"""Starts and facings, format 2, and the mistakes that can be made with an encounter's keys."""

import math
from collections import Counter

import pytest

import fireteam
from fireteam import InputError, load_scenario
from fireteam.core.limits import MAX_BOTS
from fireteam.level.records import MAX_START_CHOICES
from fireteam.scenario.writing import scenario_toml
from tests.encounters import GRENADES, Skirmish, box, encounter

MARKERS = {"north": [500, 100], "south": [500, 900], "Back Door": [900, 500]}
POSTED = {
    "level__markers": MARKERS,
    "squad__count": 2,
    "squad__start": "south",
    "squad__agents": {"2": {"start": ["north", [40, 60]], "facing": "south"}},
}
WITH_AND_WITHOUT_WALLS = pytest.mark.parametrize(
    "walls", [[], [box(700, 700, 720, 720)]], ids=["open", "walls"]
)
PLAIN_FILE = """
game.time_limit = 9
level = { width = 99, height = 99 }
weapons.gun = { shots_per_second = 1, damage = 1 }
sides = { a.loadout.gun = 1, b.loadout.gun = 1 }
"""


def pose(game, bot):
    body = game.body(bot)
    return body.x, body.y, body.facing_x, body.facing_y


def saved(folder, text, name="saved.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@WITH_AND_WITHOUT_WALLS
@pytest.mark.parametrize(
    ("start", "facing", "expected"),
    [
        ([200, 300], 90, (200, 300, 0, 1)),
        ("north", 180, (500, 100, -1, 0)),
        ("NORTH", -90, (500, 100, 0, -1)),
        ("back_door", 330, (900, 500, math.sqrt(0.75), -0.5)),
        ("Back Door", "north", (900, 500, -math.sqrt(0.5), -math.sqrt(0.5))),
        ("north", "Back Door", (500, 100, math.sqrt(0.5), math.sqrt(0.5))),
        ([200, 300], [230, 340], (200, 300, 0.6, 0.8)),
        ("north", "north", (500, 100, 0, 1)),
        ("south", False, (500, 900, 0, -1)),
    ],
)
def test_a_bot_starts_where_and_as_it_is_told(walls, start, facing, expected):
    scenario = encounter(level__walls=walls, level__markers=MARKERS, squad__start=start, squad__facing=facing)
    assert pose(Skirmish(scenario), 0) == pytest.approx(expected, abs=1e-9)


def test_bots_with_one_start_line_up_around_it():
    game = Skirmish(encounter(squad__count=3, squad__start=[500, 100]))
    assert [game.position(bot) for bot in range(3)] == [(524, 100), (500, 100), (476, 100)]


@WITH_AND_WITHOUT_WALLS
def test_a_side_draws_one_of_its_ways_to_start_for_each_game(walls):
    game, seen = Skirmish(encounter(**POSTED, level__walls=walls, enemy__start=[[9, 9], [99, 9]])), Counter()
    for seed in range(400):
        game.start(seed)
        assert game.position(0) == (500, 900)
        assert (game.belief(1).home_x, game.belief(1).home_y) == game.position(1)
        seen[game.position(1), game.position(2)] += 1
    assert set(seen) == {(own, other) for own in ((500, 100), (40, 60)) for other in ((9, 9), (99, 9))}
    assert all(70 < count < 130 for count in seen.values())


def test_a_start_in_a_wall_is_moved_out_with_a_warning():
    game = Skirmish(encounter(level__walls=[box(400, 400, 600, 600)], squad__start=[450, 500]))
    assert max(abs(each - 500) for each in game.position(0)) >= 100 + 8
    assert any("The start at (450, 500) is in a wall" in warning for warning in game.placing.warnings)


def test_every_bot_may_have_the_longest_list_of_starts():
    def starts(bot):
        return [[20 + 30 * bot, 20 + 30 * choice] for choice in range(MAX_START_CHOICES)]

    agents = {str(bot): {"start": starts(bot)} for bot in range(1, MAX_BOTS)}
    game = Skirmish(encounter(level__starts=False, squad__count=MAX_BOTS - 1, squad__agents=agents))
    assert all(list(game.position(bot - 1)) in starts(bot) for bot in range(1, MAX_BOTS))


def posts(scenario):
    return [(bot.start, bot.facing) for bot in scenario.bots]


def test_another_level_drops_starts_and_facings(tmp_path):
    scenario = encounter(**POSTED)
    base = saved(tmp_path, scenario_toml(scenario), "base.toml")
    others = [
        load_scenario(scenario, map="pillars"),
        load_scenario(scenario, settings={"level.grid": "1....\n....2"}),
        load_scenario(scenario, settings={"level": {"width": 90, "height": 90}}),
        load_scenario(saved(tmp_path, f'extends = "{base.name}"\nlevel.map = "pillars"')),
    ]
    assert [posts(other) for other in others] == [[((), None)] * 3] * 4


def test_starts_survive_a_file_other_changes_and_being_given_with_the_new_level(tmp_path):
    scenario = encounter(**POSTED)
    assert posts(load_scenario(saved(tmp_path, scenario_toml(scenario)))) == posts(scenario)
    assert posts(load_scenario(scenario, settings={"level.name": "yard"})) == posts(scenario)
    moved = load_scenario(scenario, map="pillars", settings={"sides.enemy.start": [30, 30]})
    assert posts(moved) == [((), None), ((), None), (((30, 30),), None)]


@pytest.mark.parametrize(
    ("head", "opponent"),
    [
        ("format = 2", "players"),
        ("format = 1", "desirability"),
        ("", "desirability"),
        ('format = 2\nopponent = "Player:Camper"', "player:camper"),
    ],
)
def test_a_file_of_format_1_keeps_the_opponent_that_it_had(tmp_path, head, opponent):
    scenario = load_scenario(saved(tmp_path, head + PLAIN_FILE, "base.toml"))
    assert (scenario.format, scenario.opponent) == (2, opponent)
    copies = (
        load_scenario(scenario, share=True),
        load_scenario(saved(tmp_path, scenario_toml(scenario))),
        load_scenario(saved(tmp_path, 'extends = "base.toml"')),
        load_scenario(saved(tmp_path, 'format = 2\nextends = "base.toml"')),
    )
    assert [each.opponent for each in copies] == [opponent] * 4


def test_the_scenarios_opponent_plays_unless_another_is_named():
    scenario = encounter(opponent="influence", enemy__view_distance=999, game__time_limit=3)
    usual, named, other = (
        fireteam.evaluate(scenario, "desirability", against=against, games=2).digest
        for against in (None, "influence", "desirability")
    )
    assert usual == named != other


@pytest.mark.parametrize(
    "changes",
    [
        {"squad__notice_time": 1},
        {"enemy__agents": {"1": {"backward_speed": 0.5}}},
        {"level__cover": [box(10, 10, 20, 20)]},
        {"game__defender": "enemy"},
        GRENADES,
    ],
    ids=range(5),
)
def test_any_of_its_rules_makes_a_game_an_encounter(changes):
    assert encounter(**changes).is_encounter
    assert not encounter().is_encounter


GRENADE_KEYS = GRENADES["weapons"]["grenade"]
MISTAKES = [
    (
        {"opponent": "player:kitter"},
        "opponent: there is no built-in 'player:kitter'. Did you mean 'player:kiter'",
    ),
    ({"format": 3}, "newer"),
    ({"game__defender": "enemi"}, "juggernaut: there is no side 'enemi'. Did you mean 'enemy'"),
    ({"game__end": "reach"}, 'end = "reach" needs a defender'),
    ({"game__end": "reech"}, "Did you mean 'reach'"),
    ({"game__reach_time": -1}, "game.reach_time: must be greater than or equal to 0"),
    ({"squad__notice_tim": 1}, "sides.squad.notice_tim: unknown key. Did you mean 'notice_time'"),
    ({"squad__backward_speed": 2}, "sides.squad.backward_speed: must be less than or equal to 1"),
    ({"squad__crouch_speed": 0}, "sides.squad.crouch_speed: must be greater than or equal to 0.05"),
    ({"squad__moving_spread": 91}, "sides.squad.moving_spread: must be less than or equal to 90"),
    ({"squad__settling_time": 0}, "sides.squad.settling_time: must be greater than 0"),
    ({"squad__most_firing": 1.5}, "sides.squad.most_firing: must be a whole number"),
    ({"squad__recovery": math.nan}, "sides.squad.recovery: must be a finite number"),
    ({"squad__acceleration": 29}, "sides.squad.acceleration: it must reach its top speed within 2 seconds"),
    ({"squad__start": "nort"}, "sides.squad.start: the level has no marker 'nort'. Did you mean 'north'"),
    ({"squad__start": [1, 2, 3]}, "sides.squad.start: a place is a marker's name or [x, y], not [1, 2, 3]"),
    ({"squad__start": [-1, 2]}, "sides.squad.start: a place is a marker's name or [x, y]"),
    ({"squad__start": [1001, 2]}, "sides.squad.start: [1001, 2] is outside the 1000 x 1000 level"),
    ({"squad__start": ["north"] * 17}, "sides.squad.start: can have at most 16 entries"),
    ({"squad__agents": {"1": {"facing": "sout"}}}, "agents.1.facing: the level has no marker 'sout'"),
    ({"squad__facing": 400}, "sides.squad.facing: an angle is from -360 to 360 degrees"),
    ({"squad__facing": True}, "sides.squad.facing: a place is a marker's name"),
    ({"weapons__gun__effective_range": 9}, "weapons.gun: effective_range must be less than range"),
    ({"weapons__gun__fuse": 1}, "weapons.gun: a grenade needs a blast_damage, a blast_radius and a range"),
    (GRENADES | {"weapons__grenade__damage": 1}, "weapons.grenade: a grenade harms by its blast alone"),
    (
        GRENADES | {"weapons__grenade__rounds_per_shot": 2},
        "weapons.grenade: a grenade is thrown one at a time",
    ),
    (GRENADES | {"weapons__bomb": GRENADE_KEYS}, "weapons.bomb.fuse: a game has one kind of grenade"),
    (GRENADES | {"squad__loadout": {"grenade": 1}}, "sides.squad.loadout: it needs a weapon besides"),
]


@pytest.mark.parametrize(("changes", "words"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_names_its_key_and_its_cause(changes, words):
    with pytest.raises(InputError) as caught:
        encounter(level__markers=MARKERS, **changes)
    assert words in str(caught.value)
    assert not str(caught.value).endswith("?.")


def test_a_lower_count_drops_inherited_agents_but_not_stated_ones():
    guards = load_scenario("guards", settings={"sides.guards.count": 2}).sides["guards"]
    assert list(guards.agents) == ["1", "2"]
    with pytest.raises(InputError, match=r"agents\.3 is not one of its bots"):
        load_scenario("guards", settings={"sides.guards.agents.3.health": 5, "sides.guards.count": 2})
