"""The `export` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import print_result


def export(
    to: Annotated[str, Option(metavar="TARGET", help="godot, unity, gdscript, csharp, lua or python.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write in, or a Godot or Unity project.")],
    squad: Annotated[
        str | None,
        Argument(metavar="FILE.squad", help="The tactics. With none, only the runtime is written."),
    ] = None,
    name: Annotated[
        str | None,
        Option(
            help="Squads of other names share a runtime.", show_default="tactics, or in a project its file's"
        ),
    ] = None,
    scenario: Annotated[
        str | None,
        Option(help="The squad's rules.", show_default="its run's, or for a `squad 1` file juggernaut"),
    ] = None,
    vectors: Annotated[int, Option(help="Decisions from real games, to check a copy by.")] = 1000,
    namespace: Annotated[str, Option(help="For C#.")] = "Fireteam",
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
    from fireteam.api.own_scenario import scenario_for

    rules = squad and (scenario or scenario_for(squad))
    loaded = options.scenario_from(rules, level, solid, floor, share, side, settings) if rules else None
    done = fireteam.export(
        squad,
        to=to,
        out=out,
        name=name,
        scenario=loaded,
        against=against,
        vectors=vectors,
        seed=seed,
        namespace=namespace,
    )
    lines = [f"Wrote the runtime in {out}."]
    if squad:
        lines = [
            f"Wrote {out / done.files[0]} and its runtime, by the rules of {rules}.",
            "Your game must serve these calls and fields, which the manual's pages on exports explain:",
            *(f"  {call:<10}  {reason}" for call, reason in done.needs.items()),
            f"To check {done.vectors:,} decisions against the simulator's, run this in {out}: {done.check}",
        ]
    print_result(as_json, done.to_dict(), "\n".join(lines))
