"""One match: each player is answered as soon as it reports, and the host's clock is the mirror's."""

from collections.abc import Callable

from fireteam.bridges.doom.arms import TICS_PER_SECOND, Arm
from fireteam.bridges.doom.chronicle import Chronicle
from fireteam.bridges.doom.marine import Marine
from fireteam.bridges.doom.process import Doom
from fireteam.bridges.doom.views import Atlas, Thing
from fireteam.bridges.mirror import Mirror
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.match.recording import Recorder, Recording

# Doom's bots kill whoever stands where they join, so the match begins after the victims have respawned.
_FIRST_TIC = 40


def play_match(doom: Doom, mirror: Mirror, arms: list[Arm], on_second: Callable[[int], None]) -> Recording:
    atlas = Atlas(mirror)
    marines = [Marine(mirror, bot, atlas, arms) for bot in mirror.own]
    while True:
        view = doom.next_view()
        marines[view["player"]].sense(view["own"], [])
        if view["player"] == 0 and view["tic"] >= _FIRST_TIC:
            break
        doom.tell([view["player"], {}])
    chronicle = Chronicle(mirror, atlas, view["frags"])
    chronicle.note([Thing(*each) for each in view["truth"]], view["frags"])
    recorder, limit = Recorder(mirror), int(mirror.stage.rules.tick_limit)
    while mirror.tick < limit:
        marine = marines[view["player"]]
        marine.sense(view["own"], [Thing(*each) for each in view["seen"]])
        if view["player"] == 0:
            chronicle.note([Thing(*each) for each in view["truth"]], view["frags"])
            own, rival = chronicle.scores
            mirror.bots["belief"]["objective"]["lead"] = own - rival
            while mirror.tick < min((view["tic"] - _FIRST_TIC) * TICKS_PER_SECOND // TICS_PER_SECOND, limit):
                recorder.step()
                if mirror.tick % TICKS_PER_SECOND == 0:
                    on_second(mirror.tick // TICKS_PER_SECOND)
        doom.tell([view["player"], marine.action()])
        view = doom.next_view()
    chronicle.close()
    return recorder.finish()
