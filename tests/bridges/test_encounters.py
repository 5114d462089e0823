"""Cover, gaps and tactical squads in other games."""

import pytest
import shapely

import fireteam
from fireteam.bridges.doom.arms import arms_of, doom_scenario
from fireteam.bridges.doom.wad import wad_of
from fireteam.bridges.gamebots.classes import Classes
from fireteam.bridges.gamebots.navigation import Navigation
from fireteam.bridges.gamebots.wire import LineReader
from fireteam.bridges.mirror import Mirror, Pose
from fireteam.scenario.stage_building import build_stage
from tests.bridges.peers import PATIENCE, Peer, free_ports, hosted, of
from tests.bridges.test_gamebots_server import play_on
from tests.support import ROOT, firing_range, maze

YARD, PLAYS = (
    ROOT / "tests" / "fixtures" / name for name in ("scenario-format-2.toml", "squad-format-2.squad")
)


def navigation_of(scenario):
    return Navigation(scenario, build_stage(scenario)[0])


@pytest.mark.parametrize("tile", "=~")
def test_gamebots_edges_have_as_little_room_by_cover_and_gaps_as_by_walls(tile):
    def widths(scenario):
        lines = LineReader().feed(b"".join(navigation_of(scenario).lines(Classes(scenario))))
        return [each.number("CollisionR") for each in of("INGP", lines)]

    grid = "1......\n.......\n..###..\n.......\n......2"
    assert widths(maze(grid.replace("#", tile))) == widths(maze(grid)) != []


def test_a_gamebots_path_does_not_begin_across_a_gap():
    pillar = [[540, 400], [570, 400], [570, 430], [540, 430]]  # The nearest point is at its corner.
    navigation = navigation_of(firing_range(level__gaps=[[[500, 0], [500, 900]]], level__walls=[pillar]))
    (_, first), *_ = navigation.path((495, 395), (900, 500))
    assert navigation.point(first)[0] < 500


def doom_lines(scenario):
    """Each line of its level, by whether it has two sides."""
    rules = doom_scenario(scenario, 60)
    text = wad_of(rules, build_stage(rules)[0], arms_of(scenario)).decode("latin-1")

    def blocks(kind):
        bodies = (line.split("{")[1].rstrip("; }") for line in text.split("\n") if line.startswith(kind))
        return [dict(pair.strip().split(" = ") for pair in body.split(";")) for body in bodies]

    points, lines = [(float(each["x"]), float(each["y"])) for each in blocks("vertex")], {True: [], False: []}
    sides = [int(line[key]) for line in blocks("linedef") for key in ("sidefront", "sideback") if key in line]
    assert sorted(sides) == list(range(len(blocks("sidedef"))))
    for line in blocks("linedef"):
        assert line["blocking"] == "true"
        lines["twosided" in line].append([points[int(line[end])] for end in ("v1", "v2")])
    return shapely.MultiLineString(lines[False]), shapely.MultiLineString(lines[True])


@pytest.mark.parametrize("tile", "=~")
def test_in_doom_cover_and_gaps_are_fenced_off_even_in_the_middle_of_a_room(tile):
    walls, fences = doom_lines(maze(f"1....\n..{tile}..\n....2"))
    assert walls.equals(shapely.box(0, 0, 240, 144).exterior)
    assert fences.equals(shapely.box(96, 48, 144, 96).exterior)


def test_in_doom_a_fence_ends_at_a_wall():
    _, fences = doom_lines(maze("1....\n.#=..\n....2"))
    assert fences.equals(shapely.LineString([(97, 48), (144, 48), (144, 96), (97, 96)]))


def test_a_client_can_take_and_leave_a_seat_among_plays():
    port, game = hosted(YARD, clients=1, squad=PLAYS, against="players")
    with Peer(port) as client:
        client.join("{Team 0}")
        assert of("SLF", play_on(client, 4))
    assert game.result(PATIENCE).outcome["ticks"][0] > 60


def test_our_own_client_plays_drills_on_a_level_that_has_lost_its_markers():
    settings = {"game.end": "elimination", "sides.guards.count": 1, "sides.guards.agents.2": False}
    rules = fireteam.load_scenario(YARD, settings=settings)
    port, game = hosted(rules, against="player:rusher")
    fireteam.run_bot(rules, PLAYS, server=port, radio=free_ports(1))
    assert game.result(PATIENCE).outcome.total("damage_dealt") > 0


ROLES = """\
squad 2
role lead: hold post for 60
role rear: hold south_gate
play usual: lead, rear
"""


def mirror_of(own):
    scenario = fireteam.load_scenario(YARD)
    mirror = Mirror(scenario, build_stage(scenario)[0], fireteam.parse_squad(ROLES, scenario), own, 0)
    for bot in own:
        revive(mirror, bot)
    return mirror


def revive(mirror, bot):
    mirror.feel(bot, Pose((8.0, 3.5 + bot), (0.0, 0.0), (1.0, 0.0)), 60, 0, [10, 1])


def place_wanted(mirror, bot):
    mirror.step(15)
    return mirror.match.minds[bot].intent.x


def test_in_a_mirror_roles_are_filled_again_when_someone_falls_or_returns():
    mirror = mirror_of([0, 1])
    assert (place_wanted(mirror, 0), place_wanted(mirror, 1)) == (2.5, 18.5)
    assert mirror.controls(0).move_x < 0 < mirror.controls(1).move_x
    mirror.die(0)
    assert place_wanted(mirror, 1) == 2.5
    revive(mirror, 0)
    assert place_wanted(mirror, 1) == 18.5
    assert mirror.match.minds[0].intent.decided_tick > 0  # A new life keeps to nothing from the last.


def test_a_teammate_in_another_process_counts_until_it_is_seen_to_fall():
    mirror = mirror_of([1])
    assert place_wanted(mirror, 1) == 18.5
    mirror.note_death(1, 0)
    assert place_wanted(mirror, 1) == 2.5
    mirror.look(1, {0: Pose((9.0, 3.5), (0.0, 0.0), (1.0, 0.0))})
    assert place_wanted(mirror, 1) == 18.5
