"""The pages that `evolve` and `learn` leave behind."""

from fireteam.match.evaluation import play_fresh
from fireteam.match.games import Games, typical_seed
from fireteam.match.lineups import Player
from fireteam.match.recording import Recorder
from fireteam.match.roles import observe
from fireteam.match.runner import Runner
from fireteam.match.session import Session
from fireteam.sim.state import Result
from fireteam.storage.maneuver_table import stored_form
from fireteam.tactics.printing import action_lines, play_text
from fireteam.training.evolution import Evolution
from fireteam.training.learning import Learning, Round
from fireteam.training.training_set import TrainingSet
from fireteam.viewer.charts import curves
from fireteam.viewer.heat import heat_maps
from fireteam.viewer.packing import Json
from fireteam.viewer.pages import render
from fireteam.viewer.replay_data import replay_data

# These limit the games behind the heat maps and the roles, which are played again on one core.
_MOST_GAMES, _MOST_TICKS = 200, 400_000
_MOST_GAMES_REPLAYED = 20


def evolution_report(run: Evolution, runner: Runner, against: str, method: str, target: float | None) -> str:
    rows = [row for row in run.history if row.rules_version == run.rules_version]

    def column(name: str) -> list[float]:
        return [getattr(row, name) for row in rows]

    fitness = {"best team": column("best_fitness"), "mean": column("mean_fitness")}
    rates = {
        "best team": column("best_win_rate"),
        "mean": column("mean_win_rate"),
        "draws": column("mean_draw_rate"),
    }
    aim = "" if target is None else f", for a target win rate of {100 * target:g}%"
    return render(
        "evolution.html",
        title=f"Evolved squad against {against}{aim}",
        run=run,
        method=method,
        inherited=len(run.history) - len(rows),
        rates={
            "Evolved squad": run.evaluation,
            **({"The squad it began from": run.start} if run.start else {}),
            "Generation 0's best": run.first_generation,
            "Desirability squad": run.baseline,
        },
        fitness=rows and curves(fitness, "generation"),
        wins=rows and curves(rates, "generation", percent=True),
        sizes=rows and curves({"best team": column("best_size"), "mean": column("mean_size")}, "generation"),
        counters=run.league
        and curves({"the mix": run.league["counter_win_rates"]}, "round", percent=True, first=1),
        pairings=[(each.label, each.evaluation) for each in run.pairings],
        front={f"{each.squad.size} nodes, {each.lines} lines": each.evaluation for each in run.front},
        agents=[(agent.name, list(action_lines(agent.tree))) for agent in run.squad.agents],
        plays=[play_text(play) for play in run.squad.plays],
        handicap={name: value for name, value in run.squad.handicap._asdict().items() if value},
        **_games_shown(runner, run.squad, run.evaluation),
    )


def learning_report(
    learning: Learning, training: TrainingSet, controls: dict[str, Games], rounds: list[Round]
) -> str:
    table, games, runner = stored_form(learning.table), learning.evaluation, training.runners[0]
    rates = {"learned table": games, **controls}
    if len(training.opponents) > 1:  # The replay and the maps are of games against the first.
        games = play_fresh(runner, table.as_team(), min(games.games, _MOST_GAMES_REPLAYED), games.seed)
    return render(
        "learning.html",
        title=f"Learned maneuvers against {learning.against}",
        first=len(training.opponents) > 1 and training.opponents[0].name,
        table=learning.table,
        statistics=table.statistics,
        rates=rates,
        wins=rounds and curves({"win rate": [rate for rate, _ in rounds]}, "round", percent=True),
        leads=rounds and curves({"mean lead": [lead for _, lead in rounds]}, "round"),
        **_games_shown(runner, table.as_team(), games),
    )


def _games_shown(runner: Runner, player: Player, games: Games) -> Json:
    """The roles, the heat maps, and the replay of a typical win, or else of the commonest result."""
    result = Result.WIN if games.wins else Result.LOSS if games.losses >= games.draws else Result.DRAW
    session = Session(runner.scenario, runner.stage, player, runner.against, typical_seed(games, result))
    replay = replay_data(session, Recorder(session).finish(), f"A typical {result.name.lower()}")
    seeds = games["seed"][: max(min(_MOST_TICKS * games.games // games.ticks, _MOST_GAMES), 1)].tolist()
    return {"data": {"replay": replay, "heat": heat_maps(session, seeds)}, "roles": observe(session, seeds)}
