"""The stand-in players: shipped squads that stand for the ways in which people play."""

from importlib import resources

from fireteam.core.errors import InputError, suggest
from fireteam.scenario.model import Scenario
from fireteam.scenario.opponents import PLAYERS, STAND_INS
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.tactics.squad import Squad
from fireteam.tactics.tree import Play

_PREFIX = "player:"


def is_stand_in(name: str) -> bool:
    return name.lower() == PLAYERS or name.lower().startswith(_PREFIX)


def stand_in(name: str, scenario: Scenario) -> Squad:
    """`players` has each of the others as a role, and a play for each, so one is drawn for every game."""
    name = name.lower()
    if name == PLAYERS:
        roles = tuple(stand_in(each, scenario).agents[0] for each in STAND_INS)
        return Squad(roles, PLAYERS, tuple(Play(role.name, (role.name,)) for role in roles))
    if name not in STAND_INS:
        raise InputError(f"{name}: there is no such stand-in player. {suggest(name, STAND_INS)}")
    text = (resources.files(__name__) / f"{name.removeprefix(_PREFIX)}.squad").read_text(encoding="utf-8")
    return parse(text, nodes_for(scenario), name)
