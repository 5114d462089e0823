import pytest
from hypothesis import given
from hypothesis import strategies as st

import fireteam
from fireteam.bot.belief import LONG_AGO
from fireteam.bot.messages import EVERYONE, Message
from fireteam.bridges.acl.expressions import MOST_BYTES, MOST_DEPTH, Bare
from fireteam.bridges.acl.messages import PARAMETERS, PERFORMATIVES, AclMessage, AclReader, Agent
from fireteam.bridges.acl.ontology import FORMS, Ontology
from fireteam.bridges.roster import Roster
from fireteam.bridges.tcp import ProtocolError
from fireteam.jit.records import allocate
from tests.bridges.peers import in_pieces

texts = st.text('"\\#( \n:é3', max_size=6) | st.text(st.characters(codec="utf-8"), max_size=12)
words = st.text('a9"#@.-', max_size=4).map(lambda rest: Bare(f"w{rest}"))
expressions = st.recursive(texts | words, lambda parts: st.lists(parts, max_size=3), max_leaves=6)
agents = st.builds(Agent, texts, st.lists(texts, max_size=2).map(tuple))
crowds = st.lists(agents, max_size=2).map(tuple)
parameters = st.dictionaries(st.sampled_from([*PARAMETERS, "x-tick"]), expressions, max_size=3)
messages = st.builds(
    AclMessage, st.sampled_from(PERFORMATIVES), st.none() | agents, crowds, crowds, texts, parameters
)


def read(text):
    (message,) = AclReader().feed(text.encode())
    return message


@given(st.lists(messages, max_size=3), st.lists(st.integers(1, 40), min_size=1))
def test_messages_come_back_however_they_are_split(sent, sizes):
    assert in_pieces(AclReader(), b"".join(message.encode() for message in sent), sizes) == sent


@given(
    st.lists(
        st.sampled_from([*'()"#\\ 7\x00', "inform ", ":sender ", ":content ", "set ", "agent-identifier "])
    )
)
def test_garbage_is_read_the_same_however_it_is_split(parts):
    def outcome(sizes):
        try:
            return in_pieces(AclReader(), "".join(["(", *parts]).encode(), sizes)
        except ProtocolError:
            return "refused"

    assert outcome([1]) == outcome([1000])


def test_it_reads_what_jade_writes():
    message = read(
        "(REQUEST\r\n :sender  ( agent-identifier :name tc@host:1099/JADE"
        "  :addresses (sequence http://host:7778/acc )"
        " :resolvers (sequence ( agent-identifier :name ams ) ) :X-JADE-agent-classname Boss )\n"
        ' :receiver  (set ( agent-identifier :name a ) ( AGENT-IDENTIFIER :NAME "1 b" ) )\n'
        ' :content  "say \\"go\\"\\n\\\\ \nnow" \n :language  first :Language  fipa-sl'
        ' :reply-by  20261226T093000000Z :conversation-id  "(a 1 x y )" :X-tick 4 )'
    )
    assert message == AclMessage(
        "request",
        Agent("tc@host:1099/JADE", ("http://host:7778/acc",)),
        (Agent("a"), Agent("1 b")),
        content='say "go"\\n\\\\ \nnow',
        parameters={
            "language": "fipa-sl",
            "reply-by": "20261226T093000000Z",
            "conversation-id": "(a 1 x y )",
            "x-tick": "4",
        },
    )


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("(inform)", ""),
        ("(inform :content hello :receiver (set))", "hello"),
        ('(inform :content #5"a"b)c)', 'a"b)c'),
        ('(inform :content #2"é)', "é"),
        ('(INFORM :X-JADE-Encoding Base64 :content "aMOp")', "hé"),
    ],
)
def test_each_way_of_giving_content(text, content):
    assert read(text).content == content


def test_it_writes_what_jade_accepts():
    message = AclMessage("inform", Agent("1bot"), content="é", parameters={"x-tick": Bare(4)})
    assert (
        message.encode().decode()
        == '(inform :sender (agent-identifier :name "1bot") :content "é" :X-tick 4)\n'
    )


@pytest.mark.parametrize("name", ["équipe_1", "bleué_1", "队_1", "a\x7f"])
def test_a_name_that_is_not_printable_ascii_is_quoted_for_jade_and_read_either_way(name):
    """JADE's parser has only the characters from ! to ~ in a word, though it writes others bare."""
    assert (
        AclMessage("inform", Agent(name)).encode().decode()
        == f'(inform :sender (agent-identifier :name "{name}"))\n'
    )
    assert read(f"(INFORM :sender ( agent-identifier :name {name} ) )").sender == Agent(name)


def test_a_reply_goes_where_jades_own_would():
    asked = read(
        "(request :sender (agent-identifier :name a) :reply-to (set (agent-identifier :name b))"
        " :protocol fipa-request :in-reply-to old :reply-with new)"
    )
    reply = asked.reply("not-understood", Agent("me"), "why")
    assert (reply.receivers, reply.parameters) == (
        (Agent("b"),),
        {"in-reply-to": "new", "protocol": "fipa-request"},
    )


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("(shout)", "no performative"),
        ("(inform :tick 4)", "X-"),
        ("(inform :content (a b))", "not a list"),
        ("(inform :sender (agent-identifier :name 1bot))", "word or a string"),
        ("(inform :content)", "pairs"),
        ("GET / HTTP/1.1", "parenthesis"),
        ("(" * (MOST_DEPTH + 1), "nested"),
        ('(inform :content "' + "a" * MOST_BYTES, "longer"),
        ("(inform " + " " * MOST_BYTES, "longer"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_refused(text, complaint):
    with pytest.raises(ProtocolError, match=complaint):
        read(text)


def ontology(*enemies):
    roster = Roster(fireteam.load_scenario("deathmatch-4v4"), 0)
    for enemy in enemies:
        roster.join(enemy, "", 1)
    return Ontology(
        roster, ["blaster", "big gun"], ["blaster", "big gun", "", "health"], ["a", "b c"], ["x", "y"]
    )


@pytest.mark.parametrize("name", FORMS)
def test_each_radio_message_crosses_between_bots_that_number_enemies_differently(name):
    form, sent = FORMS[name], allocate(Message)
    sent.performative, sent.topic, sent.sender, sent.receiver = form.performative, form.topic, 2, EVERYONE
    sent.sent_tick = 90
    indices = {"enemy": 4, "target": 4, "item": 1, "kind": 3, "weapon": 1, "maneuver": 1, "calls": 5}
    indices |= {"backup": 4, "phase": 2, "group": 3}
    for place, (key, field) in enumerate(form.keys.items(), start=1):
        setattr(sent, field, indices.get(key, place if field.endswith("tick") else place / 23))
    acl = ontology("Map.Bot 1", "7").to_acl(sent)
    assert [agent.name for agent in acl.receivers] == ["blue_1", "blue_2", "blue_4"]
    heard = ontology("7", "Map.Bot 1").from_acl(read(acl.encode().decode()), 0, 100)
    assert (heard.performative, heard.topic, heard.sender, heard.sent_tick) == (*form[:2], 2, 90)
    for key, field in form.keys.items():
        assert getattr(heard, field) == (5 if key in ("enemy", "target", "backup") else getattr(sent, field))


def heard(content, performative="inform", sender="blue_2"):
    acl = AclMessage(
        performative, Agent(sender), content=content, parameters={"ontology": "fireteam-radio-1"}
    )
    return ontology("foe").from_acl(acl, 0, 100)


@pytest.mark.parametrize("sender", ["blue_2@host:1099/JADE", "Blue_2@10.0.0.7:1099/JADE"])
def test_a_teammate_may_have_its_platform_in_its_name(sender):
    assert heard("(register)", "subscribe", sender).sender == 1


def test_ticks_cross_between_bots_that_joined_at_different_times():
    form, sent = FORMS["item"], allocate(Message)
    sent.performative, sent.topic, sent.sender, sent.receiver = form.performative, form.topic, 2, EVERYONE
    sent.sent_tick, sent.tick, sent.missed_tick, sent.back_tick = 900, 100, LONG_AGO, 1500
    got = ontology().from_acl(ontology().to_acl(sent, first_tick=5000), 0, 310, first_tick=5600)
    assert (got.sent_tick, got.tick, got.missed_tick, got.back_tick) == (300, -500, LONG_AGO, 900)


def test_a_player_that_joins_under_a_teammates_name_is_an_enemy_once_its_team_is_seen():
    roster = ontology().roster
    roster.announce("id", "blue_2")
    assert roster.bot_of("id") == 1
    roster.join("id", "blue_2", 1)
    assert roster.bot_of("id") == 4


def test_numbers_are_held_to_what_the_brains_can_bear():
    message = heard("(enemy-sensed :enemy foe :tick 1e30 :x -1e300 :y 2 :facing-x 9 :facing-y 0)")
    assert (message.tick, message.x, message.facing_x, message.kind) == (100, -1e6, 1, -1)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["(enemy-hurt :enemy stranger :damage 1)"], "not known"),
        (['(enemy-hurt :enemy "" :damage 1)'], "not known"),
        (["(enemy-hurt :enemy foe :damage nan)"], "not a number"),
        (["(enemy-hurt :enemy foe)"], "lacks :damage"),
        (["(register)"], "needs the performative subscribe"),
        (["(register)", "subscribe", "red_1"], "not a teammate"),
        (["(register)", "subscribe", "blue_1"], "not a teammate"),
        (["(register)", "subscribe", "red_1@blue_2"], "not a teammate"),
        (["(dance)"], "ontology"),
    ],
)
def test_content_that_the_brains_must_not_get(arguments, complaint):
    with pytest.raises(ProtocolError, match=complaint):
        heard(*arguments)
