"""Telling a crew a story, through the host called `stage` in `hosts/`, and reading what its members do."""

from typing import NamedTuple

import numpy as np

from fireteam.api.sessions import session_of
from fireteam.bot.awareness import Awareness, awareness_of
from fireteam.bot.intent import GoalKind
from fireteam.match.allocation import keep_journal
from tests.exports.programs import run_script

NOWHERE = complex("nan")


class Shown(NamedTuple):
    """Places are complex numbers. The last four are counts since the story began."""

    awareness: str
    goal: str
    role: str
    position: complex
    facing: complex
    target: complex
    destination: complex
    spot: complex
    target_health: float
    in_view: float
    crouches: float
    suppressed: float
    shots: float = 0
    reloads: float = 0
    throws: float = 0
    barks: float = 0


def tell(runner, folder, steps):
    """For each `show`, what each living member is doing, by the number of its body."""
    (folder / "story.txt").write_text("\n".join(steps).replace("; ", "\n"), encoding="utf-8", newline="\n")
    return [
        dict(map(_shown, filter(None, line.split("|")))) for line in run_script(runner, folder, "stage")[1]
    ]


def _shown(text):
    number, awareness, goal, role, *rest = text.split()
    numbers = list(map(float, rest))
    return int(number), Shown(
        awareness, goal, role, *map(complex, numbers[:10:2], numbers[1:10:2]), *numbers[10:]
    )


def shadowed(scenario, squad, against, seed):
    """A game of the simulator as a story, in which a crew is shown the true bodies, and what its bots did."""
    session = session_of(scenario, squad, against, seed)
    rules, journal, own = session.stage.rules, session.world.journal, scenario.own_bots
    keep_journal(session.world)
    steps, truth = ["new -1", *("member" if bot in own else "enemy" for bot in range(rules.bot_count))], []
    while not session.is_over:
        steps += (_body(session, bot) for bot in range(rules.bot_count))
        is_a_think, living = (
            session.tick % rules.think_ticks == 0,
            [bot for bot in own if session.body(bot).health],
        )
        before, journal.landing_count = session.bots[["damage_dealt", "damage_taken"]].copy(), 0
        session.step(1)
        steps.append(f"stay {1 / 60}")
        if is_a_think:
            steps.append("show")
            truth.append({bot: _as_shown(session, bot) for bot in living})
        steps += _events(session, before)
    return steps, truth


def _body(session, bot):
    body, crouches = session.body(bot), session.world.crowd.crouching >> bot & 1
    numbers = (
        body.x,
        body.y,
        60 * body.velocity_x,
        60 * body.velocity_y,
        body.facing_x,
        body.facing_y,
        body.health,
    )
    return f"body {bot} {' '.join(f'{each:.5f}' for each in numbers)} {crouches}"


def _events(session, before):
    world, rules = session.world, session.stage.rules
    for shot in (world.journal.landings[each] for each in range(world.journal.landing_count)):
        if not rules.weapons[shot.weapon].fuse_ticks:
            yield f"shot {shot.shooter} {_end_of(shot)}"
    for bot in range(rules.bot_count):
        thrown = world.bots[bot].grenade
        if world.live_grenades >> bot & 1 and thrown.fired_tick == session.tick - 1:
            yield f"grenade {bot} {_end_of(thrown)} {rules.weapons[thrown.weapon].fuse_ticks / 60}"
    for victim in np.flatnonzero(session.bots["damage_taken"] > before["damage_taken"]):
        for shooter in np.flatnonzero(world.bots[victim].hit_by_mask >> np.arange(rules.bot_count) & 1):
            dealt = world.bots[shooter].damage_dealt - before["damage_dealt"][shooter]
            yield f"hit {shooter} {victim} {dealt:.5f}"


def _end_of(shot):
    return f"{shot.x + shot.direction_x * shot.reach:.5f} {shot.y + shot.direction_y * shot.reach:.5f}"


def _as_shown(session, bot):
    belief, mind, profile = (
        session.world.bots[bot].belief,
        session.match.minds[bot],
        session.stage.rules.profiles[bot],
    )
    enemies = sum(1 << each for each in session.scenario.other_bots)
    state = Awareness(awareness_of(belief, enemies, profile.memory_ticks, profile.search_ticks))
    target, step = belief.contacts[max(belief.target, 0)], mind.drill.step
    spot, has_target = session.stage.level.baked.spots[max(mind.drill.spot, 0)], belief.target >= 0
    return Shown(
        state.name.lower(), GoalKind(mind.intent.goal).name.lower(), "-",
        complex(belief.body.x, belief.body.y), complex(belief.body.facing_x, belief.body.facing_y),
        complex(target.x, target.y) if has_target else NOWHERE,
        complex(step.x, step.y) if step.goal == GoalKind.MOVE_TO else NOWHERE,
        complex(spot.x, spot.y) if mind.drill.spot >= 0 else NOWHERE,
        session.stage.rules.profiles[belief.target].health - target.damage if has_target else 0,
        has_target and target.in_view, mind.pilot.controls.crouches,
        belief.tick < belief.stance.suppressed_until,
    )  # fmt: skip
