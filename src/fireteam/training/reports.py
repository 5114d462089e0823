"""The pages that `evolve` and `learn` leave behind."""

from fireteam.match.evaluation import play_fresh
from fireteam.match.games import Games, typical_seed
from fireteam.match.lineups import Player, agent_at
from fireteam.match.recording import Recorder
from fireteam.match.roles import observe
from fireteam.match.runner import Runner
from fireteam.match.session import Session
from fireteam.sim.state import Result
from fireteam.storage.maneuver_table import stored_form
from fireteam.tactics.printing import action_lines, play_text
from fireteam.tactics.squad import Squad
from fireteam.teams.team import DESIRABILITY
from fireteam.training.evolution import Evolution, Pairing
from fireteam.training.learning import Learning, Round
from fireteam.training.report_opening import (
    Row,
    audit_values,
    comparison_text,
    played_text,
    result_text,
    unaudited_text,
    weakness_text,
)
from fireteam.training.table_controls import RANDOM_TABLES
from fireteam.training.training_set import TrainingSet
from fireteam.viewer.charts import curves
from fireteam.viewer.heat import heat_maps
from fireteam.viewer.packing import Json
from fireteam.viewer.pages import render
from fireteam.viewer.replay_data import replay_data
from fireteam.viewer.report_words import (
    MANEUVERS,
    METHODS,
    listed,
    player_meaning,
    player_text,
    player_title,
    role_meaning,
)

# These limit the games behind the heat maps and the roles, which are played again on one core.
_MOST_GAMES, _MOST_TICKS = 200, 400_000
_MOST_GAMES_REPLAYED = 20


def evolution_report(run: Evolution, runner: Runner, against: str, method: str, target: float | None) -> str:
    session = _typical_game(runner, run.squad, run.evaluation)
    aim = "" if target is None else f", for a target win rate of {100 * target:g}%"
    comparison = comparison_text(run.evaluation, player_title(DESIRABILITY), run.baseline)
    return render(
        "evolution.html",
        title=f"Evolved squad against {player_title(against)}{aim}",
        played=f"A search bred this squad's tactics. {played_text(runner.scenario, player_text(against))}",
        answer=f"It {result_text(run.evaluation)}. {comparison}",
        weakness=weakness_text(run.audit) if run.audit else unaudited_text(run.evaluation),
        run=run,
        method=method,
        method_meaning=METHODS.get(method, ""),
        rates=_yardsticks(run),
        counters=run.league
        and curves({"the mix": run.league["counter_win_rates"]}, "round", percent=True, first=1),
        pairings=[Row(each.label, each.evaluation, _novelty(each)) for each in run.pairings],
        front=[Row(f"{each.squad.size} nodes, {each.lines} lines", each.evaluation) for each in run.front],
        trees=_trees(run.squad, session),
        plays=[play_text(play) for play in run.squad.plays],
        handicap=run.squad.handicap,
        **audit_values(run.audit),
        **_search_curves(run),
        **_games_shown(session, run.evaluation),
    )


def _yardsticks(run: Evolution) -> list[Row]:
    return [
        Row("Evolved squad", run.evaluation),
        *([Row("The squad it began from", run.start)] if run.start else []),
        Row("The first generation's best", run.first_generation, "where the search began"),
        Row(f"{DESIRABILITY}, in its place", run.baseline, player_meaning(DESIRABILITY)),
    ]


def _novelty(pairing: Pairing) -> str:
    kinds = {"opponent": pairing.is_new_opponent, "level": pairing.is_new_level}
    new = [f"this {kind}" for kind, is_new in kinds.items() if is_new]
    return f"the search never met {listed(new, 'or')}" if new else "the search trained on this"


def _search_curves(run: Evolution) -> Json:
    rows = [row for row in run.history if row.rules_version == run.rules_version]

    def column(name: str) -> list[float]:
        return [getattr(row, name) for row in rows]

    def best_and_mean(name: str) -> dict[str, list[float]]:
        return {"best squad": column(f"best_{name}"), "mean": column(f"mean_{name}")}

    rates = best_and_mean("win_rate") | {"draws": column("mean_draw_rate")}
    return {
        "inherited": len(run.history) - len(rows),
        "fitness": rows and curves(best_and_mean("fitness"), "generation"),
        "wins": rows and curves(rates, "generation", percent=True),
        "sizes": rows and curves(best_and_mean("size"), "generation"),
    }


def _trees(squad: Squad, session: Session) -> list[Json]:
    """Each tree with the bots that always follow it. A role of a play has none."""
    places = list(enumerate(session.scenario.own_bots))
    return [
        {
            "name": agent.name,
            "bots": [bot for place, bot in places if agent_at(squad, place) is agent],
            "lines": list(action_lines(agent.tree)),
        }
        for agent in squad.agents
    ]


def learning_report(
    learning: Learning, training: TrainingSet, controls: dict[str, Games], rounds: list[Round]
) -> str:
    table, games, runner = stored_form(learning.table), learning.evaluation, training.runners[0]
    names, team = [each.name for each in training.opponents], table.as_team()
    fixed = next(each for name, each in controls.items() if name != RANDOM_TABLES)
    shown = games
    if len(names) > 1:  # The replay and the maps are of games against the first.
        shown = play_fresh(runner, team, min(games.games, _MOST_GAMES_REPLAYED), games.seed)
    return render(
        "learning.html",
        title=f"Learned maneuvers against {listed(map(player_title, names))}",
        played="A team's leader learned a table of which maneuver to order in which situation. "
        + played_text(runner.scenario, listed(map(player_text, names), "or")),
        answer=f"It {result_text(games)}. {comparison_text(games, 'the best fixed maneuver', fixed)}",
        weakness=unaudited_text(games),
        first=len(names) > 1 and names[0],
        table=learning.table,
        statistics=table.statistics,
        span=team.common.span,
        maneuver_meanings=MANEUVERS,
        rates=[
            Row("Learned table", games),
            *(Row(name, each, _control_meaning(name)) for name, each in controls.items()),
        ],
        wins=rounds and curves({"win rate": [rate for rate, _ in rounds]}, "round", percent=True),
        leads=rounds and curves({"mean lead": [lead for _, lead in rounds]}, "round"),
        **_games_shown(_typical_game(runner, team, shown), shown),
    )


def _control_meaning(name: str) -> str:
    choice = (
        "a maneuver picked by chance for each situation" if name == RANDOM_TABLES else "one maneuver all game"
    )
    return f"the same team, with {choice}"


def _typical_result(games: Games) -> Result:
    """A win if there was one, or else the commoner result."""
    return Result.WIN if games.wins else Result.LOSS if games.losses >= games.draws else Result.DRAW


def _typical_game(runner: Runner, player: Player, games: Games) -> Session:
    seed = typical_seed(games, _typical_result(games))
    return Session(runner.scenario, runner.stage, player, runner.against, seed)


def _games_shown(session: Session, games: Games) -> Json:
    """The replay of the session's game, and the roles and heat maps of many."""
    result = _typical_result(games).name.lower()
    replay = replay_data(session, Recorder(session).finish(), f"A typical {result}")
    seeds = games["seed"][: max(min(_MOST_TICKS * games.games // games.ticks, _MOST_GAMES), 1)].tolist()
    return {
        "data": {"replay": replay, "heat": heat_maps(session, seeds)},
        "result": result,
        "roles": observe(session, seeds),
        "own_bots": session.scenario.own_bots,
        "role_meaning": role_meaning,
    }
