"""The league: its equilibrium, its pools and mixes, and whole runs."""

import numpy as np
import pytest

import fireteam
from fireteam.match.lineups import Matchup
from fireteam.match.runner import Runner
from fireteam.match.seeds import Purpose, search_seeds
from fireteam.players import player_of
from fireteam.search.equilibrium import equilibrium
from fireteam.search.fitness import tactical_fitness
from fireteam.search.league_method import LeagueMethod, LeagueState
from fireteam.search.league_table import MOST_ARCHIVED, Entry, LeagueTable
from fireteam.search.method import Task
from fireteam.search.pools import PoolArena
from fireteam.search.techniques import Techniques
from fireteam.search.winner_playoff import Finals
from fireteam.tactics.mixes import as_play, line_count, mix_of
from fireteam.tactics.naming import with_telling_names
from fireteam.tactics.squad import prefixes_of
from tests.support import squad

SMALL = {"population": 8, "games": 2, "test_games": 6, "report": False}


def short(preset="guards"):
    return fireteam.load_scenario(preset, settings={"game.time_limit": 15})


def test_the_equilibrium_of_hand_worked_tables():
    # 0.9p + 0.2(1 - p) = 0.1p + 0.6(1 - p) at p = 1/3. The last row is worse than the second everywhere.
    rows, columns = equilibrium([[0.9, 0.1], [0.2, 0.6], [0.1, 0.5]])
    assert rows == pytest.approx([1 / 3, 2 / 3, 0], abs=0.01)
    assert columns == pytest.approx([5 / 12, 7 / 12], abs=0.01)
    assert equilibrium([[0.5, 1, 0], [0, 0.5, 1], [1, 0, 0.5]])[0] == pytest.approx([1 / 3] * 3, abs=0.01)


def test_a_point_of_luck_in_the_worst_case_does_not_outweigh_all_other_opponents():
    rates = [[0.62, 0.3, 0.3], [0.6, 1.0, 1.0]]
    assert equilibrium(rates)[0][0] > 0.4
    assert LeagueTable(rates=rates).mix()[0] < 0.01


def test_luck_against_a_counter_that_beats_all_does_not_settle_the_mix():
    # With one half each, the first squad has 0.2 + 0.12 and the second 0.7 + 0.02.
    rates, counters = [[0.2, 0.12], [0.7, 0.02]], [Entry(round=0, trees=[])]
    assert equilibrium(rates)[0] == pytest.approx([1, 0], abs=0.01)
    assert equilibrium(rates, 1) == (pytest.approx([0, 1], abs=0.01), pytest.approx([0.5, 0.5]))
    assert LeagueTable(rates=rates, counters=counters).mix() == pytest.approx([0, 1], abs=0.01)


def test_a_harder_opponent_is_met_more_often():
    table = LeagueTable(squads=[Entry(round=0, trees=[])], rates=[[1.0, 0.5, 0.0]])
    assert table.opponents_to_meet() == pytest.approx(np.array([0.02, 0.27, 1.02]) / 1.31)


def test_the_counters_get_half_of_the_games():
    entries = [Entry(round=0, trees=[])]
    table = LeagueTable(squads=entries, counters=entries * 2, rates=[[1.0, 0.0, 0.0]])
    assert table.opponents_to_meet() == pytest.approx([0.5, 0.25, 0.25])


def test_a_full_archive_drops_its_worst_squad_and_its_weakest_counter():
    entries = [Entry(round=number, trees=[]) for number in range(MOST_ARCHIVED)]
    rates = [[0.5] * (1 + MOST_ARCHIVED) for _ in entries]
    rates[3] = [0.1] * (1 + MOST_ARCHIVED)
    for row in rates:
        row[1 + 5] += 0.4
    table = LeagueTable(squads=list(entries), counters=list(entries), rates=rates)
    table.make_room()
    assert [entry.round for entry in table.squads] == [0, 1, 2, 4, 5, 6, 7]
    assert [entry.round for entry in table.counters] == [0, 1, 2, 3, 4, 6, 7]
    assert table.rates == [[0.5] * MOST_ARCHIVED] * (MOST_ARCHIVED - 1)


def test_a_mix_shares_roles_between_its_plays():
    mix = mix_of([squad("attack", "wait", "attack"), squad("wait", "wait", "wait")], [3.0, 1.0])
    assert str(mix).endswith("play play_1, weight 3: role_1, role_2, role_1\nplay play_2: role_2\n")
    assert fireteam.parse_squad(str(mix)) == mix


def test_roles_are_named_for_what_they_do():
    trees = "move_to behind_enemy", "wait", "move_to spot(flanks_enemy)", "attack"
    named = with_telling_names(mix_of([squad(*trees), squad("wait")], [3.0, 1.0]))
    assert str(named).endswith(
        "plan_a, weight 3: flanker, soldier, flanker_2, attacker\nplay plan_b: soldier\n"
    )
    assert fireteam.parse_squad(str(named)) == named


@pytest.mark.parametrize("is_counter", [False, True])
def test_a_pool_is_met_by_its_weights_on_the_right_side(is_counter):
    pool, player, seeds = [squad("wait"), squad("explore")], squad("attack"), search_seeds(0, 0, 1, 200)
    with Runner(short("juggernaut"), pool[0], 1) as runner:
        mixed = PoolArena(runner, pool, [3, 1], is_counter=is_counter).play([Matchup(player)], seeds)
        pair = (pool[0], as_play(player)) if is_counter else (as_play(player), pool[0])
        first = runner.play([Matchup(*pair)], seeds)
    assert (mixed["checksum"] == first["checksum"]).mean() == pytest.approx(0.75, abs=0.1)


def test_the_league_is_the_default_against_players_and_repeats_on_any_jobs(tmp_path):
    whole = fireteam.evolve(short(), generations=3, jobs=1, **SMALL)
    fireteam.evolve(short(), out=tmp_path, generations=2, jobs=2, **SMALL)
    resumed = fireteam.evolve(short(), out=tmp_path, generations=3, jobs=2, **SMALL)
    assert (resumed.squad, resumed.league, resumed.history) == (whole.squad, whole.league, whole.history)
    assert fireteam.evolve(short(), out=tmp_path, **SMALL).league == whole.league
    assert whole.squad.plays
    assert line_count(whole.squad) <= 80
    assert np.shape(whole.league["win_rates"]) == (3, 6 + 3)
    assert fireteam.evolve(short(), against="player:rusher", generations=1, **SMALL).league is None


def test_a_league_keeps_to_its_budget():
    run = fireteam.evolve(short("skirmish"), budget=1500, test_games=4, report=False)
    assert 750 < run.games <= 1500
    assert 1 < run.games / sum(row.games for row in run.history) <= 1.25  # The rest is its playoff.


@pytest.mark.parametrize(("games", "plays_the_hider"), [(4, False), (16, True)])
def test_a_table_of_few_games_cannot_make_a_lucky_hider_the_winner(games, plays_the_hider):
    scenario = fireteam.load_scenario("guards")
    hider, fighter = (
        prefixes_of(fireteam.parse_squad(f"squad 2\nagent a: {goal}", scenario)) * 4
        for goal in ("wait holding_fire", "fight")
    )
    table = LeagueTable(squads=[Entry(round=1, trees=hider)], rates=[[1.0]])
    task = Task(scenario, [], 0, ["tactical"], 8, games, Techniques(), None, [], None)
    league = LeagueMethod(task, LeagueState(first=[fighter], table=table, given=["players"]), 2)
    with Runner(scenario, player_of("players", scenario), 1) as runner:
        finals = Finals(runner, 0, Purpose.CHOOSING)
        winner = league.winner(finals, tactical_fitness, league.allowance(200, None))
    assert ("holding_fire" in str(winner)) == plays_the_hider
