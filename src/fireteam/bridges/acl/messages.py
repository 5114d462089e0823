"""FIPA-ACL messages in the string encoding."""

import base64
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from fireteam.bridges.acl.expressions import (
    Bare,
    Expression,
    ListReader,
    head_of,
    is_word,
    pairs_of,
    tail_of,
    word_or_string,
    written,
)
from fireteam.bridges.tcp import ProtocolError

PERFORMATIVES = (
    *("accept-proposal", "agree", "cancel", "cfp", "confirm", "disconfirm", "failure", "inform", "inform-if"),
    *("inform-ref", "not-understood", "propagate", "propose", "proxy", "query-if", "query-ref", "refuse"),
    *("reject-proposal", "request", "request-when", "request-whenever", "subscribe"),
)
PARAMETERS = (
    *("language", "encoding", "ontology", "protocol"),
    *("conversation-id", "reply-with", "in-reply-to", "reply-by"),
)
# From a parameter of a message to the one that repeats it in a reply.
_ECHOES = {"reply-with": "in-reply-to", "conversation-id": "conversation-id", "protocol": "protocol"}


@dataclass(frozen=True)
class Agent:
    name: str
    addresses: tuple[str, ...] = ()

    @property
    def local_name(self) -> str:
        """The name without its platform: `blue_2` for `blue_2@host:1099/JADE`."""
        return self.name.rpartition("@")[0] or self.name


@dataclass(frozen=True)
class AclMessage:
    performative: str
    sender: Agent | None = None
    receivers: tuple[Agent, ...] = ()
    reply_to: tuple[Agent, ...] = ()
    content: str = ""
    parameters: Mapping[str, Expression] = field(default_factory=dict)  # The rest, by lower-case name.

    def reply(self, performative: str, sender: Agent, content: str) -> "AclMessage":
        """An answer that the asker can match to this message, and to its conversation."""
        receivers = self.reply_to or ((self.sender,) if self.sender else ())
        echoed = {key: self.parameters[asked] for asked, key in _ECHOES.items() if asked in self.parameters}
        return AclMessage(performative, sender, receivers, content=content, parameters=echoed)

    def encode(self) -> bytes:
        pairs: dict[str, Expression] = {"sender": _identifier(self.sender)} if self.sender else {}
        for key, agents in (("receiver", self.receivers), ("reply-to", self.reply_to)):
            if agents:
                pairs[key] = [Bare("set"), *map(_identifier, agents)]
        if self.content:
            pairs["content"] = self.content
        # JADE takes a user's parameter only with a capital X.
        pairs |= {f"X{key[1:]}" if key[0] == "x" else key: value for key, value in self.parameters.items()}
        parts = [part for key, value in pairs.items() for part in (Bare(f":{key}"), value)]
        return f"{written([Bare(self.performative), *parts])}\n".encode()


class AclReader:
    def __init__(self) -> None:
        self._lists = ListReader()

    def feed(self, data: bytes) -> Iterator[AclMessage]:
        return map(_message, self._lists.feed(data))


def _message(parts: list[Expression]) -> AclMessage:
    performative = head_of(parts)
    if performative not in PERFORMATIVES:
        raise ProtocolError(f"{performative[:40]!r} is no performative")
    pairs = pairs_of(parts[1:])
    sender = _agent(pairs.pop("sender")) if "sender" in pairs else None
    receivers, reply_to = (
        tuple(map(_agent, tail_of(pairs.pop(key), "set"))) if key in pairs else ()
        for key in ("receiver", "reply-to")
    )
    content = _text(pairs.pop("content", ""))
    if str(pairs.pop("x-jade-encoding", "")).lower() == "base64":
        content = _from_base64(content)
    for key in pairs:
        if key not in PARAMETERS and not key.startswith("x-"):
            raise ProtocolError(f"{key[:40]!r} is no parameter. Your own must begin with X-")
    return AclMessage(performative, sender, receivers, reply_to, content, pairs)


def _agent(expression: Expression) -> Agent:
    pairs = pairs_of(tail_of(expression, "agent-identifier"))
    name = pairs.get("name")
    if not isinstance(name, str) or (isinstance(name, Bare) and not is_word(name)):
        raise ProtocolError("an agent's :name must be a word or a string")
    addresses = tail_of(pairs["addresses"], "sequence") if "addresses" in pairs else []
    return Agent(_text(name), tuple(map(_text, addresses)))


def _identifier(agent: Agent) -> Expression:
    parts: list[Expression] = [Bare("agent-identifier"), Bare(":name"), word_or_string(agent.name)]
    if agent.addresses:
        parts += [Bare(":addresses"), [Bare("sequence"), *map(word_or_string, agent.addresses)]]
    return parts


def _text(expression: Expression) -> str:
    if isinstance(expression, list):
        raise ProtocolError("a string was expected, not a list")
    return str(expression)


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text).decode(errors="replace")
    except ValueError:
        raise ProtocolError("the content is not Base64") from None
