"""The `serve`, `bot` and `doom` commands."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import print_result, progress
from fireteam.core.addresses import GAMEBOTS_PORT, LOOPBACK

if TYPE_CHECKING:
    from fireteam import Replay


Listen = Annotated[
    str, Option(metavar="ADDRESS", help="Any but loopback needs serve's --password, or bot's --secret.")
]
Password = Annotated[str, Option(envvar="FIRETEAM_PASSWORD", help="The server's secret.", show_default=False)]
Out = Annotated[Path | None, Option(metavar="FILE", help="Write the replay here.")]


def serve(
    scenario: options.ScenarioName,
    port: Annotated[int, Option(help="0 takes a free one.")] = GAMEBOTS_PORT,
    clients: Annotated[
        int | None, Option(help="To wait for.", show_default="as many as its side has bots")
    ] = None,
    lockstep: Annotated[
        bool, Option("--lockstep", help="Wait for each client's PING after a batch, and not for the clock.")
    ] = False,
    squad: Annotated[
        str, Option("--squad", metavar="SQUAD", help="Who plays the free seats of its side.")
    ] = "desirability",
    against: options.Against = None,
    out: Out = None,
    listen: Listen = LOOPBACK,
    password: Password = "",
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Host one game over GameBots, for bots in any language."""
    _check(out)
    replay = fireteam.serve(
        options.scenario_from(scenario, level, solid, floor, share, side, settings),
        port=port,
        clients=clients,
        lockstep=lockstep,
        squad=squad,
        against=against,
        seed=seed,
        listen=listen,
        password=password,
    )
    _report(replay, out, as_json)


def bot(
    scenario: options.ScenarioName,
    squad: options.SquadName,
    server: Annotated[str, Option(metavar="[HOST:]PORT", help="A GameBots server.")] = str(GAMEBOTS_PORT),
    team: Annotated[
        int | None, Option(help="The scenario's side, from 0.", show_default="that of --side")
    ] = None,
    number: Annotated[int, Option(help="Which bot of that side, from 1.")] = 1,
    radio: Annotated[
        list[str] | None,
        Option(
            metavar="[HOST:]PORT",
            help="Once for each bot of the team.",
            show_default="the server's port + 100 on",
        ),
    ] = None,
    listen: Listen = LOOPBACK,
    secret: Annotated[
        str, Option(envvar="FIRETEAM_SECRET", help="Shared by the team, for its radio.", show_default=False)
    ] = "",
    password: Password = "",
    operator: Annotated[
        str, Option(metavar="NAME", help="Whose chat to obey.", show_default="the team's")
    ] = "",
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Play one bot of a squad, for one game on a GameBots server."""
    done = fireteam.run_bot(
        options.scenario_from(scenario, None, None, None, share, side, settings),
        squad,
        server=server,
        team=team,
        number=number,
        radio=radio or (),
        listen=listen,
        secret=secret,
        password=password,
        operator=operator,
        seed=seed,
    )
    text = f"The game ended {done.score:g} : {done.enemy_score:g}. Deaths of {done.name}: {done.deaths}."
    print_result(as_json, done.to_dict(), text)


def doom(
    scenario: options.ScenarioName,
    squad: options.SquadName,
    skill: Annotated[int, Option(help="Of Doom's bots, from 0 to 100.")] = 50,
    minutes: Annotated[float, Option(help="Of game time.")] = 3.0,
    out: Out = Path("doom.html"),
    open_port: Annotated[
        bool, Option("--open-port", help="Play even if ViZDoom cannot be cut off from the network.")
    ] = False,
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: Annotated[int, Option(help="It does not repeat a match.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Play a squad against Doom's own bots, in ViZDoom."""
    _check(out)
    loaded = options.scenario_from(scenario, level, solid, floor, share, side, settings)
    with progress("Second", int(60 * minutes) if 0 < minutes < math.inf else 1, log=True) as report:
        replay = fireteam.doom(
            loaded,
            squad,
            skill=skill,
            minutes=minutes,
            seed=seed,
            open_port=open_port,
            on_second=lambda second: report(second, ""),
        )
    _report(replay, out, as_json)


def _check(out: Path | None) -> None:
    from fireteam.viewer.replay import check_replay_name

    if out:
        check_replay_name(out)


def _report(replay: "Replay", out: Path | None, as_json: bool) -> None:
    row = replay.to_dict()
    side = replay.outcome.scenario.side_name
    text = f"A {row['result']} for {side}, {row['score']:g} : {row['enemy_score']:g}."
    if out:
        replay.save(out)
        text += f" The replay is in {out}."
    print_result(as_json, {**row, "out": out and str(out)}, text)
