"""The digests that `digests.json` pins, by name. `make digests` runs this to write that file again."""

import json
from pathlib import Path

from fireteam.scenario.rules import RULES_VERSION
from tests.match.digests import digests
from tests.search.digests import SEARCHES

FILE = Path(__file__).with_name("digests.json")
GAMES = 200
ADVICE = "If this change is meant, run `make digests`. A changed game needs a new RULES_VERSION too."


def pinned():
    return json.loads(FILE.read_text(encoding="utf-8"))


def pin_again():
    old = pinned()
    new = {"games": digests(GAMES), "searches": {name: digest() for name, digest in SEARCHES.items()}}
    FILE.write_text(json.dumps({"rules_version": RULES_VERSION, **new}, indent=2) + "\n", encoding="utf-8")
    for part, found in new.items():
        changed = [name for name, digest in found.items() if old[part].get(name, digest) != digest]
        print(f"Changed {part}: {', '.join(changed) or 'none'}")
        if changed and part == "games" and old["rules_version"] == RULES_VERSION:
            print(f"If rules version {RULES_VERSION} is released, raise RULES_VERSION and run this again.")


if __name__ == "__main__":
    pin_again()
