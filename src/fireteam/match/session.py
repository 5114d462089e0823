"""One game at a time, which its caller steps and looks into."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.bot.belief import Body
from fireteam.brains.influence.state import State
from fireteam.jit.calls import warm_up
from fireteam.jit.records import as_numpy, boxed, dtype_of
from fireteam.match.allocation import new_match
from fireteam.match.bodies import body_columns, body_view
from fireteam.match.games import Games
from fireteam.match.lineups import Matchup, Player, agent_at, seat_matchups
from fireteam.match.outcomes import blank_agents, blank_outcomes, fill_rows
from fireteam.match.preparing import prepare
from fireteam.match.weapon_strengths import start_calibrating
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage import Stage
from fireteam.sim.play_games import play_games
from fireteam.sim.referee import record_agents
from fireteam.sim.state import Outcome

COMMANDS = ("calibrate", "hold", "resume")


class Session:
    """Bots are numbered from 0, side by side. `bots`, `minds` and `bodies` are live views of them."""

    def __init__(
        self, scenario: Scenario, stage: Stage, squad: Player, against: Player, seed: int = 0
    ) -> None:
        self.scenario, self.stage, self.players = scenario, stage, (squad, against)
        self.match = new_match(scenario, stage)
        self.world = self.match.world
        self.bots: NDArray[Any] = as_numpy(self.world.bots)[: stage.rules.bot_count]
        self.minds: NDArray[Any] = as_numpy(self.match.minds)[: stage.rules.bot_count]
        self.bodies = body_columns(self.world, stage.rules.bot_count)
        self.seating = seat_matchups(scenario, [Matchup(squad)], against)
        prepare(stage, scenario, self.seating)
        self.outcomes = np.zeros(1, dtype_of(Outcome))
        game = np.zeros(1, np.int64), self.outcomes, blank_agents(scenario, 0)
        self._play_until = partial(play_games, boxed(self.match), boxed(stage), *self.seating, *game)
        # A field of a record is slow to look up, and these two are read on every step.
        self._tick = np.asarray(self.world)["tick"]
        self._is_under_way = np.asarray(self.match)["is_under_way"]
        warm_up(self.start, seed)

    def start(self, seed: int) -> None:
        """Begin a game, in place of any that is under way."""
        self.outcomes.fill(0)
        self.outcomes["seed"] = seed
        self.match.is_under_way = False
        self._play_until(0)

    def step(self, ticks: int) -> None:
        if not self.is_over:
            self._play_until(self.tick + ticks)

    def command(self, bot: int, word: str) -> None:
        """One of an operator's `COMMANDS`, to an influence or command brain."""
        influence = self.match.minds[bot].influence
        if word == "calibrate":
            start_calibrating(self.match, bot)
        elif word == "hold":
            influence.state = State.HOLD
        elif influence.state >= State.CALIBRATE:
            influence.state, influence.since_tick = State.PATROL, self.tick

    @property
    def tick(self) -> int:
        return int(self._tick)

    @property
    def is_over(self) -> bool:
        return not self._is_under_way

    @property
    def outcome(self) -> Games:
        """The game's one row. It means nothing until the game is over."""
        agents: Any = blank_agents(self.scenario, 1)
        record_agents(agents, 0, self.match, self.stage.rules)
        rows = blank_outcomes(self.scenario, 1)
        fill_rows(rows, np.arange(1), self.outcomes, agents)
        return Games(self.scenario, rows)

    def body(self, bot: int) -> Body:
        """A live view of one bot's body."""
        return body_view(self.bodies, bot)

    def name_of(self, bot: int) -> str:
        """Its agent's name, unless that is only a number."""
        player, place = self.player_of(bot)
        if (agent := agent_at(player, place)) and not agent.name.isdecimal():
            return agent.name
        name, side = list(self.scenario.sides.items())[self.stage.rules.profiles[bot].side]
        return f"{name} {place + 1}" if side.count > 1 else name

    def player_of(self, bot: int) -> tuple[Player, int]:
        """Who plays a bot, and the bot's place on its side."""
        profile = self.stage.rules.profiles[bot]
        return self.players[bot not in self.scenario.own_bots], bot - int(profile.side_start)
