"""The figures in docs/findings.md that the IV paper's study leaves out.

    python experiments/influence.py

Each finished match-up is added to influence.csv and is not played again. Delete a row to replay it.
"""

import csv
import math
from collections import defaultdict
from pathlib import Path
from statistics import fmean, stdev

import fireteam
from fireteam.teams.team import shipped_playbook

HERE = Path(__file__).parent
RESULTS = HERE / "influence.csv"
KEY = ("experiment", "level", "case")
COLUMNS = (*KEY, "games", "win_rate", "low", "high", "draws", "score", "enemy_score", "digest")
GAMES = 1000
LEARNING_GAMES = 2000
SKILLS = ("novice", "average", "skilled", "expert")
WATCHED_GAMES = 20
ISOLATED = 200  # No teammate is nearer than this.
IN_REACH = 250  # Only bots this near an enemy are asked whether they target it.


def deathmatch(size, level, **settings):
    return fireteam.load_scenario(
        f"deathmatch-{size}v{size}", map=None if level == "open" else level, settings=settings
    )


def rows():
    with RESULTS.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def play(key, scenario, squad, against="influence"):
    if list(map(str, key)) in [[row[column] for column in KEY] for row in rows()]:
        return
    result = fireteam.evaluate(scenario, squad, against=against, games=GAMES)
    rates = (round(rate, 3) for rate in (result.win_rate, *result.ci95))
    scores = (round(result.total(column) / GAMES, 1) for column in ("score", "enemy_score"))
    row = [*key, GAMES, *rates, result.draws, *scores, result.digest[:12]]
    with RESULTS.open("a", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerow(row)
    print(*row, flush=True)


def on_level(level):
    table = HERE / f"learned-{level}.json"
    fireteam.learn(deathmatch(4, level), out=table, games=LEARNING_GAMES, test_games=1, against="influence")
    play(("maneuver", level, "learned"), deathmatch(4, level), table)
    for maneuver in shipped_playbook().maneuvers:
        play(("maneuver", level, maneuver), deathmatch(4, level), f"command:{maneuver}")
    for skill in SKILLS:
        scenario = deathmatch(5, level, **{f"sides.{side}.skill": skill for side in ("blue", "red")})
        play(("skill", level, skill), scenario, "influence", "desirability")


def attention_in(game):
    """Once a second, for each enemy that two or more bots are near: how many of them it draws."""
    drawn = defaultdict(list)
    while not game.is_over:
        game.step()
        bots = game.bots
        blue, red = ([bot for bot in bots if bot.alive and bot.side == side] for side in ("blue", "red"))
        for enemy in red:
            near = [bot for bot in blue if math.dist(bot.position, enemy.position) < IN_REACH]
            friends = sum(math.dist(other.position, enemy.position) < ISOLATED for other in red) - 1
            if len(near) > 1:
                drawn[friends == 0].append(sum(bot.target == bots.index(enemy) for bot in near) > 1)
    return fmean(drawn[True]), fmean(drawn[False])


def ganging_up():
    for brain in ("influence", "desirability"):
        games = (fireteam.Game("deathmatch-5v5", brain, seed=2 * number) for number in range(WATCHED_GAMES))
        for label, shares in zip(
            ("alone", "with friends"), zip(*map(attention_in, games), strict=True), strict=True
        ):
            margin = 2.09 * stdev(shares) / math.sqrt(len(shares))  # Student's t for 19 degrees of freedom.
            print(f"{brain}: two or more on an enemy {label} {fmean(shares):.1%} +-{margin:.1%}")


if __name__ == "__main__":
    play(("mirror", "open", "influence 5v5"), deathmatch(5, "open"), "influence")
    play(("mirror", "open", "command 4v4"), deathmatch(4, "open"), "command", "command")
    on_level("rooms")
    ganging_up()
