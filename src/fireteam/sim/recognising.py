"""An onlooker's view of a team's maneuver: from where its bots are, and from what its enemies know."""

from fireteam.brains.command.recognition import place_bot, recognise
from fireteam.brains.command.state import Recognition
from fireteam.engine.world import World
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.lanes import members
from fireteam.jit.records import Array, Record
from fireteam.scenario.rules import Rules, enemy_mask
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match
from fireteam.teams.records import Doctrine


class Onlooker(Record):
    is_in_contact: bool  # Whether the team knows of an enemy. Without one, all maneuvers are alike.
    maneuver_count: int
    from_truth: Recognition
    from_beliefs: Recognition
    doctrine: Doctrine


@entry_point
def look_on(matches: Array[Match], stages: Array[Stage], onlookers: Array[Onlooker], first: int) -> None:
    """`first` is the first bot of the team."""
    match, rules, level, onlooker = matches[0], stages[0].rules, stages[0].level, onlookers[0]
    world, watched = match.world, rules.profiles[first]
    enemies = enemy_mask(rules, watched)
    onlooker.is_in_contact = False
    for bot in range(rules.bot_count):
        x, y, is_alive = world.crowd.x[bot], world.crowd.y[bot], world.bots[bot].alive
        place_bot(onlooker.from_truth, bot, is_alive, x, y)
        if not (enemies >> bot) & 1:
            onlooker.is_in_contact |= is_alive and _knows_any(world, bot, enemies)
            is_alive, x, y = _as_sensed(world, rules, bot, enemies)
        place_bot(onlooker.from_beliefs, bot, is_alive, x, y)
    deployment, doctrine, count = match.assessment.deployment, onlooker.doctrine, onlooker.maneuver_count
    recognise(onlooker.from_truth, deployment, doctrine, count, watched, world.tick, rules, level)
    recognise(onlooker.from_beliefs, deployment, doctrine, count, watched, world.tick, rules, level)


@kernel
def _knows_any(world: World, bot: int, others: int) -> bool:
    is_known = False
    for other in members(others):
        is_known |= world.bots[bot].belief.contacts[other].known
    return is_known


@kernel
def _as_sensed(world: World, rules: Rules, bot: int, enemies: int) -> tuple[bool, float, float]:
    """Whether any of its enemies has sensed it since the last think, and where the latest of them did."""
    latest, x, y = world.tick - rules.think_ticks - 1, 0.0, 0.0
    is_sensed = False
    for enemy in members(enemies & world.crowd.living):
        contact = world.bots[enemy].belief.contacts[bot]
        if contact.known and contact.sensed_tick > latest:
            is_sensed, latest, x, y = True, contact.sensed_tick, contact.x, contact.y
    return is_sensed, x, y
