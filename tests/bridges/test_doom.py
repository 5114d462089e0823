import os
import signal
import subprocess
import time
from collections import defaultdict
from pathlib import Path

import psutil
import pytest
import shapely

import fireteam
from fireteam.bot.belief import thought_available
from fireteam.bridges.doom import process
from fireteam.bridges.doom.arms import ARMS, arms_of, doom_scenario
from fireteam.bridges.doom.marine import Marine
from fireteam.bridges.doom.views import Atlas, Thing
from fireteam.bridges.doom.wad import doom_point, player_name, wad_of
from fireteam.bridges.mirror import Mirror
from fireteam.scenario.stage_building import build_stage
from tests.support import FIRETEAM, heed_ctrl_c, maze

PLASMA = {"shots_per_second": 9, "damage": 9, "speed": 400, "pickup_rounds": 1}


@pytest.fixture
def needs_doom():
    try:
        process.launcher(open_port=False)
    except fireteam.InputError as error:
        if os.environ.get("FIRETEAM_SKIP_NOTHING"):
            raise
        pytest.skip(str(error))


def shared_memory():
    return set(Path("/dev/shm").glob("ViZDoom*"))


def watched_match(folder, *arguments, interrupt=False):
    """Returns its exit status and output, once it is known that its engines were cut off and are gone."""
    scratch, before = folder / "scratch", shared_memory()
    scratch.mkdir()
    command = [
        *FIRETEAM,
        "doom",
        "deathmatch-4v4",
        "--set=sides.blue.count=2",
        "--set=sides.red.count=2",
        *arguments,
    ]
    pipes = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
        "encoding": "utf-8",
        "preexec_fn": heed_ctrl_c,
    }
    with psutil.Popen(command, cwd=folder, env={**os.environ, "TMPDIR": str(scratch)}, **pipes) as match:
        assert any(text.startswith("Second") for text in match.stderr)
        family = match.children(recursive=True)
        engines = [each for each in family if each.name().lower().startswith("vizdoom")]
        networks = {Path(f"/proc/{each.pid}/ns/net").readlink() for each in engines}
        assert (len(engines), len(networks)) == (2, 1)
        assert Path("/proc/self/ns/net").readlink() not in networks
        if interrupt:
            match.send_signal(signal.SIGINT)
        output, _ = match.communicate(timeout=300)
    time.sleep(0.1)
    assert [each for each in family if each.is_running()] == []
    assert (list(scratch.iterdir()), shared_memory() - before) == ([], set())
    return match.returncode, output


@pytest.mark.usefixtures("needs_doom")
def test_a_real_match_is_cut_off_from_the_network_and_leaves_only_its_replay(tmp_path, visit):
    status, output = watched_match(
        tmp_path,
        "command",
        "--set=level.walls=[[[300,300],[340,300],[340,340]]]",
        "--minutes=0.5",
        "--skill=0",
    )
    assert status == 0
    assert int(output.split(", ")[1].split(" : ")[0]) > 0
    assert {path.name for path in tmp_path.iterdir()} == {"doom.html", "scratch"}
    assert visit(tmp_path / "doom.html").get_by_text("red 2").count() > 0


@pytest.mark.usefixtures("needs_doom")
def test_ctrl_c_leaves_nothing(tmp_path):
    assert watched_match(tmp_path, "desirability", "--minutes=1", interrupt=True) == (130, "")
    assert [path.name for path in tmp_path.iterdir()] == ["scratch"]


def rounds_after_taking(weapon, copies):
    """A real Doom player's rounds after it walks over some pickups, and our figures for that weapon."""
    items = [{"kind": weapon, "at": [100, 100]}] * copies
    settings = {"level.width": 200, "level.height": 200, "level.starts": [[100, 100], [100, 100]]}
    settings |= {"weapons.blaster.pickup_rounds": 1, "weapons.plasma": PLASMA, "level.items": items}
    given = fireteam.load_scenario("juggernaut", settings=settings | {"game.random_starts": False})
    scenario, arms, index = doom_scenario(given, 60), arms_of(given), list(given.weapons).index(weapon)
    wad = wad_of(scenario, build_stage(scenario)[0], arms)
    setup = {"names": [player_name(0)], "rivals": [], "seed": 1}
    with process.running(process.launcher(open_port=False), wad, "", setup) as game:
        for _ in range(10):
            own = game.next_view()["own"]
            game.tell([0, {"MOVE_FORWARD_BACKWARD_DELTA": 10}])
    return own[f"AMMO{arms[index].slot}"], scenario.weapons[weapon]


@pytest.mark.usefixtures("needs_doom")
@pytest.mark.parametrize(
    ("weapon", "at_first"),
    [("blaster", 50), ("railgun", 50), ("shotgun", 0), ("rocket_launcher", 0), ("plasma", 0)],
)
def test_our_figures_for_ammunition_are_what_doom_gives(weapon, at_first):
    rounds, figures = rounds_after_taking(weapon, 1)
    assert rounds - at_first == figures.pickup_rounds
    assert rounds_after_taking(weapon, 25)[0] == figures.most_rounds


def test_with_no_namespace_it_plays_only_if_told_to(monkeypatch):
    monkeypatch.setattr(process, "_ISOLATION", ("no-such-program",))
    monkeypatch.setattr(process, "find_spec", lambda _: True)
    with pytest.raises(fireteam.InputError, match="--open-port"):
        process.launcher(open_port=False)
    assert process.launcher(open_port=True) == ()


def test_each_weapon_gets_the_most_alike_of_dooms():
    assert arms_of(fireteam.load_scenario("deathmatch-4v4")) == [
        ARMS[name] for name in ("Pistol", "SuperShotgun", "RocketLauncher", "Chaingun")
    ]


@pytest.mark.parametrize("has_it", [False, True])
def test_a_bot_makes_for_a_weapon_that_it_sees_only_if_doom_would_give_it(has_it):
    given = fireteam.load_scenario("deathmatch-4v4")
    scenario = doom_scenario(given, 60)
    stage, squad = build_stage(scenario)[0], fireteam.parse_squad("squad 1\nagent a: wait", scenario)
    mirror = Mirror(scenario, stage, squad, scenario.own_bots, 0)
    atlas, shotgun = Atlas(mirror), list(scenario.weapons).index("shotgun")
    item = next(index for index, each in enumerate(mirror.world.items) if each.kind == shotgun)
    spot = doom_point(
        (mirror.world.items[item].x, mirror.world.items[item].y), scenario.plan.height, atlas.scale
    )
    own = defaultdict(
        float, HEALTH=100, POSITION_X=spot[0] - 200, POSITION_Y=spot[1], WEAPON2=1, WEAPON3=has_it
    )
    Marine(mirror, 0, atlas, arms_of(given)).sense(own, [Thing("SuperShotgun", 9, *spot, 0, 0, 0)])
    bot = mirror.world.bots[0]
    assert thought_available(bot.belief.items[item], mirror.tick) == bot.news.items[item] == (not has_it)


def test_the_level_has_the_floor_on_the_right_of_every_wall():
    given = maze("1....\n.#...\n....2")
    scenario = doom_scenario(given, 60)
    text = wad_of(scenario, build_stage(scenario)[0], arms_of(given)).decode("latin-1")

    def blocks(kind):
        bodies = (line.split("{")[1].rstrip("; }") for line in text.split("\n") if line.startswith(kind))
        return [dict(pair.strip().split(" = ") for pair in body.split(";")) for body in bodies]

    points = [(float(each["x"]), float(each["y"])) for each in blocks("vertex")]
    floor = shapely.box(0, 0, 240, 144) - shapely.box(47, 47, 97, 97)
    assert len(blocks("linedef")) == 8
    for wall in blocks("linedef"):
        line = shapely.LineString([points[int(wall[end])] for end in ("v1", "v2")])
        assert floor.contains(line.offset_curve(-1).centroid)
        assert not floor.contains(line.offset_curve(1).centroid)
    starts = {(each["x"], each["y"]) for each in blocks("thing") if each["type"] == "11"}
    assert starts == {("24.0", "120.0"), ("216.0", "24.0")}


@pytest.mark.parametrize(
    ("scenario", "options", "complaint"),
    [
        ("raven", {}, "has two"),
        ("deathmatch-5v5", {}, "8 bots"),
        ("deathmatch-4v4", {"minutes": 0}, "minutes"),
    ],
)
def test_what_doom_cannot_play_is_refused(scenario, options, complaint):
    with pytest.raises(fireteam.InputError, match=complaint):
        fireteam.doom(scenario, "influence", **options)
