"""Each part of the IV paper's system beside its control: `python -m experiments.influence`.

It adds trials to influence.jsonl. All games are of full length, in the open and on `rooms`.
"""

import math
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import fireteam
from experiments.trials import parser_for, play_all
from fireteam.players import player_of
from fireteam.teams.knobs import with_maneuver
from fireteam.teams.settings import Brain
from fireteam.teams.team import Team, shipped_playbook
from fireteam.training.discovering import playbook_of
from fireteam.training.training_set import TrainingSet, opponents_of_a_team

HERE = Path(__file__).parent
LEVELS = ("open", "rooms")
GAMES, FEW_GAMES, WATCHED_GAMES, LEARNING_GAMES, TEST_GAMES = 500, 200, 8, 1000, 1000
DISCOVERY_GAMES = {"open": 240_000, "rooms": 60_000}  # Each takes about 25 CPU-minutes.
SKILLS = ("novice", "average", "skilled", "expert")
TEMPERAMENTS = ("placid", "wary", "bold", "aggressive")
DELAYS = (0, 0.5, 1, 2)
ISOLATED = 200  # No teammate is nearer than this.
IN_REACH = 250  # Only bots this near an enemy are asked whether they target it.
SHARING = {"sides.red.share": True}


class Trial(NamedTuple):
    part: str
    level: str
    case: str


def lone(**settings):
    return Team(Brain(**settings))


def team(**settings):
    return Team(Brain(brain="command", **settings))


def firing_at_will():
    def freed(phase):
        groups = tuple(each.model_copy(update={"fire": "free"}) for each in phase.groups)
        return phase.model_copy(update={"groups": groups})

    return with_maneuver(team(), "focus_fire", list(map(freed, shipped_playbook().maneuvers["focus_fire"])))


# For each: the side that is measured, its opponent, and the scenario's settings.
CONTROLS = {
    "Lone bots against themselves": (lone(), lone(), {}),
    "The same, with TI's thresholds off": (lone(temperament="heedless"), lone(), {}),
    "A team against itself": (team(), team(), {}),
    "A team against lone bots": (team(), lone(), {}),
    "The same, with reports to the controller alone": (team(reports="controller"), lone(), {}),
    "A team against lone bots that share": (team(), lone(), SHARING),
    "The same, under authoritarian command": (team(style="authoritarian"), lone(), SHARING),
    "The same, with no orders of whom to shoot": (firing_at_will(), lone(), SHARING),
    "The same, where the lone bots were tuned last": (team(), HERE / "tuned" / "lone-again.toml", SHARING),
}
DELAYED = {
    f"{style}, {'timed' if timed else 'untimed'}, {delay}": (
        team(maneuver="pincer", style=style, timed=timed),
        lone(),
        {"radio.delay": delay},
    )
    for style, timed, delay in product(("authoritarian", "mixed"), (True, False), DELAYS)
}
MIX = [
    replace(each, source=name)
    for name, each in {
        "lone": lone(),
        "aggressive": lone(temperament="aggressive"),
        "focus_fire": team(),
        "pincer": team(maneuver="pincer"),
    }.items()
]
UNTUNED = [name for name in shipped_playbook().maneuvers if name != "focus_fire"]
LEARNERS = {
    "Learned": {"report": True},
    "With a horizon of one span": {"team": team(horizon=1)},
    "With no doubt": {"doubt": 0},
    "With neither, as in the paper": {"team": team(horizon=1), "doubt": 0},
    "With `--recognise`": {"recognise": True},
    "With `--discover`": {"discover": True},
    "Learned without `focus_fire`": {"maneuvers": UNTUNED, "report": True},
}


def deathmatch(level, settings=None, size=4):
    return fireteam.load_scenario(
        f"deathmatch-{size}v{size}", map=None if level == "open" else level, settings=settings
    )


def figures(result):
    scores = [round(result.total(column) / result.games, 1) for column in ("score", "enemy_score")]
    return {"games": result.games, "win_rate": result.win_rate, "ci95": result.ci95, "scores": scores}


def evaluated(level, squad, against, settings, games, size=4):
    return figures(
        fireteam.evaluate(deathmatch(level, settings, size), squad, against=against, games=games, jobs=1)
    )


def seconds_of(game):
    """Once a second, the living bots of each side."""
    while not game.is_over:
        game.step()
        yield [[bot for bot in game.bots if bot.alive and bot.side == side] for side in ("blue", "red")]


def conduct_in(scenario, squad, seed):
    """Means over a game: the distances to the nearest enemy and to the side's middle, and the states."""
    distances, spreads, states = [], [], Counter()
    for own, enemies in seconds_of(fireteam.Game(scenario, squad, against="influence", seed=seed)):
        states.update(bot.state for bot in own)
        if enemies:
            distances += (min(math.dist(bot.position, each.position) for each in enemies) for bot in own)
        if len(own) > 1:
            middle = [fmean(axis) for axis in zip(*(bot.position for bot in own), strict=True)]
            spreads += (math.dist(bot.position, middle) for bot in own)
    radius = scenario.usual_radius
    shares = {state: count / states.total() for state, count in states.items()}
    return {"distance": fmean(distances) / radius, "spread": fmean(spreads) / radius, "states": shares}


def watched(level, squad):
    scenario = deathmatch(level, SHARING)
    games = [conduct_in(scenario, squad, seed) for seed in range(WATCHED_GAMES)]
    return evaluated(level, squad, lone(), SHARING, FEW_GAMES) | {"watched": games}


def recognised(level, squad):
    games = [
        fireteam.recognise(deathmatch(level, SHARING), squad, games=1, seed=1 + seed)
        for seed in range(WATCHED_GAMES)
    ]
    return {"recognised": [[each.accuracy_from_true_positions, each.accuracy] for each in games]}


def learned(level, learner):
    """A learner that makes a report also plays the controls. The files let a stopped trial carry on."""
    table = HERE / "learned" / f"{level}-{list(LEARNERS).index(learner)}.json"
    table.parent.mkdir(exist_ok=True)
    options = {"games": LEARNING_GAMES, "test_games": TEST_GAMES, "jobs": 1, "report": False}
    options["budget"] = DISCOVERY_GAMES[level] if "discover" in LEARNERS[learner] else None
    scenario = deathmatch(level)
    result = fireteam.learn(scenario, out=table, against=MIX, **options | LEARNERS[learner])
    row = figures(result.evaluation) | {"controls": result.controls, "choices": result.table.choices}
    if (playbook := playbook_of(table)).exists():
        with ExitStack() as held:
            training = TrainingSet(held, [scenario], opponents_of_a_team(MIX, scenario), 1)
            found = training.tested(player_of(playbook, scenario), TEST_GAMES, 0)
        row["playbook"] = figures(found) | {"text": playbook.read_text(encoding="utf-8")}
    return row


def attention_in(game):
    """For enemies with two or more bots near: how often two of those target it, if it is alone and if not."""
    drawn = defaultdict(list)
    for own, enemies in seconds_of(game):
        for enemy in enemies:
            near = [bot for bot in own if math.dist(bot.position, enemy.position) < IN_REACH]
            friends = sum(math.dist(other.position, enemy.position) < ISOLATED for other in enemies) - 1
            if len(near) > 1:
                drawn[friends == 0].append(sum(bot.target == game.bots.index(enemy) for bot in near) > 1)
    return fmean(drawn[True]), fmean(drawn[False])


def played(trial):
    level, case = trial.level, trial.case
    match trial.part:
        case "control":
            return evaluated(level, *CONTROLS[case], GAMES)
        case "delay":
            return evaluated(level, *DELAYED[case], FEW_GAMES)
        case "skill":
            return evaluated(
                level,
                lone(),
                "desirability",
                {f"sides.{side}.skill": case for side in ("blue", "red")},
                FEW_GAMES,
                size=5,
            )
        case "temperament":
            return watched(level, lone(temperament=case))
        case "maneuver":
            return watched(level, team(maneuver=case)) | recognised(level, team(maneuver=case))
        case "learning":
            return learned(level, case)
    games = (fireteam.Game("deathmatch-5v5", case, seed=2 * seed) for seed in range(WATCHED_GAMES))
    return {"ganging": list(map(attention_in, games))}


def trials():
    parts = {
        "control": CONTROLS,
        "maneuver": shipped_playbook().maneuvers,
        "temperament": TEMPERAMENTS,
        "learning": LEARNERS,
        "delay": DELAYED,
    }
    for part, cases in parts.items():
        yield from (Trial(part, level, case) for case, level in product(cases, LEVELS))
    yield from (Trial("skill", "rooms", skill) for skill in SKILLS)
    yield from (Trial("ganging", "open", brain) for brain in ("influence", "desirability"))


if __name__ == "__main__":
    play_all(played, trials(), parser_for(__doc__, Path(__file__).with_suffix(".jsonl")).parse_args())
