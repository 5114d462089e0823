"""Where a phase of a maneuver puts each member. A controller orders this, and a recogniser looks for it."""

import math

from fireteam.brains.command.state import Deployment, Post
from fireteam.core.maths import cosine_and_sine, length, radians, rotate, unit
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.room_to_move import roomiest_way
from fireteam.level.sight import in_sight
from fireteam.teams.records import Anchor, Doctrine, Group, Phase, Slot

_ROUNDING = 1e-9
_COMPANY_IN_RADII = 40.0  # Members farther apart than this give each other no weight in the team's middle.
_STEADYING_IN_RADII = 4.0  # Nearer to its anchor than this, the team's middle hardly turns its axis.
_DETOUR_COSINE, _DETOUR_SINE = cosine_and_sine(radians(45.0))


@subroutine
def find_middle(deployment: Deployment, radius: float) -> None:
    """The middle of the team's main body. One straggler must not drag the rest across the level."""
    x = y = total = 0.0
    for place in range(deployment.count):
        post, company = deployment.posts[place], 0.0
        for other in range(deployment.count):
            gap = length(deployment.posts[other].x - post.x, deployment.posts[other].y - post.y)
            company += max(1.0 - gap / (_COMPANY_IN_RADII * radius), 0.0)
        weight = company * company
        x, y, total = x + post.x * weight, y + post.y * weight, total + weight
    deployment.middle_x, deployment.middle_y = x / total, y / total


@kernel
def spread_of(deployment: Deployment) -> float:
    spread = 0.0
    for place in range(deployment.count):
        post = deployment.posts[place]
        spread += length(post.x - deployment.middle_x, post.y - deployment.middle_y)
    return spread / deployment.count


@kernel
def face_the_target(deployment: Deployment, radius: float) -> None:
    steadying = _STEADYING_IN_RADII * radius
    deployment.ahead_x, deployment.ahead_y, _ = unit(
        deployment.target_x - deployment.middle_x + deployment.ahead_x * steadying + _ROUNDING,
        deployment.target_y - deployment.middle_y + deployment.ahead_y * steadying,
    )


@subroutine
def deploy(deployment: Deployment, phase: Phase, doctrine: Doctrine, radius: float, level: Level) -> None:
    """Give each post its group, its station and its way there."""
    waiting = (1 << deployment.count) - 1
    number = first_of_group = 0
    for seat in range(deployment.count):
        while seat >= math.ceil(phase.groups[number].share_so_far * deployment.count - _ROUNDING):
            number, first_of_group = number + 1, seat
        group = phase.groups[number]
        slot = doctrine.formations[group.formation].slots[seat - first_of_group]
        x, y = _station(deployment, group, slot, radius, level)
        place = _recruit(deployment, waiting, group.takes_healthiest, x, y)
        waiting &= ~(1 << place)
        post = deployment.posts[place]
        post.group, post.station_x, post.station_y = number, x, y
        post.way_x, post.way_y = x, y
        if deployment.has_enemy and group.urgency >= 1.0:
            _go_round(post, deployment, radius, level)


@kernel
def _recruit(deployment: Deployment, waiting: int, healthiest: bool, x: float, y: float) -> int:
    chosen, least = 0, math.inf
    for place in range(deployment.count):
        post = deployment.posts[place]
        cost = -post.condition if healthiest else length(post.x - x, post.y - y)
        if (waiting >> place) & 1 and cost < least:
            chosen, least = place, cost
    return chosen


@kernel
def _station(
    deployment: Deployment, group: Group, slot: Slot, radius: float, level: Level
) -> tuple[float, float]:
    """A slot's point. With no enemy known, the anchor is the target's place, which is then the leader's."""
    x, y = deployment.target_x, deployment.target_y
    ahead_x, ahead_y, distance = deployment.ahead_x, deployment.ahead_y, 0.0
    if deployment.has_enemy:
        if group.anchor == Anchor.ENEMIES:
            x, y = deployment.enemies_x, deployment.enemies_y
        elif group.anchor == Anchor.TEAM:
            x, y = deployment.middle_x, deployment.middle_y
        ahead_x, ahead_y = rotate(ahead_x, ahead_y, group.cosine, group.sine)
        distance = group.distance
    across, down = rotate(slot.ahead * group.spacing - distance, slot.right * group.spacing, ahead_x, ahead_y)
    return roomiest_way(level, radius, x, y, across * radius, down * radius, group.needs_sight)


@kernel
def _go_round(post: Post, deployment: Deployment, radius: float, level: Level) -> None:
    """A member whose station is well round the target gets there along an arc, and not through the enemy."""
    x, y = deployment.target_x, deployment.target_y
    from_x, from_y, distance = unit(post.x - x, post.y - y)
    to_x, to_y, reach = unit(post.station_x - x, post.station_y - y)
    if (
        from_x * to_x + from_y * to_y < _DETOUR_COSINE
        and distance > 0.0
        and in_sight(level, post.x, post.y, x, y)
    ):
        sine = _DETOUR_SINE if from_x * to_y >= from_y * to_x else -_DETOUR_SINE
        across, down = rotate(from_x, from_y, _DETOUR_COSINE, sine)
        post.way_x, post.way_y = roomiest_way(level, radius, x, y, across * reach, down * reach, True)
