"""The `roles` and `study` commands."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import Report, labelled_lines, print_error, print_result, progress, show_in_browser

if TYPE_CHECKING:
    from fireteam import Roles, Study

_BAR_LENGTH = 8
_COLUMN = 15
_AGENTS_IN_A_ROW = 5
_FILES = "the file's"


def roles(
    scenario: options.ScenarioName,
    squad: options.SquadName,
    games: options.FreshGames = 1000,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a row for each game and agent.")
    ] = None,
    against: options.Against = None,
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    jobs: Annotated[int | None, Option(hidden=True)] = None,  # Unused: scripts pass one --jobs to all.
    as_json: options.Json = False,
) -> None:
    """Say which agents are decoys, attackers, evaders and so on."""
    loaded = options.scenario_from(scenario, level, solid, floor, share, side, settings)
    options.check_csv(csv)
    with progress("Game", games) as report:
        found = fireteam.roles(
            loaded, squad, games=games, seed=seed, against=against, on_games=lambda done: report(done, "")
        )
    if csv:
        found.save_csv(csv)
    print_result(as_json, found.to_dict(), f"{squad} in {scenario}: {found}.\n\n{_chart(found)}")


def _chart(found: "Roles") -> str:
    def bar(agent: int, role: str) -> str:
        share = found.agents[agent][role]
        return f"{share:.2f}{'*' if found.leading[agent] == role else ' '}{'█' * round(share * _BAR_LENGTH)}"

    blocks = []
    for first in range(0, len(found.names), _AGENTS_IN_A_ROW):
        agents = range(len(found.names))[first : first + _AGENTS_IN_A_ROW]
        rows = [("", [found.names[agent][: _COLUMN - 1] for agent in agents])]
        rows += [(role.replace("_", " "), [bar(agent, role) for agent in agents]) for role in found.agents[0]]
        blocks.append(
            labelled_lines(
                [(label, "".join(cell.ljust(_COLUMN) for cell in cells).rstrip()) for label, cells in rows]
            )
        )
    return "\n\n".join(blocks)


def study(
    source: Annotated[
        str,
        Argument(
            metavar="NAME_OR_FILE",
            help="shared-perception, influence-vectors, a TOML file, or a study's folder.",
        ),
    ],
    out: Annotated[Path, Option(metavar="DIR", help="The study's folder. The same command resumes in it.")],
    runs: Annotated[
        int | None, Option(help="In each cell. Raise it to add more.", show_default=_FILES)
    ] = None,
    population: Annotated[int | None, Option(help="Teams in a generation.", show_default=_FILES)] = None,
    generations: Annotated[int | None, Option(help="Of each search.", show_default=_FILES)] = None,
    games: Annotated[
        int | None,
        Option(help="For each team in a generation, or in all if none evolves.", show_default=_FILES),
    ] = None,
    budget: options.Budget = None,
    test_games: Annotated[int | None, Option(help="Fresh games for each run.", show_default=_FILES)] = None,
    seed: Annotated[int | None, Option(help="From which the runs' are drawn.", show_default=_FILES)] = None,
    jobs: Annotated[int | None, Option(help="Local processes.", show_default="every core")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    browser: options.Browser = True,
    as_json: options.Json = False,
) -> None:
    """Play a grid of runs, and write its statistics and its report."""
    bars: list[Report] = []
    with ExitStack() as held:

        def show(done: int, total: int) -> None:
            if not bars:
                bars.append(held.enter_context(progress("Run", total, log=True)))
            bars[0](done, "")

        try:
            found = fireteam.study(
                source,
                out=out,
                runs=runs,
                population=population,
                generations=generations,
                games=games,
                budget=budget,
                test_games=test_games,
                seed=seed,
                jobs=jobs,
                scheduler=scheduler,
                on_runs=show,
            )
        except (KeyboardInterrupt, OSError):
            print_error(f"Stopped. Finished runs are in {out}, and the same command resumes.")
            raise
    print_result(as_json, {**found.to_dict(), "out": str(out)}, _account(found))
    show_in_browser(found.report, browser and not as_json)


def _account(found: "Study") -> str:
    rows = []
    for cell in found.tables["cells"]:
        place = [
            f"{key.removeprefix('grid.')}={value}" for key, value in cell.items() if "." in key and value
        ]
        figures = "{win_rate:6.1%}  ({win_rate_low:.1%} to {win_rate_high:.1%}), runs: {runs}".format(**cell)
        rows.append((" ".join([str(cell["part"]), *place]).strip(), figures))
    verdicts = [claim["holds"] for claim in found.tables["claims"]]
    tally = "Of the paper's claims, {} hold, {} do not, and {} are undecided. "
    claims = tally.format(*map(verdicts.count, (True, False, None))) if verdicts else ""
    return (
        f"Mean win rates on fresh games, with 95% intervals, under rules version {found.rules_version}:\n"
        f"{labelled_lines(rows)}\n\n"
        f"{claims}The report is {found.report}, with CSV files beside it.\nDigest: {found.digest}"
    )
