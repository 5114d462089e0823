"""Which of the scenario's bots each player of another game stands for."""

from collections import deque

from fireteam.scenario.model import Scenario
from fireteam.scenario.weapons import node_word

_MOST_STRANGERS = 256
_ANOTHER_TEAM = -1


def crew_names(scenario: Scenario, team: int) -> dict[int, str]:
    """The name of each of a team's bots, by index.

    A name holds the bot's number, as in `blue_1`, so that teammates agree on who is who.
    """
    sides = list(scenario.sides.items())
    first, (name, side) = sum(side.count for _, side in sides[:team]), sides[team]
    return {first + place: f"{node_word(name) or 'bot'}_{place + 1}" for place in range(side.count)}


class Roster:
    """Maps another game's player ids to the scenario's bots.

    Enemies take free slots as they join. Surplus enemies, and teammates with unknown names, get none.
    """

    def __init__(self, scenario: Scenario, team: int) -> None:
        self.crew = crew_names(scenario, team)
        self.enemy_ids = [""] * len(scenario.bots)
        self._team = team
        self._crew_ids: dict[int, str] = {}
        self._strangers: deque[str] = deque(maxlen=_MOST_STRANGERS)  # Players whose team is not known.

    def crewmate(self, name: str) -> int | None:
        return next((bot for bot, each in self.crew.items() if each.lower() == name.lower()), None)

    def announce(self, player_id: str, name: str) -> None:
        """Note a player whose team is not told. One with a teammate's name is taken for that teammate."""
        if self.crewmate(name) is None:
            self._strangers.append(player_id)
        else:
            self.join(player_id, name, self._team)

    def accuse(self, player_id: str) -> None:
        """Take a teammate's word that a player whose team was not told is an enemy."""
        if player_id in self._strangers and self.bot_of(player_id) is None:
            self.join(player_id, "", _ANOTHER_TEAM)

    def join(self, player_id: str, name: str, team: int) -> None:
        if team != self._team:  # It may have been taken for a teammate by its name.
            self._crew_ids = {bot: each for bot, each in self._crew_ids.items() if each != player_id}
        if not player_id or self.bot_of(player_id) is not None:
            return
        if team != self._team:
            free = (bot for bot, taken in enumerate(self.enemy_ids) if not taken and bot not in self.crew)
            if (slot := next(free, None)) is not None:
                self.enemy_ids[slot] = player_id
        elif (slot := self.crewmate(name)) is not None:
            self._crew_ids[slot] = player_id

    def leave(self, player_id: str) -> None:
        while player_id in self._strangers:
            self._strangers.remove(player_id)
        if player_id in self.enemy_ids:
            self.enemy_ids[self.enemy_ids.index(player_id)] = ""

    def bot_of(self, player_id: str) -> int | None:
        if player_id and player_id in self.enemy_ids:
            return self.enemy_ids.index(player_id)
        return next((bot for bot, each in self._crew_ids.items() if each == player_id), None)
