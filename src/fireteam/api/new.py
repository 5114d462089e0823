"""Files to start from."""

from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.writing import scenario_toml
from fireteam.studies.reading import STUDIES, built_in_text


def new(scenario: ScenarioLike) -> str:
    """A scenario, or a built-in study, as commented TOML to save and edit."""
    if isinstance(scenario, str) and scenario.lower() in STUDIES:
        return built_in_text(scenario.lower())
    return scenario_toml(load_scenario(scenario))
