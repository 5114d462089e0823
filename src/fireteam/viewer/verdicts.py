"""What a side plays for, and why a game ended as it did, in sentences."""

from fireteam.bot.belief import NEVER, NONE
from fireteam.jit.records import as_numpy
from fireteam.match.session import Session
from fireteam.scenario.rules import Scoring

_MINUTE = 60
_MOST_SECONDS_COUNTED = 120  # Longer times are given in minutes, if those are whole.


def goal_text(session: Session, side: int) -> str:
    ways = [way for way in (_way_to_score(session, side), _way_to_kill(session, side)) if way]
    time_out = f"After {_duration(session.scenario.game.time_limit)}, {_at_time_out(session, side)}."
    return f"{', or '.join(ways).capitalize()}. {time_out}" if ways else time_out


def ending_text(session: Session) -> str:
    """Of a game that is over. It is empty if another program ended the game."""
    return _fall_text(session) or _limit_text(session) or _time_out_text(session)


def standing(session: Session) -> list[int]:
    """How many bots of each side are alive."""
    alive = session.bots["alive"]
    return [int(alive[session.scenario.bots_of(side)].sum()) for side in session.scenario.sides]


def scores(session: Session) -> list[int]:
    rules = session.stage.rules
    return [int(each // rules.points_in_a_score) for each in _points(session)]


def _points(session: Session) -> list[int]:
    return list(as_numpy(session.world.points)[: session.stage.rules.side_count])


def _duration(seconds: float) -> str:
    if seconds > _MOST_SECONDS_COUNTED and seconds % _MINUTE == 0:
        return _counted(seconds / _MINUTE, "minute")
    return _counted(round(seconds, 1), "second")


def _counted(count: float, thing: str) -> str:
    return f"{count:g} {thing}{'' if count == 1 else 's'}"


def _way_to_score(session: Session, side: int) -> str:
    game, rules = session.scenario.game, session.stage.rules
    if rules.scoring == Scoring.REACHING:
        stay = f"stay in the yellow ring for {_duration(game.reach_time)}"
        return f"let no enemy {stay}" if side == rules.objective.defender else stay
    if rules.scoring == Scoring.HOLDING:
        time = f" for {_duration(game.score_limit)} in all" if game.score_limit else ""
        return f"hold the yellow ring{time}, with no enemy in it"
    if rules.scoring == Scoring.KILLS:
        return (
            f"be first to {_counted(game.score_limit, 'kill')}" if game.score_limit else "make the most kills"
        )
    return ""


def _way_to_kill(session: Session, side: int) -> str:
    """A game ends when the side that it is told from falls, whoever else stands."""
    rules = session.stage.rules
    if rules.respawn_ticks != NEVER:
        return ""
    return "kill every enemy" if rules.side_count == 2 or side == session.match.side else "kill the squad"


def _at_time_out(session: Session, side: int) -> str:
    defender = session.stage.rules.objective.defender
    if defender != NONE:
        return f"time runs out, which is a {'win' if side == defender else 'loss'}"
    return "the side in the lead wins" if session.scenario.objective.is_scored else "the game is a draw"


def _fall_text(session: Session) -> str:
    if session.stage.rules.respawn_ticks != NEVER:
        return ""
    names, own, alive = list(session.scenario.sides), session.match.side, standing(session)
    if not any(alive):
        rule = f", which counts as a win for the side “{names[0]}”"
        return f"The last bots fell together{rule if session.stage.rules.both_fall_wins else ''}."
    if alive[own] in (0, sum(alive)):
        fallen = own if alive[own] == 0 else 1 - own
        is_one_side = alive[own] == 0 or len(names) == 2
        return f"Nobody is left on the side “{names[fallen]}”." if is_one_side else "No enemy is left."
    return ""


def _limit_text(session: Session) -> str:
    game, rules, points = session.scenario.game, session.stage.rules, _points(session)
    if max(points) < rules.winning_points:
        return ""
    leaders = [name for name, own in zip(session.scenario.sides, points, strict=True) if own == max(points)]
    if rules.scoring == Scoring.REACHING:
        deed = f"stayed in the ring for {_duration(game.reach_time)}"
    elif rules.scoring == Scoring.HOLDING:
        deed = f"held the ring for {_duration(game.score_limit or 0)}"
    else:
        deed = f"reached {_counted(max(points), 'kill')}"
    if len(leaders) > 1:
        return f"The sides {' and '.join(f'“{name}”' for name in leaders)} {deed} at the same moment."
    return f"The side “{leaders[0]}” {deed}."


def _time_out_text(session: Session) -> str:
    rules, own = session.stage.rules, session.match.side
    if session.tick < rules.tick_limit:
        return ""
    if rules.objective.defender != NONE:
        return f"Time ran out, which is a win for the side “{session.scenario.game.defender}”."
    if not session.scenario.objective.is_scored:
        return "Time ran out with both sides still standing."
    points = scores(session)
    ours = points.pop(own)
    return f"Time ran out with the score at {max(ours, *points)} to {min(ours, max(points))}."
