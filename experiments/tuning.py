"""Tuning the shipped temperament `bold` and the maneuver `focus_fire`: `python -m experiments.tuning`.

Lone bots and the team take turns, with one method and one budget. They share the temperament, so the team
tunes only its maneuver. Each turn writes a team file into tuned/, and is not taken again while that is there.
team.toml is what ships. lone-again.toml is the control: lone bots that had the last word.
"""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import fireteam
from experiments.trials import parser_for
from fireteam.players import player_of
from fireteam.search.team_tuning import tune_team
from fireteam.teams.knobs import TEMPERAMENT
from fireteam.teams.team import COMMAND, INFLUENCE
from fireteam.teams.writing import team_toml
from fireteam.training.training_set import Opponent, TrainingSet
from fireteam.training.tuning import shortened

BUDGET = 92_160
TURNS = ("lone", "team", "lone-again")
# Few shots here are slow enough to dodge, so these would only drift from what other games need.
KNOBS = {key: knob for key, knob in TEMPERAMENT.items() if key not in ("weaving", "alarm", "restlessness")}
LEVELS = [
    shortened(fireteam.load_scenario("deathmatch-4v4", map=level, settings={"radio.share": share}))
    for level in (None, "rooms")
    for share in (True, False)
]


def playing(team, **settings):
    return replace(team, common=team.common.model_copy(update=settings))


def turn(name, team, seed, jobs):
    lone, commanded = playing(team, brain=INFLUENCE), playing(team, brain=COMMAND)
    pool = [Opponent("", each) for each in (lone, commanded)]
    pupil, knobs = (lone, KNOBS) if name.startswith("lone") else (commanded, {})
    with ExitStack() as held:
        arena = TrainingSet(held, LEVELS, pool, jobs).arena(0, seed)
        *_, (tuned, _) = tune_team(arena, pupil, BUDGET, seed, knobs)
    return tuned if knobs else playing(tuned, target=team.common.target)


if __name__ == "__main__":
    options = parser_for(__doc__, Path(__file__).with_name("tuned")).parse_args()
    before = options.out / "start.toml"
    for seed, name in enumerate(TURNS):
        file = options.out / f"{name}.toml"
        if not file.exists():
            tuned = turn(name, player_of(before, LEVELS[0]), seed, options.jobs)
            file.write_text(team_toml(tuned, f"The turn {name}."), encoding="utf-8", newline="\n")
        before = file
