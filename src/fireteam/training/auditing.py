"""Trying to break a squad: every stand-in player, other starts, and a fresh search for a counter."""

from collections.abc import Callable

import numpy as np

from fireteam.core.maths import length
from fireteam.match.arena import MixedArena
from fireteam.match.feel import feel_of
from fireteam.match.games import Games, typical_seed
from fireteam.match.lineups import Matchup, Player
from fireteam.match.runner import Runner
from fireteam.match.seeds import fresh_seeds
from fireteam.match.session import Session
from fireteam.players import player_of
from fireteam.scenario.model import Scenario
from fireteam.scenario.opponents import PLAYERS, STAND_INS
from fireteam.search.counters import find_counter
from fireteam.sim.state import Result
from fireteam.tactics.nodes import nodes_for
from fireteam.tactics.parsing import parse
from fireteam.training.audit_result import COUNTER, OTHER_STARTS, Audit, Record
from fireteam.training.audit_warnings import idle_warnings, squad_warnings

_START_SHIFT = 0.08  # Of the level's diagonal: how far starts and items move.
_MOST_GAMES_FOR_AGENTS = 24
_ROWS = len(STAND_INS) + 4  # The rest are the scenario's opponent, other starts, the counter and the agents.
# A short audit's games are often slower than the search's, so it takes well under a tenth as many.
_SHORT_SHARE = 0.05
_SHORT_TESTS_SHARE = 0.35
_FEWEST_GAMES, _MOST_SHORT_GAMES = 4, 400


def run_audit(
    runner: Runner,
    player: Player,
    budget: int,
    games: int,
    seed: int,
    *,
    from_scratch: bool = False,
    on_stage: Callable[[str], None] | None = None,
) -> Audit:
    """`budget` is for the counter's search, and `games` for each opponent."""
    scenario, seeds = runner.scenario, fresh_seeds(seed, games)[np.newaxis]
    names = dict.fromkeys([*STAND_INS, *([] if scenario.opponent == PLAYERS else [scenario.opponent])])
    matchups = [Matchup(player, player_of(name, scenario), is_watched=True) for name in names]
    outcomes = runner.play(matchups, np.repeat(seeds, len(names), axis=0))
    played = {name: Games(scenario, row) for name, row in zip(names, outcomes, strict=True)}
    players, shift = (
        player_of(PLAYERS, scenario),
        _START_SHIFT * length(scenario.plan.width, scenario.plan.height),
    )
    moved = MixedArena([runner], [players], shift, seed).play([Matchup(player)], seeds)
    played[OTHER_STARTS] = Games(scenario, moved[0])
    if on_stage:
        on_stage("Searching for a counter.")
    if counter := find_counter(runner, player, budget, seed, from_scratch=from_scratch):
        played[COUNTER] = Games(scenario, runner.play([Matchup(player, counter.squad)], seeds)[0])
    worst_first = sorted(played, key=lambda name: (played[name].wins, -played[name].losses))
    watched, own_seeds = (
        Games(scenario, outcomes[: len(STAND_INS)].ravel()),
        seeds[0, :_MOST_GAMES_FOR_AGENTS].tolist(),
    )
    feel = feel_of(outcomes[: len(STAND_INS)].ravel())
    warnings = (
        *squad_warnings(watched, feel),
        *idle_warnings(Session(scenario, runner.stage, player, players), own_seeds),
    )
    return Audit(
        records={name: Record.of(played[name]) for name in worst_first},
        counter=str(counter.squad) if counter else None,
        worst_seed=_telling_seed(played[next(name for name in worst_first if name != OTHER_STARTS)]),
        feel=feel,
        warnings=warnings,
        games=len(played) * games + len(own_seeds) + (counter.games if counter else 0),
    )


def short_audit(runner: Runner, player: Player, search_games: int, seed: int) -> Audit | None:
    """None if the search was too small to pay for one."""
    allowed = int(_SHORT_SHARE * search_games)
    games = min(int(_SHORT_TESTS_SHARE * allowed) // _ROWS, _MOST_SHORT_GAMES)
    return run_audit(runner, player, allowed - _ROWS * games, games, seed) if games >= _FEWEST_GAMES else None


def worst_opponent(audit: Audit, scenario: Scenario) -> tuple[str, Player]:
    """The one of `worst_seed`'s game."""
    name = next(name for name in audit.records if name != OTHER_STARTS)
    if name == COUNTER and audit.counter:
        return name, parse(audit.counter, nodes_for(scenario), "counter")
    return name, player_of(name, scenario)


def _telling_seed(games: Games) -> int:
    return typical_seed(games, Result.LOSS if games.losses else Result.DRAW if games.draws else Result.WIN)
