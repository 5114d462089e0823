"""Whether position matters in the encounter presets. It writes encounters.csv, for docs/encounters.md."""

import csv
import re
from pathlib import Path

import numpy as np

import fireteam
from fireteam.match.feel import feel_of
from fireteam.match.lineups import Matchup
from fireteam.match.runner import Runner
from fireteam.match.seeds import fresh_seeds
from fireteam.players import player_of
from fireteam.scenario.opponents import STAND_INS

HERE = Path(__file__).parent
GAMES = 1000  # Against each player.


def plain(goal):
    return f"squad 2\nrole plain: {goal}\n"


def example(preset):
    return (HERE.parent / "examples" / f"{preset}.squad").read_text(encoding="utf-8")


def without_cover(text):
    return text.replace("hold spot(covered, near home)", "hold home").replace("covered, ", "")


def without_flankers(text):
    return re.sub(r"(?m)(?<=: )anchor.*flanker$", "anchor", text)


def without_the_flank_wish(text):
    return text.replace("flanks_enemy, ", "").replace(" unseen", "")


def squads(preset):
    text = example(preset)
    yield "hand-written", text
    if preset == "guards":
        yield "the same, asking for no cover", without_cover(text)
        yield "the same, with anchors for flankers", without_flankers(text)
        yield "the same, with flankers who go straight in", without_the_flank_wish(text)
    yield from ((f"plain {goal}", plain(goal)) for goal in ("attack", "wait"))
    yield from ((brain, None) for brain in ("influence", "command"))


def row(runner, name, text, games):
    scenario = runner.scenario
    player = fireteam.parse_squad(text, scenario) if text else player_of(name, scenario)
    matchups = [Matchup(player, player_of(each, scenario), is_watched=True) for each in STAND_INS]
    outcomes = runner.play(matchups, np.tile(fresh_seeds(0, games), (len(matchups), 1)))
    feel = feel_of(outcomes.ravel())
    rates = dict(zip(STAND_INS, (outcomes["result"] == 1).mean(axis=1).tolist(), strict=True))
    return rates | {
        "draws": float((outcomes["result"] == 0).mean()),
        "reversals": feel.reversals_per_minute,
        "huddling": feel.huddling,
    }


def rows(preset, games=GAMES):
    scenario = fireteam.load_scenario(preset)
    with Runner(scenario, player_of(scenario.opponent, scenario), None) as runner:
        return {name: row(runner, name, text, games) for name, text in squads(preset)}


if __name__ == "__main__":
    found = [
        {"preset": preset, "squad": name, **{key: round(value, 4) for key, value in figures.items()}}
        for preset in ("guards", "breach", "skirmish")
        for name, figures in rows(preset).items()
    ]
    with (HERE / "encounters.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, found[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(found)
