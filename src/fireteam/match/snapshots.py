"""Periodic snapshots of whole games, for figures on how a squad behaves (GP paper, V.A)."""

from collections.abc import Iterable, Iterator

from fireteam.match.recording import Sampler, Tracks
from fireteam.match.session import Session


def snapshots(session: Session, seeds: Iterable[int], interval: int) -> Iterator[Tracks]:
    """For each game, a row at its start, one after each interval of ticks, and a last one at its end.

    Each game's rows, and the session, hold until the next game is asked for.
    """
    bots = session.bots
    views = {
        **{name: session.bodies[name] for name in ("x", "y", "health")},
        **{name: bots[name] for name in ("alive", "deaths")},
        "damage": bots["dealt_by_weapon"][:, : session.stage.rules.weapon_count],
        "target": bots["belief"]["target"],
    }
    sampler = Sampler(views, session.stage.rules.tick_limit // interval + 2)
    for seed in seeds:
        session.start(seed)
        sampler.count = 0
        sampler.take()
        while not session.is_over:
            session.step(interval)
            sampler.take()
        yield sampler.tracks()
