"""A controller's view of the fight: who is in the team, whom it is after, and what the odds are."""

from fireteam.bot.belief import NONE, Belief
from fireteam.bot.messages import Topic
from fireteam.brains.command.deployment import face_the_target, find_middle, spread_of
from fireteam.brains.command.protocol import has_called
from fireteam.brains.command.state import Deployment, Plan
from fireteam.brains.influence.state import Assessment, Unit
from fireteam.core.maths import clamp, length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.scenario.rules import Profile, Rules

NEARBY_IN_RADII = 24.0  # An enemy this near the target counts toward the middle of the enemies.
_FAINTEST = 1e-9
_GATHERED_IN_RADII = 8.0  # The spread under which a team goes in search of the enemy.
_AT_HAND_IN_RADII = 12.0  # Added to each distance, so that among near enemies the weakest is the prey.
_LOYALTY = 1.4  # How much better a new prey must be.
# A bot counts in full toward the odds up to this far behind the front, and not at all from twice as far.
_IN_THE_FIGHT_IN_RADII = 14.0


@subroutine
def survey(deployment: Deployment, plan: Plan, assessment: Assessment, belief: Belief, rules: Rules) -> None:
    radius = rules.profiles[belief.me].radius
    _muster(deployment, assessment, belief, rules)
    find_middle(deployment, radius)
    deployment.has_enemy = assessment.enemy_count > 0
    if not deployment.has_enemy:
        plan.prey = NONE
        deployment.target_x, deployment.target_y = belief.body.x, belief.body.y
        plan.is_searching = spread_of(deployment) < _GATHERED_IN_RADII * radius
        if not plan.is_searching:
            deployment.target_x, deployment.target_y = deployment.middle_x, deployment.middle_y
        deployment.ahead_x, deployment.ahead_y = belief.body.facing_x, belief.body.facing_y
        return
    plan.is_searching = False
    prey = _prey(deployment, plan, assessment, rules.profiles[belief.me])
    plan.prey, deployment.target_x, deployment.target_y = prey.bot, prey.x, prey.y
    _find_enemies_middle(deployment, assessment, radius)
    deployment.ahead_x, deployment.ahead_y = plan.ahead_x, plan.ahead_y
    face_the_target(deployment, radius)
    plan.ahead_x, plan.ahead_y = deployment.ahead_x, deployment.ahead_y


@kernel
def _muster(deployment: Deployment, assessment: Assessment, belief: Belief, rules: Rules) -> None:
    """The controller is first."""
    deployment.count = 0
    for place in range(assessment.friend_count):
        friend = assessment.friends[place]
        if place == 0 or has_called(belief, rules, friend.bot, Topic.STATUS):
            post = deployment.posts[deployment.count]
            post.place, post.x, post.y, post.condition = place, friend.x, friend.y, friend.condition
            deployment.count += 1


@kernel
def _prey(deployment: Deployment, plan: Plan, assessment: Assessment, profile: Profile) -> Unit:
    """A near enemy that the team can hurt. Wounds count for little, or one who fled would lure it in."""
    radius, health = profile.radius, profile.health
    prey, best = assessment.enemies[0], 0.0
    for place in range(assessment.enemy_count):
        enemy = assessment.enemies[place]
        distance = length(enemy.x - deployment.middle_x, enemy.y - deployment.middle_y)
        distance += _AT_HAND_IN_RADII * radius
        merit = enemy.presence * (enemy.exposure + health) / ((enemy.condition + health) * distance)
        merit *= _LOYALTY if enemy.bot == plan.prey else 1.0
        if merit > best:
            prey, best = enemy, merit
    return prey


@kernel
def _find_enemies_middle(deployment: Deployment, assessment: Assessment, radius: float) -> None:
    x = y = total = 0.0
    for place in range(assessment.enemy_count):
        enemy = assessment.enemies[place]
        weight = (
            nearness(enemy.x - deployment.target_x, enemy.y - deployment.target_y, radius) * enemy.presence
        )
        weight += _FAINTEST
        x, y, total = x + enemy.x * weight, y + enemy.y * weight, total + weight
    deployment.enemies_x, deployment.enemies_y = x / total, y / total


@kernel
def nearness(across: float, down: float, radius: float) -> float:
    return max(1.0 - length(across, down) / (2.0 * NEARBY_IN_RADII * radius), 0.0)


@subroutine
def odds(deployment: Deployment, assessment: Assessment, radius: float) -> float:
    """From -1 to 1: the team's condition against the enemy's, of those who could soon be in the fight.

    Total influence weighs only the fire of the moment, so it cannot tell of a fight that has not begun.
    """
    own = enemy = 0.0
    for place in range(deployment.count):
        post = deployment.posts[place]
        own += post.condition * _share_in_the_fight(deployment, post.x, post.y, radius)
    for place in range(assessment.enemy_count):
        unit = assessment.enemies[place]
        enemy += unit.condition * unit.presence * _share_in_the_fight(deployment, unit.x, unit.y, radius)
    return (own - enemy) / (own + enemy + _FAINTEST)


@kernel
def _share_in_the_fight(deployment: Deployment, x: float, y: float, radius: float) -> float:
    across, down = (
        (deployment.target_x - deployment.middle_x) / 2.0,
        (deployment.target_y - deployment.middle_y) / 2.0,
    )
    behind = length(x - deployment.middle_x - across, y - deployment.middle_y - down) - length(across, down)
    return clamp(2.0 - behind / (_IN_THE_FIGHT_IN_RADII * radius), 0.0, 1.0)
