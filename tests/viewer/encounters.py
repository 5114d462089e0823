"""A small encounter, and a way to write squads for it."""

import fireteam
from tests.support import firing_range

GUN, GRENADE = 4, 5  # After the preset's four weapons.
FUSE_TICKS = 120


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def yard(**changes):
    """The squad starts at (100, 500) and the enemy at (900, 500), each just behind low cover."""
    loadout = {"gun": 12, "grenade": 2}
    usual = {
        "game__time_limit": 5,
        "level__cover": [box(115, 470, 135, 530), box(865, 470, 885, 530)],
        "weapons__gun": {"shots_per_second": 10, "damage": 1, "magazine": 5, "reload_time": 1},
        "weapons__grenade": {
            "shots_per_second": 1,
            "damage": 0,
            "fuse": FUSE_TICKS / 60,
            "blast_damage": 10,
            "blast_radius": 50,
            "range": 900,
        },
        "squad__view_distance": 1000,
        "squad__loadout": loadout,
        "enemy__loadout": loadout,
    }
    return firing_range(**usual | changes)


def tactics(text, scenario):
    """A whole squad, or else the body of its one agent."""
    if not text.startswith("role"):
        text = "agent 1:\n" + "".join(f"    {line}\n" for line in text.split("\n"))
    return fireteam.parse_squad(f"squad 2\n{text}\n", scenario)
