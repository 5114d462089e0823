"""The same tactics at each difficulty."""

import os
from collections.abc import Callable, Iterable
from numbers import Real
from pathlib import Path

from fireteam.core.errors import InputError, whole_number
from fireteam.core.files import decode_text, read_bytes
from fireteam.core.limits import MAX_GAMES, MAX_SEED
from fireteam.core.outputs import SQUAD, check_output, save_output
from fireteam.match.evaluation import play_fresh
from fireteam.match.lineups import check_fit
from fireteam.match.runner import Runner
from fireteam.players import SquadLike, is_named, name_of, player_of, usual
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.scenario.opponents import PLAYERS, STAND_INS
from fireteam.search.handicap_scale import HandicapScale
from fireteam.tactics.handicap_line import with_handicap
from fireteam.tactics.squad import Squad
from fireteam.training.tiers import Tier, Tiers, check_reach, warn_of_a_miss
from fireteam.training.training_set import opponent_of

_MOST_TIERS = 100
_FEWEST_TRIAL_GAMES = 100


def tiers(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    win_rates: Iterable[float],
    out: str | os.PathLike[str] | None = None,
    side: str | None = None,
    games: int = 2000,
    seed: int = 0,
    against: SquadLike | None = None,
    jobs: int | None = None,
    on_tier: Callable[[Tier], None] | None = None,
) -> Tiers:
    """Handicap a squad to each of some win rates. With `out`, write a file for each in that folder.

    `games` is the most that one handicap is tried on, and the number of fresh games that test a tier.
    """
    scenario, targets = load_scenario(scenario, side=side), _checked_rates(win_rates)
    games, seed = whole_number("games", games, 1, MAX_GAMES), whole_number("seed", seed, 0, MAX_SEED)
    player = player_of(squad, scenario)
    if not isinstance(player, Squad):
        raise InputError(f"{name_of(squad)}: only tactics, as in a .squad file, can have a handicap.")
    check_fit(player, scenario, scenario.side_name)
    opponent = opponent_of(usual(against, scenario), scenario)
    stem, text, newline = _original(squad, player)
    files = [f"{stem}-{_percent(target)}{SQUAD.suffixes[0]}" for target in targets]
    if out is not None:
        _check_folder(Path(out), files)
    styles = STAND_INS if opponent.name.lower() == PLAYERS else ()
    stand_ins = {name: player_of(name, scenario) for name in styles}
    found = []
    with Runner(scenario, opponent.player, jobs) as runner:
        scale = HandicapScale(runner, player, seed, max(games, _FEWEST_TRIAL_GAMES))
        check_reach(scale, targets, opponent.name)
        for target, file in zip(targets, files, strict=True):
            eased = scale.squad_for(target)
            written = with_handicap(text, eased.handicap).replace("\n", newline)
            each = {
                name: play_fresh(runner, eased, games, seed, against=one) for name, one in stand_ins.items()
            }
            found.append(Tier(target, eased, written, file, play_fresh(runner, eased, games, seed), each))
            warn_of_a_miss(found[-1])
            if on_tier:
                on_tier(found[-1])
    if out is not None:
        _save(Path(out), found)
    return Tiers(tuple(found), opponent.name)


def _checked_rates(win_rates: Iterable[float]) -> list[float]:
    is_a_list = isinstance(win_rates, Iterable) and not isinstance(win_rates, str)
    rates = list(win_rates) if is_a_list else []
    if not 0 < len(rates) <= _MOST_TIERS:
        raise InputError(f"The win rates must be a list of 1 to {_MOST_TIERS} numbers, such as 0.25 and 0.5.")
    for rate in rates:
        if not isinstance(rate, Real) or not 0 < rate < 1:
            raise InputError(f"A win rate must be a number above 0 and below 1, such as 0.25, not {rate!r}.")
    targets = list(map(float, rates))
    if len(set(map(_percent, targets))) < len(targets):
        raise InputError("A win rate is listed twice. List each once.")
    return targets


def _percent(rate: float) -> str:
    return f"{100 * rate:g}"


def _original(source: SquadLike, squad: Squad) -> tuple[str, str, str]:
    """The stem of the tiers' names, the squad's text, and its line ending."""
    if not isinstance(source, str | os.PathLike) or (isinstance(source, str) and is_named(source)):
        return "squad", str(squad), "\n"
    path = Path(source)
    data = read_bytes(path)
    return path.stem, decode_text(data, path), "\r\n" if b"\r\n" in data else "\n"


def _check_folder(folder: Path, files: list[str]) -> None:
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise InputError(f"{nearest}: it is a file, and the tiers need a folder. Choose another name.")
    for file in files if folder.is_dir() else ():
        check_output(folder / file, SQUAD)


def _save(folder: Path, found: list[Tier]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for tier in found:
        save_output(folder / tier.file, SQUAD, tier.text)
