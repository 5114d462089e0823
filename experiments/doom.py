"""The ViZDoom scores in docs/live.md.

    python experiments/doom.py

Each finished match is added to doom.csv and is not played again. Delete a row to replay it.
"""

import csv
from itertools import product
from pathlib import Path

import fireteam

HERE = Path(__file__).parent
RESULTS = HERE / "doom.csv"
SQUADS = {
    "influence": "influence",
    "command": "command",
    "evolved": HERE / "deathmatch.squad",
}
SKILLS = (25, 75)
MATCHES = 3

if __name__ == "__main__":
    with RESULTS.open(newline="", encoding="utf-8") as file:
        done = {(row["squad"], int(row["skill"]), int(row["seed"])) for row in csv.DictReader(file)}
    for seed, name, skill in product(range(MATCHES), SQUADS, SKILLS):
        if (name, skill, seed) not in done:
            match = fireteam.doom("deathmatch-4v4", SQUADS[name], skill=skill, minutes=3, seed=seed).to_dict()
            row = [name, skill, seed, round(match["score"]), round(match["enemy_score"])]
            with RESULTS.open("a", newline="", encoding="utf-8") as file:
                csv.writer(file, lineterminator="\n").writerow(row)
            print(*row, flush=True)
