"""The parts of the race. Each can be switched, so that its worth can be measured."""

from collections.abc import Mapping

from pydantic import Field, ValidationError

from fireteam.core.errors import InputError
from fireteam.scenario.error_messages import complaint
from fireteam.scenario.fields import Switch, Table


class Techniques(Table):
    common_seeds: Switch = Field(default=True, description="All of a generation's teams play the same games.")
    racing: Switch = Field(default=True, description="Poor teams drop out early. Otherwise each plays a few.")
    retesting: Switch = Field(default=True, description="The elite's scores add up over generations.")
    playoff: Switch = Field(default=True, description="A longer race among the elite picks the winner.")
    tournaments: Switch = Field(default=True, description="Parents win tournaments, not a roulette.")
    role_copying: Switch = Field(default=True, description="Agents share trees, and mutate together.")
    small_steps: Switch = Field(default=True, description="Trees start small, and change a node at a time.")
    constant_tuning: Switch = Field(default=True, description="A mutation may nudge one number.")
    no_clones: Switch = Field(default=True, description="Children are simplified, and twins are not played.")
    library: Switch = Field(
        default=True, description="With tactical nodes, half of the first roles are stock ones."
    )
    size_objective: Switch = Field(default=False, description="Parents are ranked by Pareto, on size too.")
    restarts: Switch = Field(default=False, description="A stalled search keeps its best and starts anew.")


def checked_techniques(switches: Mapping[str, object]) -> Techniques:
    try:
        return Techniques.model_validate({key.lower(): value for key, value in switches.items()})
    except ValidationError as error:
        raise InputError(f"search.{complaint(error, Techniques)}") from None
