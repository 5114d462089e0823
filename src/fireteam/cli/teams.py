"""The `tune` and `recognise` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import labelled_lines, print_error, print_result, progress, win_rate_text


def tune(
    scenario: options.ScenarioName,
    out: Annotated[Path, Option(metavar="FILE", help="The team file to write.")],
    team: Annotated[
        str, Argument(metavar="TEAM", help="influence, command[:MANEUVER] or a team file.")
    ] = "influence",
    budget: Annotated[int, Option(help="Games for the search.")] = 20_000,
    test_games: Annotated[int, Option(help="Fresh games, for the team before and after.")] = 400,
    against: options.TeamOpponents = None,
    level: options.Map = None,
    also_map: Annotated[
        list[str] | None, Option(metavar="FILE", help="Another level to tune on. Repeatable.")
    ] = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Tune a temperament, and a controller's maneuver, for a game."""
    loaded = options.scenario_from(scenario, level, solid, floor, share, side, settings)
    try:
        with progress("Game", budget, log=True) as report:
            result = fireteam.tune(
                loaded,
                team,
                out=out,
                budget=budget,
                test_games=test_games,
                seed=seed,
                against=against,
                also_maps=also_map or (),
                jobs=jobs,
                on_games=lambda done: report(done, ""),
            )
    except KeyboardInterrupt:
        print_error(f"Stopped. The best so far is in {out}, which you can tune further.")
        raise
    found = result.comparison
    rates = labelled_lines([("Tuned", win_rate_text(found.first)), ("Before", win_rate_text(found.second))])
    verdict = {"first": "better", "second": "worse", None: "not clearly better"}[found.better]
    text = f"{result.text}\nOn {found.first.games:,} fresh games:\n{rates}\n"
    text += f"The tuned team is {verdict}, and is in {out}."
    print_result(as_json, {**result.to_dict(), "out": str(out)}, text)


def recognise(
    scenario: options.ScenarioName,
    squad: options.SquadName,
    games: Annotated[int, Option(help="To watch.")] = 10,
    against: Annotated[
        str | None,
        Option(metavar="SQUAD", help="Who plays the other sides.", show_default=options.TEAM_OPPONENT),
    ] = None,
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Name the maneuvers that a team seems to play."""
    loaded = options.scenario_from(scenario, level, solid, floor, share, side, settings)
    found = fireteam.recognise(loaded, squad, games=games, seed=seed, against=against)
    columns = found.shares, found.shares_from_true_positions, found.ordered
    rows = [
        (name, "".join(f"{each[name]:>16.0%}" for each in columns))
        for name in sorted(found.shares, key=found.shares.__getitem__, reverse=True)
    ]
    heading = "".join(f"{title:>16}" for title in ("As enemies see", "True positions", "Ordered"))
    right = f"{found.accuracy:>16.0%}{found.accuracy_from_true_positions:>16.0%}"
    text = labelled_lines([("Maneuver", heading), *rows, ("Named rightly", right)])
    ending = f"In {found.spans:,} spans of 4 s, from {found.games:,} games."
    print_result(
        as_json,
        found.to_dict(),
        f"{text}\n{ending}" if found.spans else "The team was never in contact for a span.",
    )
