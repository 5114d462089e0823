"""The `export` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import print_result


def export(
    squad: Annotated[str, Argument(metavar="FILE.squad", help="The tactics to export.")],
    to: Annotated[str, Option(metavar="LANGUAGE", help="gdscript, csharp, lua or python.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write in.")],
    scenario: Annotated[
        str | None, Option(help="The squad's rules.", show_default="its run's, or juggernaut")
    ] = None,
    vectors: Annotated[int, Option(help="Decisions from real games, to check a copy by.")] = 1000,
    namespace: Annotated[str, Option(help="For C#. Two squads in one game need one each.")] = "Fireteam",
    against: options.Against = None,
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Write a squad as source code for a game engine."""
    from fireteam.api.export import scenario_for

    name = scenario or scenario_for(squad)
    loaded = options.scenario_from(name, level, solid, floor, share, side, settings)
    done = fireteam.export(
        squad,
        to=to,
        out=out,
        scenario=loaded,
        against=against,
        vectors=vectors,
        seed=seed,
        namespace=namespace,
    )
    lines = [
        f"Wrote {', '.join(done.files)} in {out}, by the rules of {name}.",
        f"To check {done.vectors:,} decisions against the simulator's, run this there: {done.check}",
    ]
    print_result(as_json, done.to_dict(), "\n".join(lines))
