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
    games: Annotated[
        int | None, Option(help="Games in all. Raise it to train a table further.", show_default="2000")
    ] = None,
    test_games: Annotated[
        int | None, Option(help="Fresh games on which the table is tested.", show_default="200")
    ] = None,
    team: Annotated[
        str | None, Option(metavar="FILE", help="A team file with settings or maneuvers.")
    ] = None,
    maneuver: Annotated[
        list[str] | None, Option(metavar="NAME", help="One to choose among.", show_default="all")
    ] = None,
    exploring: Annotated[
        float | None, Option(help="The share of choices that are made at random.", show_default="0.5")
    ] = None,
    alpha: Annotated[float | None, Option(help="The weight of the best and worst scores.")] = None,
    beta: Annotated[float | None, Option(help="The weight of the number of tries.")] = None,
    doubt: Annotated[
        float | None, Option(help="Standard errors by which a maneuver must beat the usual one.")
    ] = None,
    against: options.TeamOpponents = None,
    recognise: Annotated[
        bool, Option("--recognise", help="Take the enemy's maneuver as part of the situation.")
    ] = False,
    discover: Annotated[
        bool, Option("--discover", help="First invent three maneuvers, into a playbook beside the table.")
    ] = False,
    budget: Annotated[int | None, Option(help="Games for that.", show_default="30000")] = None,
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: options.StoredSeed = None,
    jobs: options.Jobs = None,
    browser: options.Browser = True,
    as_json: options.Json = False,
) -> None:
    """Learn which maneuver to order in which situation."""
    from fireteam.training.discovering import playbook_of
    from fireteam.training.learning import DEFAULT_GAMES
    from fireteam.training.table_run import scenario_within

    loaded = options.scenario_from(scenario_within(scenario), level, solid, floor, share, side, settings)
    try:
        with progress("Game", games or DEFAULT_GAMES, log=True) as report:
            result = fireteam.learn(
                loaded,
                out=out,
                games=games,
                test_games=test_games,
                team=team,
                maneuvers=maneuver or (),
                exploring=exploring,
                alpha=alpha,
                beta=beta,
                doubt=doubt,
                seed=seed,
                against=against,
                recognise=recognise,
                discover=discover,
                budget=budget,
                jobs=jobs,
                on_games=lambda done: report(done, ""),
            )
    except KeyboardInterrupt:
        print_error(f"Stopped. Finished rounds are in {out}, and the same command resumes.")
        raise
    text = (
        f"{result.table}\n\nAgainst {result.against}, on {result.evaluation.games:,} fresh games: "
        f"{win_rate_text(result.evaluation).strip()}\n"
        + "".join(f"{name.capitalize()}: {each['win_rate']:.1%}\n" for name, each in result.controls.items())
        + (f"Its discovered maneuvers are in {playbook_of(out)}.\n" if discover else "")
        + f"The table has seen {result.table.games:,} games, and is in {out}."
        + (f" Its report is {result.report}." if result.report else "")
    )
    print_result(as_json, {**result.to_dict(), "out": str(out)}, text)
    show_in_browser(result.report or out, browser and not as_json)
