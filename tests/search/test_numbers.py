"""Tuning only the numbers of a designer's squad."""

import json
from dataclasses import replace

import pytest

import fireteam
from fireteam import InputError
from fireteam.search.number_steps import choices_for
from fireteam.tactics.node import Range
from fireteam.tactics.squad import as_written
from fireteam.tactics.written_numbers import WrittenNumber, WrittenNumbers

PLAYS = """squad 2
handicap aim 2, firing 3
role 7:  # 11 of them
\tif health\u00a0< 15 and health - 30 > -4:
\t\tsay "Room 12!"
\t\tattack for.5
\telse: hold spot(covered, range 6.50)
role "number 9": attack for 8
play 1, weight 3, when allies_alive < 2: 7, "number 9"
play off, weight 0: 7
play other: 7
"""
# The test is always true, the simplifier would take it out, and one agent stands for five.
OWN = """squad 1
# Flees below 30.

agent "no. 1":
    IF health < 30 or 2.50 > 1:   get_health  # 3 packs
    else:                         attack
"""
SMALL = {"only_numbers": True, "population": 12, "games": 2, "test_games": 4, "seed": 3}


def numbers_in(text, fixed=()):
    scenario = fireteam.load_scenario("guards")
    return WrittenNumbers(as_written(fireteam.parse_squad(text, scenario), text), scenario, fixed)


def near_twelve(squad, games):
    return abs(float(squad.agents[0].tree.prefix.split()[4]) - 12)


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.squad").write_text(OWN)
    return tmp_path / "own.squad"


def test_only_constants_and_weights_are_numbers():
    assert numbers_in(PLAYS).values == (15, 30, 4, 0.5, 6.5, 8, 3, 2)
    assert numbers_in(PLAYS, fixed=[0]).values == (8, 3, 2)
    assert numbers_in("squad 2\nrole a: attack\nplay lone, weight 3: a\n").values == ()


def test_other_values_change_nothing_else_in_the_text():
    written, values = numbers_in(PLAYS), (100, 30, 5, 2, 6.5, 8, 1, 3)
    squad, wanted = written.squad(values), PLAYS
    for old, new in {"< 15": "< 100", "-4": "-5", "for.5": "for 2", "t 3": "t 1", "< 2": "< 3"}.items():
        wanted = wanted.replace(old, new)
    assert (str(squad), written.values_of(squad), squad.plays[0].weight) == (wanted, values, 1)
    assert "11 of them" not in str(replace(squad, plays=squad.plays[:1]))


def test_choices_are_round_and_within_the_readings_range():
    assert choices_for(WrittenNumber(0, "7", False, Range(12, 12))) == [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12]
    shares = [0, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1]
    assert choices_for(WrittenNumber(0, "0.5", False, Range(1, 1))) == shares
    assert choices_for(WrittenNumber(0, "2", True, None))[0] == 1


def test_the_winner_is_the_designers_text_with_the_number_that_matters_changed(own, tmp_path):
    choices = {**SMALL, "out": tmp_path / "run", "fitness": near_twelve, "front": True, "report": False}
    run = fireteam.evolve("juggernaut", start=own, generations=10, **choices)
    reopened = fireteam.evolve("juggernaut", **choices)
    wanted = OWN.replace("< 30", "< 12")
    assert str(run.squad) == str(reopened.squad) == (tmp_path / "run/best.squad").read_text() == wanted
    assert run.front == ()


def test_the_designer_keeps_a_squad_that_wins_the_playoff(own):
    generations = []

    def fickle(squad, games):
        """The search is led away from the designer's number, which then does best."""
        return near_twelve(squad, games) if len(generations) < 6 else float(str(squad) != OWN)

    choices = {**SMALL, "fitness": fickle, "on_generation": generations.append}
    run = fireteam.evolve("juggernaut", start=own, generations=6, **choices)
    assert run.history[-1].best_fitness < 18
    assert str(run.squad) == OWN


def test_it_resumes_from_its_folder_alone_on_any_job_count(own, tmp_path):
    own.write_text(PLAYS, encoding="utf-8")
    whole = fireteam.evolve("guards", start=own, fixed=[2], generations=4, jobs=1, **SMALL)
    folder = {"out": tmp_path / "run", "report": False}
    fireteam.evolve("guards", start=own, fixed=[2], generations=2, jobs=2, **folder, **SMALL)
    own.unlink()
    rest = fireteam.evolve(tmp_path / "run/scenario.toml", generations=4, jobs=2, **folder)
    assert (rest.history, str(rest.squad), rest.games) == (whole.history, str(whole.squad), whole.games)
    assert 'role "number 9": attack for 8\n' in str(rest.squad)


def test_a_folder_refuses_another_text_and_damaged_numbers(own, tmp_path):
    choices = {**SMALL, "out": tmp_path / "run", "start": own, "generations": 1, "report": False}
    fireteam.evolve("juggernaut", **choices)
    own.write_text(OWN.replace("Flees", "Runs"))
    with pytest.raises(InputError, match="start differs"):
        fireteam.evolve("juggernaut", **choices)
    file = tmp_path / "run/checkpoint.json"
    tables = json.loads(file.read_text())
    tables["search"]["population"][0][0] = "nan"
    file.write_text(json.dumps(tables))
    with pytest.raises(InputError, match="damaged"):
        fireteam.evolve("juggernaut", **choices)


@pytest.mark.parametrize(
    ("text", "choices", "words"),
    [
        (OWN, {"start": None}, "needs a squad to start from"),
        ("squad 1\nagent 1: attack  # 5\n", {}, "no numbers to tune\\."),
        (OWN, {"fixed": ["no. 1"]}, "no numbers to tune outside its fixed agents"),
        (OWN, {"method": "paper"}, "a method of its own"),
        (OWN, {"target_win_rate": 0.5}, "no target win rate"),
    ],
)
def test_what_cannot_be_tuned_is_refused(own, tmp_path, text, choices, words):
    own.write_text(text)
    with pytest.raises(InputError, match=words):
        fireteam.evolve("juggernaut", out=tmp_path / "run", **{**SMALL, "start": own, **choices})
    assert not (tmp_path / "run").exists()
