"""The radio's messages as ACL content. Kernels check no index, so all that comes in is checked here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fireteam.bot.belief import LONG_AGO, NEVER, NONE
from fireteam.bot.messages import EVERYONE, RALLY_BIT, Message, Performative, Topic
from fireteam.bridges.acl.expressions import (
    Bare,
    Expression,
    ListReader,
    head_of,
    pairs_of,
    word_or_string,
    written,
)
from fireteam.bridges.acl.messages import AclMessage, Agent
from fireteam.bridges.roster import Roster
from fireteam.bridges.tcp import ProtocolError
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.jit.records import allocate
from fireteam.tactics.instructions import LARGEST
from fireteam.teams.records import MAX_GROUPS, MAX_PHASES

LABELS = {"language": Bare("fireteam-content"), "ontology": Bare("fireteam-radio-1")}

_LONGEST_WAIT = int(LARGEST) * TICKS_PER_SECOND
# From a key of the content to a field of the radio's message.
_PLACE = {"x": "x", "y": "y"}
_SIGHTING = {"tick": "tick", **_PLACE, "facing-x": "facing_x", "facing-y": "facing_y", "weapon": "kind"}
_BODY = {**_SIGHTING, "damage": "damage", "armour": "armour"}
_ITEM = {"item": "subject", "kind": "kind", **_PLACE, "found": "tick", "missed": "missed_tick"}
_ORDER = {"maneuver": "maneuver", "target": "subject", "x": "goal_x", "y": "goal_y", "urgency": "urgency"}
_PLAN = {
    "chosen": "choice_tick",
    "phase": "phase",
    "at": "act_tick",
    "group": "group",
    "backup": "backup",
    "nerve": "nerve",
}
_MARK = {
    "sensed": "tick",
    "target-x": "x",
    "target-y": "y",
    "target-facing-x": "facing_x",
    "target-facing-y": "facing_y",
    "weapon": "kind",
}
# What a key that is left out stands for.
_ABSENT = {
    **dict.fromkeys(("weapon", "target", "backup"), NONE),
    **dict.fromkeys(("chosen", "at", "sensed"), LONG_AGO),
    **dict.fromkeys(
        ("phase", "group", "nerve", "target-x", "target-y", "target-facing-x", "target-facing-y"), 0
    ),
}
_BOTS = ("enemy", "target", "backup")
_PAST_TICKS = ("tick", "found", "missed", "chosen", "sensed")
_COMING_TICKS = ("back", "at")


class Form(NamedTuple):
    performative: Performative
    topic: Topic
    keys: dict[str, str]


FORMS = {
    "register": Form(Performative.SUBSCRIBE, Topic.REGISTRATION, {}),
    "registered": Form(Performative.AGREE, Topic.REGISTRATION, {}),
    "status": Form(Performative.INFORM, Topic.STATUS, _BODY),
    "leading": Form(Performative.INFORM, Topic.LEADING, _BODY),
    "enemy-sensed": Form(Performative.INFORM, Topic.ENEMY_SENSED, {"enemy": "subject", **_SIGHTING}),
    "enemy-hurt": Form(Performative.INFORM, Topic.ENEMY_HURT, {"enemy": "subject", "damage": "damage"}),
    "enemy-fell": Form(Performative.INFORM, Topic.ENEMY_FELL, {"enemy": "subject", "tick": "tick"}),
    "item": Form(Performative.INFORM, Topic.ITEM, {**_ITEM, "back": "back_tick"}),
    "call-out": Form(Performative.INFORM, Topic.CALL_OUT, {"calls": "kind", **_PLACE}),
    "order": Form(Performative.REQUEST, Topic.ORDER, _ORDER | _PLAN | _MARK),
}
_NAMES = {(form.performative.value, form.topic.value): name for name, form in FORMS.items()}


@dataclass(frozen=True)
class Ontology:
    """The names that a team agrees on. `kinds` and `weapons` have "" in a slot that is not used."""

    roster: Roster
    weapons: Sequence[str]
    kinds: Sequence[str]
    items: Sequence[str]
    maneuvers: Sequence[str]

    def to_acl(self, message: Message, first_tick: int = 0) -> AclMessage:
        """Convert a radio message. ACL's ticks are the server's, and the bot's count from `first_tick`."""
        name = _NAMES[message.performative, message.topic]
        content: list[Expression] = [Bare(name)]
        for key, field in FORMS[name].keys.items():
            value = getattr(message, field)
            if value != _ABSENT.get(key):
                names, number = self._names_for(key), _shifted(key, value.item(), first_tick)
                content += [Bare(f":{key}"), word_or_string(names[value]) if names else Bare(number)]
        crew = self.roster.crew
        receivers = crew.keys() - {message.sender} if message.receiver == EVERYONE else {message.receiver}
        return AclMessage(
            FORMS[name].performative.name.lower(),
            Agent(crew[message.sender]),
            tuple(Agent(crew[bot]) for bot in sorted(receivers)),
            content=written(content),
            parameters={**LABELS, "x-tick": Bare(message.sent_tick + first_tick)},
        )

    def from_acl(self, acl: AclMessage, me: int, now: int, first_tick: int = 0) -> Message:
        """Check an ACL message and convert it to a radio message.

        The teammates' clocks differ, so a time of sending or sensing that lies in the future is cut to `now`.
        """
        content = list(ListReader().feed(acl.content.encode()))
        form = FORMS.get(head_of(content[0])) if len(content) == 1 else None
        if acl.parameters.get("ontology") != LABELS["ontology"] or form is None:
            raise ProtocolError(f"the content is not of the ontology {LABELS['ontology']}")
        if acl.performative != form.performative.name.lower():
            raise ProtocolError(f"that content needs the performative {form.performative.name.lower()}")
        sender = self.roster.crewmate(acl.sender.local_name) if acl.sender else None
        if sender is None or sender == me:
            raise ProtocolError("the sender is not a teammate")
        message, pairs = allocate(Message), pairs_of(content[0][1:])
        message.performative, message.topic = form.performative, form.topic
        message.sender, message.subject, message.receiver = sender, sender, me
        message.sent_tick = int(
            _number("tick", acl.parameters.get("x-tick", str(now + first_tick)), now, first_tick)
        )
        for key, field in form.keys.items():
            if key not in pairs and key not in _ABSENT:
                raise ProtocolError(f"it lacks :{key}")
            value = self._read(key, pairs[key], now, first_tick) if key in pairs else _ABSENT[key]
            setattr(message, field, value)
        return message

    def _names_for(self, key: str) -> Sequence[str]:
        if key in _BOTS:
            return self.roster.enemy_ids
        lists = {"weapon": self.weapons, "kind": self.kinds, "item": self.items, "maneuver": self.maneuvers}
        return lists.get(key, ())

    def _read(self, key: str, value: Expression, now: int, first_tick: int) -> float:
        if key not in (*_BOTS, "weapon", "kind", "item", "maneuver"):
            return _number(key, value, now, first_tick)
        if key in _BOTS and isinstance(value, str):
            self.roster.accuse(value)
        if not isinstance(value, str) or not value or value not in (names := self._names_for(key)):
            raise ProtocolError(f"its :{key} is not known here")
        return names.index(value)


def _shifted(key: str, number: float, ticks: int) -> float:
    """A value with its clock moved, if it is a tick. Long ago and never are the same on every clock."""
    is_a_time = key in (*_PAST_TICKS, *_COMING_TICKS) and LONG_AGO < number < NEVER
    return number + ticks if is_a_time else number


def _number(key: str, value: Expression, now: int, first_tick: int) -> float:
    try:
        number = float(value) if isinstance(value, str) else math.nan
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ProtocolError(f"its :{key} is not a number")
    least, most = {
        **dict.fromkeys(_PAST_TICKS, (LONG_AGO, now)),
        **dict.fromkeys(("facing-x", "facing-y", "target-facing-x", "target-facing-y"), (-1.0, 1.0)),
        **dict.fromkeys(("damage", "armour", "urgency"), (0.0, LARGEST)),
        **dict.fromkeys(_COMING_TICKS, (LONG_AGO, now + _LONGEST_WAIT)),
        "phase": (0, MAX_PHASES - 1),
        "group": (NONE, MAX_GROUPS - 1),
        "calls": (0, 2 * RALLY_BIT - 1),
    }.get(key, (-LARGEST, LARGEST))
    return min(max(_shifted(key, number, -first_tick), least), most)
