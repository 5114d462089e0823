"""A controller's watch on the enemy's maneuver as a plug, which is compiled only for tables that use it."""

from functools import cache

from fireteam.brains.command.recognition import place_from_belief, recognise
from fireteam.jit.calls import address_of
from fireteam.jit.decorators import entry_point
from fireteam.jit.records import allocate
from fireteam.scenario.stage import Stage
from fireteam.sim.state import Match
from fireteam.teams.records import RECOGNISED, Doctrine

# A guess costs as much as many thinks, so a controller makes fewer than an onlooker does.
_THINKS_BETWEEN_GUESSES, _STUBBORNNESS = 4, 10.0


@entry_point
def _watch_the_enemy(match: Match, stage: Stage, doctrine: Doctrine, index: int) -> None:
    """The next side, from the controller's own belief."""
    recognition, rules = match.minds[index].influence.recognition, stage.rules
    recognition.maneuver_count, recognition.stubbornness = RECOGNISED, _STUBBORNNESS
    place_from_belief(recognition, match.world.bots[index].belief, rules)
    if match.world.tick // rules.think_ticks % _THINKS_BETWEEN_GUESSES == 0:
        watched = rules.profiles[rules.profiles[index].side_end % rules.bot_count]
        deployment = match.assessment.deployment
        recognise(
            recognition, deployment, doctrine, watched, match.trial_route, match.router, rules, stage.level
        )


@cache
def recognition_plug() -> int:
    return address_of(_watch_the_enemy, allocate(Match), allocate(Stage), allocate(Doctrine), 0)
