"""The radio: shared perception (GP paper, VI), reports and orders (IV paper, 2.2), and call-outs."""

from fireteam.bot.belief import NONE
from fireteam.bot.messages import EVERYONE, Message, Performative, Topic, address, receive, take_rally_point
from fireteam.core.random import fraction
from fireteam.engine.journal import note_reception
from fireteam.engine.world import Bot, Radio, World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.jit.lanes import members
from fireteam.scenario.rules import Rules, enemy_mask


@kernel
def work_radio(world: World, rules: Rules) -> None:
    """All is sent before any is received, so that with no delay nothing is passed on second-hand."""
    radio = world.radio
    if world.tick == radio.round_tick:
        radio.round_tick += rules.radio_ticks
        for index in range(rules.bot_count):
            profile = rules.profiles[index]
            if world.bots[index].alive and profile.side_end - profile.side_start > 1:
                send_news(radio, rules, world.bots[index])
    while radio.delivered < radio.sent:
        message = radio.messages[_place(radio, radio.delivered)]
        if message.sent_tick + rules.radio_delay > world.tick:
            return
        radio.delivered += 1
        _deliver(world, rules, message)
    radio.sent = radio.delivered = 0  # So that the same few stay in the cache.


@kernel
def _place(radio: Radio, number: int) -> int:
    return number & (len(radio.messages) - 1)


@kernel
def _deliver(world: World, rules: Rules, message: Message) -> None:
    sender = rules.profiles[message.sender]
    to_all = message.receiver == EVERYONE
    first, end = (sender.side_start, sender.side_end) if to_all else (message.receiver, message.receiver + 1)
    for ally in range(first, end):
        is_listening = ally != message.sender and world.bots[ally].alive
        if is_listening and (rules.radio_loss == 0.0 or fraction(world.radio.random) >= rules.radio_loss):
            receive(world.bots[ally].belief, message)
            note_reception(world.journal, message, ally)


@kernel
def send_news(radio: Radio, rules: Rules, bot: Bot) -> None:
    shares = rules.profiles[bot.belief.me].shares
    if shares or bot.outbox.report != NONE:
        receiver = EVERYONE if shares else bot.outbox.report_to
        _send_enemy_news(radio, rules, bot, receiver)
        if bot.news.any_item:
            _send_item_news(radio, bot, receiver)
    if bot.outbox.message_count > 0 or bot.outbox.report != NONE:
        _send_outbox(radio, rules, bot)
    if bot.outbox.calls != 0:
        _send_call_out(radio, bot)


@kernel
def _post(radio: Radio, bot: Bot) -> Message:
    """A scenario that could have more in the air than the radio holds is refused."""
    message = radio.messages[_place(radio, radio.sent)]
    radio.sent += 1
    message.sender = bot.belief.me
    message.sent_tick = message.tick = bot.belief.tick
    return message


@kernel
def _inform(radio: Radio, bot: Bot, topic: int, subject: int, receiver: int) -> Message:
    message = address(_post(radio, bot), Performative.INFORM, topic, receiver)
    message.subject = subject
    return message


@subroutine
def _send_call_out(radio: Radio, bot: Bot) -> None:
    message = _inform(radio, bot, Topic.CALL_OUT, bot.belief.me, EVERYONE)
    message.kind, message.x, message.y = bot.outbox.calls, bot.outbox.rally_x, bot.outbox.rally_y
    take_rally_point(bot.belief, message)
    bot.outbox.calls = 0


@subroutine
def _send_outbox(radio: Radio, rules: Rules, bot: Bot) -> None:
    me, outbox = bot.belief.me, bot.outbox
    for index in range(outbox.message_count):
        outbox.messages[index].sender = me
        outbox.messages[index].sent_tick = bot.belief.tick
        radio.messages[_place(radio, radio.sent)] = outbox.messages[index]
        radio.sent += 1
    if outbox.report != NONE:
        receiver = EVERYONE if outbox.report == Topic.LEADING else outbox.report_to
        status, body = _inform(radio, bot, outbox.report, me, receiver), bot.belief.body
        status.x = body.x
        status.y = body.y
        status.facing_x = body.facing_x
        status.facing_y = body.facing_y
        status.kind = body.weapon
        status.damage = rules.profiles[me].health - body.health
        status.armour = body.armour


@kernel
def _send_enemy_news(radio: Radio, rules: Rules, bot: Bot, receiver: int) -> None:
    news = bot.news
    enemies = enemy_mask(rules, rules.profiles[bot.belief.me])
    for index in members(enemies & (news.fallen_mask | news.sensed_mask | news.hurt_mask)):
        contact = bot.belief.contacts[index]
        if (news.fallen_mask >> index) & 1:
            _inform(radio, bot, Topic.ENEMY_FELL, index, receiver).tick = contact.fell_tick
            news.damage[index] = 0.0
            continue
        if (news.sensed_mask >> index) & 1:
            message = _inform(radio, bot, Topic.ENEMY_SENSED, index, receiver)
            message.tick = contact.sensed_tick
            message.x = contact.x
            message.y = contact.y
            message.facing_x = contact.facing_x
            message.facing_y = contact.facing_y
            message.kind = contact.weapon
        if (news.hurt_mask >> index) & 1:
            _inform(radio, bot, Topic.ENEMY_HURT, index, receiver).damage = news.damage[index]
            news.damage[index] = 0.0
    news.sensed_mask = news.hurt_mask = news.fallen_mask = 0


@kernel
def _send_item_news(radio: Radio, bot: Bot, receiver: int) -> None:
    bot.news.any_item = False
    for index in range(bot.belief.item_count):
        if bot.news.items[index]:
            bot.news.items[index] = 0
            memory = bot.belief.items[index]
            message = _inform(radio, bot, Topic.ITEM, index, receiver)
            message.kind = memory.kind
            message.x = memory.x
            message.y = memory.y
            message.tick = memory.found_tick
            message.missed_tick = memory.missed_tick
            message.back_tick = memory.back_tick
