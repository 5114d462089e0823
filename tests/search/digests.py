"""Searches whose every step is pinned, each as a function that gives its digest."""

import hashlib
import zlib
from functools import partial

import fireteam
from fireteam.search.race_breeding import RaceBreeding
from fireteam.search.techniques import Techniques
from tests.match.digests import DIGEST_LENGTH


def breeding(method, nodes):
    """No game is played, so this changes only when breeding does."""
    search = method(fireteam.load_scenario("juggernaut"), population=60, seed=1, nodes=nodes)
    digest = hashlib.sha256()
    for _ in range(60):
        texts = [str(squad).encode() for squad in search.ask()]
        digest.update(b"".join(texts))
        search.tell([zlib.crc32(text) / 2**32 for text in texts])
    return digest.hexdigest()[:DIGEST_LENGTH]


def whole_run(**choices):
    run = fireteam.evolve("juggernaut", population=20, generations=6, games=3, test_games=20, **choices)
    return run.evaluation.digest[:DIGEST_LENGTH]


RACE = partial(RaceBreeding, techniques=Techniques())
FIRST_SETS = ["cover", "callouts", "influence"]  # By name, since "all" grows with each new set.
SEARCHES = {
    "paper breeding": partial(breeding, fireteam.PaperSearch, []),
    "paper breeding, all nodes": partial(breeding, fireteam.PaperSearch, FIRST_SETS),
    "race breeding": partial(breeding, RACE, []),
    "race breeding, all nodes": partial(breeding, RACE, FIRST_SETS),
    "paper run": partial(whole_run, method="paper"),
    "default run": whole_run,
}
