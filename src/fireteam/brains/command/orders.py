"""A controller's cycle (IV paper, Fig. 1C): assess, choose a maneuver, and give each member its order."""

from fireteam.bot.belief import LONG_AGO, NONE, Belief
from fireteam.bot.messages import Message, Outbox, Performative, Topic, compose, take_order
from fireteam.brains.command.deployment import deploy
from fireteam.brains.command.marks import marks_for
from fireteam.brains.command.phases import begin_phase, next_phase
from fireteam.brains.command.recognition import start_recognising
from fireteam.brains.command.situations import choose_maneuver
from fireteam.brains.command.state import Deployment, Plan, Post
from fireteam.brains.command.supplies import share_out_items
from fireteam.brains.command.survey import survey
from fireteam.brains.influence.footwork import PRESSING
from fireteam.brains.influence.healing import about_to_heal
from fireteam.brains.influence.machine import IDLE_GREED
from fireteam.brains.influence.state import Assessment, InfluenceState, Unit
from fireteam.brains.influence.vectors import assess_others
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules
from fireteam.teams.records import Doctrine, Group


@kernel
def take_command(influence: InfluenceState, doctrine: Doctrine, belief: Belief, rules: Rules) -> None:
    """A new controller carries on from the last order that it had."""
    plan, order = influence.plan, belief.order
    plan.maneuver, plan.choice_tick, plan.prey = NONE, LONG_AGO, NONE
    plan.ahead_x = plan.ahead_y = 0.0
    if doctrine.recognises:
        start_recognising(influence.recognition, rules)
    is_recent = belief.tick - order.heard_tick < doctrine.span_ticks and order.maneuver != NONE
    # A teammate in another process may have another playbook.
    if is_recent and order.phase < doctrine.maneuvers[order.maneuver].phase_count:
        plan.maneuver, plan.choice_tick = order.maneuver, order.choice_tick
        plan.phase, plan.act_tick = order.phase, order.act_tick


@subroutine
def command(
    outbox: Outbox,
    influence: InfluenceState,
    doctrine: Doctrine,
    assessment: Assessment,
    belief: Belief,
    rules: Rules,
    level: Level,
) -> None:
    """The controller takes a place like any member. With no enemy known, the members follow it."""
    plan, deployment, profile = influence.plan, assessment.deployment, rules.profiles[belief.me]
    assess_others(assessment, rules, level)
    survey(deployment, plan, assessment, belief, rules)
    chosen = choose_maneuver(influence, doctrine, deployment, assessment, belief, rules)
    if chosen != plan.maneuver or (plan.phase > 0 and not deployment.has_enemy):
        plan.maneuver = chosen
        begin_phase(plan, 0, doctrine, belief, rules)
    phases = doctrine.maneuvers[chosen].phases
    deploy(deployment, phases[plan.phase], doctrine, profile.radius, level)
    if deployment.has_enemy and belief.tick >= plan.act_tick:
        following = next_phase(plan, phases[plan.phase], deployment, assessment, profile, belief.tick)
        if following != NONE:
            begin_phase(plan, following, doctrine, belief, rules)
            deploy(deployment, phases[following], doctrine, profile.radius, level)
    share_out_items(assessment, _members(deployment), doctrine.temperament.hoarding, belief, rules, level)
    healing = about_to_heal(influence, belief, rules) if rules.has_recovery else 0
    for place in range(deployment.count):
        post = deployment.posts[place]
        member, group = assessment.friends[post.place], phases[plan.phase].groups[post.group]
        order = compose(outbox, Performative.REQUEST, Topic.ORDER, member.bot)
        _send_to(order, plan, post, group)
        if member.worth > group.greed * (1.0 if deployment.has_enemy else IDLE_GREED):
            _send_for_its_item(order, member, belief)
        order.subject = order.backup = NONE
        if group.is_focused:
            order.subject, order.backup = marks_for(
                member, plan.prey, healing, assessment, belief, rules, level
            )
        _point_out_its_target(order, belief)
        if place == 0:
            take_order(belief, order)
            outbox.message_count -= 1


@kernel
def _members(deployment: Deployment) -> int:
    """A bit for each of their places in the assessment."""
    mask = 0
    for place in range(deployment.count):
        mask |= 1 << deployment.posts[place].place
    return mask


@kernel
def _send_to(order: Message, plan: Plan, post: Post, group: Group) -> None:
    order.maneuver, order.choice_tick = plan.maneuver, plan.choice_tick
    order.phase, order.act_tick, order.group = plan.phase, plan.act_tick, post.group
    order.goal_x, order.goal_y = post.way_x, post.way_y
    order.urgency, order.nerve = group.urgency, group.nerve


@kernel
def _send_for_its_item(order: Message, member: Unit, belief: Belief) -> None:
    item = belief.items[member.errand]
    order.goal_x, order.goal_y, order.urgency, order.group = item.x, item.y, PRESSING, NONE


@kernel
def _point_out_its_target(order: Message, belief: Belief) -> None:
    """The member may have heard no report of it."""
    order.kind = NONE
    order.tick, order.x, order.y, order.facing_x, order.facing_y = LONG_AGO, 0.0, 0.0, 0.0, 0.0
    if order.subject != NONE:
        mark = belief.contacts[order.subject]
        order.tick, order.x, order.y, order.kind = mark.sensed_tick, mark.x, mark.y, mark.weapon
        order.facing_x, order.facing_y = mark.facing_x, mark.facing_y
