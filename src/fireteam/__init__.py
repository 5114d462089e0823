"""Fireteam evolves squad tactics for shooter games, and gives them back as programs that you can read.

Only the names in `__all__` are public. They load on first use, so that importing is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fireteam import intents
    from fireteam.api.audit import audit
    from fireteam.api.bench import Speed, bench
    from fireteam.api.check import check
    from fireteam.api.doom import doom
    from fireteam.api.environments import batched_env, parallel_env
    from fireteam.api.evaluate import compare, evaluate
    from fireteam.api.evolve import evolve
    from fireteam.api.export import Export, export
    from fireteam.api.game import BotView, Game
    from fireteam.api.gamebots import BotResult, run_bot, serve
    from fireteam.api.learn import learn
    from fireteam.api.new import new
    from fireteam.api.play import Fight, play
    from fireteam.api.race_search import RaceSearch
    from fireteam.api.recognise import recognise
    from fireteam.api.roles import roles
    from fireteam.api.simulator import Simulator
    from fireteam.api.squads import load_squad, parse_squad, simplify
    from fireteam.api.study import study
    from fireteam.api.tiers import tiers
    from fireteam.api.tune import tune
    from fireteam.api.watch import watch
    from fireteam.brains.user.functions import Belief
    from fireteam.core.errors import InputError
    from fireteam.envs.batched import BatchedEnv, Step
    from fireteam.envs.episodes import Episode
    from fireteam.match.evaluation import Comparison, Evaluation
    from fireteam.match.games import Games
    from fireteam.match.policies import Policy
    from fireteam.match.recognising import Recognised
    from fireteam.match.roles import Roles
    from fireteam.scenario.loading import load_scenario
    from fireteam.scenario.model import Scenario
    from fireteam.search.fitness import paper_fitness, score_fitness
    from fireteam.search.paper_breeding import PaperSearch
    from fireteam.storage.checkpoint import Generation
    from fireteam.storage.maneuver_table import ManeuverTable, load_table
    from fireteam.storage.policy_file import load_policy
    from fireteam.studies.study_run import Study
    from fireteam.tactics.squad import Squad
    from fireteam.training.audit_result import Audit
    from fireteam.training.evolution import Evolution, FrontSquad, Pairing
    from fireteam.training.learning import Learning
    from fireteam.training.tiers import Tier, Tiers
    from fireteam.training.tuning import Tuning
    from fireteam.viewer.replay import Replay

    __version__: str

__all__ = [
    "Audit",
    "BatchedEnv",
    "Belief",
    "BotResult",
    "BotView",
    "Comparison",
    "Episode",
    "Evaluation",
    "Evolution",
    "Export",
    "Fight",
    "FrontSquad",
    "Game",
    "Games",
    "Generation",
    "InputError",
    "Learning",
    "ManeuverTable",
    "Pairing",
    "PaperSearch",
    "Policy",
    "RaceSearch",
    "Recognised",
    "Replay",
    "Roles",
    "Scenario",
    "Simulator",
    "Speed",
    "Squad",
    "Step",
    "Study",
    "Tier",
    "Tiers",
    "Tuning",
    "audit",
    "batched_env",
    "bench",
    "check",
    "compare",
    "doom",
    "evaluate",
    "evolve",
    "export",
    "intents",
    "learn",
    "load_policy",
    "load_scenario",
    "load_squad",
    "load_table",
    "new",
    "paper_fitness",
    "parallel_env",
    "parse_squad",
    "play",
    "recognise",
    "roles",
    "run_bot",
    "score_fitness",
    "serve",
    "simplify",
    "study",
    "tiers",
    "tune",
    "watch",
]

_HOMES = {
    **{
        f"api.{name}": (name,)
        for name in (
            "check",
            "doom",
            "evolve",
            "learn",
            "new",
            "recognise",
            "roles",
            "study",
            "tune",
            "watch",
        )
    },
    "api.audit": ("audit",),
    "api.bench": ("Speed", "bench"),
    "api.environments": ("batched_env", "parallel_env"),
    "api.evaluate": ("compare", "evaluate"),
    "api.export": ("Export", "export"),
    "api.game": ("BotView", "Game"),
    "api.gamebots": ("BotResult", "run_bot", "serve"),
    "api.play": ("Fight", "play"),
    "api.race_search": ("RaceSearch",),
    "api.simulator": ("Simulator",),
    "api.squads": ("load_squad", "parse_squad", "simplify"),
    "api.tiers": ("tiers",),
    "brains.user.functions": ("Belief",),
    "core.errors": ("InputError",),
    "envs.batched": ("BatchedEnv", "Step"),
    "envs.episodes": ("Episode",),
    "match.policies": ("Policy",),
    "storage.policy_file": ("load_policy",),
    "match.evaluation": ("Comparison", "Evaluation"),
    "match.games": ("Games",),
    "match.recognising": ("Recognised",),
    "match.roles": ("Roles",),
    "scenario.loading": ("load_scenario",),
    "scenario.model": ("Scenario",),
    "search.fitness": ("paper_fitness", "score_fitness"),
    "search.paper_breeding": ("PaperSearch",),
    "storage.checkpoint": ("Generation",),
    "storage.maneuver_table": ("ManeuverTable", "load_table"),
    "studies.study_run": ("Study",),
    "tactics.squad": ("Squad",),
    "training.audit_result": ("Audit",),
    "training.evolution": ("Evolution", "FrontSquad", "Pairing"),
    "training.learning": ("Learning",),
    "training.tiers": ("Tier", "Tiers"),
    "training.tuning": ("Tuning",),
    "viewer.replay": ("Replay",),
}

if not TYPE_CHECKING:  # So that a type checker still catches a misspelt name.

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("fireteam")
        if name == "intents":
            return import_module("fireteam.intents")
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"fireteam.{module}"), name)
        raise AttributeError(f"module 'fireteam' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
