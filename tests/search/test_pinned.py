"""A stored run must repeat from its seed, so even the rarest step of breeding may not change."""

import hashlib
import zlib

import pytest

import fireteam
from fireteam.search.race import RaceSearch
from fireteam.search.techniques import Techniques

SEARCHES = {
    "paper": fireteam.PaperSearch,
    "race": lambda scenario, **choices: RaceSearch(scenario, techniques=Techniques(), **choices),
}


@pytest.mark.parametrize(
    ("method", "nodes", "pinned"),
    [
        ("paper", [], "bfd8185658a1"),
        ("paper", ["all"], "a1f1b4d8525b"),
        ("race", [], "ce207bde8c28"),
        ("race", ["all"], "9b66f00268e0"),
    ],
)
def test_breeding_is_pinned(method, nodes, pinned):
    search = SEARCHES[method](fireteam.load_scenario("juggernaut"), population=60, seed=1, nodes=nodes)
    digest = hashlib.sha256()
    for _ in range(60):
        texts = [str(squad).encode() for squad in search.ask()]
        digest.update(b"".join(texts))
        search.tell([zlib.crc32(text) / 2**32 for text in texts])
    assert digest.hexdigest()[:12] == pinned
