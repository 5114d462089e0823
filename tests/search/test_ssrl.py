import json
import math
import random
import re
from collections import Counter

import pytest

import fireteam
from fireteam import InputError
from fireteam.core.maths import power
from fireteam.search.ssrl import SITUATION_NAMES, ScoreStatistics, Statistic, score_evaluation
from fireteam.storage.maneuver_table import stored_form
from fireteam.teams.settings import Brain
from fireteam.teams.team import Team
from tests.support import ROOT, cli_json, firing_range, run_cli, squad

QUICK = fireteam.load_scenario("deathmatch-4v4", settings={"game.score_limit": 6})
FIXTURE = ROOT / "tests" / "fixtures" / "table-format-1.json"


def test_equation_3_by_hand():
    # (2 + 0.25 x (7 - 1)) x (4 / 16) ^ 0.5
    assert score_evaluation(Statistic(4, 2, -1, 7), 16, alpha=0.25, beta=0.5) == 1.75


def test_n_is_the_largest_count_and_not_the_sum():
    table = ScoreStatistics(["a", "b", "c"], alpha=0, beta=1)
    table.tell("s", "a", Statistic(10, 1, 1, 1))
    table.tell("s", "b", Statistic(5, 3, 3, 3))
    assert table.evaluations("s") == {"a": 1, "b": 1.5, "c": -math.inf}


@pytest.mark.parametrize(("doubt", "seldom"), [(0, -0.5), (2.5, -50)])
def test_among_negative_scores_only_the_papers_method_favours_what_was_seldom_tried(doubt, seldom):
    table = ScoreStatistics(["often", "seldom"], alpha=0, beta=1, doubt=doubt)
    table.tell("s", "often", Statistic(10, -1, -1, -1))
    table.tell("s", "seldom", Statistic(1, -5, -5, -5))
    assert table.evaluations("s") == pytest.approx({"often": -1, "seldom": seldom})


def test_statistics_merge():
    assert Statistic(1, 4, 4, 4).merged(Statistic()).merged(Statistic(3, 0, -2, 1)) == Statistic(4, 1, -2, 4)


@pytest.mark.parametrize(("base", "exponent"), [(0.3, 0.1), (0.001, 2.75), (1, 0.3), (0.5, 0)])
def test_our_own_power(base, exponent):
    assert power(base, exponent) == pytest.approx(base**exponent, rel=1e-13)


def test_it_finds_the_best_arm_of_a_bandit():
    chance, table = random.Random(0), ScoreStatistics(["a", "b", "c"])
    payoffs = {"first": {"a": 0.1, "b": 0.6, "c": 0.3}, "second": {"a": -0.9, "b": -0.8, "c": -0.3}}
    for situation in [*payoffs] * 2000:
        arm = chance.choice("abc") if chance.random() < 0.5 else table.best(situation)
        ratio = chance.gauss(payoffs[situation][arm], 1)
        table.tell(situation, arm, Statistic(1, ratio, ratio, ratio))
    assert [table.best(situation) for situation in payoffs] == ["b", "c"]


def test_in_real_games_it_learns_to_charge_a_defenceless_enemy(tmp_path):
    """Its shotguns only tell from close by, so running away scores less."""
    (tmp_path / "team.toml").write_text(
        'brain = "command"\n[maneuvers]\n'
        "flee = [{ distance = 60, urgency = 2 }]\nhug = [{ distance = 3, urgency = 2 }]"
    )
    changes = {
        "game__end": "time",
        "game__respawn": 0,
        "game__time_limit": 60,
        "weapons__shotgun__spread": 25,
    }
    arms = {"squad__loadout": {"shotgun": "unlimited"}, "squad__view_distance": 2000, "enemy__health": 10}
    scenario = firing_range(3, level__starts=[[400, 500], [600, 500]], **changes, **arms)
    choices = {"team": tmp_path / "team.toml", "maneuvers": ["flee", "hug"], "against": squad("wait")}
    table = fireteam.learn(scenario, games=100, test_games=1, **choices).table
    counts = {
        name: stored_form(table).statistics.statistic(name, "hug").count for name in SITUATION_NAMES[1:]
    }
    assert (table.choices[max(counts, key=counts.get)], stored_form(table).statistics.usual) == ("hug", "hug")


@pytest.mark.parametrize(("mean", "choice"), [(0.34, "usual"), (0.36, "rival")])
def test_a_maneuver_takes_over_only_where_it_beats_the_usual_one_by_more_than_luck(mean, choice):
    """A range of 6 is a deviation of 1, so the bar is 2.5 x sqrt(1/100 + 1/100) = 0.354."""
    table, (_, common, rare, unmet, *_) = ScoreStatistics(["rival", "usual"], usual="usual"), SITUATION_NAMES
    table.tell(common, "rival", Statistic(1000, -1, -3, 3))
    table.tell(common, "usual", Statistic(1000, 0, -3, 3))
    table.tell(rare, "rival", Statistic(100, mean, -3, 3))
    table.tell(rare, "usual", Statistic(100, 0, -3, 3))
    assert [table.best(each) for each in (common, rare, unmet)] == ["usual", choice, "usual"]


@pytest.mark.parametrize(("horizon", "tries"), [(1, 14), (4, 11), (8, 7)])
def test_each_choice_is_scored_over_its_horizon_and_told_for_one_span(horizon, tries):
    """Of 15 choices, the last have no time left. The zone gives a point a second, and a span lasts 4."""
    zone = {"game__end": "zone", "level__zone": [450, 500], "game__zone_radius": 300, "game__score_limit": 99}
    scenario = firing_range(2, level__starts=[[400, 500], [950, 950]], game__time_limit=60, **zone)
    team = Team(Brain(brain="command", horizon=horizon))
    found = fireteam.learn(
        scenario, team=team, maneuvers=["regroup"], against=squad("wait"), games=1, test_games=1
    )
    cells = [row["regroup"] for row in stored_form(found.table).statistics.cells.values()]
    assert sum(cell.count for cell in cells) == tries
    assert [cell.mean for cell in cells] == pytest.approx([4] * len(cells), abs=0.1)


def test_a_table_of_the_first_release_carries_on_by_the_papers_method_alone():
    table = stored_form(fireteam.load_table(FIXTURE))
    assert (table.statistics.doubt, table.as_team().common.horizon) == (0, 1)


def test_in_games_shorter_than_the_horizon_one_span_counts(tmp_path):
    brief, out = fireteam.load_scenario(QUICK, settings={"game.time_limit": 10}), tmp_path / "table.json"
    for games in (5, 10):
        found = fireteam.learn(brief, team="command", out=out, games=games, test_games=1, report=False)
    assert (found.games, stored_form(found.table).as_team().common.horizon) == (5, 1)


def learn(out=None, games=120, **choices):
    return fireteam.learn(QUICK, out=out, games=games, test_games=5, **choices)


def test_training_further_on_other_jobs_equals_training_at_once(tmp_path):
    whole = learn(tmp_path / "whole.json", jobs=2)
    learn(tmp_path / "parts.json", games=30, jobs=1)
    rest = learn(tmp_path / "parts.json", jobs=1)
    assert (tmp_path / "whole.json").read_text() == (tmp_path / "parts.json").read_text()
    assert (whole.games, rest.games, rest.table.games) == (120, 90, 120)
    played = fireteam.evaluate(QUICK, tmp_path / "whole.json", against="influence", games=5)
    assert played.digest == whole.evaluation.digest


def test_what_the_enemy_plays_counts_only_once_every_maneuver_is_well_tried():
    statistics, plain = ScoreStatistics(["a", "b"], recognised=["charge"]), SITUATION_NAMES[1]
    case, place = f"{plain}, enemy plays charge", len(SITUATION_NAMES) + 1
    statistics.tell(plain, "a", Statistic(5000, 1, 1, 1))
    statistics.tell(case, "a", Statistic(100, -1, -1, -1))
    statistics.tell(case, "b", Statistic(99, 0.5, 0.5, 0.5))
    assert (statistics.statistic(plain, "a").count, statistics.ask()[place]) == (5100, "a")
    statistics.tell(case, "b", Statistic(1, 0.5, 0.5, 0.5))
    assert (statistics.ask()[1], statistics.ask()[place]) == ("a", "b")


def test_a_table_learns_against_a_mix_and_files_scores_under_what_each_plays(tmp_path):
    scenario = fireteam.load_scenario("deathmatch-4v4", settings={"game.score_limit": 10})
    out, against = tmp_path / "table.json", ["command:pincer", "command:encircle"]
    found = fireteam.learn(scenario, out=out, games=50, test_games=8, against=against, recognise=True)
    seen = Counter()
    for situation, row in stored_form(fireteam.load_table(out)).statistics.cells.items():
        seen[situation.partition("enemy plays ")[2]] += sum(cell.count for cell in row.values())
    assert {name for name, _ in seen.most_common(3)} == {"", "pincer", "encircle"}
    assert [name.split(":")[0] for name in found.controls] == ["best fixed maneuver", "random tables"]
    again = fireteam.learn(scenario, out=out)
    assert (again.games, again.against, again.controls) == (0, ", ".join(against), found.controls)


def test_a_table_orders_what_it_says(tmp_path):
    tables = json.loads(FIXTURE.read_text())
    for row in tables["situations"].values():
        row["pincer"] = {"count": 10**6, "mean": 9, "minimum": 9, "maximum": 9}
    (tmp_path / "table.json").write_text(
        re.sub('".*?"', lambda text: text[0].upper(), json.dumps(tables)), encoding="utf-16"
    )
    table = fireteam.load_table(tmp_path / "table.json")
    assert str(table).splitlines()[0].split()[:5] == ["When", "no", "enemy", "known:", "pincer"]
    game = fireteam.Game("deathmatch-4v4", table)
    game.step(120)
    assert {bot.maneuver for bot in game.bots[:4]} == {"pincer"}


def test_the_command(tmp_path):
    arguments = (
        "learn",
        "deathmatch-4v4",
        "--set=game.score_limit=3",
        "--games=60",
        "--test-games=9",
        "--out",
    )
    result = cli_json(*arguments, tmp_path / "table.json")
    assert (result["games"], list(result["choices"])) == (60, list(SITUATION_NAMES))
    assert run_cli(*arguments, tmp_path / "table.json").stdout.count("When ") == 13
    assert cli_json("check", tmp_path / "table.json")["choices"] == result["choices"]


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"maneuvers": ["flnak"]}, "Did you mean 'flank'"),
        ({"exploring": 0}, "exploring must be above 0"),
        ({"beta": math.nan}, "beta must be a number"),
        ({"team": "influence"}, 'brain = "command"'),
        ({"out": "table.txt"}, r"ends in \.json"),
    ],
)
def test_bad_arguments_are_named(choices, words):
    with pytest.raises(InputError, match=words):
        learn(**choices)


def test_a_table_in_use_or_of_other_scores_or_with_nothing_to_learn_is_refused(tmp_path):
    out = tmp_path / "table.json"

    def start_another(_):
        with pytest.raises(InputError, match="another process"):
            learn(out)

    assert learn(out, games=50, on_games=start_another).games == 50
    with pytest.raises(InputError, match="scores of another kind"):
        fireteam.learn(fireteam.load_scenario(QUICK, settings={"game.end": "zone"}), out=out)
    with pytest.raises(InputError, match="No controller lasted"):
        fireteam.learn(fireteam.load_scenario(QUICK, settings={"game.time_limit": 2}))


def test_a_game_with_no_score_is_refused():
    with pytest.raises(InputError, match=r"game\.end"):
        fireteam.learn("juggernaut")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda text: text[:500], "not valid JSON"),
        (lambda text: "[]", "not a maneuver table"),
        (lambda text: text.replace('"format": 1,', '"format": 3,', 1), "Upgrade Fireteam"),
        (lambda text: text.replace("no enemy known", "no enemy"), "Did you mean 'no enemy known'"),
        (lambda text: text.replace('"mean"', '"maen"', 1), "Did you mean 'mean'"),
    ],
)
def test_a_file_that_is_not_a_sound_table_is_refused_and_kept(tmp_path, change, words):
    text = change(FIXTURE.read_text())
    (tmp_path / "table.json").write_text(text)
    with pytest.raises(InputError, match=words):
        learn(tmp_path / "table.json")
    assert (tmp_path / "table.json").read_text() == text
