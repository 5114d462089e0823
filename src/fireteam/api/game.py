"""One game that the caller steps, looks into, and gives an operator's commands in."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fireteam.api.sessions import session_of
from fireteam.bot.belief import NONE
from fireteam.brains.influence.state import State
from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.jit.records import as_numpy
from fireteam.match.copying import SharedStage, pack_match, unpack_match
from fireteam.match.games import Games
from fireteam.match.session import COMMANDS, Session
from fireteam.players import SquadLike
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.rules import STRENGTH_ROWS, STRENGTH_STEPS
from fireteam.sim.state import BrainKind
from fireteam.teams.team import Team
from fireteam.teams.to_records import maneuver_names

_MOST_TICKS = 2**31


@dataclass(frozen=True)
class BotView:
    """One bot, now. The last three are None but for the influence and command brains."""

    side: str
    alive: bool
    position: tuple[float, float]
    health: float
    armour: float
    weapon: str
    target: int | None
    state: str | None
    total_influence: float | None
    maneuver: str | None


class Game:
    """A game in progress. Bots are numbered from 0, side by side. `seed` is as in a row of `Games`."""

    def __init__(
        self,
        scenario: ScenarioLike,
        squad: SquadLike,
        *,
        side: str | None = None,
        against: SquadLike | None = None,
        seed: int = 0,
    ) -> None:
        session = session_of(load_scenario(scenario, side=side), squad, against, seed)
        self._adopt(session, SharedStage(session.scenario, session.stage))

    def __getstate__(self) -> dict[str, Any]:
        """What `deepcopy` and `pickle` keep."""
        return {
            "stage": self._shared,
            "players": self._session.players,
            "match": pack_match(self._match),
            "outcomes": self._session.outcomes.tobytes(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        session = Session(state["stage"].scenario, state["stage"].stage, *state["players"])
        unpack_match(state["match"], session.match, session.seating)
        session.outcomes[:] = np.frombuffer(state["outcomes"], session.outcomes.dtype)
        self._adopt(session, state["stage"])

    def _adopt(self, session: Session, shared: SharedStage) -> None:
        self._session, self._shared = session, shared
        self._scenario, self._stage, self._match = session.scenario, session.stage, session.match

    def step(self, ticks: int = TICKS_PER_SECOND) -> None:
        """Play on for this many ticks, or to the end. Stepping changes no result."""
        self._session.step(whole_number("ticks", ticks, 0, _MOST_TICKS))

    @property
    def tick(self) -> int:
        return self._session.tick

    @property
    def is_over(self) -> bool:
        return self._session.is_over

    @property
    def outcome(self) -> Games | None:
        """The game's one row, once it is over."""
        return self._session.outcome if self.is_over else None

    @property
    def bots(self) -> list[BotView]:
        return [self._view(index) for index in range(self._stage.rules.bot_count)]

    def command(self, bot: int, command: str) -> None:
        """Put a bot in the special state "calibrate" or "hold", until it is told to "resume"."""
        bot, word = self._thinker(bot), str(command).lower()
        if word not in COMMANDS:
            raise InputError(f"There is no command '{command}'. {suggest(word, COMMANDS)}")
        self._session.command(bot, word)

    def strengths(self, bot: int) -> dict[str, list[dict[float, float]]]:
        """A bot's weapon strength factors: for each weapon and mode, its damage a second by distance."""
        rules, bot = self._stage.rules, self._thinker(bot)
        measured = self._match.minds[bot].influence.strengths if self.tick else rules.strengths[bot]
        rates = as_numpy(measured.rates).reshape(-1, STRENGTH_ROWS, STRENGTH_STEPS + 1)
        distances = (np.arange(STRENGTH_STEPS + 1) / rules.strength_steps_per_length).round(6).tolist()
        return {
            name: [
                dict(zip(distances, row.tolist(), strict=True)) for row in rates[index, : len(weapon.modes)]
            ]
            for index, (name, weapon) in enumerate(self._scenario.weapons.items())
        }

    def _thinker(self, bot: int) -> int:
        bot = whole_number("bot", bot, 0, self._stage.rules.bot_count - 1)
        if self._match.minds[bot].seat.brain != BrainKind.INFLUENCE:
            raise InputError(f"Bot {bot} has neither the influence nor the command brain.")
        return bot

    def _view(self, index: int) -> BotView:
        bot, mind, profile = (
            self._match.world.bots[index],
            self._match.minds[index],
            self._stage.rules.profiles[index],
        )
        body = self._session.body(index)
        thinks = mind.seat.brain == BrainKind.INFLUENCE
        return BotView(
            side=list(self._scenario.sides)[profile.side],
            alive=bool(bot.alive),
            position=(float(body.x), float(body.y)),
            health=float(body.health),
            armour=float(body.armour),
            weapon=list(self._scenario.weapons)[body.weapon],
            target=None if bot.belief.target == NONE else int(bot.belief.target),
            state=State(mind.influence.state).name.lower() if thinks else None,
            total_influence=float(mind.influence.total * profile.health) if thinks else None,
            maneuver=self._maneuver(index),
        )

    def _maneuver(self, index: int) -> str | None:
        order = self._match.world.bots[index].belief.order
        team, _ = self._session.player_of(index)
        in_team = self._match.minds[index].influence.state in (State.CONTROLLER, State.MEMBER)
        if isinstance(team, Team) and in_team and order.maneuver != NONE:
            return maneuver_names(team)[order.maneuver]
        return None
