import codecs
import re

import pytest

import fireteam
from fireteam import InputError, load_scenario
from fireteam.scenario.presets import ENVIRONMENTS, PRESETS
from fireteam.scenario.toml import parse_setting

TEXT = fireteam.new("juggernaut")


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_presets_keep_what_the_paper_states(name):
    field, distance = map(int, re.findall(r"\d+", name))
    scenario = load_scenario(name)
    own, enemy = scenario.sides.values()
    assert (own.count, own.health, own.loadout) == (5, 50, {"blaster": "unlimited"})
    assert (enemy.count, enemy.health, enemy.loadout) == (1, 250, {"railgun": "unlimited"})
    assert (own.field_of_view, own.view_distance) == (field, distance)
    assert (enemy.field_of_view, enemy.view_distance) == (field, 2 * distance)
    assert own.hearing == enemy.hearing
    assert fireteam.check(name)["tick_limit"] == 5000
    assert {item.kind for item in scenario.level.items} == {"health", "shotgun", "railgun", "rocket_launcher"}
    for item in scenario.level.items:
        assert len({abs(complex(*item.at) - complex(*start)) for start in scenario.level.starts}) == 1


def test_plain_juggernaut_is_one_of_the_eight():
    assert load_scenario("Juggernaut") == load_scenario("juggernaut-fov90-view350")
    assert len(ENVIRONMENTS) == 8


@pytest.mark.parametrize("name", PRESETS)
def test_new_prints_a_file_that_loads_as_its_preset(name, tmp_path):
    (tmp_path / "mine.toml").write_text(fireteam.new(name), encoding="utf-8")
    assert load_scenario(tmp_path / "mine.toml") == load_scenario(name)


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace(" = ", "\t=\t").replace("\n", "  \n\n\t").encode(),
        TEXT.upper().encode(),
        TEXT.replace("true", "True").replace("false", "False").encode(),
    ],
    ids=range(6),
)
def test_a_file_reads_the_same_however_it_was_saved(data, tmp_path):
    (tmp_path / "mine.toml").write_bytes(data)
    assert load_scenario(tmp_path / "mine.toml") == load_scenario("juggernaut")


def test_settings_and_share_are_laid_over_a_copy():
    original = load_scenario("juggernaut")
    changed = load_scenario(original, share=False, settings={"Sides.Enemy.Health": 400})
    assert (changed.sides["enemy"].health, changed.radio.share) == (400, False)
    assert original == load_scenario("juggernaut")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a=3", 3),
        ("a = 0.5", 0.5),
        ("a=False", False),
        ("a=win", "win"),
        ("a=[[1, 2]]", [[1, 2]]),
        ("a=", ""),
    ],
)
def test_a_setting_is_toml_or_a_word(text, value):
    assert parse_setting(text) == ("a", value)


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("sides.squad.helth", 1, "sides.squad.helth: unknown key. Did you mean 'health'?"),
        ("sides.sqad.health", 1, "Did you mean 'squad'?"),
        ("gmae.time_limit", 1, "gmae: unknown key. Did you mean 'game'?"),
        (
            "level.items",
            [{"knd": "health", "at": [1, 1]}],
            "level.items[0].knd: unknown key. Did you mean 'kind'?",
        ),
        ("game.time_limit.seconds", 1, "'time_limit' is not a table"),
        ("sides.squad.health", -5, "sides.squad.health: must be greater than or equal to 0.001, not -5."),
        ("sides.squad.speed", float("nan"), "sides.squad.speed: must be a finite number"),
        ("sides.squad.speed", "fast", "must be a number, not 'fast'"),
        ("sides.squad.count", 2.5, "must be a whole number"),
        ("sides.squad.count", True, "must be a whole number"),
        ("sides.squad.count", 32, "33 bots in all, and the limit is 32"),
        ("sides.squad.radius", 600, "does not fit in the level"),
        ("sides.squad.loadout", {}, "needs at least 1"),
        ("sides.squad.loadout", {"blastr": 1}, "Did you mean 'blaster'?"),
        ("sides.squad.loadout", {"railgun": 51}, "more than weapons.railgun.most_rounds"),
        ("sides.squad.loadout", {"railgun": "lots"}, "or 'unlimited'"),
        ("level.width", 100, "is outside the 100 x"),
        ("level.starts", [[1, 1]], "one point for each of the 2 sides"),
        ("level.items", [{"kind": "railgn", "at": [1, 1]}], "Did you mean 'railgun'?"),
        ("level.items", [{"kind": "blaster", "at": [1, 1]}], "Set weapons.blaster.pickup_rounds"),
        ("level.items", [{"kind": "health", "at": [1, 1]}] * 129, "at most 128"),
        ("weapons.railgun.speed", 10, "pierces must have speed = 0"),
        ("weapons.railgun.far", "great", "'great' is not a rule"),
        ("weapons.railgun.far", ["good", "best"], "a list of three"),
        ("weapons.railgun.far", ["good", "best if very low", "good"], "in the wrong place"),
        ("weapons.rocket launcher", {"shots_per_second": 1, "damage": 1}, "share the tactics node"),
        ("weapons.+++", {"shots_per_second": 1, "damage": 1}, "needs a letter or a digit"),
        (
            "weapons.blaster",
            {"shots_per_second": 60, "damage": 1, "speed": 1, "pellets": 9},
            "in flight at once",
        ),
        ("weapon_choice.medium", 10, "close must be less than medium"),
        ("format", 3, "newer than this Fireteam reads"),
    ],
)
def test_a_bad_value_is_refused_by_name(key, value, words):
    with pytest.raises(InputError, match=re.escape(words)):
        load_scenario("juggernaut", settings={key: value})


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"[game]\ntime_limit = = 3", "line 2"),
        (b"", "game: missing"),
        (b"[game]\n[Game]", "given twice"),
        ("[game]".encode("utf-16-le"), "UTF-16 with no byte order mark"),
        (b"\x00\x01", "not a text file"),
        (b"a = " + b"[" * 100_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_by_name(data, words, tmp_path):
    (tmp_path / "bad.toml").write_bytes(data)
    with pytest.raises(InputError, match=f"bad.toml.*{words}"):
        load_scenario(tmp_path / "bad.toml")


def test_a_missing_scenario_is_refused_with_the_near_preset():
    with pytest.raises(InputError, match="Did you mean 'juggernaut'"):
        load_scenario("jugernaut")
    with pytest.raises(InputError, match=r"absent\.toml: cannot read it"):
        load_scenario("absent.toml")


@pytest.mark.parametrize(
    ("key", "most"),
    [
        ("game.think_interval", 1),
        ("radio.loss", 1),
        ("armour.absorbs", 1),
        ("sides.squad.field_of_view", 360),
        ("sides.squad.aim_tolerance", 180),
        ("sides.squad.aim_noise", 90),
        ("weapons.railgun.shots_per_second", 60),
        ("weapons.shotgun.spread", 90),
    ],
)
def test_a_value_past_its_own_bound_is_refused_by_name(key, most):
    fireteam.load_scenario("juggernaut", settings={key: most})
    with pytest.raises(fireteam.InputError, match=f"{key}: must be less than or equal to {most}"):
        fireteam.load_scenario("juggernaut", settings={key: most + 0.5})


def test_a_scenario_that_was_made_some_other_way_is_checked_too():
    tables = fireteam.load_scenario("juggernaut").model_dump()
    tables["weapons"]["blaster"] |= {"speed": 0.01, "shots_per_second": 60, "pellets": 64}
    with pytest.raises(fireteam.InputError, match="shots could be in flight"):
        fireteam.evaluate(fireteam.Scenario(**tables), "desirability", games=1)


@pytest.mark.parametrize(
    ("scenario", "squad", "message"),
    [
        ("level.TMJ", "desirability", "a map, not a scenario"),
        ("best.squad", "mine.toml", "The scenario comes first"),
        ("mine", "desirability", "Did you mean 'mine.toml'"),
        ("mine.toml", "runs", "a folder, not a squad"),
        ("picture.png", "desirability", "a map, not a scenario"),
    ],
)
def test_a_file_of_the_wrong_kind_is_named_for_what_it_is(scenario, squad, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text('extends = "juggernaut"', encoding="utf-8")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    (tmp_path / "runs").mkdir()
    with pytest.raises(fireteam.InputError, match=message):
        fireteam.evaluate(scenario, squad)
