"""What stands between a bot's eyes and ears and its knowing: low cover, and the time it takes to notice."""

from fireteam.bot.awareness import Awareness, suspect
from fireteam.bot.belief import Belief
from fireteam.core.maths import length, unit
from fireteam.engine.crowd import Crowd
from fireteam.engine.weapons import make_noise
from fireteam.engine.world import Noise, World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.level.low_cover import is_sheltered
from fireteam.level.records import Level
from fireteam.scenario.alertness import awareness
from fireteam.scenario.rules import Profile, Rules, enemy_mask

# Each multiplies a bot's notice time.
_AT_NO_DISTANCE = 0.1
_AT_THE_EDGE_OF_VIEW = 2.0
_OF_ONE_WHO_CROUCHES = 2.0
_WHEN_SUSPICIOUS = 0.5
_WHEN_ALERT = 0.25
_HALF_NOTICED = 0.5  # From here on, a glimpse makes it suspicious.
_FADING = 0.5  # What is left of a glimpse after each look that misses.
_FORGOTTEN = 0.01
_QUIET_PACE = 0.55  # Up to this share of top speed, steps make no sound.


@kernel
def ducks_from(crowd: Crowd, level: Level, bot: int, x: float, y: float) -> bool:
    """Whether a bot is crouched behind low cover, as seen from a point."""
    return (crowd.crouching >> bot) & 1 != 0 and is_sheltered(level, crowd.x[bot], crowd.y[bot], x, y)


@subroutine
def noticed(world: World, rules: Rules, level: Level, me: int, in_sight: int) -> int:
    """Of a mask of bots that no wall hides, those that it sees. Low cover blocks sight both ways."""
    crowd, belief, profile = world.crowd, world.bots[me].belief, rules.profiles[me]
    for other in members(in_sight if crowd.crouching != 0 else 0):
        is_hidden = ducks_from(crowd, level, other, crowd.x[me], crowd.y[me])
        if is_hidden or ducks_from(crowd, level, me, crowd.x[other], crowd.y[other]):
            in_sight &= ~(1 << other)
    for enemy in members(enemy_mask(rules, profile) if profile.notice_ticks > 0.0 else 0):
        contact = belief.contacts[enemy]
        if contact.known or not (in_sight >> enemy) & 1:
            contact.noticing = contact.noticing * _FADING if contact.noticing > _FORGOTTEN else 0.0
            continue
        needed = (
            profile.notice_ticks * _difficulty(crowd, rules, profile, me, enemy) * _wariness(belief, rules)
        )
        contact.noticing += rules.think_ticks / needed
        if contact.noticing < 1.0:
            in_sight &= ~(1 << enemy)
            if contact.noticing >= _HALF_NOTICED:
                suspect(belief, crowd.x[enemy], crowd.y[enemy])
    return in_sight


@kernel
def _difficulty(crowd: Crowd, rules: Rules, profile: Profile, me: int, enemy: int) -> float:
    """1 for one who stands straight ahead, at the distance that the scenario calls far."""
    toward_x, toward_y, distance = unit(crowd.x[enemy] - crowd.x[me], crowd.y[enemy] - crowd.y[me])
    cosine = toward_x * crowd.facing_x[me] + toward_y * crowd.facing_y[me]
    aside = min((1.0 - cosine) / (1.0 - max(profile.view_cosine, -1.0)), 1.0)
    by_distance = _AT_NO_DISTANCE + (1.0 - _AT_NO_DISTANCE) * distance / rules.far_distance
    by_stance = _OF_ONE_WHO_CROUCHES if (crowd.crouching >> enemy) & 1 else 1.0
    return by_distance * (1.0 + (_AT_THE_EDGE_OF_VIEW - 1.0) * aside) * by_stance


@kernel
def _wariness(belief: Belief, rules: Rules) -> float:
    state = awareness(belief, rules)
    return (
        1.0 if state == Awareness.CALM else _WHEN_SUSPICIOUS if state == Awareness.SUSPICIOUS else _WHEN_ALERT
    )


@subroutine
def tells_who(belief: Belief, rules: Rules, maker: int, noise: Noise) -> bool:
    """Whether a noise that is heard places its maker. If not, it only makes the hearer suspicious."""
    profile = rules.profiles[belief.me]
    if profile.notice_ticks == 0.0:
        return True
    if rules.profiles[maker].side == profile.side:
        if noise.is_shot and awareness(belief, rules) == Awareness.CALM:
            suspect(belief, noise.x, noise.y)
        return True
    state = awareness(belief, rules)
    if state >= Awareness.FIGHTING or (noise.is_shot and state == Awareness.SUSPICIOUS):
        return True
    suspect(belief, noise.x, noise.y)
    return False


@subroutine
def make_footsteps(world: World, rules: Rules) -> None:
    crowd = world.crowd
    for index in members(crowd.living & ~crowd.crouching):
        pace = length(crowd.velocity_x[index], crowd.velocity_y[index]) / crowd.speed[index]
        if pace > _QUIET_PACE and rules.profiles[index].footstep_range > 0.0:
            make_noise(world, index, pace * rules.profiles[index].footstep_range, False)
