"""Trying to break a squad."""

import logging
import os
from pathlib import Path

from fireteam.core.errors import whole_number
from fireteam.core.limits import MAX_BUDGET, MAX_GAMES, MAX_SEED
from fireteam.match.lineups import check_fit
from fireteam.match.runner import Runner
from fireteam.players import SquadLike, name_of, player_of
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.opponents import OPPONENTS, PLAYERS
from fireteam.training.audit_report import make_room, save_audit
from fireteam.training.audit_result import Audit
from fireteam.training.auditing import run_audit

_log = logging.getLogger("fireteam")


def audit(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    side: str | None = None,
    budget: int = 20_000,
    games: int = 500,
    seed: int = 0,
    from_scratch: bool = False,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
) -> Audit:
    """Play a squad against every stand-in and from other starts, and seek a counter in `budget` games.

    `from_scratch` starts that search from random trees alone. `out` gets a page, the figures and the counter.
    """
    scenario = load_scenario(scenario, side=side)
    budget, seed = whole_number("budget", budget, 0, MAX_BUDGET), whole_number("seed", seed, 0, MAX_SEED)
    games, player = whole_number("games", games, 1, MAX_GAMES // len(OPPONENTS)), player_of(squad, scenario)
    check_fit(player, scenario, scenario.side_name)
    if out is not None:
        make_room(Path(out))
    with Runner(scenario, player_of(PLAYERS, scenario), jobs) as runner:
        found = run_audit(runner, player, budget, games, seed, from_scratch=from_scratch, on_stage=_log.info)
        if out is not None:
            save_audit(Path(out), found, runner, player, name_of(squad))
    return found
