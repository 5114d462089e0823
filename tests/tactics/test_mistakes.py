"""Likely slips in version 2. Each message gives the fix, and marks the place that follows the `^`."""

import pytest

from fireteam import InputError
from tests.encounters import version_2
from tests.tactics.test_version_2 import SCENARIO

ACTIONS = {
    "^take_covr": "Did you mean 'take_cover'?",
    "^take cover": "Did you mean 'take_cover'?",
    "^move to door": "Did you mean 'move_to'?",
    "^reloading": "gives a condition, but an action goes here. Did you mean 'reload'?",
    "^hold": "'hold' takes a position or a spot(...)",
    "hold ^dor": "Did you mean 'door'?",
    "hold ^at door": "Write the place just after 'hold'",
    "hold ^yard": "'yard' is a route. Write 'patrol yard'",
    "hold ^wait": "The marker is written 'marker_wait'",
    "hold ^[3, 4]": "name a marker",
    "hold door ^unsen": "Did you mean 'unseen'?",
    "attack for 2, ^crouch": "Did you mean 'crouched'?",
    "attack ^holding fire": "Did you mean 'holding_fire'?",
    "attack for 2^s": "with no unit",
    "^crouched move_to door": "'crouched' goes after the goal",
    "^for 2 attack": "'for' goes after the goal",
    "^crouched": "an action must follow",
    "throw ^enemy": "'throw' takes nothing after it but manners",
    "peek ^form door": "Did you mean 'from'?",
    "peek from ^covered": "is a wish. Write it in a query",
    "peek from ^spot covered": "takes wishes in brackets",
    "peek from ^spto(covered)": "Did you mean 'spot'?",
    "hold spot(^coverd)": "Did you mean 'covered'?",
    "hold spot(rnage ^5)": "Did you mean 'range'?",
    "hold spot(apart, naer ^door)": "Did you mean 'near'?",
    "hold spot(range^=5)": "as in 'spot(covered, range 10, near home)'",
    "hold spot(covered ^apart)": "as in 'spot(covered, range 10, near home)'",
    "hold spot(^covered and apart)": "with commas between them",
    "hold spot(^door)": "Write 'near door'",
    "hold spot(^unseen)": "goes after the ')'",
    "hold spot(near door, ^near home)": "near one position",
    "hold spot(covered) ^near door": "goes inside the brackets",
    "hold spot^(covered": "this '(' is not closed",
    "mark_rally ^spot(covered)": "can only follow a goal",
    "^patrol": "takes the name of a route: yard",
    "patrol ^yrad": "Did you mean 'yard'?",
    "^patrl yard": "Did you mean 'patrol'?",
    "^say hello": "takes one line in quotes",
    "say ^'hello'": "in plain double quotes",
    "say ^“hello”": "in plain double quotes",
    'say ^"hello': "in plain double quotes",
    '^say "hello"': "an action must follow",
    'attack ^say "hello"': "a line of its own",
    "role b^: wait": "'role' starts at the left margin",
    "if ^clam: wait": "Did you mean 'calm'?",
    "if ^reload: wait": "Did you mean 'reloading'?",
    "if ^covered: wait": "Did you mean 'in_cover'?",
    "if ^door < 3: wait": "Did you mean 'door_distance'?",
    "if magazine < 50^%: wait": "A share is from 0 to 1",
}
ENTRIES = {
    "play p: ^anchr": "there is no role called anchr. Did you mean 'anchor'?",
    "^paly p: anchor": "Did you mean 'play'?",
    "play p, ^wieght 2: anchor": "Did you mean 'weight'?",
    "play p ^weight 2: anchor": "as in 'play rush, weight 2, when calm: anchor, flanker'",
    "play p, weight^=2: anchor": "A play is one line",
    "play p, when luck ^= 1: anchor": "Compare with '=='",
    "play p: anchor ^anchor": "A play is one line",
    "play p, when ^clam: anchor": "Did you mean 'calm'?",
    "play p, weight 1, ^weight 2: anchor": "one 'weight' and one 'when' at most",
    "play ^first: anchor": "there is already a play called first",
    "role ^anchor: wait": "there is already an agent or a role called anchor",
    "^handicp aim 1": "Did you mean 'handicap'?",
    "handicap ^aims 1": "Did you mean 'aim'?",
    "handicap aim ^-1": "as in 'handicap aim 3, reaction 0.2, firing 2'",
    "handicap aim ^91": "'aim' goes up to 90",
    "handicap firing ^1.5": "a whole number from 1",
    "handicap aim 1, ^aim 2": "'aim' is given twice",
}
LINES = {f"  {line}": words for line, words in ACTIONS.items()} | ENTRIES


def message_for(line):
    head = "role other:" if line.startswith(" ") else "play first: anchor"
    with pytest.raises(InputError) as caught:
        version_2(f"role anchor: wait\n{head}\n{line}\nrole last: wait", SCENARIO)
    return str(caught.value).split("\n")


@pytest.mark.parametrize("marked", LINES, ids=range(len(LINES)))
def test_a_slip_is_marked_and_explained(marked):
    heading, quote, mark = message_for(marked.replace("^", ""))
    assert heading.startswith("squad, line 4: ")
    assert LINES[marked] in heading
    assert (quote[4:], len(mark[4:]) - 1) == (marked.replace("^", ""), marked.index("^"))


@pytest.mark.parametrize("line", ["  wait for", "  reload for"])
def test_a_goal_is_not_taken_for_a_misspelt_keyword(line):
    assert "Did you mean" not in message_for(line)[0]
