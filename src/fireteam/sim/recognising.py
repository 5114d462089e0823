"""An onlooker's view of a team's maneuver: from where its bots are, and from what its enemies know."""

from fireteam.bot.belief import LONG_AGO
from fireteam.brains.command.recognition import place_bot, recognise
from fireteam.brains.command.state import Recognition
from fireteam.engine.world import World
from fireteam.jit.decorators import entry_point, kernel
from fireteam.jit.lanes import members
from fireteam.jit.records import Array, Record
from fireteam.scenario.rules import enemy_mask
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match
from fireteam.teams.records import Doctrine


class Onlooker(Record):
    is_in_contact: bool  # Whether the team knows of an enemy. Without one, all maneuvers are alike.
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
        place_bot(onlooker.from_truth, bot, is_alive, True, x, y)
        if (enemies >> bot) & 1:
            place_bot(onlooker.from_beliefs, bot, is_alive, True, x, y)
        else:
            onlooker.is_in_contact |= is_alive and _knows_any(world, bot, enemies)
            tick, x, y = _as_sensed(world, bot, enemies)
            place_bot(
                onlooker.from_beliefs, bot, tick != LONG_AGO, world.tick - tick < rules.think_ticks, x, y
            )
    deployment, doctrine = match.assessment.deployment, onlooker.doctrine
    for recognition in (onlooker.from_truth, onlooker.from_beliefs):
        if onlooker.is_in_contact:
            recognise(
                recognition, deployment, doctrine, watched, match.trial_route, match.router, rules, level
            )


@kernel
def _knows_any(world: World, bot: int, others: int) -> bool:
    is_known = False
    for other in members(others):
        is_known |= world.bots[bot].belief.contacts[other].known
    return is_known


@kernel
def _as_sensed(world: World, bot: int, enemies: int) -> tuple[int, float, float]:
    """When and where any of its enemies last sensed it."""
    latest, x, y = LONG_AGO, 0.0, 0.0
    for enemy in members(enemies & world.crowd.living):
        contact = world.bots[enemy].belief.contacts[bot]
        if contact.known and contact.sensed_tick > latest:
            latest, x, y = contact.sensed_tick, contact.x, contact.y
    return latest, x, y
