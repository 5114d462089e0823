"""Watching games to find what part each agent of a squad plays."""

import math
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from fireteam.analysis.agent_stats import AgentStats, joined, stats_of
from fireteam.analysis.roles import agent_vectors, leading_role, team_vector
from fireteam.bot.belief import NONE
from fireteam.core.csv_text import csv_text
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.outputs import CSV, save_output
from fireteam.match.evaluation import OnGames
from fireteam.match.recording import Tracks
from fireteam.match.session import Session
from fireteam.match.snapshots import snapshots
from fireteam.scenario.model import Scenario

MOST_WATCHED_GAMES = 100_000
_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(frozen=True)
class Roles:
    """`str(roles)` sums them up, as in "two decoys, three railgun attackers"."""

    names: list[str]
    agents: list[dict[str, float]]  # For each, every role's probability.
    _whole_games: AgentStats = field(repr=False, compare=False)
    _lives: AgentStats = field(repr=False, compare=False)
    _scenario: Scenario = field(repr=False)

    @property
    def games(self) -> int:
        return len(self._whole_games.game) // len(self.names)

    @property
    def team_vector(self) -> list[int]:
        return team_vector(self.agents)

    @property
    def leading(self) -> list[str | None]:
        """Each agent's main role, if it has one."""
        return [leading_role(agent) for agent in self.agents]

    def __str__(self) -> str:
        counts = Counter(self.leading)
        return ", ".join(_counted(counts[role], role) for role in (*self.agents[0], None) if counts[role])

    def to_dict(self) -> dict[str, object]:
        keys = ("agents", "team_vector", "names", "leading", "games")
        return {key: getattr(self, key) for key in keys} | {"summary": str(self)}

    def save_csv(self, path: str | os.PathLike[str], *, each_life: bool = False) -> None:
        """Write the GP paper's Table I: a row for each game and agent, or for each life of theirs."""
        save_output(path, CSV, csv_text(self._rows(each_life)))

    def _rows(self, each_life: bool) -> Iterator[list[object]]:
        records = self._lives if each_life else self._whole_games
        columns = {
            **{f"{name}_damage": records.damage[:, at] for at, name in enumerate(self._scenario.weapons)},
            "average_health": records.average_health,
            **{f"distance_to_ally{at + 1}": each for at, each in enumerate(records.ally_distances.T)},
            "distance_to_enemy": records.enemy_distance,
            **{
                key: getattr(records, key).astype(int)
                for key in ("enemy_target", "lifetime", "game_length", "survived")
            },
            "distance_to_enemies": records.enemies_distance,
            "enemy_attention": records.enemy_attention,
            "life" if each_life else "lives": records.life,
        }
        yield ["game", "agent", *columns]
        for row, (game, agent) in enumerate(zip(records.game.tolist(), records.agent.tolist(), strict=True)):
            values = (column[row].item() for column in columns.values())
            yield [
                game + 1,
                self.names[agent],
                *(None if math.isnan(value) else round(value, 3) for value in values),
            ]


def observe(session: Session, seeds: list[int], on_games: OnGames | None = None) -> Roles:
    scenario, count = session.scenario, session.scenario.own_side.count
    games, lives = [], []
    for game, every_side in enumerate(snapshots(session, seeds[:MOST_WATCHED_GAMES], TICKS_PER_SECOND)):
        seconds = session.tick // TICKS_PER_SECOND
        rows = _own_side_first(every_side, scenario)
        whole = stats_of(rows, count, game, seconds, each_life=False)
        games.append(whole)
        lives.append(stats_of(rows, count, game, seconds, each_life=True) if whole.life.max() > 1 else whole)
        if on_games:
            on_games(len(games))
    names, each_life = [session.name_of(bot) for bot in scenario.own_bots], joined(lives)
    return Roles(names, agent_vectors(each_life, scenario), joined(games), each_life, scenario)


def _own_side_first(rows: Tracks, scenario: Scenario) -> Tracks:
    """The snapshots with the bots numbered so that the watched side's come first."""
    order = [*scenario.own_bots, *scenario.other_bots]
    renumbered = np.append(np.argsort(order), NONE)  # The index NONE is the last.
    moved = {name: track[:, order] for name, track in rows.items()}
    return moved | {"target": renumbered[moved["target"]]}


def _counted(count: int, role: str | None) -> str:
    number = _NUMBER_WORDS[count] if count < len(_NUMBER_WORDS) else str(count)
    if role is None:
        return f"{number} with no clear role"
    noun = "cohesive agent" if role == "cohesive" else role.replace("_", " ")
    return f"{number} {noun}{'s' if count > 1 else ''}"
