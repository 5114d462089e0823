import pytest

import fireteam
from fireteam import InputError
from tests.support import EXAMPLE, ROOT, random_squad

FIXTURE = ROOT / "tests" / "fixtures" / "team-format-1.toml"
QUICK = {"game.time_limit": 20}


def digest(player):
    scenario = fireteam.load_scenario("deathmatch-5v5", settings=QUICK)
    return fireteam.evaluate(scenario, player, against="influence", games=2).digest


def saved(tmp_path, text, encoding="utf-8"):
    (tmp_path / "team.toml").write_text(text, encoding=encoding, newline="")
    return tmp_path / "team.toml"


def test_each_agent_gets_its_brain():
    game = fireteam.Game("deathmatch-5v5", FIXTURE)
    game.step(120)
    assert [bot.maneuver for bot in game.bots[:5]] == ["anvil"] * 3 + [None] * 2
    assert [bot.state is None for bot in game.bots[:5]] == [False] * 4 + [True]
    assert fireteam.check(FIXTURE, "deathmatch-5v5")["brains"] == ["command"] * 3 + [
        "influence",
        "desirability",
    ]


def test_a_file_of_format_2_plays_its_phases():
    team = FIXTURE.with_stem("team-format-2")
    assert fireteam.recognise("deathmatch-4v4", team, games=1).ordered["anvil"] > 0.8


def test_a_file_reads_the_same_however_it_was_saved(tmp_path):
    text = FIXTURE.read_text().upper().replace("\n", " \r\n\r\n").replace(" = ", "\t=\t")
    assert digest(saved(tmp_path, text, "utf-16")) == digest(FIXTURE)


def test_a_file_can_stand_for_a_built_in_or_a_squad(tmp_path):
    assert digest(saved(tmp_path, 'brain = "command"\nmaneuver = "bait"')) == digest("command:bait")
    (tmp_path / "Mine.squad").write_text(EXAMPLE.read_text())
    assert digest(saved(tmp_path, 'brain = "Mine.squad"')) == digest(EXAMPLE)
    assert digest(saved(tmp_path, "temperaments.bold.greed = 9")) != digest("influence")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# Nothing yet.", "it is empty"),
        ('brian = "command"', "Did you mean 'brain'"),
        ('brain = "comand"', "Did you mean 'command'"),
        ('agents.2.temperament = "plasid"', r"agents\.2\.temperament: .*Did you mean 'placid'"),
        ('agents.6.brain = "command"', "has only 5 bots"),
        ('agents.first.brain = "command"', "numbered from 1"),
        ('maneuvers.x = [{ formation = "wege" }]', "Did you mean 'wedge'"),
        ("maneuvers.x = [{ baering = 3 }]", "Did you mean 'bearing'"),
        ("maneuvers.x = [{ distance = nan }]", r"maneuvers\.x\[0\]\.groups\[0\]\.distance"),
        ("maneuvers.x = [{ bearing = 181 }]", "less than or equal to 180"),
        ("maneuvers.x = []", "at least 1"),
        ("".join(f"maneuvers.m{number} = [{{}}]\n" for number in range(30)), "the limit is 32"),
        ("format = 3", "Upgrade Fireteam"),
    ],
)
def test_mistakes_are_named(tmp_path, text, words):
    with pytest.raises(InputError, match=f"team.toml: .*{words}"):
        digest(saved(tmp_path, text))


def test_a_misspelt_maneuver_is_named():
    with pytest.raises(InputError, match="Did you mean 'flank'"):
        digest("command:flnak")


@pytest.mark.parametrize("name", ["juggernaut", "raven", "deathmatch-4v4"])
@pytest.mark.parametrize("level", [None, "rooms"])
def test_every_brain_fights_on_either_side_of_every_scenario(name, level):
    scenario = fireteam.load_scenario(name, map=level, settings={"game.time_limit": 60})
    one_tree = fireteam.Squad(random_squad(3, scenario).agents[:1])
    for first, against in [("influence", "desirability"), ("command", one_tree), ("desirability", "command")]:
        games = fireteam.evaluate(scenario, first, against=against, games=4)
        assert min(games.total("damage_dealt"), games.total("damage_taken")) > 0


def test_a_squad_evolves_against_command_and_the_run_remembers_its_opponent(tmp_path):
    scenario = fireteam.load_scenario("deathmatch-4v4", settings=QUICK)
    sizes = {"population": 8, "generations": 2, "games": 2, "test_games": 4, "out": tmp_path}
    assert fireteam.evolve(scenario, against="command", **sizes).evaluation.kills > 0
    with pytest.raises(InputError, match="against differs"):
        fireteam.evolve(scenario, against="command:flank", **sizes)
