"""Shared perception: each bot's news of enemies and items goes to its side as messages (GP paper, VI)."""

from enum import IntEnum

from fireteam.core.belief import Belief
from fireteam.core.compile import kernel
from fireteam.engine.damage import forget
from fireteam.engine.senses import locate
from fireteam.engine.world import Bot, Message, Radio, World
from fireteam.scenario.rules import Rules


class Topic(IntEnum):
    ENEMY_SENSED = 0
    ENEMY_HURT = 1
    ENEMY_FELL = 2
    ITEM = 3


@kernel
def share_news(world: World, rules: Rules) -> None:
    """One round of the radio. All is sent before any is received, so nothing is passed on second-hand."""
    radio = world.radio
    radio.message_count = 0
    for index in range(rules.bot_count):
        bot = world.bots[index]
        profile = rules.profiles[index]
        if bot.alive and profile.side_end - profile.side_start > 1:
            _send_enemy_news(radio, rules, bot)
            if bot.news.any_item:
                _send_item_news(radio, bot)
    for index in range(radio.message_count):
        message = radio.messages[index]
        sender = rules.profiles[message.sender]
        for ally in range(sender.side_start, sender.side_end):
            if ally != message.sender and world.bots[ally].alive:
                _receive(world.bots[ally].belief, message)


@kernel
def _post(radio: Radio, topic: int, sender: int, subject: int) -> Message:
    message = radio.messages[radio.message_count]
    radio.message_count += 1
    message.topic = topic
    message.sender = sender
    message.subject = subject
    return message


@kernel
def _send_enemy_news(radio: Radio, rules: Rules, bot: Bot) -> None:
    news = bot.news
    me = bot.belief.me
    for index in range(rules.bot_count):
        if rules.profiles[index].side == rules.profiles[me].side:
            continue
        contact = bot.belief.contacts[index]
        if (news.fallen_mask >> index) & 1:
            _post(radio, Topic.ENEMY_FELL, me, index).tick = contact.sensed_tick
            continue
        if (news.sensed_mask >> index) & 1:
            message = _post(radio, Topic.ENEMY_SENSED, me, index)
            message.tick = contact.sensed_tick
            message.x = contact.x
            message.y = contact.y
            message.facing_x = contact.facing_x
            message.facing_y = contact.facing_y
        if (news.hurt_mask >> index) & 1:
            _post(radio, Topic.ENEMY_HURT, me, index).damage = news.damage[index]
            news.damage[index] = 0.0
    news.sensed_mask = news.hurt_mask = news.fallen_mask = 0


@kernel
def _send_item_news(radio: Radio, bot: Bot) -> None:
    bot.news.any_item = False
    for index in range(bot.belief.item_count):
        if bot.news.items[index]:
            bot.news.items[index] = 0
            memory = bot.belief.items[index]
            message = _post(radio, Topic.ITEM, bot.belief.me, index)
            message.item_kind = memory.kind
            message.x = memory.x
            message.y = memory.y
            message.tick = memory.found_tick
            message.missed_tick = memory.missed_tick
            message.back_tick = memory.back_tick


@kernel
def _receive(belief: Belief, message: Message) -> None:
    if message.topic == Topic.ENEMY_SENSED:
        contact = belief.contacts[message.subject]
        if message.tick > contact.sensed_tick:
            locate(contact, message.x, message.y, message.tick)
            contact.facing_x = message.facing_x
            contact.facing_y = message.facing_y
    elif message.topic == Topic.ENEMY_HURT:
        belief.contacts[message.subject].damage += message.damage
    elif message.topic == Topic.ENEMY_FELL:
        forget(belief, message.subject, message.tick)
    else:
        memory = belief.items[message.subject]
        memory.kind = message.item_kind
        memory.x = message.x
        memory.y = message.y
        memory.found_tick = max(memory.found_tick, message.tick)
        memory.missed_tick = max(memory.missed_tick, message.missed_tick)
        memory.back_tick = max(memory.back_tick, message.back_tick)
