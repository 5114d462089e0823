"""The level's grid and graph against slow twins."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest
import shapely

from fireteam.bot.belief import NONE
from fireteam.jit.records import allocate
from fireteam.level.clearance import wall_distance
from fireteam.level.neighbours import fence_off
from fireteam.level.places import Destination, find_anchor, nearest_reachable, settle_on
from fireteam.level.route_length import route_between
from fireteam.level.segments import obstructs
from fireteam.level.sight import cell_at, distance_to_wall, in_sight, is_clear, obstacle
from fireteam.scenario.stage_building import build_stage
from tests.level.twin import random_scenario, walls_of
from tests.support import maze, tile

RADIUS = 8


class Case:
    def __init__(self, seed):
        self.scenario = random_scenario(seed)
        self.plan, self.walls = self.scenario.plan, walls_of(self.scenario)
        stage, placing = build_stage(self.scenario)
        self.level, self.start = stage.level, placing.starts[0]
        self.chance = random.Random(seed)
        bounds = shapely.box(RADIUS, RADIUS, self.plan.width - RADIUS, self.plan.height - RADIUS)
        free = shapely.get_parts(bounds.difference(self.walls.buffer(RADIUS)))
        self.reachable = min(free, key=shapely.Point(self.start).distance)

    def anywhere(self):
        return self.chance.uniform(0, self.plan.width), self.chance.uniform(0, self.plan.height)

    def within(self, area):
        while not shapely.contains_xy(area, *(point := self.anywhere())):
            pass
        return point

    @property
    def roomy(self):
        """What can be reached without squeezing through a gap that only just fits a body."""
        parts = shapely.get_parts(self.reachable.buffer(-RADIUS / 2.5))
        return min(parts, key=shapely.Point(self.start).distance)


@pytest.fixture(scope="module", params=range(8))
def case(request):
    return Case(request.param)


@pytest.fixture(params=["in lanes", "walking the grid"])
def traced(case, request):
    assert case.level.has_neighbours
    case.level.has_neighbours = request.param == "in lanes"
    yield
    case.level.has_neighbours = True


@pytest.mark.usefixtures("traced")
def test_sight(case):
    lines = [(case.anywhere(), case.anywhere()) for _ in range(400)]
    expected = [not case.walls.intersects(shapely.LineString(line)) for line in lines]
    assert [in_sight(case.level, *start, *end) for start, end in lines] == expected
    assert set(expected) == {True, False}


@pytest.mark.usefixtures("traced")
def test_a_suspect_changes_no_verdict_and_an_obstacle_is_in_the_way(case):
    level = case.level
    for start, end in ((case.anywhere(), case.anywhere()) for _ in range(60)):
        line = *start, end[0] - start[0], end[1] - start[1], 0.0
        count = case.chance.randrange(level.wall_count + 1)
        found = {obstacle(level, count, suspect, *line) for suspect in range(NONE, level.wall_count)}
        in_the_way = {wall for wall in range(count) if obstructs(level.walls[wall], *line)}
        assert found == (in_the_way or {NONE})


@pytest.mark.usefixtures("traced")
def test_a_ray_ends_at_the_first_wall(case):
    edges = shapely.box(0, 0, case.plan.width, case.plan.height).boundary.union(case.walls)
    for _ in range(60):
        (x, y), angle = case.anywhere(), case.chance.uniform(0, math.tau)
        ray = shapely.LineString([(x, y), (x + 2000 * math.cos(angle), y + 2000 * math.sin(angle))])
        found = distance_to_wall(case.level, x, y, math.cos(angle), math.sin(angle))
        assert found == pytest.approx(shapely.Point(x, y).distance(ray.intersection(edges)))


@pytest.mark.usefixtures("traced")
def test_the_distance_to_the_nearest_wall(case):
    for point in (case.anywhere() for _ in range(100)):
        expected = min(case.walls.distance(shapely.Point(point)), case.level.wall_margin)
        assert wall_distance(case.level, *point) == pytest.approx(expected)


def test_a_body_touches_no_wall_within_its_fence_and_its_room(case):
    gains = []
    for x, y in (case.anywhere() for _ in range(100)):
        normal_x, normal_y, fence, room = fence_off(
            case.level.neighbours[cell_at(case.level, x, y)], RADIUS, x, y
        )
        angles = np.linspace(0, math.tau, 64)
        ring = np.column_stack([x + room * np.cos(angles), y + room * np.sin(angles)])
        fenced = ring[(ring @ (normal_x, normal_y) >= fence) & (room > 0)]
        assert (shapely.distance(case.walls, shapely.points(fenced)) >= RADIUS - 1e-9).all()
        gains.append(room + RADIUS - case.walls.distance(shapely.Point(x, y)))
    assert max(gains) > RADIUS


@pytest.mark.usefixtures("traced")
def test_a_clear_walk_has_room_for_a_body(case):
    for line in ((case.within(case.reachable), case.within(case.reachable)) for _ in range(60)):
        gap = case.walls.distance(shapely.LineString(line))
        assert is_clear(case.level, RADIUS, *line[0], *line[1]) == (gap >= 0.98 * RADIUS)


@pytest.mark.parametrize("by_table", [True, False])
def test_routes_join_any_two_places_and_keep_off_the_walls(case, by_table):
    case.level.has_table = by_table
    roomy = case.roomy
    for _ in range(40):
        start, end = case.within(roomy), case.within(roomy)
        corners = route_between(case.level, start, end)
        assert (corners[0], corners[-1]) == (start, end)
        assert case.walls.distance(shapely.LineString(corners)) >= 0.98 * RADIUS


def test_any_point_resolves_to_about_the_nearest_reachable_one(case):
    anchor = find_anchor(case.level, 0, *case.start)
    assert anchor != NONE
    roomy, detours = case.roomy, []
    for wanted in (case.anywhere() for _ in range(40)):
        found = nearest_reachable(case.level, RADIUS, anchor, *wanted)
        assert case.reachable.distance(shapely.Point(found)) < 0.1
        detours.append(math.dist(found, wanted) - roomy.distance(shapely.Point(wanted)))
    assert np.median(detours) <= 0
    assert max(detours) < 4 * RADIUS


def test_a_kept_destination_is_what_would_be_worked_out_anew(case):
    level, kept = case.level, allocate(Destination)
    for wanted in (case.anywhere() for _ in range(12)):
        for anchor in [0, 0, *case.chance.sample(range(level.node_count), 4)]:
            assert settle_on(kept, level, RADIUS, anchor, *wanted) == nearest_reachable(
                level, RADIUS, anchor, *wanted
            )


def test_a_route_is_any_angle_and_bends_only_at_corners():
    scenario = maze("""
        1.........
        ....#.....
        ....#.....
        ....#....2
    """)
    level = build_stage(scenario)[0].level
    assert route_between(level, tile(5, 0), tile(9, 3)) == [tile(5, 0), tile(9, 3)]
    corners = route_between(level, tile(0, 3), tile(8, 3))
    # Two tangents of 102.9, two arcs of 5.6 round the wall's corners, and its top of 24.
    assert sum(math.dist(*leg) for leg in pairwise(corners)) == pytest.approx(241.0, abs=0.4)


def test_there_is_no_route_between_tiles_that_only_touch_at_a_corner():
    level = build_stage(maze("1.#.\n.2#.\n##..\n...."))[0].level
    assert route_between(level, tile(0, 0), tile(3, 3)) is None
