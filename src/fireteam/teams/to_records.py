"""A brain's settings, turned into the record that kernels read."""

from itertools import accumulate

from fireteam.core.errors import InputError, suggest
from fireteam.core.limits import MAX_BOTS
from fireteam.core.maths import cosine_and_sine, radians
from fireteam.jit.records import as_numpy
from fireteam.scenario.fields import ticks
from fireteam.scenario.model import Scenario
from fireteam.teams import records, settings
from fireteam.teams.team import COMMAND, Team


def maneuver_names(team: Team) -> list[str]:
    """The maneuvers that a bot may order, in the order of their numbers."""
    return list(team.repertoire or team.playbook.maneuvers)


def fill_doctrine(doctrine: records.Doctrine, team: Team, brain: settings.Brain) -> None:
    for key, value in team.playbook.temperaments[brain.temperament]:
        setattr(doctrine.temperament, key, value)
    doctrine.temperament.policy = records.Policy[brain.target.upper()]
    doctrine.is_team = brain.brain == COMMAND
    doctrine.is_mixed = brain.style == "mixed"
    doctrine.span_ticks = ticks(brain.span, least=1)
    doctrine.exploring = team.exploring
    names = maneuver_names(team) if doctrine.is_team else []
    doctrine.maneuver_count = len(names)
    for number, name in enumerate(names):
        _fill_maneuver(doctrine.maneuvers[number], team.playbook, name)
    if names:
        as_numpy(doctrine.choices)[:] = [names.index(name) for name in team.choices or [brain.maneuver]]


def fill_biases(biases: records.Biases, team: Team, brain: settings.Brain, scenario: Scenario) -> None:
    goals, weapons = ("health", "explore", "attack"), list(scenario.weapons)
    for name in sorted(brain.biases.keys() - {*goals, *weapons}):
        raise InputError(
            f"{team.source}: biases.{name}: no such goal or weapon. {suggest(name, [*goals, *weapons])}"
        )
    biases.health, biases.explore, biases.attack = (brain.biases.get(name, 1.0) for name in goals)
    for index, name in enumerate(weapons):
        biases.weapons[index] = brain.biases.get(name, 1.0)


def _fill_maneuver(maneuver: records.Maneuver, playbook: settings.Playbook, name: str) -> None:
    groups = playbook.maneuvers[name]
    shares = list(accumulate(group.share for group in groups))
    for number, (group, share) in enumerate(zip(groups, shares, strict=True)):
        record = maneuver.groups[number]
        record.share_so_far = share / shares[-1]
        record.is_focused = group.fire == "focus"
        record.takes_healthiest = group.pick == "healthiest"
        record.anchor = records.Anchor[group.anchor.upper()]
        record.distance, record.urgency, record.greed = group.distance, group.urgency, group.greed
        record.cosine, record.sine = cosine_and_sine(radians(group.bearing))
        as_numpy(record.slots)[:] = slots_of(playbook.formations[group.formation], group.spacing)


def slots_of(formation: settings.Formation, spacing: float) -> list[tuple[float, float]]:
    slots = []
    for seat in range(MAX_BOTS):
        lap, place = divmod(seat, len(formation.slots))
        (ahead, right), (further, aside) = formation.slots[place], formation.repeat
        size = 1 + lap * formation.growth
        slots.append(((ahead * size + lap * further) * spacing, (right * size + lap * aside) * spacing))
    return slots
