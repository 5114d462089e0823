"""Tables of the trials of the influence and command brains."""

from statistics import fmean

from docs.generate.figures import EXPERIMENTS
from docs.generate.markdown import span, table
from docs.generate.trials import mean_span
from experiments.influence import CONTROLS, DELAYS, LEARNERS, LEVELS, SKILLS, TEMPERAMENTS
from experiments.trials import stored
from fireteam.analysis.differences import mean_interval
from fireteam.teams.team import shipped_playbook

_HEADINGS = "In the open", "On `rooms`"
_STATES = "pursue", "attack", "retreat", "assist", "collect"


def trial(*key):
    (row,) = (row for row in stored(EXPERIMENTS / "influence.jsonl") if tuple(row["trial"].values()) == key)
    return row


def rate(row):
    return span(row["win_rate"], row["ci95"])


def scored(row):
    return "{}, {} : {}".format(rate(row), *row["scores"])


def radii(row, measure):
    games = [game[measure] for game in row["watched"]]
    return "{:.1f} ({:.1f} to {:.1f})".format(fmean(games), *mean_interval(games))


def controls():
    rows = [(case, *(scored(trial("control", level, case)) for level in LEVELS)) for case in CONTROLS]
    return table(("Win rate, and score", *_HEADINGS), rows)


def maneuvers():
    lines = []
    for level in LEVELS:
        row = trial("temperament", level, "bold")
        lines.append((level, "lone bots", rate(row), radii(row, "distance"), radii(row, "spread"), "", ""))
        for name in shipped_playbook().maneuvers:
            row = trial("maneuver", level, name)
            named = (mean_span(games) for games in zip(*row["recognised"], strict=True))
            lines.append(
                (level, f"`{name}`", rate(row), radii(row, "distance"), radii(row, "spread"), *named)
            )
    heading = "Win rate", "Distance", "Spread", "Named from positions", "From beliefs"
    return table(("Level", "Maneuver", *heading), lines)


def temperaments():
    lines = []
    for level in LEVELS:
        for name in TEMPERAMENTS:
            row = trial("temperament", level, name)
            shares = (fmean(game["states"].get(state, 0) for game in row["watched"]) for state in _STATES)
            lines.append(
                (level, f"`{name}`", rate(row), radii(row, "distance"), *(f"{each:.0%}" for each in shares))
            )
    return table(("Level", "Temperament", "Win rate", "Distance", *map(str.capitalize, _STATES)), lines)


def learning():
    def column(level):
        for learner in LEARNERS:
            row = trial("learning", level, learner)
            yield learner, rate(row)
            if "playbook" in row:
                yield "Its playbook's `any_odds` alone", rate(row["playbook"])
            for name, control in row["controls"].items():
                kind, _, maneuver = name.partition(": ")
                yield f"Control: {kind}", rate(control) + (maneuver and f", `{maneuver}`")

    names, *_ = zip(*column(LEVELS[0]), strict=True)
    return table(
        ("Win rate", *_HEADINGS),
        list(zip(names, *([each for _, each in column(level)] for level in LEVELS), strict=True)),
    )


def delays():
    kinds = [f"{style}, {timing}" for style in ("authoritarian", "mixed") for timing in ("untimed", "timed")]
    rows = [
        (level, str(delay), *(scored(trial("delay", level, f"{kind}, {delay}")) for kind in kinds))
        for level in LEVELS
        for delay in DELAYS
    ]
    return table(("Level", "Delay, s", *map(str.capitalize, kinds)), rows)


def skills_in_rooms():
    rows = [(skill, scored(trial("skill", "rooms", skill))) for skill in SKILLS]
    return table(("Skill of both sides", "Win rate, and score"), rows)


def ganging():
    rows = [
        (f"`{brain}`", *map(mean_span, zip(*trial("ganging", "open", brain)["ganging"], strict=True)))
        for brain in ("influence", "desirability")
    ]
    return table(("Brain", "An enemy with no friend within 200", "Any other"), rows)


WRITERS = controls, maneuvers, temperaments, learning, delays, skills_in_rooms, ganging
