"""Each runtime's crew, told short stories in which its members walk as they ask to.

The level is a room of 30 x 20, with a wall at x = 15 from y = 0 to 8, and a crate at (8, 14).
"""

import cmath
from itertools import pairwise

import pytest

import fireteam
from fireteam.sim.casting import rank_of
from tests.exports.programs import LANGUAGES, export_beside_a_host
from tests.exports.stages import tell

ROOM = """format = 2
extends = "guards"
[game]
time_limit = 600
[radio]
delay = 1
[level]
grid = \"""
{grid}
\"""
zone = [4, 4]
items = []
markers = {{ door = [20, 4] }}
routes = {{ round = [[4, 10], [12, 10]] }}
[sides.guards]
collects_items = true
most_firing = 2
[sides.guards.agents]
1 = {{ loadout = {{ rifle = "unlimited", grenade = 1 }} }}
"""
# An agent's health says what it is to do.
GOALS = [
    "wait",
    "move_to door",
    "patrol round",
    "take_cover",
    "peek from spot(covered, sees_enemy)",
    "suppress from here",
    "investigate",
    "throw",
    "say 'Moving!'\nmove_to door crouched, holding_fire, for 2".replace("'", '"'),
    "get_health",
    "call_alpha\nmark_rally door\nwait",
    "if heard_alpha: move_to rally_point\nelse: wait",
    "fight",
    "move_to door unseen",
    "search",
    "wait at_weakest",
    "if objective_lost: scan\nelse: wait",
]
WAIT, WALK, PATROL, HIDE, PEEK, SUPPRESS, INVESTIGATE, THROW, SNEAK, FETCH, CALL, ANSWER, *_LAST = range(
    1, 18
)
FIGHT, GO_UNSEEN, SEARCH, PICK, WATCH_THE_ZONE = _LAST
PLAYS = "role b: wait\nrole c: wait\nrole d: wait\nplay together, weight 3: a\nplay apart: a, b, c, d\n"
ALONE = "play alone, weight 4, when allies_alive == 0: d\n"


def squad_text():
    branches = (
        f"    {'elif' if health > 1 else 'if'} health == {health}:\n        "
        + goal.replace("\n", "\n        ")
        for health, goal in enumerate(GOALS, 1)
    )
    return "squad 2\nrole a:\n" + "\n".join(branches) + "\n    else: wait\n" + PLAYS + ALONE


def body(number, place, facing=1, health=WAIT, velocity=0, crouches=0):
    numbers = (
        part for each in (place, velocity, facing) for part in (complex(each).real, complex(each).imag)
    )
    return f"body {number} {' '.join(map(str, numbers))} {health} {crouches}"


def cast(members, enemies=(), draw=0.3):
    """Each is the arguments of `body`. A draw of 0.3 calls the play `together`."""
    kinds = ["member"] * len(members) + ["enemy"] * len(enemies)
    return "; ".join(
        [f"new {draw}", *kinds, *(body(at, *each) for at, each in enumerate([*members, *enemies]))]
    )


@pytest.fixture(scope="module", params=LANGUAGES)
def story(request, tmp_path_factory):
    """Gives what the members are doing after each of some steps."""
    folder = tmp_path_factory.mktemp("crew")
    rows = [
        "".join("#" if x == 15 and y < 8 else "=" if (x, y) == (8, 14) else "." for x in range(30))
        for y in range(20)
    ]
    (folder / "room.toml").write_text(ROOM.format(grid="\n".join(rows)))
    room = fireteam.load_scenario(folder / "room.toml")
    texts = {"tactics": squad_text(), "other": "squad 2\nrole runner: move_to door\nplay only: runner"}
    squads = {name: fireteam.parse_squad(text, room) for name, text in texts.items()}
    export_beside_a_host(request.param, folder, "stage", room, **squads)
    return lambda *steps: tell(request.param, folder, [f"{step}; show" for step in steps])


def first(shown):
    return [each[0] for each in shown]


def is_at(place, wanted, within=0.5):
    return abs(place - wanted) < within


def test_it_walks_round_a_wall_at_its_speed_and_stops(story):
    """By the wall's end it is 13.6 m, which takes 3.4 s at 4 m/s."""
    on_the_way, there = first(story(cast([(10 + 4j, 1j, WALK)]) + "; run 1.7", "run 2.3"))
    assert 8 < on_the_way.position.imag < 9
    assert is_at(there.position, 20 + 4j)


def test_a_hidden_route_keeps_away_from_the_threat(story):
    scene = cast([(3 + 12j, 1, WALK)], [(28 + 2j, 1, 99)]) + "; stay 0.1; noise 13 9 30; run 0.2"
    plain, unseen = (first(story(f"{scene}; health 0 {goal}; run 2.5"))[0] for goal in (WALK, GO_UNSEEN))
    assert abs(plain.position - (13 + 9j)) < 2 < abs(unseen.position - (13 + 9j)) - 1


def test_noticing_takes_time_and_walls_and_backs_hide(story):
    """At 12 m, 2 s x 0.46: half of that makes it suspicious, and then the rest goes twice as fast."""
    ahead = first(story(cast([(10 + 12j,)], [(22 + 12j, 1, 99)]) + "; run 0.1", "run 0.25", "run 0.25"))
    assert [each.awareness for each in ahead] == ["calm", "suspicious", "fighting"]
    unseen = story(*(cast([(10 + 4j,)], [(place, 1, 99)]) + "; run 3" for place in (20 + 4j, 5 + 4j)))
    assert [each.awareness for each in first(unseen)] == ["calm", "calm"]


def test_one_who_crouches_behind_a_crate_is_hidden(story):
    stories = (cast([(18 + 14.5j, -1)], [(7.4 + 14.5j, 1, 99, 0, low)]) + "; run 3" for low in (1, 0))
    assert [each.in_view for each in first(story(*stories))] == [0, 1]


def test_a_first_shot_makes_it_suspicious_and_a_second_gives_the_enemy_away(story):
    shot = "shot 1 29 4; run 0.25"
    heard = first(story(cast([(10 + 4j,)], [(20 + 4j, 1, 99)]) + f"; run 0.1; {shot}", shot))
    assert [each.awareness for each in heard] == ["suspicious", "fighting"]
    assert (heard[1].target, heard[1].in_view, heard[1].suppressed) == (20 + 4j, 0, 0)


def test_running_steps_are_heard_and_slow_ones_are_not(story):
    stories = (cast([(10 + 12j,)], [(5 + 12j, 1, 99, speed)]) + "; run 0.1" for speed in (4.6, 2))
    assert [each.awareness for each in first(story(*stories))] == ["suspicious", "calm"]


def test_a_hit_from_behind_turns_it_round(story):
    (turned,) = first(story(cast([(20 + 12j,)], [(10 + 12j, 1, 99)]) + "; run 0.1; hit 1 0 0; run 1"))
    assert (turned.in_view, round(turned.facing.real, 3)) == (1, -1)


def test_news_and_damage_reach_an_ally_after_the_delay_and_a_death_is_not_undone(story):
    scene = cast([(10 + 12j,), (3 + 3j, -1j)], [(12 + 12j, 1, 99)])
    early, told, fallen = story(
        scene + "; stay 0.1; hit 0 2 30; stay 0.8", "stay 0.7", "health 2 0; stay 1.6"
    )
    assert (cmath.isnan(early[1].target), told[1].target, told[1].target_health) == (True, 12 + 12j, 200)
    assert all(cmath.isnan(each.target) for each in fallen.values())


def test_it_reacts_and_then_fires_at_its_guns_rate_and_reloads(story):
    """It notices in 0.25 s, reacts in 0.35 s, fires 20 rounds at 5 a second, and reloads for 2.2 s."""
    shown = first(
        story(cast([(10 + 12j,)], [(11 + 12j, 1, 99)]) + "; stay 0.6", "stay 1.05", "stay 4.8", "stay 0.5")
    )
    assert [(each.shots, each.reloads) for each in shown] == [(0, 0), (6, 0), (20, 1), (21, 1)]


def test_members_take_turns_to_fire(story):
    (shown,) = story(cast([(10 + 11j,), (10 + 12j,), (10 + 13j,)], [(13 + 12j, 1, 99)]) + "; run 2")
    assert sorted(each.shots > 0 for each in shown.values()) == [False, True, True]


def test_it_hides_behind_the_crate_and_ducks_when_fired_on(story):
    enemy = [(20 + 14.5j, 1, 99)]
    hidden, up, pinned = first(
        story(
            cast([(6 + 12j, 1, HIDE)], enemy) + "; run 4",
            f"health 0 {PEEK}; run 1.5",
            "shot 1 0 14.5; run 0.3",
        )
    )
    assert is_at(hidden.position, 7.5 + 14.5j, 0.8)
    assert [(each.crouches, each.suppressed) for each in (hidden, up, pinned)] == [(1, 0), (0, 0), (1, 1)]


def test_one_who_suppresses_fires_at_where_the_enemy_was(story):
    def later_shots(goal):
        seen = (
            cast([(10 + 12j, 1, goal)], [(14 + 12j, 1, 99)])
            + f"; stay 0.75; {body(1, 20 + 2j, 1, 99)}; stay 0.5"
        )
        before, after = first(story(seen, "stay 1"))
        return after.shots - before.shots

    assert (later_shots(SUPPRESS), later_shots(WAIT)) == (5, 0)


def test_a_patrol_walks_from_the_nearest_stop_and_turns_back(story):
    out, back = first(story(cast([(10 + 10j, 1, PATROL)]) + "; run 0.5", "run 2.5"))
    assert (out.destination, back.destination) == (12 + 10j, 4 + 10j)
    assert 6.5 < back.position.real < 8.5


def test_a_clue_is_looked_into_and_then_the_ground_searched(story):
    scene = cast([(20 + 12j, 1, INVESTIGATE)]) + "; stay 0.1; noise 25 12 9"
    going, there, searching = first(story(scene + "; run 0.5", "run 2", "run 2"))
    assert (going.destination, cmath.isnan(there.destination)) == (25 + 12j, True)
    assert abs(searching.position - there.position) > 1


def test_a_search_looks_on_both_sides_of_the_wall(story):
    places = [
        each.position for each in first(story(cast([(3 + 3j, -1, SEARCH)]) + "; run 1", *["run 1"] * 30))
    ]
    assert any(place.real > 16 and place.imag < 10 for place in places)
    assert any(place.real < 10 and place.imag > 12 for place in places)


def test_its_one_grenade_is_thrown_once_and_another_is_fled(story):
    thrown, fled = first(
        story(
            cast([(5 + 10j, 1, THROW)], [(13 + 10j, 1, 99)]) + "; stay 9",
            cast([(20 + 12j,)], [(1 + 1j, 1, 99)]) + "; run 0.1; grenade 1 21 12 2; run 2",
        )
    )
    assert thrown.throws == 1
    assert fled.position.real < 17.5


def test_a_goal_is_kept_in_its_manner_and_barked_once(story):
    scene = cast([(20 + 12j, 1, SNEAK)], [(22 + 12j, 1, 99)]) + f"; run 0.1; health 0 {WAIT}"
    kept, over = first(story(scene + "; run 1.8", "run 0.3"))
    assert (kept.goal, kept.crouches, kept.shots, kept.barks, over.goal) == ("move_to", 1, 0, 1, "wait")
    assert 3 < abs(kept.position - (20 + 12j)) < 4


def test_it_fetches_an_item_that_it_sees_and_answers_a_call(story):
    fetching, before, answering = story(
        cast([(20 + 12j, 1, FETCH)]) + "; pickup 25 12; pickup 19 12; run 0.1",
        cast([(3 + 3j, 1, CALL), (20 + 12j, 1, ANSWER)]) + "; run 0.9",
        "run 0.2",
    )
    assert (fetching[0].destination, before[1].goal, answering[1].destination) == (25 + 12j, "wait", 20 + 4j)


def test_one_who_fights_keeps_stepping_and_facing_its_enemy(story):
    shown = first(
        story(cast([(20 + 12j,)], [(26 + 12j, -1, 99)]) + f"; run 1; health 0 {FIGHT}", *["run 0.5"] * 4)
    )
    assert sum(abs(one.position - other.position) for one, other in pairwise(shown)) > 2
    assert all(each.in_view for each in shown)


def test_it_picks_the_weakest_and_knows_who_has_the_zone(story):
    scene = cast([(20 + 12j,)], [(22 + 12j, 1, 99), (24 + 13j, 1, 99)]) + "; stay 1; hit 0 2 50; stay 0.3"
    nearest, weakest, lost = first(
        story(
            scene,
            f"health 0 {PICK}; stay 0.3",
            f"health 0 {WATCH_THE_ZONE}; {body(1, 4 + 4j, 1, 99)}; stay 0.3",
        )
    )
    assert (nearest.target, weakest.target, lost.goal) == (22 + 12j, 24 + 13j, "scan")


def test_two_who_meet_head_on_pass_each_other(story):
    """They walk one line in opposite directions."""
    scene = cast([(5.1 + 10j, 1, PATROL), (10.9 + 10j, -1, PATROL)])
    shown = story(scene + "; run 0.5", *["run 0.1"] * 40)
    assert min(abs(each[0].position - each[1].position) for each in shown) > 0.5
    assert shown[-1][0].position.real > shown[-1][1].position.real


def test_another_squad_takes_over_with_what_the_last_one_knew(story):
    (swapped,) = first(
        story(
            cast([(10 + 12j,)], [(12 + 12j, 1, 99)])
            + f"; stay 0.75; {body(1, 20 + 2j, 1, 99)}; swap; stay 0.3"
        )
    )
    assert (swapped.role, swapped.destination, swapped.target) == ("runner", 20 + 4j, 12 + 12j)


def test_plays_are_drawn_by_weight_of_those_that_hold(story):
    four = [(3 + 2j * place + 10j,) for place in range(4)]
    draws = story(*(cast(four, draw=draw) + "; stay 0.1" for draw in (0.37, 0.38, 0.74, 0.76)))
    (alone,) = story(cast(four, draw=0.76) + "; stay 0.1; health 0 0; health 2 0; health 3 0; stay 0.3")
    assert ([each[1].role for each in draws], alone[1].role) == (["a", "b", "a", "b"], "d")


def test_roles_are_filled_as_in_the_engine(story):
    four, masks = [(3 + 2j * place + 10j,) for place in range(4)], range(1, 16)
    falls = (
        "".join(f"health {place} 0; " for place in range(4) if not living >> place & 1) for living in masks
    )
    for living, shown in zip(
        masks, story(*(f"{cast(four, draw=0.4)}; stay 0.1; {each}stay 0.3" for each in falls)), strict=True
    ):
        assert {place: each.role for place, each in shown.items()} == {
            place: "abcd"[rank_of(living, place)] for place in range(4) if living >> place & 1
        }


def test_a_large_crew_all_think_and_a_fallen_member_comes_back_new(story):
    crowd = [(2 + column * 2 + 10j + row * 2j, 1, WALK) for row in range(2) for column in range(6)]
    thinking, fewer, again = story(
        cast(crowd) + "; run 0.25", "health 5 0; run 0.25", f"health 5 {WAIT}; run 0.5"
    )
    assert ({each.goal for each in thinking.values()}, len(thinking), len(fewer)) == ({"move_to"}, 12, 11)
    assert again[5].goal == "wait"
