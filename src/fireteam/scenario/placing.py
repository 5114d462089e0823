"""Where sides, spawns, items and the zone go on a level. What the level lacks is made up fairly."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from fireteam.core.errors import suggest
from fireteam.level.clearance import inside
from fireteam.level.floorplan import FloorPlan, Marker, Point
from fireteam.level.places import center
from fireteam.level.records import Level
from fireteam.scenario.fields import HEALTH_KIND
from fireteam.scenario.model import Scenario
from fireteam.scenario.sides import Place

if TYPE_CHECKING:
    from fireteam.level.setup_queries import SetupQueries

_LEAST_SPAWNS = 8  # Made up for a game with respawning, on a level that has none.
_CROSSINGS_IN_A_GAME = 4  # Walks between the starts, at least, that a time limit should allow.
_CROSSINGS_ADVISED = 6


@dataclass
class Placing:
    starts: list[Point]
    spawns: list[list[Point]]  # For each side.
    items: list[Marker]
    zone: Point
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    posts: list[list[Point]] = field(default_factory=list)  # For each bot, any starts of its own.


def point_of(place: Place, plan: FloorPlan) -> Point:
    if isinstance(place, str):
        return next((marker.x, marker.y) for marker in plan.markers if marker.label == place)
    return place


def _stated_starts(scenario: Scenario) -> list[list[Marker]]:
    return [[Marker(*point_of(place, scenario.plan)) for place in bot.start] for bot in scenario.bots]


def _with_posts(scenario: Scenario, own: list[list[Point]], posts: list[list[Point]]) -> list[list[Point]]:
    """A side that has no spawns of its own takes its bots' stated starts as such."""
    stated = ([point for bot in scenario.bots_of(name) for point in posts[bot]] for name in scenario.sides)
    return [points or list(dict.fromkeys(more)) for points, more in zip(own, stated, strict=True)]


def _spread(scenario: Scenario, own: list[list[Point]], posts: list[list[Point]]) -> list[list[Point]]:
    """The bots of a side with several spawns take one each in turn, unless their starts are stated."""
    return [
        posts[bot] or ([points[place % len(points)]] if len(points) > 1 else [])
        for name, points in zip(scenario.sides, own, strict=True)
        for place, bot in enumerate(scenario.bots_of(name))
    ]


def needs_graph(scenario: Scenario) -> bool:
    """Only an open arena in which everything has been placed does without."""
    plan = scenario.plan
    lacks_starts = scenario.level.starts is None and not (scenario.game.random_starts and plan.spawns)
    lacks_zone = scenario.objective.has_place and plan.zone is None
    return plan.has_walls or lacks_starts or scenario.level.items is None or lacks_zone


def place_in_the_open(scenario: Scenario, level: Level) -> Placing:
    def settle(x: float, y: float) -> Point:
        return inside(level, level.radius, x, y)

    plan = scenario.plan
    own, shared, _ = _sorted_spawns(
        scenario, [(settle(spawn.x, spawn.y), spawn.label) for spawn in plan.spawns]
    )
    posts = [[settle(each.x, each.y) for each in starts] for starts in _stated_starts(scenario)]
    spawns = [points + shared for points in _with_posts(scenario, own, posts)]
    posts = _spread(scenario, own, posts)
    items = [Marker(*settle(item.x, item.y), item.label) for item in plan.items]
    return Placing([points[0] for points in spawns], spawns, items, plan.zone or center(level), posts=posts)


def place_on(scenario: Scenario, ground: "SetupQueries") -> Placing:
    """`ground` is for the largest body, which must have room at whatever is made up or shared."""
    plan = scenario.plan
    placing = Placing([], [], [], (0.0, 0.0), list(plan.notes))
    grounds = {
        label: ground.sized(side.largest_radius)
        for number, (name, side) in enumerate(scenario.sides.items(), start=1)
        for label in (name, str(number))
    }
    spawns = [
        (_settled(placing, plan, grounds.get(spawn.label, ground), spawn, "spawn"), spawn.label)
        for spawn in plan.spawns
    ]
    own, shared, strangers = _sorted_spawns(scenario, spawns)
    sealed = _sealed(spawns, grounds, ground)
    own = [[point for point in points if point not in sealed] or points for points in own]
    shared = [point for point in shared if point not in sealed]
    for point in (each for each in sealed if not any(each in points for points in own)):
        placing.warnings.append(f"The spawn at {_where(plan, *point)} cannot be reached, so it is not used.")
    if strangers:
        hint = suggest(strangers[0], scenario.sides)
        placing.notes.append(
            f"No side is called '{strangers[0]}', so any side may use its spawns. {hint}".strip()
        )
    placing.posts = [
        [_settled(placing, plan, ground, each, "start") for each in starts]
        for starts in _stated_starts(scenario)
    ]
    own, placing.posts = _with_posts(scenario, own, placing.posts), _spread(scenario, own, placing.posts)
    placing.starts = _choose_starts(placing, ground, own, shared)
    if not spawns and (scenario.game.respawn is not None or scenario.game.random_starts):
        shared = list(placing.starts)
        while len(shared) < _LEAST_SPAWNS:
            shared.append(ground.farthest_from(shared))
    placing.spawns = [(points + shared) or [start] for points, start in zip(own, placing.starts, strict=True)]
    _place_items(placing, scenario, ground)
    placing.zone = ground.settle(plan.zone) if plan.zone else ground.fair_places(placing.starts, 1)[0]
    if scenario.objective.has_place and not plan.zone:
        placing.notes.append("The level has no zone, so it was put about equally far from every start.")
    _warn(placing, scenario, ground)
    return placing


def _sorted_spawns(
    scenario: Scenario, spawns: list[tuple[Point, str]]
) -> tuple[list[list[Point]], list[Point], list[str]]:
    """Each side's own spawns, those for anyone, and labels that name no side."""
    names = [(name, str(number)) for number, name in enumerate(scenario.sides, start=1)]
    own = [[point for point, label in spawns if label in labels] for labels in names]
    others = [(point, label) for point, label in spawns if not any(label in labels for labels in names)]
    return (
        own,
        [point for point, _ in others],
        [label for _, label in others if label and not label.isdecimal()],
    )


def _sealed(
    spawns: list[tuple[Point, str]], grounds: dict[str, "SetupQueries"], shared: "SetupQueries"
) -> list[Point]:
    """The spawns that are cut off from the region which has the most of them, or of equals the largest."""

    @cache
    def main_region(ground: "SetupQueries") -> range:
        counts = Counter(ground.region(point) for point, _ in spawns)
        return max(counts, key=lambda region: (counts[region], len(region)))

    walked = ((point, grounds.get(label, shared)) for point, label in spawns)
    return [point for point, ground in walked if ground.region(point) != main_region(ground)]


def _where(plan: FloorPlan, x: float, y: float) -> str:
    return f"({x / plan.unit + plan.origin[0]:.4g}, {y / plan.unit + plan.origin[1]:.4g})"


def _settled(placing: Placing, plan: FloorPlan, ground: "SetupQueries", marker: Marker, what: str) -> Point:
    x, y = ground.settle((marker.x, marker.y))
    if max(abs(x - marker.x), abs(y - marker.y)) > ground.radius:
        placing.warnings.append(
            f"The {what} at {_where(plan, marker.x, marker.y)} is in a wall or outside, "
            f"so it was moved to {_where(plan, x, y)}."
        )
    return x, y


def _choose_starts(
    placing: Placing, ground: "SetupQueries", own: list[list[Point]], shared: list[Point]
) -> list[Point]:
    """A side starts at its first spawn, or else as far from the others as it can."""
    taken = [points[0] for points in own if points]
    starts = []
    made_up = 0
    for points in own:
        if points:
            starts.append(points[0])
            continue
        free = [
            point
            for point in shared
            if point not in taken and (not taken or ground.connected(taken[0], point))
        ]
        if free:
            start = max(
                free, key=lambda point: min((ground.walk(other, point) for other in taken), default=0.0)
            )
        else:
            made_up += 1
            start = ground.farthest_from(taken or [ground.point(ground.main_node)])
        starts.append(start)
        taken.append(start)
    if made_up:
        placing.notes.append(f"The level has no spawn for {made_up} of the sides, so they start far apart.")
    return starts


def _place_items(placing: Placing, scenario: Scenario, ground: "SetupQueries") -> None:
    plan, kinds = scenario.plan, scenario.item_kinds
    for kind in dict.fromkeys(item.label for item in plan.items if item.label not in kinds):
        placing.notes.append(
            f"The scenario has no item '{kind}', so those were left out. {suggest(kind, kinds)}".strip()
        )
    usable = [item for item in plan.items if item.label in kinds]
    smallest = ground.sized(min(bot.radius for bot in scenario.bots))
    placing.items = [
        Marker(*_settled(placing, plan, smallest, item, item.label), item.label) for item in usable
    ]
    if scenario.makes_up_items:
        wanted = [*kinds[1:], HEALTH_KIND, HEALTH_KIND]
        places = ground.fair_places(placing.starts, len(wanted))
        placing.items = [Marker(x, y, kind) for kind, (x, y) in zip(wanted, places, strict=True)]
        placing.notes.append(
            f"The level has no items, so {len(wanted)} were put about equally far from every start."
        )


def _warn(placing: Placing, scenario: Scenario, ground: "SetupQueries") -> None:
    first, radii = placing.starts[0], sorted({bot.radius for bot in scenario.bots})
    for radius in radii if scenario.plan.has_walls else ():
        if (routed := ground.sized(radius).radius) > radius:
            placing.warnings.append(
                f"The level has no room for routes for every size of body, so those of radius {radius:g} "
                f"keep to the gaps that fit a radius of {routed:g}."
            )
    things = [
        ("spawn", point) for point in dict.fromkeys(point for points in placing.spawns for point in points)
    ]
    posts = dict.fromkeys(each for post in placing.posts for each in post)
    things += [("start", point) for point in posts if ("spawn", point) not in things]
    things += [(item.label, (item.x, item.y)) for item in placing.items]
    for what, point in [*things, ("zone", placing.zone)]:
        if not ground.sized(radii[0]).connected(first, point):
            where = _where(scenario.plan, *point)
            placing.warnings.append(f"The {what} at {where} cannot be reached from the first side's start.")
    walks = (ground.walk(first, start) for start in placing.starts if ground.connected(first, start))
    seconds = max(walks) / max(bot.speed for bot in scenario.bots)
    if scenario.game.time_limit < _CROSSINGS_IN_A_GAME * seconds:
        placing.warnings.append(
            f"It takes {seconds:.0f} s to walk between the starts, so the time limit of "
            f"{scenario.game.time_limit:.0f} s is short. "
            f"Try --set game.time_limit={_CROSSINGS_ADVISED * seconds:.0f}."
        )
