"""An audit's warnings, in plain words, of what would make a squad look wrong to a player."""

from collections.abc import Iterator

import numpy as np

from fireteam.jit.records import as_numpy
from fireteam.match.feel import Feel, habits_of
from fireteam.match.games import Games
from fireteam.match.session import Session

MOST_REVERSALS, MOST_HUDDLING, MOST_IDLING = 15, 0.25, 0.5
_MOST_DRAWS = 0.25
_LEAST_HARM = 0.1  # Of the enemy's health, in an average game.


def squad_warnings(games: Games, feel: Feel) -> Iterator[str]:
    draws = games.draws / games.games
    harm = games.total("damage_dealt") / (games.games * games.scenario.full_health[1])
    if draws > _MOST_DRAWS:
        yield f"It may be hiding: {draws:.0%} of its games end with nobody winning."
    elif harm < _LEAST_HARM:
        yield f"It may be hiding: in a game it deals only {harm:.0%} of the enemy's health."
    if feel.huddling > MOST_HUDDLING:
        yield f"It huddles: a bot spends {feel.huddling:.0%} of its life within three body radii of an ally."
    if feel.reversals_per_minute > MOST_REVERSALS:
        yield f"It jitters: a bot reverses its direction {feel.reversals_per_minute:.0f} times a minute."


def idle_warnings(session: Session, seeds: list[int]) -> Iterator[str]:
    """The games are played one at a time, since only a session shows each bot's counts."""
    session.seating.lineups["is_watched"] = True
    conducts = []
    for seed in seeds:
        session.start(seed)
        session.step(int(session.stage.rules.tick_limit))
        conducts.append(as_numpy(session.match.conducts).copy())
    for bot in session.scenario.own_bots:
        *_, idling = habits_of(np.array(conducts)[:, bot])
        if idling > MOST_IDLING:
            yield (
                f"{session.name_of(bot)} is idle: for {idling:.0%} of a fight it neither moves, fires, "
                "reloads nor is in cover."
            )
