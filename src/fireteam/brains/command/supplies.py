"""Sharing out items, so that each goes to the member who gains most and no two run for the same."""

from fireteam.bot.belief import NONE, Belief
from fireteam.brains.influence.errands import Needs, is_coming, own_needs, usual_firepower, worth_of
from fireteam.brains.influence.state import Assessment, Unit
from fireteam.core.maths import length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.level.places import find_anchor, walk_to_item
from fireteam.level.records import Level
from fireteam.scenario.rules import Rules


@subroutine
def share_out_items(
    assessment: Assessment, members: int, hoarding: float, belief: Belief, rules: Rules, level: Level
) -> None:
    """Set each member's errand. They bid in turn, and one that is outbid bids again."""
    for place in range(assessment.friend_count):
        assessment.friends[place].errand, assessment.friends[place].worth = NONE, 0.0
    for first in range(assessment.friend_count):
        place = first if (members >> first) & 1 else NONE
        while place != NONE:  # Each turn raises some item's best bid, so this ends.
            place = _bid(assessment, place, hoarding, belief, rules, level)


@kernel
def _bid(
    assessment: Assessment, place: int, hoarding: float, belief: Belief, rules: Rules, level: Level
) -> int:
    """Returns the place of the member that it outbids, or NONE."""
    member = assessment.friends[place]
    needs = (
        own_needs(belief, rules, hoarding) if place == 0 else _reported_needs(member, hoarding, belief, rules)
    )
    graph = rules.profiles[member.bot].graph
    anchor = find_anchor(level, graph, member.x, member.y) if level.has_walls else NONE
    errand, best, outbid = NONE, 0.0, NONE
    for item in range(belief.item_count):
        if not is_coming(belief, rules, item):
            continue
        distance = length(belief.items[item].x - member.x, belief.items[item].y - member.y)
        if anchor != NONE:
            distance = walk_to_item(level, anchor, member.x, member.y, belief.first_item_row + item)
        worth = worth_of(item, needs, distance, belief, rules)
        if worth > best:
            holder = _holder(assessment, item)
            if holder == NONE or worth > assessment.friends[holder].worth:
                errand, best, outbid = item, worth, holder
    if outbid != NONE:
        assessment.friends[outbid].errand, assessment.friends[outbid].worth = NONE, 0.0
    member.errand, member.worth = errand, best
    return outbid


@kernel
def _reported_needs(member: Unit, hoarding: float, belief: Belief, rules: Rules) -> Needs:
    contact = belief.contacts[member.bot]
    health = rules.profiles[member.bot].health - contact.damage
    return Needs(
        member.bot, health, contact.armour, usual_firepower(rules, member.bot, member.weapon), hoarding
    )


@kernel
def _holder(assessment: Assessment, item: int) -> int:
    for place in range(assessment.friend_count):
        if assessment.friends[place].errand == item:
            return place
    return NONE
