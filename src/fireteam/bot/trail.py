"""A trail: what the brains weighed in the last round of thinking. It is kept only for a recording."""

from fireteam.core.limits import MAX_BOTS, MAX_TREE_NODES
from fireteam.jit.decorators import kernel
from fireteam.jit.records import Pool, Record

FIRST_SPOT_LABEL = (
    MAX_TREE_NODES  # A tree leaves one note for each node at most. Spots are labelled after them.
)
MOST_SPOTS_NOTED = 48
MOST_NOTES = MAX_BOTS * (MAX_TREE_NODES + MOST_SPOTS_NOTED)


class Note(Record):
    bot: int
    label: int  # What it is about. Each brain has its own.
    value: float


class Trail(Record):
    is_kept: bool
    bot: int  # Who is thinking.
    note_count: int
    notes: Pool[Note]


@kernel
def is_kept(trail: Trail) -> bool:
    return trail.is_kept


@kernel
def note(trail: Trail, label: int, value: float) -> None:
    if is_kept(trail):
        entry = trail.notes[trail.note_count]
        entry.bot, entry.label, entry.value = trail.bot, label, value
        trail.note_count += 1
