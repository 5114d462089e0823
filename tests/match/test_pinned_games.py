"""Tuning must leave every game as it is. That old files still open is tested in `test_formats.py`."""

import pytest

from fireteam.scenario.rules import RULES_VERSION
from tests.match.digests import cases, digest_of
from tests.match.pinned import ADVICE, GAMES, pinned

CASES = cases(GAMES)


def test_the_digests_are_for_these_rules():
    assert pinned()["rules_version"] == RULES_VERSION, "Run `make digests`."


@pytest.mark.parametrize("name", CASES | pinned()["games"])
def test_the_games_have_not_changed(name):
    assert digest_of(*CASES[name]) == pinned()["games"].get(name), ADVICE
