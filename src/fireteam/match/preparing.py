"""The slow parts of a stage, which are worked out only once a player needs them."""

from fireteam.level.spot_baking import bake_spots
from fireteam.match.lineups import Seating
from fireteam.match.weapon_strengths import measure_strengths
from fireteam.scenario.model import Scenario
from fireteam.scenario.stage import Stage


def prepare(stage: Stage, scenario: Scenario, seating: Seating) -> None:
    if seating.needs_strengths and not stage.rules.has_strengths:
        measure_strengths(stage.rules)
        stage.rules.has_strengths = True
    if seating.needs_spots and stage.level.baked.columns == 0:
        bake_spots(stage.level, scenario.plan)
