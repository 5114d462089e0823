"""The `evaluate`, `compare` and `bench` commands."""

from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import labelled_lines, print_result, progress, win_rate_text

if TYPE_CHECKING:
    from fireteam import Evaluation

_MILLION = 1e6


def evaluate(
    scenario: options.ScenarioName,
    squad: options.SquadName,
    games: options.FreshGames = 1000,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Also write a row for each game.")] = None,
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
    """Play a squad on fresh games, and count its wins."""
    from fireteam.match.evaluation import provenance

    loaded = options.scenario_from(scenario, level, solid, floor, share, side, settings)
    options.check_csv(csv)
    with progress("Game", games) as report:
        result = fireteam.evaluate(
            loaded,
            squad,
            games=games,
            seed=seed,
            against=against,
            jobs=jobs,
            on_games=lambda done: report(done, ""),
        )
    text = labelled_lines(
        [
            ("win rate", win_rate_text(result).strip()),
            ("a game", f"{result.ticks / games:,.0f} ticks and {result.kills / games:.1f} kills, on average"),
            *_scores(result),
            *((name, _use_text(use)) for name, use in result.weapons.items() if use["shots"]),
            ("digest", result.digest),
        ]
    )
    if csv:
        result.save_csv(csv)
    print_result(as_json, {**result.to_dict(), **provenance(result)}, f"{squad} in {scenario}:\n{text}")


def _scores(result: "Evaluation") -> list[tuple[str, str]]:

    own, rival = (result.total(column) / result.games for column in ("score", "enemy_score"))
    text = f"{own:.1f} to the best other side's {rival:.1f}, on average"
    return [("score", text)] if result.scenario.objective.is_scored else []


def _use_text(use: dict[str, float]) -> str:
    shots, hits = use["shots"], use["hits"]
    return f"{shots:,} shots, {hits:,} hits ({hits / shots:.0%}), {use['damage']:,.0f} damage"


def compare(
    scenario: options.ScenarioName,
    first: options.SquadName,
    second: options.SquadName,
    games: options.FreshGames = 1000,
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
    """Play two squads on the same seeds, and say which is better."""
    from fireteam.match.evaluation import provenance

    loaded = options.scenario_from(scenario, level, solid, floor, share, side, settings)
    with progress("Game", 2 * games) as report:
        result = fireteam.compare(
            loaded,
            first,
            second,
            games=games,
            seed=seed,
            against=against,
            jobs=jobs,
            on_games=lambda done: report(done, ""),
        )
    low, high = result.ci95
    rates = labelled_lines([(first, win_rate_text(result.first)), (second, win_rate_text(result.second))])
    winner = first if result.better == "first" else second
    verdict = f"{winner} is better." if result.better else "These games do not tell them apart."
    text = (
        f"{rates}\n\n{verdict} The first leads by {100 * result.difference:+.1f} points "
        f"(95% interval {100 * low:+.1f} to {100 * high:+.1f})."
    )
    print_result(as_json, {**result.to_dict(), **provenance(result.first)}, text)


def bench(
    scenarios: Annotated[
        list[str] | None,
        Argument(metavar="[SCENARIO]...", help="What to time.", show_default="the eight environments"),
    ] = None,
    generations: Annotated[int, Option(help="Of the paper's search, in each scenario.")] = 5,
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
    """Measure the engine's speed on real evolutions."""
    from fireteam.scenario.presets import ENVIRONMENTS

    chosen = {
        name: options.scenario_from(name, level, solid, floor, share, side, settings)
        for name in scenarios or ENVIRONMENTS
    }
    speeds = {}
    with progress("Scenario", len(chosen), log=True) as report:
        for name, loaded in chosen.items():
            speeds[name] = fireteam.bench(loaded, generations=generations, seed=seed, jobs=jobs)
            report(len(speeds), "")
    rates = {name: speed.ticks_per_cpu_second for name, speed in speeds.items()}
    mean = fmean(rates.values())
    figures = {
        "ticks_per_cpu_second": mean,
        "scenarios": {name: {**asdict(speeds[name]), "ticks_per_cpu_second": rates[name]} for name in speeds},
    }
    rows = [(name, f"{rate / _MILLION:5.2f}") for name, rate in [*rates.items(), ("mean", mean)]]
    print_result(as_json, figures, f"Million ticks per CPU-second:\n{labelled_lines(rows)}")
