"""The parts of the race. Each can be switched, so that its worth can be measured."""

import logging
from collections.abc import Mapping

from pydantic import Field, ValidationError, model_validator

from fireteam.core.errors import InputError
from fireteam.scenario.error_messages import complaint
from fireteam.scenario.fields import Switch, Table

# These showed no gain. Stored runs and studies name them, and the docs promise that they are accepted.
DROPPED = ("retesting", "constant_tuning", "size_objective", "restarts")

_log = logging.getLogger("fireteam")


class Techniques(Table):
    common_seeds: Switch = Field(default=True, description="All of a generation's teams play the same games.")
    racing: Switch = Field(default=True, description="Poor teams drop out early. Otherwise each plays a few.")
    playoff: Switch = Field(default=True, description="A longer race among the elite picks the winner.")
    tournaments: Switch = Field(default=True, description="Parents win tournaments, not a roulette.")
    role_copying: Switch = Field(
        default=True, description="Without tactical nodes, agents share trees and mutate together."
    )
    small_steps: Switch = Field(default=True, description="Trees start small, and change a node at a time.")
    no_clones: Switch = Field(default=True, description="Children are simplified, and twins are not played.")
    library: Switch = Field(
        default=True, description="With tactical nodes, half of the first roles are stock ones."
    )

    @model_validator(mode="before")
    @classmethod
    def _without_the_dropped(cls, switches: Mapping[str, object]) -> dict[str, object]:
        return {key: value for key, value in dict(switches).items() if key not in DROPPED}


def checked_techniques(switches: Mapping[str, object]) -> Techniques:
    switches = {key.lower(): value for key, value in switches.items()}
    for key in sorted(switches.keys() & DROPPED):
        _log.warning("The race no longer has the technique %s, so that switch does nothing.", key)
    try:
        return Techniques.model_validate(switches)
    except ValidationError as error:
        raise InputError(f"search.{complaint(error, Techniques)}") from None
