"""Engine speed, measured on real evolutions."""

import time
from dataclasses import dataclass

from fireteam.api.evolve import evolve
from fireteam.api.simulator import Simulator
from fireteam.scenario.loading import ScenarioLike, load_scenario


@dataclass(frozen=True)
class Speed:
    """Of a whole search, breeding included."""

    games: int
    ticks: int
    cpu_seconds: float
    wall_seconds: float

    @property
    def ticks_per_cpu_second(self) -> float:
        return self.ticks / self.cpu_seconds


def bench(
    scenario: ScenarioLike,
    *,
    side: str | None = None,
    generations: int = 5,
    seed: int = 0,
    jobs: int | None = None,
) -> Speed:
    """Time the first generations of the paper's search, once the engine is compiled."""
    scenario = load_scenario(scenario, side=side)
    Simulator(scenario, jobs=jobs).close()
    start = time.perf_counter()
    run = evolve(scenario, method="paper", generations=generations, test_games=1, seed=seed, jobs=jobs)
    return Speed(run.games, run.ticks, run.cpu_seconds, time.perf_counter() - start)
