import sys

import pytest

import fireteam
from tests.exports.programs import LANGUAGES, YARD, program, run, run_script
from tests.support import EXAMPLE, ROOT, cli_json, run_cli, squad


def export(out, player=EXAMPLE, **options):
    return fireteam.export(
        player, **{"scenario": "juggernaut", "to": "lua", "out": out, "vectors": 5, **options}
    )


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_command_writes_what_it_says_and_the_same_each_time(tmp_path):
    found = cli_json("export", EXAMPLE, "--to", "Lua", "--out", tmp_path / "a" / "b", "--vectors", 5)
    export(tmp_path / "again")
    assert set(contents(tmp_path / "a" / "b")) == {*found["files"], "export.json"}
    assert contents(tmp_path / "a" / "b") == contents(tmp_path / "again")
    assert (found["language"], found["vectors"], found["check"]) == ("lua", 5, "lua check.lua")


def test_tactics_read_like_the_squad(tmp_path):
    tactics = "if not (armed or under_fire) and health + 1 >= 20: move_to left_of_enemy\nelse: get_railgun"
    export(tmp_path, squad(tactics), to="csharp", namespace="MyGame.Guards")
    text = " ".join((tmp_path / "Tactics.cs").read_text(encoding="utf-8").split())
    assert (
        "static Intent Agent1(Belief me) { "
        "if (!(me.Armed() || UnderFire(me)) && me.Limit(me.Health + 1.0) >= 20.0) "
        '{ return me.MoveTo(LeftOfEnemy(me)); } return me.Fetch("railgun"); }'
    ) in text
    assert all(
        "namespace MyGame.Guards" in path.read_text(encoding="utf-8") for path in tmp_path.glob("*.cs")
    )


def test_roles_and_plays_read_like_the_squad(tmp_path):
    text = """squad 2
handicap aim 1.5
role Flanker:
    say "Going round!"
    move_to spot(flanks_enemy, range 8, near tür) unseen, for 2
play "last stand", weight 3, when allies_alive < 2: flanker
"""
    export(tmp_path, fireteam.parse_squad(text, YARD), to="csharp", scenario=YARD)
    code = " ".join((tmp_path / "Tactics.cs").read_text(encoding="utf-8").split())
    assert (
        'static Intent RoleFlanker(Belief me) { me.Say("Going round!"); me.InManner(Manner.Unseen); '
        'me.KeepFor(2.0); return me.MoveTo(me.Spot(me.Marker("tür"), Wish.FlanksEnemy | Wish.Range, 8.0)); } '
        "static bool MayPlayLastStand(Belief me) { return me.AlliesAlive < 2.0; }"
    ) in code
    assert 'Name = "last stand", Weight = 3.0, Condition = MayPlayLastStand,' in code
    assert "AddedAimNoise = 1.5, MostFiring = 3.0," in code


@pytest.mark.parametrize("load", ['dofile("ai/%s.lua")', 'require("ai.%s")'])
def test_a_lua_mind_finds_its_drills_and_needs_no_squad(load, tmp_path):
    text = "squad 2\nrole idle: wait\nrole loader: reload\nplay only: loader"
    export(tmp_path / "ai", fireteam.parse_squad(text, YARD), scenario=YARD)
    belief = f"{load % 'belief'}.new({load % 'tactics'}.agents[1], {{}})"
    done = run(tmp_path, program("lua5.1"), "-e", f"print({load % 'mind'}.new({belief}):think().reload)")
    assert (done.stdout, done.stderr) == ("true\n", "")


@pytest.mark.parametrize(
    "player", ["influence", "command:pincer", ROOT / "tests/fixtures/table-format-1.json", print]
)
def test_only_trees_export(player, tmp_path):
    with pytest.raises(fireteam.InputError, match=r"only the trees of a \.squad file"):
        export(tmp_path / "out", player, scenario="deathmatch-4v4")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"to": "gdscrpt"}, "Did you mean 'gdscript'"),
        ({"namespace": "class"}, "MyGame"),
        ({"vectors": 0}, "vectors"),
        ({"player": squad("scan"), "scenario": None}, "scenario: name the one"),
    ],
)
def test_bad_options_are_named(options, complaint, tmp_path):
    with pytest.raises(fireteam.InputError, match=complaint):
        export(tmp_path, **options)


def test_exporting_again_replaces_only_unchanged_files(tmp_path):
    export(tmp_path)
    tactics = tmp_path / "tactics.lua"
    tactics.write_bytes(tactics.read_bytes().replace(b"\n", b"\r\n"))  # As git may check it out.
    export(tmp_path, squad("scan"))
    assert b"me:scan()" in tactics.read_bytes()
    (tmp_path / "mind.lua").write_text("-- mine")
    before = contents(tmp_path)
    done = run_cli("export", EXAMPLE, "--to", "lua", "--out", tmp_path, "--vectors", 5)
    assert (done.returncode, contents(tmp_path)) == (2, before)
    assert "mind.lua: it was changed" in done.stderr


def test_a_winner_is_exported_by_its_runs_rules(tmp_path):
    rules = fireteam.load_scenario("juggernaut", settings={"sides.squad.memory": 7})
    fireteam.evolve(rules, out=tmp_path, generations=1, population=10, test_games=1, report=False)
    export(tmp_path / "out", tmp_path / "best.squad", scenario=None)
    assert "memory = 7," in (tmp_path / "out" / "tactics.lua").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("scenario", "tactics", "needs"),
    [
        ("juggernaut", "attack", set()),
        ("juggernaut", "get_health", {"pickups"}),
        ("guards", "attack", {"crouching", "grenade"}),
        ("guards", "throw", {"crouching", "grenade", "throw_at"}),
    ],
)
def test_it_names_the_calls_that_a_squad_needs(scenario, tactics, needs, tmp_path):
    found = export(
        tmp_path, fireteam.parse_squad(f"squad 2\nagent all: {tactics}", scenario), scenario=scenario
    )
    assert found.needs.keys() == {"shot", "hit", *needs}


def test_two_python_exports_are_two_packages(tmp_path):
    for name in ("wait", "attack"):
        export(tmp_path / name, squad(name), to="python")
    code = """import attack, attack.tactics, wait, wait.tactics
for each in (attack, wait):
    print(each.Belief(each.tactics.AGENTS[0], each.Level()).decide().goal)"""
    assert run(tmp_path, sys.executable, "-c", code).stdout.split() == ["attack", "wait"]


@pytest.mark.parametrize("runner", LANGUAGES)
def test_two_squads_share_a_runtime_and_each_has_its_check(runner, tmp_path):
    names = {"easy": "scan", "very_hard": "explore"}
    found = [export(tmp_path, squad(each), to=LANGUAGES[runner], name=name) for name, each in names.items()]
    assert len(set(found[0].files) ^ set(found[1].files)) == 4  # Only their tactics and vectors differ.
    for name in names:
        assert run_script(runner, tmp_path, "check", name) == (0, ["5 of 5 decisions agree"])


@pytest.mark.parametrize("namespace", ["Game.Math", "Game.System", "Game.Point"])
def test_csharp_builds_into_a_game_with_its_own_main_and_types(namespace, tmp_path):
    export(tmp_path, to="csharp", namespace=namespace)
    game = f"""class Point {{}} class Level {{}} namespace Game.Random {{ class Own {{}} }}
    static class Program {{ static int Main() => {namespace}.Tactics.Agents.Length; }}"""
    (tmp_path / "Program.cs").write_text(game, encoding="utf-8")
    built = run(tmp_path, program("mcs"), "-warnaserror", "-out:game.exe", "-recurse:*.cs")
    assert (built.stderr, run(tmp_path, program("mono"), "game.exe").returncode) == ("", 5)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"name": "../up"}, "must be like hard_guards"),
        ({"name": "mind"}, "a part of the runtime"),
        ({"name": "contact", "to": "csharp"}, "a part of the runtime"),
        ({"to": "godot"}, "has no project.godot"),
        ({"to": "unity"}, "has no Assets"),
    ],
)
def test_a_name_or_a_folder_that_cannot_work_is_refused(options, complaint, tmp_path):
    with pytest.raises(fireteam.InputError, match=complaint):
        export(tmp_path, **options)
    assert not contents(tmp_path)
