"""How well the league's squads hold up. It adds trials to league.jsonl.

A trial trains one squad and audits it. Run it as `python -m experiments.league`.
"""

import time
from contextlib import nullcontext
from itertools import product
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import fireteam
from experiments.trials import parser_for, play_all
from fireteam.scenario.opponents import PLAYERS, STAND_INS
from fireteam.search import fitness
from fireteam.search.league_table import LeagueTable
from fireteam.tactics.mixes import line_count

SEEDS = range(5)
BUDGET, RACE_BUDGET, COUNTER_BUDGET, TEST_GAMES = 100_000, 20_000, 50_000, 1000
LEAGUE, ONE_OPPONENT = "league", "rusher alone"
RACE, NO_LIBRARY, NO_HABITS = "race", "race without the library", "race without the cost of habits"
# The other ways in which a league could choose whom its squads meet.
CHOICES = {
    "league, meeting all alike": lambda table: [1.0] * len(table.rates[0]),
    "league, meeting the equilibrium": lambda table: table.equilibrium()[1],
}


class Trial(NamedTuple):
    scenario: str
    budget: int
    training: str
    leaves_one_out: bool
    seed: int

    @property
    def left_out(self):
        """Never the rusher, whom the control has met."""
        return STAND_INS[1 + self.seed % (len(STAND_INS) - 1)] if self.leaves_one_out else None

    @property
    def is_race(self):
        return self.training.startswith(RACE)


def changed_for(training):
    if training in CHOICES:
        return patch.object(LeagueTable, "opponents_to_meet", CHOICES[training])
    return patch.object(fitness, "bad_habits", lambda _: 0.0) if training == NO_HABITS else nullcontext()


def trained(trial):
    choices = {"budget": trial.budget, "seed": trial.seed, "test_games": 1, "jobs": 1}
    if trial.training == ONE_OPPONENT:
        return fireteam.evolve(trial.scenario, against="player:rusher", **choices)
    choices["against"] = [each for each in STAND_INS if each != trial.left_out] if trial.left_out else PLAYERS
    if trial.training == NO_LIBRARY:
        choices["techniques"] = {"library": False}
    with changed_for(trial.training):
        return fireteam.evolve(trial.scenario, method=RACE if trial.is_race else LEAGUE, **choices)


def played(trial):
    started = time.process_time()
    squad = trained(trial).squad
    budget = 0 if trial.is_race else COUNTER_BUDGET
    audit = fireteam.audit(trial.scenario, squad, budget=budget, games=TEST_GAMES, seed=trial.seed, jobs=1)
    return {
        "left_out": trial.left_out,
        "cpu_seconds": round(time.process_time() - started),
        "lines": line_count(squad),
        "squad": str(squad),
        "audit": audit.to_dict(),
    }


def encounter_trials(scenario):
    for seed in SEEDS:
        yield Trial(scenario, BUDGET, LEAGUE, True, seed)
        yield Trial(scenario, BUDGET, ONE_OPPONENT, False, seed)


def published_trials():
    for seed, scenario, training in product(SEEDS, ("guards", "breach"), (LEAGUE, *CHOICES)):
        yield Trial(scenario, BUDGET, training, True, seed)
    yield from encounter_trials("guards")
    yield from encounter_trials("breach")
    yield from (Trial("juggernaut", 400_000, LEAGUE, False, seed) for seed in SEEDS)
    for seed in SEEDS:
        yield Trial("skirmish", 300_000, LEAGUE, False, seed)
        yield Trial("skirmish", BUDGET, ONE_OPPONENT, False, seed)
    for seed, scenario, training in product(SEEDS, ("guards", "juggernaut"), (RACE, NO_LIBRARY, NO_HABITS)):
        yield Trial(scenario, RACE_BUDGET, training, False, seed)


if __name__ == "__main__":
    parser = parser_for(__doc__, Path(__file__).with_suffix(".jsonl"))
    parser.add_argument("--scenario", help="a scenario of your own, in place of the presets")
    options = parser.parse_args()
    play_all(played, encounter_trials(options.scenario) if options.scenario else published_trials(), options)
