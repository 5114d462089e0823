"""The conditions, readings and positions of the set `tactical`, against values worked out by hand."""

import pytest

from fireteam.bot.intent import GoalKind
from fireteam.tactics.node import Type
from fireteam.tactics.tactical_nodes import TACTICAL_NODES
from tests.encounters import GRENADES, Skirmish, box, encounter
from tests.tactics.test_simplifying import choice

SETUP = {
    **GRENADES,
    "game": {"time_limit": 60, "end": "zone", "score_limit": 50, "defender": "squad"},
    "level__zone": [100, 560],
    "level__markers": {"door": [130, 540]},
    "level__cover": [box(270, 470, 280, 530)],
    "weapons__gun__magazine": 8,
    "weapons__gun__range": 400,
    "weapons__gun__effective_range": 250,
    "weapons__gun__reload_time": 5,
    "squad__count": 3,
    "squad__agents": {"1": {"start": [100, 500]}, "2": {"start": [100, 100]}, "3": {"start": [150, 400]}},
    "squad__view_distance": 300,
    "squad__suppressed_spread": 1,
    "sides__*__health": 200,
}
# After half a second in which the first and third have fired at the enemy, and the second has seen nothing.
FIGHT = """
    fighting and not calm and not suspicious and not searching
    enemy_in_cover and not in_cover
    can_throw and grenades == 2
    magazine == 5 / 8 and not reloading and not suppressed
    allies_alive == 2 and allies_firing == 1 and ally_known and enemies_known == 1
    defending and has_objective and objective_held and not objective_lost
    not health_known and not weapon_known and not rally_known
    health_share == 1 and time_left == 59.5 and weapon_range == 210 and luck < 1
    home_distance == 0 and door_distance == 50 and objective_distance == 60
    enemy_objective_distance > 208.8 and enemy_objective_distance < 208.9
"""
# The first has been put behind the cover, and is shot at. The enemy is in the zone.
SWAPPED = "in_cover and not enemy_in_cover and objective_lost and not objective_held and home_distance == 200"
HURT = "suppressed and health_share == 0.85"
POSITIONS = {"here": (100, 500), "objective": (100, 560), "clue": (300, 500), "door": (130, 540)}


def holds(condition, arrange=lambda game: None, **changes):
    game = Skirmish(encounter(**SETUP | changes), choice(f"time == 0.5 and ({condition})", "scan"))
    arrange(game)
    return game.run(31).intent(0).goal == GoalKind.SCAN


def test_every_one_is_tested_here():
    kinds = (Type.CONDITION, Type.ENVIRONMENT, Type.POSITION)
    names = {node.name.format(marker="door") for node in TACTICAL_NODES if node.type in kinds}
    assert names <= {*FIGHT.split(), *POSITIONS, "nearest_weapon"}


@pytest.mark.parametrize("condition", FIGHT.strip().split("\n"), ids=range(10))
def test_in_a_fight(condition):
    assert holds(condition)
    assert not holds(f"not ({condition})")


def test_behind_cover_and_under_fire():
    def swap(game):
        game.place(0, 300, 500, (-1.0, 0.0)).place(3, 100, 530)

    assert holds(f"{SWAPPED} and {HURT}", swap, enemy__view_distance=300, enemy__field_of_view=30)


@pytest.mark.parametrize(
    ("condition", "changes"),
    [
        ("reloading", {"weapons__gun__magazine": 2}),
        ("calm and enemies_known == 0 and not can_throw and not in_cover", {"squad__view_distance": 9}),
        ("not can_throw", {"weapons__grenade__range": 199}),
        ("not can_throw", {"weapons__grenade__blast_radius": 195}),
        ("not can_throw and grenades == 0", {"squad__loadout": {"gun": 9}}),
        ("not defending", {"game__defender": "enemy"}),
        ("not has_objective and objective_distance == 400", {"game": {"time_limit": 9}}),
        ("health_known", {"level__items": [{"kind": "health", "at": [200, 500]}]}),
    ],
)
def test_with_other_rules(condition, changes):
    assert holds(condition, **changes)


@pytest.mark.parametrize("name", POSITIONS)
def test_positions(name):
    intent = Skirmish(encounter(**SETUP), f"move_to {name}").run(1).intent(0)
    assert (intent.goal, intent.x, intent.y) == (GoalKind.MOVE_TO, *POSITIONS[name])


def test_the_nearest_weapon_is_the_one_with_the_shortest_walk():
    items = [{"kind": "gun", "at": at} for at in ([200, 500], [100, 440], [160, 440])]
    scenario = encounter(**SETUP, level__items=items, weapons__gun__pickup_rounds=5, squad__knows_items=True)
    intent = Skirmish(scenario, "move_to nearest_weapon").run(1).intent(0)
    assert (intent.goal, intent.x, intent.y) == (GoalKind.MOVE_TO, 100, 440)


def test_a_calm_bot_has_no_clue_and_explores():
    game = Skirmish(encounter(squad__view_distance=9), "hold spot(covered, near clue)")
    assert game.run(1).intent(0).goal == GoalKind.EXPLORE
