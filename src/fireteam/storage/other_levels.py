"""A scenario on a level that a run or a study holds apart from it."""

from typing import TypeVar

from fireteam.scenario.levels import SOURCES, LevelTable
from fireteam.scenario.model import Scenario
from fireteam.scenario.sides import Bot, Side

_NO_POST = {"start": (), "facing": None}
AnyBot = TypeVar("AnyBot", bound=Bot)


def with_level(scenario: Scenario, level: LevelTable) -> Scenario:
    """As with `--map`, on another map the bots give up their own starts and facings."""
    own = scenario.self_contained().level
    is_same_map = all(getattr(level, key) == getattr(own, key) for key in SOURCES)
    sides = {name: side if is_same_map else _without_posts(side) for name, side in scenario.sides.items()}
    return scenario.model_copy(update={"level": level, "sides": sides})


def _without_posts(side: Side) -> Side:
    agents = {number: _without_post(bot) for number, bot in side.agents.items()}
    return _without_post(side).model_copy(update={"agents": agents})


def _without_post(bot: AnyBot) -> AnyBot:
    return bot.model_copy(
        update={key: value for key, value in _NO_POST.items() if key in bot.model_fields_set}
    )
