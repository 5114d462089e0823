"""Making matches, with pools of the size that their scenario and level need."""

from collections.abc import Iterable

from fireteam.bot.trail import MOST_NOTES
from fireteam.core.limits import MAX_MESSAGES, MAX_SHOTS
from fireteam.engine.world import World
from fireteam.jit.records import allocate, resize
from fireteam.level.astar import size_search
from fireteam.scenario.checks import most_in_the_air, most_shots
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match


def new_match(scenario: Scenario, stage: Stage) -> Match:
    match = allocate(Match)
    size_pools([match], scenario, stage)
    return match


def size_pools(matches: Iterable[Match], scenario: Scenario, stage: Stage) -> None:
    shots = min(most_shots(scenario), MAX_SHOTS)
    messages = min(1 << most_in_the_air(scenario).bit_length(), MAX_MESSAGES)
    for match in matches:
        resize(match.world.pool, "shots", shots)
        resize(match.world.radio, "messages", messages)
        size_search(match.router.search, stage.level)


def keep_journal(world: World) -> None:
    """From now on, the game notes what leaves no mark on the world."""
    journal = world.journal
    journal.trail.is_kept = True
    resize(journal.trail, "notes", MOST_NOTES)
    resize(journal, "landings", 2 * len(world.pool.shots))  # All in flight, and all that land at once.
