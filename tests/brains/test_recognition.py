import pytest

import fireteam
from fireteam.teams.team import shipped_playbook
from tests.support import cli_json, run_cli

SHORT = fireteam.load_scenario("deathmatch-4v4", settings={"game.time_limit": 120})


@pytest.mark.parametrize("maneuver", shipped_playbook().maneuvers)
def test_each_shipped_maneuver_is_named_from_movements(maneuver):
    found = fireteam.recognise(SHORT, f"command:{maneuver}", games=3)
    assert found.ordered[maneuver] > 0.95
    for shares in (found.shares, found.shares_from_true_positions):
        # Far from the enemy, focus_fire leaves each bot to itself, which looks like no maneuver.
        assert shares[maneuver] > (0.3 if maneuver == "focus_fire" else 0.6)
        assert shares[maneuver] + shares["none"] > 0.9


def test_a_team_files_own_maneuver_is_named_too(tmp_path):
    (tmp_path / "team.toml").write_text(
        'brain = "command"\nmaneuver = "carousel"\nmaneuvers.carousel = [{ distance = 24, bearing = 40 }]'
    )
    assert fireteam.recognise(SHORT, tmp_path / "team.toml", games=3).shares["carousel"] > 0.6


def test_enemies_who_sense_nothing_name_nothing():
    blind = {f"sides.red.{key}": 0 for key in ("view_distance", "hearing")} | {"sides.red.feels_hits": False}
    found = fireteam.recognise(fireteam.load_scenario(SHORT, settings=blind), "command:pincer", games=1)
    assert found.shares["none"] == 1 > found.shares_from_true_positions["none"]


def test_the_command():
    arguments = "recognise", "deathmatch-4v4", "command:charge", "--set=game.score_limit=10", "--games=2"
    assert sum(cli_json(*arguments)["shares"].values()) == pytest.approx(1)
    assert run_cli(*arguments).stdout.splitlines()[1].split()[0] == "charge"
