"""A team: a brain for each agent, with the playbook that they draw on."""

import json
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from fireteam.core.errors import suggest
from fireteam.core.shipped import shipped_text
from fireteam.tactics.squad import Squad, identity_of_squad
from fireteam.teams.records import MAX_FORMATIONS, MAX_MANEUVERS
from fireteam.teams.settings import Brain, Playbook

DESIRABILITY, INFLUENCE, COMMAND = BRAINS = ("desirability", "influence", "command")


def shipped_playbook() -> Playbook:
    return _playbook(shipped_text("teams/playbook.toml"))


@cache
def _playbook(text: str) -> Playbook:
    tables = tomllib.loads(text)
    default = tables["temperaments"][Brain().temperament]
    whole = {name: default | changes for name, changes in tables["temperaments"].items()}
    return Playbook.model_validate(tables | {"temperaments": whole})


def with_shipped(book: Playbook) -> Playbook:
    return Playbook(**{shelf: entries | getattr(book, shelf) for shelf, entries in shipped_playbook()})


def own_playbook(book: Playbook) -> Playbook:
    """The entries that are not as shipped."""
    shipped = shipped_playbook()
    return Playbook(
        **{
            shelf: {name: each for name, each in entries.items() if getattr(shipped, shelf).get(name) != each}
            for shelf, entries in book
        }
    )


def formations_used(book: Playbook) -> list[str]:
    phases = (phase for maneuver in book.maneuvers.values() for phase in maneuver)
    return list(dict.fromkeys(group.formation for phase in phases for group in phase.groups))


@dataclass(frozen=True)
class Team:
    common: Brain
    apart: Mapping[int, Brain] = field(default_factory=dict)  # By the agent's number, from 1.
    playbook: Playbook = field(default_factory=shipped_playbook)
    tactics: Mapping[str, Squad] = field(default_factory=dict)  # For each brain that names a file.
    choices: tuple[str, ...] = ()  # A learned maneuver for each situation.
    exploring: float = 0.0
    repertoire: tuple[str, ...] = ()  # The maneuvers that it may explore.
    source: str = "team"

    def brain_of(self, number: int) -> Brain:
        return self.apart.get(number, self.common)

    @property
    def identity(self) -> list[object]:
        """All that decides how it plays. Defaults are left out, so a new setting disowns no stored run."""
        brains = {0: self.common, **self.apart}
        return [
            {number: brain.model_dump(exclude_defaults=True) for number, brain in brains.items()},
            own_playbook(self.playbook).model_dump(exclude_defaults=True) or False,
            [identity_of_squad(squad) for squad in self.tactics.values()],
            self.choices,
        ]

    def __str__(self) -> str:
        is_plain = self == Team(Brain(brain=DESIRABILITY), source=self.source)
        return DESIRABILITY if is_plain else json.dumps(self.identity)

    def problems(self) -> Iterator[tuple[str, str]]:
        """Each key that names something which does not exist, and what to do about it."""
        book = self.playbook
        if len(book.maneuvers) > MAX_MANEUVERS:
            yield (
                "maneuvers",
                f"with the shipped ones there are {len(book.maneuvers)}, and the limit is {MAX_MANEUVERS}.",
            )
        names: list[tuple[str, str, Collection[str]]] = []
        for name, phases in book.maneuvers.items():
            titles = [phase.phase for phase in phases]
            for index, phase in enumerate(phases):
                key = f"maneuvers.{name}[{index}]"
                if phase.phase in titles[:index]:
                    yield f"{key}.phase", f"two phases are called '{phase.phase}'. Rename one."
                names += [(f"{key}.until.{cue}", title, titles) for cue, title in phase.until.items()]
                names += [(f"{key}.formation", group.formation, book.formations) for group in phase.groups]
        if len(formations_used(book)) > MAX_FORMATIONS:
            yield "formations", f"maneuvers use over {MAX_FORMATIONS} of them, which is the limit."
        for prefix, brain in [
            ("", self.common),
            *((f"agents.{number}.", each) for number, each in self.apart.items()),
        ]:
            names += [(f"{prefix}temperament", brain.temperament, book.temperaments)]
            names += [(f"{prefix}maneuver", brain.maneuver, book.maneuvers)]
        for key, name, known in names:
            if name not in known:
                yield key, f"there is no '{name}'. {suggest(name, known)}".strip()
