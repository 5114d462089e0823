"""Which of the scenario's bots each player of another game stands for."""

from fireteam.scenario.model import Scenario
from fireteam.scenario.weapons import node_word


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

    def crewmate(self, name: str) -> int | None:
        return next((bot for bot, each in self.crew.items() if each == name), None)

    def join(self, player_id: str, name: str, team: int) -> None:
        if not player_id or self.bot_of(player_id) is not None:
            return
        if team != self._team:
            free = (bot for bot, taken in enumerate(self.enemy_ids) if not taken and bot not in self.crew)
            if (slot := next(free, None)) is not None:
                self.enemy_ids[slot] = player_id
        elif (slot := self.crewmate(name)) is not None:
            self._crew_ids[slot] = player_id

    def leave(self, player_id: str) -> None:
        if player_id in self.enemy_ids:
            self.enemy_ids[self.enemy_ids.index(player_id)] = ""

    def bot_of(self, player_id: str) -> int | None:
        if player_id and player_id in self.enemy_ids:
            return self.enemy_ids.index(player_id)
        return next((bot for bot, each in self._crew_ids.items() if each == player_id), None)
