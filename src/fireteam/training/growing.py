"""Giving a run the sizes that a raised budget pays for."""

from itertools import cycle, islice

from fireteam.search.method_table import METHODS, starts_strong
from fireteam.storage.checkpoint import Checkpoint


def grown(stored: Checkpoint, budget: int | None) -> Checkpoint:
    """The run with this budget's default sizes, if it had shrunk them to fit a smaller one."""
    settings = stored.settings
    before, after = (
        METHODS[settings.method].default_sizes(each, starts_strong(settings.start, settings.nodes))
        for each in (stored.limits.budget, budget)
    )
    if (settings.population, settings.games) != before or after <= before:
        return stored
    population, games = after
    method = stored.method()
    method.forget_scores()  # They rest on too few games to stand beside the new ones.
    method.state.population = list(islice(cycle(method.state.population), population))
    settings = settings.model_copy(update={"population": population, "games": games})
    return stored.model_copy(update={"settings": settings, "search": method.state.model_dump()})
