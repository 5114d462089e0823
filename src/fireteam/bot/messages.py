"""What goes over the radio, and what each message does to its receiver's belief."""

from enum import IntEnum
from typing import Annotated

from fireteam.bot.belief import NEVER, NONE, SIGNALS, Belief, forget, locate
from fireteam.core.limits import MAX_BOTS
from fireteam.jit.decorators import kernel
from fireteam.jit.records import Array, Record

EVERYONE = NONE  # Of the sender's side.
RALLY_BIT = 1 << SIGNALS  # In a call-out, whose lower bits are its signals.


class Performative(IntEnum):
    """As in FIPA-ACL."""

    INFORM = 0
    SUBSCRIBE = 1
    AGREE = 2
    REQUEST = 3


class Topic(IntEnum):
    ENEMY_SENSED = 0  # inform
    ENEMY_HURT = 1  # inform
    ENEMY_FELL = 2  # inform
    ITEM = 3  # inform
    STATUS = 4  # inform: a member's own body
    LEADING = 5  # inform: a controller's own body
    REGISTRATION = 6  # subscribe, answered by agree
    ORDER = 7  # request
    CALL_OUT = 8  # inform: signals, and perhaps a rally point


class Message(Record):
    performative: int
    topic: int
    sender: int
    receiver: int
    sent_tick: int
    subject: int  # A bot or an item, which the fields below describe.
    tick: int
    x: float
    y: float
    facing_x: float
    facing_y: float
    damage: float
    armour: float
    kind: int  # The item's kind, the bot's weapon, or the call-out's bits.
    missed_tick: int
    back_tick: int
    maneuver: int  # The rest of an order, whose subject is its target.
    choice_tick: int
    phase: int
    act_tick: int
    group: int
    backup: int
    goal_x: float
    goal_y: float
    urgency: float
    nerve: float


class Outbox(Record):
    """What a brain wants sent in the radio's next round."""

    report: int  # STATUS or LEADING to send its own body and its news, or NONE.
    report_to: int  # The controller, or EVERYONE.
    message_count: int
    calls: int  # The bits of a call-out, or 0.
    rally_x: float
    rally_y: float
    messages: Annotated[Array[Message], MAX_BOTS + 1]


@kernel
def address(message: Message, performative: int, topic: int, receiver: int) -> Message:
    message.performative = performative
    message.topic = topic
    message.receiver = receiver
    return message


@kernel
def compose(outbox: Outbox, performative: int, topic: int, receiver: int) -> Message:
    outbox.message_count += 1
    return address(outbox.messages[outbox.message_count - 1], performative, topic, receiver)


@kernel
def receive(belief: Belief, message: Message) -> None:
    if message.topic == Topic.ITEM:
        _merge_item(belief, message)
    elif message.topic == Topic.ENEMY_HURT:
        belief.contacts[message.subject].damage += message.damage
    elif message.topic == Topic.ENEMY_FELL:
        _merge_death(belief, message)
    elif message.topic == Topic.CALL_OUT:
        _hear_call_out(belief, message)
    else:
        if message.topic != Topic.ENEMY_SENSED:
            _note_call(belief, message)
        if message.performative == Performative.INFORM or (
            message.topic == Topic.ORDER and message.subject != NONE
        ):
            _merge_sighting(belief, message)


@kernel
def _hear_call_out(belief: Belief, message: Message) -> None:
    for signal in range(SIGNALS):
        if (message.kind >> signal) & 1:
            belief.callouts.heard_ticks[signal] = belief.tick
    take_rally_point(belief, message)


@kernel
def take_rally_point(belief: Belief, message: Message) -> None:
    """The newest mark counts. Of those sent together, the last bot's does, so that the side agrees."""
    callouts = belief.callouts
    stamp = message.sent_tick * MAX_BOTS + message.sender
    if message.kind & RALLY_BIT and stamp > callouts.rally_stamp:
        callouts.rally_stamp, callouts.rally_x, callouts.rally_y = stamp, message.x, message.y


@kernel
def _merge_sighting(belief: Belief, message: Message) -> None:
    contact = belief.contacts[message.subject]
    if message.tick > contact.sensed_tick:
        locate(contact, message.x, message.y, message.tick)
        contact.facing_x = message.facing_x
        contact.facing_y = message.facing_y
        contact.weapon = message.kind
    if message.topic == Topic.STATUS or message.topic == Topic.LEADING:
        contact.damage = message.damage
        contact.armour = message.armour


@kernel
def _merge_death(belief: Belief, message: Message) -> None:
    contact = belief.contacts[message.subject]
    if message.tick >= contact.sensed_tick:
        forget(belief, message.subject, message.tick)
    else:
        contact.damage = 0.0  # It has been sensed since, in its next life.


@kernel
def _note_call(belief: Belief, message: Message) -> None:
    sender = belief.contacts[message.sender]
    sender.call_tick = belief.tick
    from_controller = message.performative in (Performative.AGREE, Performative.REQUEST)
    sender.call = Topic.LEADING if from_controller else message.topic
    if from_controller:
        belief.order.heard_tick = belief.tick
        if message.topic == Topic.ORDER:
            take_order(belief, message)
        else:
            belief.order.maneuver = NONE


@kernel
def take_order(belief: Belief, message: Message) -> None:
    """Its targets hold at once. The rest waits for its time, unless the bot has no other order."""
    belief.order.target, belief.order.backup = message.subject, message.backup
    belief.next_order.act_tick = NEVER
    is_early = message.act_tick > belief.tick and belief.order.maneuver != NONE
    order = belief.next_order if is_early else belief.order
    order.maneuver, order.choice_tick = message.maneuver, message.choice_tick
    order.phase, order.act_tick, order.group = message.phase, message.act_tick, message.group
    order.x, order.y = message.goal_x, message.goal_y
    order.urgency, order.nerve = message.urgency, message.nerve


@kernel
def _merge_item(belief: Belief, message: Message) -> None:
    memory = belief.items[message.subject]
    memory.kind = message.kind
    memory.x = message.x
    memory.y = message.y
    memory.found_tick = max(memory.found_tick, message.tick)
    memory.missed_tick = max(memory.missed_tick, message.missed_tick)
    memory.back_tick = max(memory.back_tick, message.back_tick)
