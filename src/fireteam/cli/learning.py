"""The `learn` command."""

from pathlib import Path
from typing import Annotated

from typer import Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import print_error, print_result, progress, show_in_browser, win_rate_text


def learn(
    scenario: options.ScenarioName,
    out: Annotated[
        Path, Option(metavar="FILE", help="The table, as JSON. One that exists is trained further.")
    ],
    games: Annotated[int, Option(help="Games in all. Raise it to train a table further.")] = 2000,
    test_games: Annotated[int, Option(help="Fresh games on which the table is tested.")] = 200,
    team: Annotated[
        str | None, Option(metavar="FILE", help="A team file with settings or maneuvers.")
    ] = None,
    maneuver: Annotated[
        list[str] | None, Option(metavar="NAME", help="One to choose among.", show_default="all")
    ] = None,
    exploring: Annotated[float, Option(help="The share of choices that are made at random.")] = 0.5,
    alpha: Annotated[float | None, Option(help="The weight of the best and worst scores.")] = None,
    beta: Annotated[float | None, Option(help="The weight of the number of tries.")] = None,
    against: options.Against = "influence",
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
    """Learn which maneuver to order in which situation."""
    rules = options.scenario_from(scenario, level, solid, floor, share, settings)
    try:
        with progress("Game", games, log=True) as report:
            result = fireteam.learn(
                rules,
                out=out,
                games=games,
                test_games=test_games,
                team=team,
                maneuvers=maneuver or (),
                exploring=exploring,
                alpha=alpha,
                beta=beta,
                seed=seed,
                against=against,
                jobs=jobs,
                on_games=lambda done: report(done, ""),
            )
    except KeyboardInterrupt:
        print_error(f"Stopped. Finished rounds are in {out}, and the same command resumes.")
        raise
    text = (
        f"{result.table}\n\nAgainst {against}, on {test_games:,} fresh games: "
        f"{win_rate_text(result.evaluation).strip()}\n"
        f"The table has seen {result.table.games:,} games, and is in {out}. Its report is {result.report}."
    )
    print_result(as_json, {**result.to_dict(), "out": str(out)}, text)
    show_in_browser(result.report or out, browser and not as_json)
