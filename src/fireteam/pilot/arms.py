"""What a bot knows of its own weapons: how far they are good for, and whether a grenade is worth a throw."""

from fireteam.bot.belief import NONE, Belief, distance_to
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.level.sight import in_sight
from fireteam.scenario.rules import Rules, grenade_of

CLEAR_OF_THE_BLAST_IN_RADII = 2.0
_USUAL_SHARE = 0.5  # Of a weapon's limit, or of the distance that counts as far.
_SHARE_OF_VIEW = 0.7


@kernel
def is_reloading(belief: Belief) -> bool:
    return belief.tick < belief.stance.reloaded_tick


@kernel
def is_suppressed(belief: Belief) -> bool:
    return belief.tick < belief.stance.suppressed_until


@kernel
def grenades_left(belief: Belief, rules: Rules) -> int:
    grenade = grenade_of(rules)
    return 0 if grenade == NONE else belief.body.rounds[grenade]


@kernel
def good_range(rules: Rules, bot: int) -> float:
    """The distance from which a bot's first weapon is at its best, as far as the rules tell."""
    profile = rules.profiles[bot]
    mode = rules.weapons[profile.first_weapon].modes[0]
    usual = _USUAL_SHARE * min(mode.farthest, rules.far_distance)
    best = mode.effective_range if mode.effective_range < mode.farthest else usual
    return min(best, _SHARE_OF_VIEW * profile.view_distance)


@subroutine
def can_throw_at_target(belief: Belief, rules: Rules, level: Level) -> bool:
    """Whether it has a grenade ready, and its target is in range, behind no wall, and not too near."""
    if belief.target == NONE or grenades_left(belief, rules) == 0 or belief.tick < belief.stance.throw_tick:
        return False
    target, mode = belief.contacts[belief.target], rules.weapons[grenade_of(rules)].modes[0]
    nearest = mode.blast_radius + CLEAR_OF_THE_BLAST_IN_RADII * rules.profiles[belief.me].radius
    is_in_range = nearest < distance_to(belief, target.x, target.y) <= mode.farthest
    return is_in_range and in_sight(level, belief.body.x, belief.body.y, target.x, target.y)
