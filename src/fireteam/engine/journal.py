"""What happens within a tick and leaves no mark on the world, noted for whoever records the game."""

from fireteam.bot.messages import Message
from fireteam.bot.trail import is_kept
from fireteam.core.limits import MAX_BOTS
from fireteam.engine.world import Journal, Shot
from fireteam.jit.decorators import kernel


@kernel
def note_landing(journal: Journal, shot: Shot, distance: float) -> None:
    if is_kept(journal.trail):
        place = journal.landing_count % len(journal.landings)
        journal.landings[place] = shot
        journal.landings[place].reach = distance
        journal.landing_count += 1


@kernel
def note_reception(journal: Journal, message: Message, receiver: int) -> None:
    if is_kept(journal.trail):
        journal.topics[message.sender * MAX_BOTS + receiver] |= 1 << message.topic
