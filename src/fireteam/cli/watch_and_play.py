"""The `watch` and `play` commands."""

import os
import sys
import time
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import print_error, print_result, show_in_browser

if TYPE_CHECKING:
    from fireteam import Replay

_NAP_SECONDS = 0.2  # A Ctrl-C that reaches another thread is only noticed between naps.


def watch(
    scenario: options.ScenarioName,
    squad: options.SquadName,
    out: Annotated[Path, Option(metavar="FILE", help="A .html page, or a .gif.")] = Path("replay.html"),
    seed: Annotated[
        int, Option(help="The game's own, as in evaluate's CSV. With --typical, evaluate's.")
    ] = 0,
    typical: Annotated[
        str | None, Option(metavar="RESULT", help="Find a typical win, loss or draw of the squad's.")
    ] = None,
    games: Annotated[int, Option(help="Fresh games in which to look for it.")] = 200,
    start: Annotated[float, Option(metavar="SECONDS", help="Where the page or the GIF begins.")] = 0.0,
    against: options.Against = None,
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    jobs: options.Jobs = None,
    browser: options.Browser = True,
    as_json: options.Json = False,
) -> None:
    """Record one game, with what each bot believed and why it acted."""
    from fireteam.viewer.replay import check_replay_name

    check_replay_name(out)
    loaded = options.scenario_from(scenario, level, solid, floor, share, side, settings)
    replay = fireteam.watch(
        loaded, squad, seed=seed, typical=typical, games=games, against=against, jobs=jobs
    )
    replay.save(out, start=start)
    print_result(
        as_json, {**replay.to_dict(), "out": str(out)}, f"{_account(replay)} The replay is in {out}."
    )
    show_in_browser(out, browser and not as_json)


def play(
    scenario: options.ScenarioName,
    squad: options.SquadName,
    port: Annotated[int, Option(help="On this machine only.", show_default="any free one")] = 0,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Keep each game's replay: here, then numbered beside it.")
    ] = None,
    against: Annotated[
        str | None,
        Option(metavar="SQUAD", help="Who plays the bots beside you.", show_default=options.DEFAULT_OPPONENT),
    ] = None,
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    browser: options.Browser = True,
    as_json: options.Json = False,
) -> None:
    """Fight a squad yourself, in the browser, until Ctrl-C."""
    from fireteam.viewer.replay import check_replay_name

    def report(replay: "Replay") -> None:
        print_error(_account(replay))
        try:
            if out:
                replay.save(file := _free_name(out))
                print_error(f"The replay is in {file}.")
        except (OSError, fireteam.InputError) as error:  # The page still has it, so play goes on.
            print_error(f"error: {error}")

    if out:
        check_replay_name(out)
    loaded = options.scenario_from(scenario, level, solid, floor, share, side, settings)
    with (
        suppress(KeyboardInterrupt),
        fireteam.play(loaded, squad, seed=seed, against=against, port=port, on_game=report) as fight,
    ):
        print_result(as_json, {"url": fight.url}, f"Play at {fight.url} and stop with Ctrl-C.")
        sys.stdout.flush()
        show_in_browser(fight.url, browser and not as_json)
        while True:
            time.sleep(_NAP_SECONDS)


def _free_name(first: Path) -> Path:
    """The first of `game.html`, `game-2.html` and so on that no file has."""
    numbered = (first.with_stem(f"{first.stem}-{number}") for number in count(2))
    return next(name for name in chain([first], numbered) if not os.path.lexists(name))


def _account(replay: "Replay") -> str:
    row = replay.to_dict()
    return f"Game {row['seed']} is a {row['result']} for the squad, after {row['ticks']:,} ticks."
