"""The same tactics at each difficulty."""

import pytest

import fireteam
from fireteam.match.runner import Runner
from fireteam.search.handicap_scale import HEAVIEST, handicap_at, nearest_step
from fireteam.tactics.handicap_line import with_handicap
from fireteam.tactics.tree import Handicap
from tests.support import ROOT, cli_json, firing_range, run_cli, squad

GUARDS = ROOT / "examples" / "guards.squad"
TEXT = "# Ours.\nsquad 1  # Old.\nagent all:  # Stands.\n\twait\n"
# Two like bots trade shots until one falls. The first is a little tougher, and so mostly wins.
DUEL = firing_range(
    level__starts=[[400, 500], [600, 500]],
    squad__health=30,
    enemy__health=20,
    enemy__view_distance=700,
    squad__aim_noise=4,
    enemy__aim_noise=4,
    squad__loadout={"railgun": "unlimited"},
    enemy__loadout={"railgun": "unlimited"},
)
STILL = squad("wait")


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.squad").write_bytes(TEXT.replace("\n", "\r\n").encode())
    return tmp_path / "own.squad"


def test_the_scale_adds_to_a_squads_own_handicap_and_only_grows():
    own = Handicap(1.004, 0.1, 2)
    steps = [handicap_at(step, own) for step in range(HEAVIEST + 1)]
    # Halfway is an eighth of 90 degrees, and a twentieth of that in seconds.
    assert (steps[0], steps[HEAVIEST // 2], steps[-1]) == (own, (12.25, 0.66, 2), (90, 4.6, 2))
    assert all(list(column) == sorted(column) for column in zip(*steps, strict=True))


@pytest.mark.parametrize(("target", "step"), [(0.9, 0), (0.7004, 50), (0.6996, 50), (0.1, HEAVIEST)])
def test_bisection_finds_the_nearest_step(target, step):
    assert nearest_step(lambda at: 0.8 - at / 500, target) == step


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (TEXT, "# Ours.\nsquad 2  # Old.\n\nhandicap aim 2.5, firing 1\nagent all:  # Stands.\n\twait\n"),
        (
            "SQUAD 2\n# handicap aim 9\nagent handicap: wait\nHandicap firing 1  # Fair.",
            "SQUAD 2\n# handicap aim 9\nagent handicap: wait\nhandicap aim 2.5, firing 1  # Fair.",
        ),
    ],
)
def test_only_the_handicap_and_the_version_change(before, after):
    assert with_handicap(before, Handicap(2.5, 0, 1)) == after
    assert fireteam.parse_squad(after).handicap == (2.5, 0, 1)
    assert with_handicap(TEXT, Handicap()) == TEXT


def test_tiers_land_and_their_files_play_the_games_that_were_reported(own, tmp_path):
    out = tmp_path / "new" / "tiers"
    hard, easy = fireteam.tiers(DUEL, own, win_rates=[0.5, 0.2], out=out, against=STILL).squads
    assert (hard.win_rate, easy.win_rate) == pytest.approx((0.5, 0.2), abs=0.05)
    assert (
        sorted(path.name for path in out.iterdir())
        == [easy.file, hard.file]
        == ["own-20.squad", "own-50.squad"]
    )
    assert (out / easy.file).read_bytes().endswith(b"\r\nagent all:  # Stands.\r\n\twait\r\n")
    again = fireteam.evaluate(DUEL, out / easy.file, against=STILL, games=2000)
    assert (again.digest, easy.players) == (easy.evaluation.digest, {})


def test_only_the_test_plays_fresh_games(monkeypatch):
    fresh, play = [], Runner.play_seated

    def counted(runner, seating, lineups, seeds, *more):
        fresh.extend(seeds[seeds % 2 == 0])
        return play(runner, seating, lineups, seeds, *more)

    monkeypatch.setattr(Runner, "play_seated", counted)
    fireteam.tiers(DUEL, STILL, win_rates=[0.3], against=STILL, games=7)
    assert len(fresh) == 7


def test_the_command_lists_each_stand_in(tmp_path):
    found = cli_json("tiers", "guards", GUARDS, "--win-rates", "0.1", "--games", 20, "--out", tmp_path)
    (tier,) = found["squads"]
    assert (tier["file"], tier["target"], len(tier["players"])) == ("guards-10.squad", 0.1, 6)
    kiter = fireteam.evaluate("guards", tmp_path / tier["file"], against="player:kiter", games=20)
    assert tier["players"]["player:kiter"]["win_rate"] == kiter.win_rate


def test_the_command_refuses_what_is_not_a_list_of_numbers(tmp_path):
    done = run_cli("tiers", "guards", GUARDS, "--win-rates", "25%", "--out", tmp_path)
    assert (done.returncode, "as in 0.25,0.5" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        *(({"win_rates": [rate]}, "above 0 and below 1") for rate in (0, 1, 25, float("nan"), "0.5")),
        *(({"win_rates": rates}, "a list of 1 to") for rates in ([], 0.5, "0.5")),
        ({"win_rates": [0.2, 0.2]}, "twice"),
        ({"win_rates": [0.2, 0.999]}, "cannot raise that to 0.999"),
        ({"scenario": firing_range(enemy__health=1, level__starts=[[400, 500], [430, 500]])}, "heaviest"),
        ({"squad": "influence"}, "only tactics"),
    ],
)
def test_bad_choices_are_refused_before_anything_is_written(choices, words, tmp_path):
    usual = {"scenario": DUEL, "squad": STILL, "against": STILL, "win_rates": [0.2], "games": 100}
    with pytest.raises(fireteam.InputError, match=words):
        fireteam.tiers(**usual | choices, out=tmp_path / "tiers")
    assert not (tmp_path / "tiers").exists()


def test_nothing_of_another_kind_is_replaced(own, tmp_path):
    (tmp_path / "own-50.squad").write_bytes(b"GIF89a")
    for out, words in ((tmp_path, "it is a replay"), (own, "need a folder"), (own / "in", "need a folder")):
        with pytest.raises(fireteam.InputError, match=words):
            fireteam.tiers(DUEL, own, win_rates=[0.2, 0.5], out=out, against=STILL)
    assert not (tmp_path / "own-20.squad").exists()
