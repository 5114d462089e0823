"""Carrying a maneuver from one phase to the next."""

from fireteam.bot.belief import NONE, Belief
from fireteam.brains.command.state import Deployment, Plan
from fireteam.brains.command.survey import odds
from fireteam.brains.influence.state import Assessment
from fireteam.core.maths import length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.scenario.rules import Profile, Rules
from fireteam.teams.records import Cue, Doctrine, Phase

_IN_PLACE_IN_RADII = 6.0
_QUORUM = 0.75
_ENGAGED = 0.3  # Of full health: the enemies' influence on any one member.
_SENDINGS = 2  # Rounds in which a timed order goes out ahead of its time, so that one may be lost.


@kernel
def begin_phase(plan: Plan, phase: int, doctrine: Doctrine, belief: Belief, rules: Rules) -> None:
    """Over a poor radio, a timed phase begins only once its orders have had the time to arrive."""
    plan.phase, plan.act_tick = phase, belief.tick
    if doctrine.is_timed:
        plan.act_tick += rules.radio_delay + rules.radio_ticks * (_SENDINGS if rules.radio_loss > 0.0 else 1)


@subroutine
def next_phase(
    plan: Plan, phase: Phase, deployment: Deployment, assessment: Assessment, profile: Profile, tick: int
) -> int:
    """Where the first of the phase's cues that holds leads, or NONE. The team is deployed for this phase."""
    for number in range(phase.exit_count):
        cue = phase.exits[number].cue
        if cue == Cue.TIME:
            holds = tick - plan.act_tick >= phase.ticks
        elif cue == Cue.IN_PLACE:
            holds = _is_in_place(deployment, profile.radius)
        elif cue == Cue.ENGAGED or cue == Cue.CLEAR:
            holds = _is_engaged(deployment, assessment, profile) == (cue == Cue.ENGAGED)
        elif cue == Cue.NEAR or cue == Cue.FAR:
            gap = length(deployment.target_x - deployment.middle_x, deployment.target_y - deployment.middle_y)
            holds = (gap < phase.reach * profile.radius) == (cue == Cue.NEAR)
        elif cue == Cue.AHEAD:
            holds = odds(deployment, assessment, profile.radius) > phase.edge
        else:
            holds = odds(deployment, assessment, profile.radius) < -phase.edge
        if holds:
            return phase.exits[number].phase
    return NONE


@kernel
def _is_in_place(deployment: Deployment, radius: float) -> bool:
    """Most of the team, and someone of every group, so that no wing goes in without the other."""
    groups = ready_groups = ready = 0
    for place in range(deployment.count):
        post = deployment.posts[place]
        groups |= 1 << post.group
        if length(post.station_x - post.x, post.station_y - post.y) < _IN_PLACE_IN_RADII * radius:
            ready_groups |= 1 << post.group
            ready += 1
    return ready_groups == groups and ready >= _QUORUM * deployment.count


@kernel
def _is_engaged(deployment: Deployment, assessment: Assessment, profile: Profile) -> bool:
    most = 0.0
    for place in range(deployment.count):
        most = max(most, assessment.friends[deployment.posts[place].place].incoming)
    return most > _ENGAGED * profile.health
