import math

import pytest

from fireteam.bot.belief import HEALTH_PACK, NONE, thought_available
from tests.support import RAILGUN, Game, firing_range

PACK = [{"kind": "health", "at": [300, 500]}]


@pytest.mark.parametrize(
    ("field", "degrees", "distance", "seen"),
    [
        (90, 44, 349, True),
        (90, -44, 100, True),
        (90, 46, 100, False),
        (90, 0, 351, False),
        (90, 180, 100, False),
        (180, 89, 100, True),
        (180, 91, 100, False),
        (270, 134, 100, True),
        (270, 136, 100, False),
        (360, 180, 100, True),
    ],
)
def test_sight_is_a_cone(field, degrees, distance, seen):
    angle = math.radians(degrees)
    game = Game(firing_range(squad__field_of_view=field)).place(0, 500, 500)
    game.place(1, 500 + distance * math.cos(angle), 500 + distance * math.sin(angle)).run(1)
    assert game.contact(0, 1).in_view == game.contact(0, 1).known == seen


def test_a_target_in_view_is_tracked_every_tick():
    game = Game(firing_range(), against="move_to map_center").place(0, 100, 500).place(1, 300, 500).run(1)
    for _ in range(20):
        position = game.position(1)
        game.run(1)
        assert (game.contact(0, 1).x, game.contact(0, 1).y) == position


def test_a_bot_out_of_view_is_remembered_where_it_was_for_five_seconds():
    game = Game(firing_range()).place(0, 100, 500).place(1, 300, 500).run(15).place(1, 900, 900)
    contact = game.run(300).contact(0, 1)
    assert (contact.known, contact.in_view, contact.x, contact.y) == (True, False, 300, 500)
    assert not game.run(1).contact(0, 1).known
    assert game.belief(0).target == NONE


def shot_at_from_behind(distance, hearing):
    scenario = firing_range(squad__hearing=hearing, squad__view_distance=0, enemy__view_distance=1000)
    return Game(scenario).place(0, 600, 500).place(1, 600 - distance, 500).run(16)


@pytest.mark.parametrize(
    ("distance", "hearing", "heard"), [(407, 1, True), (409, 1, False), (107, 0.25, True), (109, 0.25, False)]
)
def test_a_shot_is_heard_within_its_range(distance, hearing, heard):
    game = shot_at_from_behind(distance, hearing)
    assert game.damage_to(0) == 10  # Being hit tells nothing.
    assert game.contact(0, 1).known == heard
    assert (game.contact(0, 1).x == 600 - distance) == heard


def test_a_bot_turns_to_what_it_heard_but_holds_its_fire():
    game = shot_at_from_behind(100, 1).run(60)
    assert game.body(0).facing_x == -1
    assert game.damage_to(1) == 0


def test_the_enemy_targets_the_nearest_agent_that_it_has_sensed():
    game = Game(firing_range(agents=3, enemy__view_distance=700)).place(3, 500, 500)
    game.place(0, 900, 500).place(1, 700, 520).place(2, 450, 500).run(1)
    assert game.belief(3).target == 1  # Bot 2 is nearer, but behind it.


def test_an_old_memory_does_not_hide_an_agent_in_view():
    game = Game(firing_range(agents=2, squad__view_distance=0, enemy__view_distance=400)).place(2, 500, 500)
    game.place(0, 600, 500).place(1, 850, 500).run(15).place(0, 10, 10)
    assert game.run(60).belief(2).target == 0
    assert game.run(1).belief(2).target == 1


def test_an_item_is_unknown_until_seen_and_then_never_forgotten():
    game = Game(firing_range(level__items=PACK)).place(0, 100, 500, (-1, 0)).run(30)
    assert game.belief(0).items[0].kind == NONE
    game.place(0, 100, 500).run(15).place(0, 100, 500, (-1, 0)).run(2000)
    memory = game.belief(0).items[0]
    assert (memory.kind, memory.x, memory.y) == (HEALTH_PACK, 300, 500)


def test_an_item_taken_unseen_is_thought_to_be_there_until_looked_at():
    game = Game(firing_range(level__items=PACK)).place(0, 100, 500).run(15).place(0, 100, 500, (-1, 0))
    memory = game.belief(0).items[0]
    game.place(1, 300, 500).run(15).place(1, 900, 900)
    assert thought_available(memory, game.world.tick)
    game.place(0, 100, 500).run(15)
    assert not thought_available(memory, game.world.tick)
    assert thought_available(memory, game.world.tick + 300)


def lookout(share, **changes):
    """Bot 0 faces an enemy and a pack. Bot 1 is far off, facing a wall."""
    game = Game(firing_range(agents=2, level__items=PACK, radio__share=share, **changes))
    return game.place(0, 100, 500).place(1, 900, 100, (0, -1)).place(2, 200, 550, (0, 1))


@pytest.mark.parametrize("share", [True, False])
def test_sharing_tells_of_enemies_items_and_damage(share):
    game = lookout(share).run(46)
    contact, memory = game.contact(1, 2), game.belief(1).items[0]
    assert game.contact(0, 2).damage == 1
    assert (contact.known, memory.kind != NONE, contact.damage) == (share, share, share)
    assert not contact.in_view
    assert not game.contact(1, 0).known  # Allies are not reported.
    if share:
        assert (contact.x, contact.y, contact.facing_y, memory.x) == (200, 550, 1, 300)


def test_sharing_tells_that_an_item_is_gone():
    game = lookout(True).run(15).place(0, 300, 500).run(15)
    memory = game.belief(1).items[0]
    assert not thought_available(memory, 614)
    assert thought_available(memory, 615)


def test_sharing_tells_of_a_death():
    game = lookout(True, enemies=2, enemy__health=10, squad__loadout={"railgun": 5}).place(3, 10, 900)
    assert game.run(13).contact(1, 2).known
    game.run(1)
    assert (game.contact(0, 2).known, game.contact(1, 2).known) == (False, True)
    assert not game.run(2).contact(1, 2).known
    assert game.body(1).rounds[RAILGUN] == 5


def test_sharing_never_reaches_another_side():
    game = lookout(True, enemies=2).place(3, 900, 900).run(60)
    assert game.belief(2).items[0].kind == game.belief(3).items[0].kind == NONE
