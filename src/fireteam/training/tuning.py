"""One call of `tune`: the search in short games, and then its test at full length."""

from dataclasses import dataclass
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.core.files import write_atomically
from fireteam.match.evaluation import Comparison, OnGames, provenance
from fireteam.players import SquadLike, player_of
from fireteam.scenario.loading import load_scenario
from fireteam.scenario.model import Scenario
from fireteam.scenario.objectives import OBJECTIVES
from fireteam.scenario.rules import Scoring
from fireteam.search.team_tuning import POPULATION, tune_team
from fireteam.teams.team import COMMAND, INFLUENCE, Team
from fireteam.teams.writing import team_toml
from fireteam.training.training_set import TrainingSet

DEFAULT_BUDGET, LEAST_BUDGET = 20_000, POPULATION
_SHORT_GAME_KILLS = 20


@dataclass(frozen=True)
class Tuning:
    """A tuned team, and its test on fresh games of full length."""

    text: str  # Its team file.
    comparison: Comparison  # The tuned team is first, and the one that it began from second.
    games: int  # That the search played.

    def to_dict(self) -> dict[str, object]:
        tuned = self.comparison.first
        figures = {"win_rate": tuned.win_rate, "ci95": tuned.ci95, "games": self.games, "team": self.text}
        return figures | {"comparison": self.comparison.to_dict()} | provenance(tuned)


def tunable(team: SquadLike, scenario: Scenario) -> Team:
    player = player_of(team, scenario)
    if (
        not isinstance(player, Team)
        or player.common.brain not in (INFLUENCE, COMMAND)
        or player.apart
        or player.choices
    ):
        raise InputError(
            f'{player.source}: tune needs "influence" or "command", alike for all agents. '
            "For a .squad file, use evolve --only-numbers."
        )
    return player


def shortened(scenario: Scenario) -> Scenario:
    """A race to many kills says little more than one to a few, and takes far longer."""
    game = scenario.game
    if OBJECTIVES[game.end].scoring is not Scoring.KILLS or (game.score_limit or 0) <= _SHORT_GAME_KILLS:
        return scenario
    share = _SHORT_GAME_KILLS / (game.score_limit or 1)
    return load_scenario(
        scenario, settings={"game.score_limit": _SHORT_GAME_KILLS, "game.time_limit": share * game.time_limit}
    )


def run_tuning(
    short: TrainingSet,
    whole: TrainingSet,
    start: Team,
    budget: int,
    test_games: int,
    seed: int,
    out: Path | None,
    on_games: OnGames | None,
) -> Tuning:
    for team, played in tune_team(short.arena(0, seed), start, budget, seed):
        text = team_toml(team, f"Fireteam tuned this team in {played:,} games.")
        if out:
            write_atomically(out, text)
        if on_games:
            on_games(played)
    return Tuning(text, Comparison(*(whole.tested(each, test_games, seed) for each in (team, start))), played)
