from math import sqrt

import pytest

import fireteam
from fireteam.scenario.rules import MODES
from fireteam.scenario.stage_building import build_stage
from tests.support import BLASTER, RAILGUN, ROCKET_LAUNCHER, SHOTGUN

TABLES = build_stage(fireteam.load_scenario("juggernaut"))[0].rules.tables[::MODES]


def mean(poor=0.0, good=0.0, best=0.0):
    return (12.5 * poor + 50 * good + 87.5 * best) / (poor + good + best)


@pytest.mark.parametrize(
    ("weapon", "distance", "rounds", "score"),
    [
        (BLASTER, 25, 50, 50),
        (BLASTER, 100, 50, mean(good=0.4, poor=0.6**2)),
        (BLASTER, 300, 50, 12.5),
        (SHOTGUN, 0, 1, 87.5),
        # Close 0.4, medium 0.6; low 0.5, okay 0.5.
        (SHOTGUN, 100, 15, mean(best=0.4, poor=0.5, good=0.5)),
        # Medium 1/3, far 2/3; okay 0.5, loads 0.5.
        (SHOTGUN, 250, 45, mean(poor=0.5, good=0.5, best=1 / 3)),
        # Close 0.8, medium 0.2; okay 0.75, loads 0.25.
        (ROCKET_LAUNCHER, 50, 15, mean(poor=0.75, best=0.2)),
        # Medium 2/3, far 1/3; low 0.6, okay 0.4.
        (ROCKET_LAUNCHER, 200, 4, mean(good=0.6, best=0.4, poor=1 / 3)),
        # Close 0.8, medium 0.2; low 0.4, okay 0.6.
        (RAILGUN, 50, 9, mean(poor=0.4, good=sqrt(0.6))),
        # Medium 1/3, far 2/3; low 0.2, okay 0.8. The starred rule gives sqrt(0.2), just over (2/3) squared.
        (RAILGUN, 250, 12, mean(good=1 / 3, best=sqrt(0.2))),
        (RAILGUN, 300, 50, 87.5),
    ],
)
def test_hand_worked_scores(weapon, distance, rounds, score):
    assert TABLES[weapon].scores[distance // 5 * 51 + rounds] == pytest.approx(score)
