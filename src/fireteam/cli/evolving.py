"""The `demo` and `evolve` commands."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import labelled_lines, print_result, progress, show_in_browser, win_rate_text

if TYPE_CHECKING:
    from fireteam import Evolution, Generation, Scenario

_DEMO_GENERATIONS = 70


def demo(
    out: Annotated[Path | None, Option(help="The run's folder.", show_default="runs/demo-SEED")] = None,
    generations: options.Generations = _DEMO_GENERATIONS,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    browser: options.Browser = True,
    as_json: options.Json = False,
) -> None:
    """Evolve five weak agents to beat one strong enemy, and print their tactics."""
    folder = out or Path("runs", f"demo-{seed}")
    _run("juggernaut", folder, generations, as_json, browser, seed=seed, jobs=jobs)


def evolve(
    scenario: options.ScenarioName,
    out: Annotated[Path, Option(metavar="DIR", help="The run's folder. The same command resumes in it.")],
    method: Annotated[str, Option(help="The search: race, or the GP paper's own, paper.")] = "race",
    population: Annotated[
        int | None, Option(help="Teams in a generation.", show_default="400, or the paper's 100")
    ] = None,
    generations: options.Generations = 100,
    games: Annotated[
        int | None, Option(help="For each team in a generation.", show_default="up to 32, or the paper's 20")
    ] = None,
    test_games: Annotated[int, Option(help="Fresh games on which the winner is tested.")] = 1000,
    log_games: Annotated[bool, Option("--log-games", help="Also write every game to games.csv.")] = False,
    nodes: Annotated[
        list[str] | None, Option(metavar="SET", help="More nodes to search with: cover.")
    ] = None,
    against: options.Against = options.DEFAULT_OPPONENT,
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    browser: options.Browser = True,
    as_json: options.Json = False,
) -> None:
    """Evolve a squad by genetic programming, and write DIR/best.squad and DIR/report.html."""
    _run(
        options.scenario_from(scenario, level, solid, floor, share, settings),
        out,
        generations,
        as_json,
        browser,
        method=method,
        population=population,
        games=games,
        test_games=test_games,
        log_games=log_games,
        nodes=nodes or (),
        against=against,
        seed=seed,
        jobs=jobs,
    )


def _run(
    scenario: "Scenario | str", out: Path, generations: int, as_json: bool, browser: bool, **choices: Any
) -> None:
    try:
        with progress("Generation", generations, log=True) as report:

            def show(row: "Generation") -> None:
                report(
                    row.generation + 1, f"teams win {row.mean_win_rate:.0%}, the best {row.best_win_rate:.0%}"
                )

            run = fireteam.evolve(scenario, out=out, generations=generations, on_generation=show, **choices)
    except (KeyboardInterrupt, OSError):
        print(f"Stopped. Finished generations are in {out}, and the same command resumes.", file=sys.stderr)
        raise
    print_result(as_json, {**run.to_dict(), "out": str(out)}, _account(run, out))
    show_in_browser(out / "report.html", browser and not as_json)


def _account(run: "Evolution", out: Path) -> str:
    rates = [
        ("evolved squad", win_rate_text(run.evaluation)),
        ("generation 0's best", win_rate_text(run.first_generation)),
        ("desirability squad", win_rate_text(run.baseline)),
    ]
    return (
        f"{run.squad}\n"
        f"Win rates on {run.evaluation.games:,} fresh games:\n{labelled_lines(rates)}\n\n"
        f"The search played {run.games:,} games in {run.cpu_seconds:.0f} CPU-seconds. "
        f"The squad is in {out / 'best.squad'}, and its report in {out / 'report.html'}."
    )
