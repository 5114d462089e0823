"""Each runtime's memory and goal keeping, told one story by a small host in `hosts/`.

In the hosts' level a wall lies below y = 120, and the n-th random point is (1000 n, 0).
"""

import pytest

from fireteam.tactics.squad import Squad
from fireteam.tactics.tree import Agent
from tests.exports.programs import LANGUAGES, export_beside_a_host, run_script
from tests.support import tree

NAME = 'end "Żołnierz" \\ 🎯\u2028\U000e0001'
TACTICS = """\
if health == 1: attack
elif health == 2: get_health
elif health == 3: scan
elif health == 4:
    call_alpha
    mark_rally home
    wait
elif heard_alpha: move_to rally_point
else: wait"""

# What the host does, and then the orders: the goal, where to go and look, whether to fire, and with what.
STORY = [
    ("body 100 100 1", "attack 1000,0 - hold blaster"),
    ("pass 1", "attack 1000,0 - hold blaster"),  # It keeps its waypoint,
    ("pass 60", "attack 2000,0 - hold blaster"),  # until that has taken far too long,
    ("body 1995 0 1", "attack 3000,0 - hold blaster"),  # or it is there.
    ("body 100 90 1; enemy 7 140 90 0 1", "attack 100,114 140,90 hold shotgun"),
    ("pass 0.25; enemy 7 140 90 0 1; enemy 7 900 90 0 0", "attack 100,114 140,90 fire shotgun"),
    ("pass 0.25; body 100 100 1; enemy 7 400 100 0 1", "attack 100,76 400,100 fire railgun"),  # The wall.
    ("pass 0.25; enemy 7 1 1 3 0", "attack 400,100 400,100 hold railgun"),  # An older report is no news.
    ("pass 1", "attack 400,100 - hold railgun"),
    ("body 395 100 1", "attack 3000,0 - hold shotgun"),  # The lead is spent,
    ("pass 1; body 300 100 1", "attack 3000,0 - hold railgun"),
    ("enemy 7 310 0 0 0", "attack 310,0 310,0 hold railgun"),  # until there is a new one.
    ("pass 5", "attack 310,0 - hold railgun"),
    ("pass 0.25", "attack 3000,0 - hold blaster"),  # Forgotten after five seconds,
    ("enemy 8 310 0 0 0; forget 8", "attack 3000,0 - hold blaster"),  # or when it falls.
    (
        "pass 0.5; enemy 8 310 0 0.4 0",
        "attack 3000,0 - hold blaster",
    ),  # A late report does not bring it back,
    ("pass 0.5; enemy 8 310 0 0.4 0", "attack 310,0 310,0 hold railgun"),  # but one from its next life does.
    ("forget 8; body 0 0 2; item 1 50 0 1; item 2 90 0 1", "fetch 50,0 - hold blaster"),
    ("item 1 50 0 0", "fetch 90,0 - hold blaster"),
    ("pass 5", "fetch 50,0 - hold blaster"),
    ("body 100 100 3", "scan - 101,108 hold blaster"),
    ("body 100 100 4", "wait - - hold blaster"),
    ("hear; body 100 100 5", "move_to 0,0 - hold blaster"),
    ("body 5 5 5", "move_to - - hold blaster"),
    ("pass 1", "wait - - hold blaster"),
]


@pytest.mark.parametrize("runner", LANGUAGES)
def test_a_mind_remembers_and_keeps_its_goals(runner, tmp_path):
    export_beside_a_host(runner, tmp_path, "host", "juggernaut", tactics=Squad((Agent(NAME, tree(TACTICS)),)))
    story = "".join(f"{step}\n" for steps, _ in STORY for step in [*steps.split("; "), "think"])
    (tmp_path / "story.txt").write_text(story, encoding="utf-8", newline="\n")
    _, (name, *orders) = run_script(runner, tmp_path, "host")
    assert name == NAME.encode().hex()
    assert orders == [expected for _, expected in STORY]
