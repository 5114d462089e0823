"""The keys of a study's file."""

from typing import Annotated

from pydantic import Field

from fireteam.core.limits import MAX_BUDGET, MAX_GAMES, MAX_GENERATIONS, MAX_SEED
from fireteam.scenario.fields import Amount, Count, Names, Switch, Table, Word

MOST_RUNS = 100_000  # In a whole study.

_Games = Annotated[Count, Field(ge=1, le=MAX_GAMES)]


class Choices(Table):
    """These may stand at the top of the file, in a part, or in a grid as a list of values."""

    scenario: str = Field(default="juggernaut", description="A preset or a file.")
    map: str | None = Field(default=None, description="A map file, or a shipped level.")
    share: Switch | None = Field(default=None, description="Shared perception, overriding the scenario.")
    side: Word | None = Field(default=None, description="The side that the squad plays, if not the first.")
    against: str | None = Field(
        default=None, description="The SQUAD that plays the other sides, if not the scenario's."
    )
    squad: str | None = Field(
        default=None, description='A SQUAD to test with no search or for SSRL to teach, or "generic".'
    )
    method: Word = Field(default="race", description='One of `evolve`\'s, or "ssrl" to learn a table.')
    population: Count | None = Field(default=None, description="The method's own, if not given.")
    generations: Count | None = Field(
        default=None,
        ge=1,
        le=MAX_GENERATIONS,
        description="Of each search. The method's own, if it has no budget.",
    )
    budget: Count | None = Field(
        default=None, ge=1, le=MAX_BUDGET, description="Games in all, for each search."
    )
    games: _Games | None = Field(
        default=None, description="For each team in a generation, or for SSRL in all."
    )
    nodes: Names | None = Field(
        default=None, description='More sets of nodes to search with, if not "tactical" against players.'
    )
    start: str | None = Field(default=None, description="A squad for the search to improve.")
    fixed: tuple[str | Count, ...] = Field(default=(), description="Its agents that stay as they are.")
    target_win_rate: Annotated[Amount, Field(le=1)] | None = Field(
        default=None, description="To aim the search at."
    )
    also_against: Names = Field(default=(), description="More opponents to train against.")
    also_maps: Names = Field(default=(), description="More levels to train on.")
    jitter: Amount = Field(default=0, description="How far starts and items move in training.")
    test_against: str | None = Field(
        default=None, description="Who a search's winner is tested against instead."
    )
    test_map: str | None = Field(default=None, description="Where it is tested instead.")
    front: Switch = Field(default=False, description="Whether to also cut the winner down to smaller squads.")
    test_games: _Games = Field(default=1000, description="Fresh games on which each run is tested.")
    runs: Count = Field(
        default=5, ge=1, le=MOST_RUNS, description="In each cell, each with a seed of its own."
    )
    seed: Count = Field(default=0, ge=0, le=MAX_SEED, description="From which those seeds are drawn.")
