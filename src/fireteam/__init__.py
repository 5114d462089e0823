"""Fireteam evolves squad tactics for shooter games, and gives them back as programs that you can read.

Only the names in `__all__` are public. They load on first use, so that importing is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fireteam import intents
    from fireteam.api.benching import Speed, bench
    from fireteam.api.checking import check
    from fireteam.api.dooming import doom
    from fireteam.api.environments import batched_env, parallel_env
    from fireteam.api.evolution import Evolution, FrontSquad, Pairing
    from fireteam.api.evolving import evolve
    from fireteam.api.exporting import Export, export
    from fireteam.api.fighting import Fight, play
    from fireteam.api.learning import Learning, learn
    from fireteam.api.live import BotView, Game
    from fireteam.api.networking import BotResult, run_bot, serve
    from fireteam.api.playing import Comparison, Evaluation, Simulator, compare, evaluate
    from fireteam.api.roles import Roles, roles
    from fireteam.api.squads import load_squad, parse_squad, simplify
    from fireteam.api.starting import new
    from fireteam.api.studying import Study, study
    from fireteam.api.tables import ManeuverTable, load_table
    from fireteam.api.watching import Replay, watch
    from fireteam.brains.own.functions import Belief
    from fireteam.bridges.batched import BatchedEnv, Step
    from fireteam.core.errors import InputError
    from fireteam.match.games import Games
    from fireteam.scenario.loading import load_scenario
    from fireteam.scenario.model import Scenario
    from fireteam.search.fitness import paper_fitness, score_fitness
    from fireteam.search.paper import PaperSearch
    from fireteam.storage.checkpoint import Generation
    from fireteam.tactics.squad import Squad

    __version__: str

__all__ = [
    "BatchedEnv",
    "Belief",
    "BotResult",
    "BotView",
    "Comparison",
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
    "Replay",
    "Roles",
    "Scenario",
    "Simulator",
    "Speed",
    "Squad",
    "Step",
    "Study",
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
    "load_scenario",
    "load_squad",
    "load_table",
    "new",
    "paper_fitness",
    "parallel_env",
    "parse_squad",
    "play",
    "roles",
    "run_bot",
    "score_fitness",
    "serve",
    "simplify",
    "study",
    "watch",
]

_HOMES = {
    "api.benching": ("Speed", "bench"),
    "api.dooming": ("doom",),
    "api.environments": ("batched_env", "parallel_env"),
    "api.evolution": ("Evolution", "FrontSquad", "Pairing"),
    "api.evolving": ("evolve",),
    "api.exporting": ("Export", "export"),
    "api.fighting": ("Fight", "play"),
    "api.learning": ("Learning", "learn"),
    "api.live": ("BotView", "Game"),
    "api.networking": ("BotResult", "run_bot", "serve"),
    "api.playing": ("Comparison", "Evaluation", "Simulator", "compare", "evaluate"),
    "api.roles": ("Roles", "roles"),
    "api.squads": ("load_squad", "parse_squad", "simplify"),
    "api.studying": ("Study", "study"),
    "api.checking": ("check",),
    "api.starting": ("new",),
    "api.watching": ("Replay", "watch"),
    "brains.own.functions": ("Belief",),
    "bridges.batched": ("BatchedEnv", "Step"),
    "core.errors": ("InputError",),
    "match.games": ("Games",),
    "scenario.loading": ("load_scenario",),
    "scenario.model": ("Scenario",),
    "search.fitness": ("paper_fitness", "score_fitness"),
    "search.paper": ("PaperSearch",),
    "storage.checkpoint": ("Generation",),
    "api.tables": ("ManeuverTable", "load_table"),
    "tactics.squad": ("Squad",),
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
