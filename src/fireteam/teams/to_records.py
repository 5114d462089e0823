"""A brain's settings, turned into the record that kernels read."""

from collections.abc import Collection
from itertools import accumulate

import numpy as np

from fireteam.core.errors import InputError, suggest
from fireteam.core.limits import MAX_BOTS
from fireteam.core.maths import cosine_and_sine, radians
from fireteam.jit.records import as_numpy
from fireteam.scenario.fields import ticks
from fireteam.scenario.model import Scenario
from fireteam.teams import records, settings
from fireteam.teams.team import COMMAND, Team, formations_used


def maneuver_names(team: Team) -> list[str]:
    """In the order of their numbers."""
    return list(team.playbook.maneuvers)


def fill_doctrine(doctrine: records.Doctrine, team: Team, brain: settings.Brain) -> None:
    for key, value in team.playbook.temperaments[brain.temperament]:
        setattr(doctrine.temperament, key, value)
    doctrine.temperament.policy = records.Policy[brain.target.upper()]
    if brain.brain == COMMAND:
        _fill_command(doctrine, team, brain)


def _fill_command(doctrine: records.Doctrine, team: Team, brain: settings.Brain) -> None:
    doctrine.is_team, doctrine.is_mixed, doctrine.is_timed = True, brain.style == "mixed", brain.timed
    doctrine.reports_to_all = brain.reports == "team"
    doctrine.horizon = brain.horizon
    doctrine.span_ticks, doctrine.exploring = ticks(brain.span, least=1), team.exploring
    doctrine.recognises = len(team.choices) > records.PLAIN_SITUATIONS
    names, choices = maneuver_names(team), team.choices or (brain.maneuver,)
    as_numpy(doctrine.choices)[:] = np.resize([names.index(name) for name in choices], records.SITUATIONS)
    doctrine.repertoire_count = len(team.repertoire)
    as_numpy(doctrine.repertoire)[: len(team.repertoire)] = [names.index(name) for name in team.repertoire]
    recognised = names[: records.RECOGNISED * doctrine.recognises]
    fill_maneuvers(doctrine, team.playbook, {*choices, *team.repertoire, *recognised})


def fill_maneuvers(doctrine: records.Doctrine, book: settings.Playbook, wanted: Collection[str]) -> None:
    formations = formations_used(book)
    for number, name in enumerate(formations):
        as_numpy(doctrine.formations[number].slots)[:] = slots_of(book.formations[name])
    for number, (name, phases) in enumerate(book.maneuvers.items()):
        if name in wanted:
            maneuver, titles = doctrine.maneuvers[number], [phase.phase for phase in phases]
            maneuver.phase_count = len(phases)
            for place, phase in enumerate(phases):
                _fill_phase(maneuver.phases[place], phase, titles, formations)


def fill_biases(biases: records.Biases, team: Team, brain: settings.Brain, scenario: Scenario) -> None:
    goals, weapons = ("health", "explore", "attack"), list(scenario.weapons)
    for name in sorted(brain.biases.keys() - {*goals, *weapons}):
        raise InputError(
            f"{team.source}: biases.{name}: no such goal or weapon. {suggest(name, [*goals, *weapons])}"
        )
    biases.health, biases.explore, biases.attack = (brain.biases.get(name, 1.0) for name in goals)
    for index, name in enumerate(weapons):
        biases.weapons[index] = brain.biases.get(name, 1.0)


def _fill_phase(
    record: records.Phase, phase: settings.Phase, titles: list[str], formations: list[str]
) -> None:
    record.ticks, record.edge, record.exit_count = ticks(phase.seconds), phase.edge, len(phase.until)
    record.reach = phase.reach
    for number, (cue, title) in enumerate(phase.until.items()):
        record.exits[number].cue, record.exits[number].phase = records.Cue[cue.upper()], titles.index(title)
    shares = list(accumulate(group.share for group in phase.groups))
    for number, (group, share) in enumerate(zip(phase.groups, shares, strict=True)):
        _fill_group(record.groups[number], group, formations)
        record.groups[number].share_so_far = share / shares[-1]


def _fill_group(record: records.Group, group: settings.Group, formations: list[str]) -> None:
    record.is_focused, record.takes_healthiest = group.fire == "focus", group.pick == "healthiest"
    record.formation, record.spacing = formations.index(group.formation), group.spacing
    record.anchor, record.needs_sight = records.Anchor[group.anchor.upper()], group.needs_sight
    record.distance, record.urgency, record.greed = group.distance, group.urgency, group.greed
    record.nerve = group.nerve
    record.cosine, record.sine = cosine_and_sine(radians(group.bearing))


def slots_of(formation: settings.Formation) -> list[tuple[float, float]]:
    slots = []
    for seat in range(MAX_BOTS):
        lap, place = divmod(seat, len(formation.slots))
        (ahead, right), (further, aside) = formation.slots[place], formation.repeat
        size = 1 + lap * formation.growth
        slots.append((ahead * size + lap * further, right * size + lap * aside))
    return slots
