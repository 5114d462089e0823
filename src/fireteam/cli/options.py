"""Arguments and options that commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import fireteam
from fireteam.core.outputs import CSV, check_output

if TYPE_CHECKING:
    from fireteam import Scenario
    from fireteam.scenario.loading import ScenarioLike

DEFAULT_OPPONENT = "the scenario's opponent"

ScenarioName = Annotated[
    str,
    Argument(
        metavar="SCENARIO",
        help="A TOML file, guards, breach, skirmish, raven, deathmatch-{4v4,5v5}, juggernaut, "
        "or juggernaut-fov{90,180}-view{50,200,350,500}.",
    ),
]
SquadName = Annotated[
    str,
    Argument(
        metavar="SQUAD",
        help="A .squad file, a learned table, a team file, a .policy, players, player:STYLE, "
        "desirability, influence, or command[:MANEUVER].",
    ),
]
TEAM_OPPONENT = "influence, or the scenario's stand-ins"
TeamOpponents = Annotated[
    list[str] | None,
    Option(
        metavar="SQUAD", help="Who plays the other sides. Repeat it for a mix.", show_default=TEAM_OPPONENT
    ),
]
Against = Annotated[
    str | None, Option(metavar="SQUAD", help="Who plays the other sides.", show_default=DEFAULT_OPPONENT)
]
Share = Annotated[
    bool | None,
    Option("--share/--no-share", help="Shared perception, overriding the scenario.", show_default=False),
]
Side = Annotated[
    str | None,
    Option(
        metavar="NAME", help="The side that SQUAD plays, and results are told from.", show_default="the first"
    ),
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a scenario value, as in sides.enemy.health=400."),
]
Map = Annotated[
    str | None, Option("--map", metavar="FILE", help="A level: a map file, or pillars, rooms or corridors.")
]
Solid = Annotated[
    list[str] | None, Option("--solid", metavar="LAYER", help="A map's layer of walls, LAYER:1,5-9, or none.")
]
Floor = Annotated[
    list[str] | None, Option("--floor", metavar="LAYER", help="A map's layer outside which all is wall.")
]
Seed = Annotated[int, Option(help="The same seed gives the same result on any machine.")]
StoredSeed = Annotated[
    int | None, Option(help="The same seed gives the same result on any machine.", show_default="0")
]
Jobs = Annotated[int | None, Option(help="Threads. They change no result.", show_default="every core")]
Budget = Annotated[int | None, Option(metavar="GAMES", help="The most that a search may play in all.")]
FreshGames = Annotated[int, Option("--games", help="Fresh games to play.")]
Browser = Annotated[bool, Option("--open/--no-open", help="From a terminal, show the page in a browser.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object, and nothing else, on stdout.")]


def check_csv(csv: Path | None) -> None:
    if csv:
        check_output(csv, CSV)


def settings_from(
    solid: list[str] | None, floor: list[str] | None, settings: list[str] | None
) -> dict[str, object]:
    from fireteam.scenario.toml import parse_setting

    layers = {key: names for key, names in (("level.solid", solid), ("level.floor", floor)) if names}
    return {**dict(map(parse_setting, settings or [])), **layers}


def scenario_from(
    name: "ScenarioLike",
    level: str | None,
    solid: list[str] | None,
    floor: list[str] | None,
    share: bool | None,
    side: str | None,
    settings: list[str] | None,
) -> "Scenario":
    return fireteam.load_scenario(
        name, map=level, share=share, side=side, settings=settings_from(solid, floor, settings)
    )
