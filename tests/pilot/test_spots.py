"""Position queries: what each wish gets, and the search against a twin that weighs every spot."""

import math
import random
from itertools import combinations

import numpy as np
import pytest
import shapely

from fireteam.bot.belief import NONE, locate
from fireteam.bot.intent import SpotWish
from fireteam.jit.records import as_numpy
from fireteam.level.low_cover import can_hide
from fireteam.level.spots import ray_direction, sector_of
from fireteam.pilot.drills import spot_choice, spot_costs
from fireteam.pilot.drills.state import Scene
from tests.encounters import THINK, UNARMED, Skirmish, box, encounter, version_2
from tests.level.twin import walls_of

ENEMY = (300, 300)
YARD = {
    "level": {"width": 600, "height": 600, "starts": [[60, 300], ENEMY], "items": []},
    "level__walls": [box(100, 180, 160, 240), box(420, 380, 470, 440), [[380, 120], [480, 200]]],
    "level__cover": [box(140, 340, 150, 400), box(270, 440, 330, 450), box(270, 130, 330, 140)],
    "level__markers": {"north": [300, 80]},
    "squad__field_of_view": 360,
    "squad__memory": 99,
    **UNARMED,
}


def settled(wishes, goal="move_to", **changes):
    game = Skirmish(encounter(**YARD | changes), f"{goal} spot({wishes})")
    game.puppet(len(game.bots) - 1)
    return game.run(900)


def test_covered_hides_and_with_sees_enemy_can_fire():
    game = settled("covered")
    assert can_hide(game.stage.level, *game.position(0), *ENEMY)
    game = settled("covered, sees_enemy")
    spot = game.stage.level.baked.spots[game.match.minds[0].drill.spot]
    assert can_hide(game.stage.level, spot.x, spot.y, *ENEMY)
    assert game.contact(0, 1).in_view


def test_sees_enemy_comes_out_from_behind_a_wall():
    game = Skirmish(encounter(**YARD, squad__start=[85, 170]), "move_to spot(sees_enemy)")
    locate(game.contact(0, 1), *ENEMY, 0)
    assert not game.run(1).contact(0, 1).in_view
    assert game.run(300).contact(0, 1).in_view


@pytest.mark.parametrize(("x", "distance"), [(60, 80), (260, 200)])
def test_range_closes_in_or_backs_off(x, distance):
    game = settled(f"range {distance}", squad__start=[x, 300])
    assert game.distance(0, ENEMY) == pytest.approx(distance, abs=70)


def test_near_stays_by_its_place():
    assert settled("covered, near north").distance(0, (300, 80)) < 70


def test_a_flanker_goes_to_the_side_or_behind_as_an_ally_sees_it():
    scenario = encounter(**YARD, squad__count=2)
    game = Skirmish(
        scenario, version_2("agent a: wait\nagent b: move_to spot(flanks_enemy, range 150)", scenario)
    )
    game.place(2, *ENEMY, (1.0, 0.0)).puppet(2)  # With its back to them, which alone would need no move.
    x, y = game.run(900).position(1)
    assert (300 - x) / math.dist((x, y), ENEMY) < 0.5


def test_cuts_off_gets_between_the_enemy_and_the_zone():
    zone = {"game__end": "reach", "game__defender": "squad", "level__zone": [300, 560]}
    x, y = settled("cuts_off, range 150", **zone).position(0)
    assert (y - 300) / math.dist((x, y), ENEMY) > 0.7


def least_gap(game, bots):
    return min(math.dist(game.position(one), game.position(other)) for one, other in combinations(bots, 2))


def test_allies_claim_different_spots_and_apart_spreads_them_further():
    together, apart = (
        settled(wishes, "hold", squad__count=4) for wishes in ("sees_enemy", "sees_enemy, apart")
    )
    assert least_gap(apart, range(4)) > least_gap(together, range(4))
    game = settled("covered, near north", "hold", squad__count=4)
    assert len({game.match.minds[bot].drill.spot for bot in range(4)}) == 4
    assert least_gap(game, range(4)) > 16


def test_a_bot_keeps_its_spot_while_the_enemy_shuffles_and_leaves_it_when_flanked():
    game = settled("covered", squad__start=[100, 380])
    drill, enemy = game.match.minds[0].drill, game.puppet(1)
    first = drill.spot
    for step in range(20):
        enemy.walk(0, (-1) ** step)
        assert game.run(THINK).match.minds[0].drill.spot == first
    enemy.walk(0, 0)
    locate(game.place(1, 40, 560).contact(0, 1), 40, 560, game.tick)
    assert can_hide(game.stage.level, *game.run(600).position(0), 40, 560)


def test_no_spot_is_chosen_that_cannot_be_reached():
    game = settled("range 10", level__gaps=[[[200, 0], [200, 600]]], level__cover=[])
    assert game.stage.level.baked.spots[game.match.minds[0].drill.spot].x < 200


@pytest.fixture(scope="module")
def yard():
    return settled("covered")


def test_every_spot_has_room_and_its_rays_end_at_walls(yard):
    baked, walls = yard.stage.level.baked, walls_of(yard.scenario)
    spots = as_numpy(baked.spots)[: baked.spot_count]
    barriers = shapely.multilinestrings(yard.scenario.plan.barriers.reshape(-1, 2, 2))
    for x, y in (("x", "y"), ("peek_x", "peek_y")):
        assert not shapely.dwithin(barriers, shapely.points(spots[x], spots[y]), 7.9).any()
    for spot in spots[::7]:
        start = np.array([spot["peek_x"], spot["peek_y"]])
        for ray, sight in enumerate(spot["sight"]):
            crossed = walls.intersection(
                shapely.LineString([start, start + 800 * np.array(ray_direction(ray))])
            )
            expected = math.inf if crossed.is_empty else crossed.distance(shapely.Point(start))
            assert sight == pytest.approx(expected, abs=0.01) or min(sight, expected) > 200


def test_a_direction_lies_between_the_rays_of_its_sector(yard):
    rays = len(yard.stage.level.baked.spots[0].sight)
    for degrees in range(0, 360, 7):
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        sector = sector_of(x, y)
        (x0, y0), (x1, y1) = ray_direction(sector), ray_direction((sector + 1) % rays)
        assert x0 * y - y0 * x >= -1e-9 <= x * y1 - y * x1


def true_costs(game, wishes, wished_range, near):
    """Of every spot, with no rings, no bounds and no baked rays."""
    mind, match, level = game.match.minds[0], game.match, game.stage.level
    parts = match.boards[0], match.router, match.trial_route, game.world.journal.trail, game.belief(0)
    scene = Scene(mind.drill, mind.pilot, *parts, game.rules, level)
    query = spot_choice._query(scene, wishes, wished_range, *near)
    costs = (spot_costs.cost_of_place, spot_costs.cost_of_company, spot_costs.cost_of_sight)
    spots = level.baked.spots[: level.baked.spot_count]
    return [sum(cost(scene, query, spot) for cost in costs) for spot in spots]


QUERIES = {
    "range 150": (SpotWish.RANGE, True),
    "flanks_enemy, cuts_off, near north": (SpotWish.FLANKS_ENEMY | SpotWish.CUTS_OFF, True),
    "covered": (SpotWish.COVERED, False),
    "covered, sees_enemy, range 150": (SpotWish.COVERED | SpotWish.SEES_ENEMY | SpotWish.RANGE, False),
}


@pytest.mark.parametrize("text", QUERIES)
def test_the_search_finds_what_weighing_every_spot_would(text):
    """The baked rays rule spots out only roughly, so a query about sight may now and then miss the best."""
    wishes, is_exact = QUERIES[text]
    game, chance, misses = Skirmish(encounter(**YARD), f"move_to spot({text})"), random.Random(0), 0
    level = game.stage.level
    for _ in range(10):
        own, enemy = (level.baked.spots[chance.randrange(level.baked.spot_count)] for _ in range(2))
        game.start(0)
        game.place(0, own.x + 0.1, own.y).place(1, enemy.x, enemy.y + 0.1).puppet(1)
        locate(game.contact(0, 1), *game.position(1), 0)
        intent, chosen = game.run(1).intent(0), game.match.minds[0].drill.spot
        costs = true_costs(game, int(wishes), 150, (intent.x, intent.y))
        assert chosen != NONE
        misses += costs[chosen] > min(costs) + 1e-9
    assert misses <= (0 if is_exact else 2)
