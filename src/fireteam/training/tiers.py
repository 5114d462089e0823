"""One squad at several difficulties: finding each handicap, and testing it on fresh games."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fireteam.core.errors import InputError
from fireteam.match.evaluation import Evaluation, provenance
from fireteam.search.handicap_scale import HEAVIEST, HandicapScale
from fireteam.tactics.squad import Squad

NEAR_THE_TARGET = 0.05

_log = logging.getLogger("fireteam")


def _rates(games: Evaluation) -> dict[str, object]:
    return {key: getattr(games, key) for key in ("win_rate", "ci95", "games", "wins", "losses", "draws")}


@dataclass(frozen=True)
class Tier:
    """A squad with the handicap at which it wins about `target` of its games."""

    target: float
    squad: Squad
    text: str  # The original's text, with that handicap.
    file: str  # Its name within `out`.
    evaluation: Evaluation
    players: Mapping[str, Evaluation]  # Against each stand-in, if the opponent is `players`.

    @property
    def win_rate(self) -> float:
        return self.evaluation.win_rate

    def to_dict(self) -> dict[str, object]:
        return {
            "file": self.file,
            "target": self.target,
            **_rates(self.evaluation),
            "handicap": {name: value for name, value in self.squad.handicap._asdict().items() if value},
            "players": {name: _rates(games) for name, games in self.players.items()},
        }


@dataclass(frozen=True)
class Tiers:
    """The same tactics at each difficulty. All are tested on the same fresh seeds."""

    squads: tuple[Tier, ...]  # Each `Tier`, in the order of the win rates that were asked for.
    against: str  # The opponent's name.

    def to_dict(self) -> dict[str, object]:
        squads = [each.to_dict() for each in self.squads]
        return {"squads": squads, "against": self.against, **provenance(self.squads[0].evaluation)}


def check_reach(scale: HandicapScale, targets: Sequence[float], against: str) -> None:
    """Refuse a target that is clearly beyond either end of the scale."""
    squad, highest, lowest = scale.squad_at(0), max(targets), min(targets)
    rate, is_clear = scale.trial(0, highest)
    if is_clear and rate < highest:
        fix = "take out its own handicap" if any(squad.handicap) else "improve it with `evolve --from`"
        raise InputError(
            f"{squad.source}: it wins about {rate:.0%} against {against}, and a handicap cannot raise that "
            f"to {highest:g}. Ask for lower win rates, or {fix}."
        )
    rate, is_clear = scale.trial(HEAVIEST, lowest)
    if is_clear and rate > lowest:
        raise InputError(
            f"{squad.source}: even with the heaviest handicap it wins about {rate:.0%} against {against}, "
            f"so it cannot come down to {lowest:g}. Ask for higher win rates, or name a stronger opponent."
        )


def warn_of_a_miss(tier: Tier) -> None:
    low, high = tier.evaluation.ci95
    if abs(tier.win_rate - tier.target) > NEAR_THE_TARGET and not low <= tier.target <= high:
        rates = f"{tier.win_rate:.1%}", f"{100 * tier.target:g}%"
        _log.warning("%s wins %s, which misses its target of %s. Try more games.", tier.file, *rates)
