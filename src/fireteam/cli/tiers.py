"""The `tiers` command."""

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import labelled_lines, print_result, progress, win_rate_text
from fireteam.core.errors import InputError

if TYPE_CHECKING:
    from fireteam import Tier


def tiers(
    scenario: options.ScenarioName,
    squad: Annotated[str, Argument(metavar="SQUAD", help="A .squad file, or player:STYLE.")],
    win_rates: Annotated[
        str, Option(metavar="SHARES", help="How often each tier should win, as in 0.25,0.5.")
    ],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write a .squad file in for each.")],
    games: Annotated[int, Option(help="For each handicap that is tried, and for each test.")] = 2000,
    against: options.Against = None,
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Write the same tactics at each difficulty, by handicap."""
    targets, done = _numbers(win_rates), count(1)
    loaded = options.scenario_from(scenario, level, solid, floor, share, side, settings)
    with progress("Tier", len(targets), log=True) as report:
        result = fireteam.tiers(
            loaded,
            squad,
            win_rates=targets,
            out=out,
            games=games,
            seed=seed,
            against=against,
            jobs=jobs,
            on_tier=lambda _: report(next(done), ""),
        )
    text = "\n\n".join(_tier_text(tier, out, result.against) for tier in result.squads)
    print_result(as_json, {**result.to_dict(), "out": str(out)}, text)


def _numbers(text: str) -> list[float]:
    try:
        return [float(part) for part in text.split(",")]
    except ValueError:
        raise InputError(f"--win-rates takes numbers and commas, as in 0.25,0.5, not '{text}'.") from None


def _tier_text(tier: "Tier", out: Path, against: str) -> str:
    from fireteam.tactics.printing import handicap_text

    handicap = handicap_text(tier.squad.handicap) if any(tier.squad.handicap) else "no handicap"
    rates = [(against, tier.evaluation), *tier.players.items()]
    lines = labelled_lines([(f"against {name}", win_rate_text(games)) for name, games in rates])
    return f"{out / tier.file}, for a target of {100 * tier.target:g}%, has {handicap}:\n{lines}"
