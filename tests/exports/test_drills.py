"""Each runtime's plays, drills and manners, told short stories by a host called `guards` in `hosts/`.

In the hosts' level a wall runs along y = 50, and low cover shelters x = 10. The best spot is (10, 0), or for
a range the corner (20, 51) with its peek at (20, 49). There is none near x > 50. The n-th ground to search is
(100 n, 0). Agents start at home, (0, 0), and face along x. An enemy's health is its number.

A line of orders has the role, where to go and look in tenths, and whatever else is ordered. After `ask` comes
any query: its range, place, threat, front and current spot, and the places that are taken.
"""

import shutil
from pathlib import Path

import pytest

import fireteam
from fireteam.sim.casting import rank_of
from tests.exports.programs import LANGUAGES, YARD, run_script

SQUAD = """squad 2
handicap reaction 0.25, firing 2

role a:
    if health == 1: patrol round
    elif health == 2: peek from spot(covered, sees_enemy)
    elif health == 3: suppress from spot(range 7, near door)
    elif health == 4: investigate
    elif health == 5: throw
    elif health == 6:
        say "Moving!"
        move_to door unseen, crouched, holding_fire, for 1
    elif health == 7: take_cover
    elif health == 8: hold home
    elif health == 9: play_objective
    elif health == 10: reload
    elif health == 11: wait at_weakest
    elif health == 12: wait at_allies_target
    elif health == 13: move_to spot(flanks_enemy)
    elif health == 14: fight
    elif health == 15 and luck > 0.6: move_to door
    else: wait
role b: wait
role c: wait
role d: wait

play together, weight 3: a
play apart: a, b, c, d
play alone, weight 4, when allies_alive == 0: d
"""


def filling_roles(living):
    """Steps in which all but a mask of agents fall, and the others have the roles that the engine gives."""
    places = [place for place in range(4) if living >> place & 1]
    falls = "".join(f"fall {place}; " for place in range(4) if place not in places)
    opening = f"new 0.4; {falls}as {places[0]}; think"
    return [(f"{opening}; as {place}", f"{'abcd'[rank_of(living, place)]} - -") for place in places]


# A draw of 0.3 puts the plays in the order together, apart, alone. 0.4 puts apart first, and 0.7 alone.
STORIES = {
    "plays are drawn by weight, of those that hold": [
        ("new 0.37; as 1", "a - -"),
        ("new 0.38; think; as 1", "b - -"),
        ("new 0.74; think; as 1", "a - -"),
        ("new 0.76; think; as 1", "b - -"),
        ("fall 0; fall 2; fall 3", "d - -"),
        ("new 0.3; fall 0; fall 2; fall 3; as 1", "a - -"),
    ],
    "the last fill the roles of the fallen": [
        ("new 0.4; think; as 3", "d - -"),
        ("fall 1", "b - -"),
        ("as 2", "c - -"),
        ("fall 0", "a - -"),
        ("as 3", "b - -"),
        ("rise 0", "a - -"),
        ("as 2", "c - -"),
    ],
    "roles are filled as in the engine": [step for living in range(1, 16) for step in filling_roles(living)],
    "luck is drawn, and markers can be moved": [
        ("new 0.3; health 15", "a - -"),
        ("new 0.7; health 15", "a 180,120 -"),
        ("door 1 2", "a 10,20 -"),
    ],
    "a goal is kept in its manner, and barked once": [
        ("new 0.3; health 6; enemy 1 30 0 1", "a 180,120 - crouch unseen Moving!"),
        ("health 0; pass 0.75; enemy 1 30 0 1", "a 180,120 - crouch unseen"),
        ("pass 0.25; enemy 1 30 0 1", "a - 300,0 fire"),
        ("health 6", "a 180,120 - crouch unseen Moving!"),
        ("pass 1; enemy 1 30 0 1", "a 180,120 - crouch unseen"),
    ],
    "a new role ends a kept goal": [
        ("new 0.7; health 6", "a 180,120 - crouch unseen Moving!"),
        ("fall 1; fall 2; fall 3", "d - -"),
    ],
    "a patrol joins at the nearest stop and walks while calm": [
        ("new 0.3; health 1; at 24 6", "a 260,60 - walk"),
        ("at 25.5 6", "a - - walk"),
        ("pass 1", "a 180,120 - walk"),
        ("at 18 12", "a - - walk"),
        ("suspect 0 0; pass 2", "a 100,60 -"),
        ("pass 0.25", "a 100,60 - walk"),
        ("enemy 1 90 0 0; pass 6", "a 100,60 -"),  # It has forgotten the enemy, but is still searching.
        ("pass 0.25", "a 100,60 - walk"),
        ("pass 60", "a - - walk"),  # It gives up on a stop that it cannot reach.
    ],
    "one who peeks ducks when fired on, and to reload": [
        ("new 0.3; health 2; enemy 1 30 0 1", "a 100,0 300,0 ask 0 0,0 300,0 -5,0 -"),
        ("at 10 0; suppressed 1; pass 0.25; enemy 1 30 0 1", "a - 300,0 ask 0 100,0 300,0 -5,0 100,0"),
        ("pass 0.25; enemy 1 30 0 1", "a - 300,0 crouch"),
        ("pass 2; enemy 1 30 0 1", "a - 300,0 crouch ask 0 100,0 300,0 -5,0 100,0"),
        ("pass 0.5; enemy 1 30 0 1", "a - 300,0 fire"),  # Even pinned down, it looks up in the end.
        (
            "suppressed 0; reloading 1; magazine 0; pass 0.5",
            "a - 300,0 crouch reload ask 0 100,0 300,0 -5,0 100,0",
        ),
    ],
    "one who suppresses steps out, and fires at where the enemy was": [
        ("new 0.3; health 3; enemy 1 20 20 0", "a 200,510 200,200 ask 70 180,120 200,200 -4,-4 -"),
        ("at 20 51", "a 200,490 200,200"),
        ("at 20 49", "a - 200,200 fire"),
        ("enemy 1 20 70 0", "a - 200,700"),  # The wall would take the shots.
        ("enemy 1 20 0 0", "a - 200,0"),  # It is out of range.
        ("door 60 0", "a 600,0 200,0 ask 70 600,0 200,0 0,5 200,510"),  # With no spot, the place will do.
    ],
    "a clue is looked into, and then the ground searched": [
        ("new 0.3; health 4; suspect 9 0", "a 90,0 90,0 walk"),
        ("at 7 0; pass 0.25", "a - 71,5"),
        ("pass 1.25", "a - 71,5"),
        ("pass 0.25", "a 1000,0 -"),
        ("at 100 0", "a 2000,0 -"),
        ("enemy 1 0 60 0; pass 3", "a 0,600 -"),
    ],
    "a grenade is thrown once, and is never the gun": [
        ("new 0.3; health 5; enemy 1 16 0 0", "a 160,0 160,0"),
        ("enemy 1 4 0 0", "a 40,0 40,0 shotgun"),
        ("enemy 1 15 0 0", "a - 150,0 throw 150,0"),
        ("pass 3.75; enemy 1 15 0 0", "a 150,0 150,0"),
        ("pass 0.25", "a - 150,0 throw 150,0"),
    ],
    "a grenade is fled": [
        ("new 0.3; health 6; grenade 3 0 1", "a -20,0 - Moving!"),
        ("at -2 0", "a - -"),
        ("pass 1", "a 180,120 - crouch unseen"),
    ],
    "cover is taken, and used to reload": [
        ("new 0.3; health 7; at 8 0; magazine 0.4; enemy 1 30 0 0", "a 100,0 300,0 ask 0 80,0 300,0 -5,0 -"),
        ("at 10 0", "a - 300,0 crouch reload"),
        ("magazine 0.5", "a - 300,0 crouch"),
        ("health 10; at 0 0", "a - 300,0 reload"),
    ],
    "a post is watched to each side, and then toward a clue": [
        ("new 0.3; health 8", "a - 48,-40"),
        ("pass 1.75", "a - 48,-40"),
        ("pass 0.25", "a - 48,40"),
        ("suspect 5 5", "a - 50,50"),
    ],
    "the objective is guarded, taken or hunted for": [
        ("new 0.3; health 9", "a 100,0 - ask 0 180,40 - 0,0 -"),
        ("defending 0", "a 180,40 -"),  # The spot is outside the zone.
        ("has_zone 0", "a 1000,0 -"),
        ("defending 1", "a 100,0 - ask 0 0,0 - 0,0 100,0"),
        ("health 14; enemy 1 30 0 0", "a 300,0 300,0"),
    ],
    "targets are chosen in a manner": [
        ("new 0.3; enemy 2 20 0 1; enemy 1 30 0 1", "a - 200,0"),
        ("health 11", "a - 300,0"),
        ("as 1; health 12; enemy 2 20 0 1; enemy 1 30 0 1", "a - 300,0"),
        ("fall 0", "a - 200,0"),
    ],
    "the handicap slows reactions, and makes agents take turns": [
        ("new 0.3; enemy 1 30 0 1; think; as 1; enemy 1 30 0 1; think; as 2; enemy 1 30 0 1", "a - 300,0"),
        ("pass 0.25; enemy 1 30 0 1", "a - 300,0"),
        ("pass 0.25; enemy 1 30 0 1", "a - 300,0 fire"),
        ("as 1; enemy 1 30 0 1", "a - 300,0 fire"),
        ("as 0; enemy 1 30 0 1", "a - 300,0"),
        ("pass 1.25; enemy 1 30 0 1", "a - 300,0 fire"),
    ],
    "a flanker is told where its allies are": [
        (
            "new 0.3; at 30 20; think; as 1; health 13; enemy 1 30 0 0",
            "a 100,0 300,0 ask 0 0,0 300,0 0,5 - 300,200",
        ),
        ("as 2; health 13; fall 0; at 50 0; enemy 1 30 0 0", "a 100,0 300,0 ask 0 500,0 300,0 5,0 - 100,0"),
    ],
}


@pytest.fixture(scope="module", params=LANGUAGES)
def told(request, tmp_path_factory):
    """The last line of orders for each step of each story."""
    runner, folder = request.param, tmp_path_factory.mktemp("guards")
    squad = fireteam.parse_squad(SQUAD, YARD)
    fireteam.export(squad, to=LANGUAGES[runner], out=folder, scenario=YARD, vectors=1)
    (tactics,) = folder.glob("[Tt]actics.*")
    (host,) = (Path(__file__).parent / "hosts").glob(f"[Gg]uards{tactics.suffix}")
    shutil.copy(host, folder)
    steps = [f"{step}; think" for story in STORIES.values() for step, _ in story]
    (folder / "story.txt").write_text("\n".join(steps).replace("; ", "\n"), encoding="utf-8", newline="\n")
    lines = iter(run_script(runner, folder, "guards")[1])
    return {
        name: [[next(lines) for _ in range(step.count("think") + 1)][-1] for step, _ in story]
        for name, story in STORIES.items()
    }


@pytest.mark.parametrize("story", STORIES)
def test_orders_follow_the_story(told, story):
    assert told[story] == [orders for _, orders in STORIES[story]]
