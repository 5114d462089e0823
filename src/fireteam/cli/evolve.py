"""The `demo` and `evolve` commands."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import fireteam
from fireteam.cli import options
from fireteam.cli.audit import audit_text
from fireteam.cli.terminal import (
    labelled_lines,
    print_error,
    print_result,
    progress,
    show_in_browser,
    win_rate_text,
)

if TYPE_CHECKING:
    from fireteam import Evolution, Generation, Scenario

_PAPERS_GAME = "juggernaut"
_DEMO_GENERATIONS, _DEMO_ROUNDS = 160, 9
_OWN = "own"


def demo(
    preset: Annotated[
        str, Argument(metavar="[PRESET]", help="juggernaut, guards, breach or skirmish.")
    ] = _PAPERS_GAME,
    out: Annotated[
        Path | None, Option(help="The run's folder.", show_default="runs/demo-SEED, or runs/PRESET-SEED")
    ] = None,
    generations: Annotated[
        int | None,
        Option(
            help="In all. Raise it to carry a run on.",
            show_default=f"{_DEMO_GENERATIONS}, or a league's {_DEMO_ROUNDS}",
        ),
    ] = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    browser: options.Browser = True,
    as_json: options.Json = False,
) -> None:
    """Evolve five weak agents to beat one strong enemy, or a squad for another preset, and audit it."""
    scenario = fireteam.load_scenario(preset)
    if generations is None:
        generations = _DEMO_ROUNDS if scenario.opponent == "players" else _DEMO_GENERATIONS
    name = "demo" if preset.lower() == _PAPERS_GAME else Path(preset).stem.lower()
    folder = out or Path("runs", f"{name}-{seed}")
    _run(scenario, folder, as_json, browser, generations=generations, unseen=True, seed=seed, jobs=jobs)


def evolve(
    scenario: options.ScenarioName,
    out: Annotated[Path, Option(metavar="DIR", help="The run's folder. The same command resumes in it.")],
    method: Annotated[
        str | None,
        Option(
            help="The search: race, league, numbers, or the GP paper's own, paper.",
            show_default="league against players, else race",
        ),
    ] = None,
    population: Annotated[
        int | None, Option(help="Teams in a generation.", show_default="150, or the paper's 100")
    ] = None,
    generations: Annotated[
        int | None,
        Option(help="In all. Raise it to carry a run on.", show_default="400, or the paper's 100"),
    ] = None,
    games: Annotated[
        int | None, Option(help="For each team in a generation.", show_default="up to 16, or the paper's 20")
    ] = None,
    budget: options.Budget = None,
    time_limit: Annotated[
        float | None, Option(metavar="SECONDS", help="Start no more generations after this long.")
    ] = None,
    start: Annotated[
        str | None,
        Option("--from", metavar="SQUAD", help="A .squad file to improve, or any other brain to distil."),
    ] = None,
    fixed: Annotated[
        list[str] | None,
        Option(
            "--fixed", metavar="AGENT", help="An agent of it to leave alone, by name or number. Repeatable."
        ),
    ] = None,
    only_numbers: Annotated[
        bool, Option("--only-numbers", help="Tune its constants and weights, and keep the rest of its text.")
    ] = False,
    target_win_rate: Annotated[
        float | None, Option(metavar="SHARE", help="Find a squad that wins this often, from 0 to 1.")
    ] = None,
    nodes: Annotated[
        list[str] | None,
        Option(
            metavar="SET",
            help="More nodes to search with: cover, callouts, influence, tactical or all.",
            show_default="tactical against players",
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        Option(
            metavar="SQUAD",
            help="Who plays the other sides. Repeat it for several.",
            show_default=options.DEFAULT_OPPONENT,
        ),
    ] = None,
    levels: Annotated[
        list[str] | None,
        Option(
            "--map",
            metavar="FILE",
            help=f"A map file, a shipped level, or the scenario's {_OWN}. Repeatable.",
        ),
    ] = None,
    jitter: Annotated[
        float | None,
        Option(
            metavar="DISTANCE",
            help="How far starts and items move, in the rules' lengths.",
            show_default="0, or 4 body radii in a league",
        ),
    ] = None,
    test_games: Annotated[
        int | None, Option(help="Fresh games on which the winner is tested.", show_default="1000")
    ] = None,
    unseen: Annotated[
        bool, Option(help="Also audit it briefly, and test it on a shipped level that it never met.")
    ] = True,
    test_against: Annotated[
        str | None, Option(metavar="SQUAD", help="An opponent that it never meets, to test it against.")
    ] = None,
    test_map: Annotated[str | None, Option(metavar="FILE", help="That level, if not a shipped one.")] = None,
    front: Annotated[bool, Option(help="Also cut it down to smaller squads, in DIR/front.")] = True,
    log_games: Annotated[
        bool, Option("--log-games", help="Also write the generations' games to games.csv.")
    ] = False,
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
    """Evolve a squad, and write DIR/best.squad and DIR/report.html."""
    first_level, *also_maps = sorted(dict.fromkeys(levels or [_OWN]), key=lambda name: name != _OWN)
    _run(
        options.scenario_from(
            scenario, None if first_level == _OWN else first_level, solid, floor, share, side, settings
        ),
        out,
        as_json,
        browser,
        method=method,
        population=population,
        generations=generations,
        games=games,
        budget=budget,
        time_limit=time_limit,
        start=start,
        fixed=fixed or None,
        only_numbers=only_numbers,
        target_win_rate=target_win_rate,
        nodes=nodes or None,
        against=against or None,
        also_maps=also_maps or None,
        jitter=jitter,
        test_games=test_games,
        unseen=unseen,
        test_against=test_against,
        test_map=test_map,
        front=front,
        log_games=log_games or None,
        seed=seed,
        jobs=jobs,
    )


def _run(scenario: "Scenario", out: Path, as_json: bool, browser: bool, **choices: Any) -> None:
    try:
        with _following(choices, scenario, out) as show:
            run = fireteam.evolve(scenario, out=out, on_generation=show, **choices)
    except (KeyboardInterrupt, OSError):
        print_error(f"Stopped. Finished generations are in {out}, and the same command resumes.")
        raise
    print_result(as_json, {**run.to_dict(), "out": str(out)}, _account(run, out))
    show_in_browser(out / "report.html", browser and not as_json)


@contextmanager
def _following(
    choices: dict[str, Any], scenario: "Scenario", out: Path
) -> Iterator[Callable[["Generation"], None]]:
    """Progress toward the run's limit, or the first of several."""
    from fireteam.search.method_table import METHODS, NUMBERS, RACE, usual_method
    from fireteam.storage.run_folder import games_before

    generations, budget, seconds = map(choices.get, ("generations", "budget", "time_limit"))
    started = time.monotonic()
    is_made_to_order = any(choices.get(key) is not None for key in ("start", "target_win_rate"))
    usual = usual_method(choices.get("against") or [scenario.opponent], is_made_to_order)
    name = NUMBERS if choices.get("only_numbers") else choices.get("method") or usual
    method = METHODS.get(name.lower(), METHODS[RACE])
    unit, total = "Generation", generations or method.default_generations
    if not generations and budget:
        unit, total = "Game", budget
    elif not generations and seconds and 0 < seconds < math.inf:
        unit, total = "Second", math.ceil(seconds)
    played = 0
    with progress(unit, total, log=True) as report:

        def show(row: "Generation") -> None:
            nonlocal played
            played = (played or games_before(out, row.generation)) + row.games
            done = {
                "Generation": row.generation + 1,
                "Game": played,
                "Second": int(time.monotonic() - started),
            }[unit]
            report(min(done, total), f"teams win {row.mean_win_rate:.0%}, the best {row.best_win_rate:.0%}")

        yield show


def _account(run: "Evolution", out: Path) -> str:
    rates = [
        ("evolved squad", win_rate_text(run.evaluation)),
        ("generation 0's best", win_rate_text(run.first_generation)),
        ("desirability squad", win_rate_text(run.baseline)),
    ]
    rates[1:1] = [("the squad it began from", win_rate_text(run.start))] if run.start else []
    tables = {
        f"Win rates on {run.evaluation.games:,} fresh games, under rules version {run.rules_version}": rates,
        "By opponent and level": [(each.label, win_rate_text(each.evaluation)) for each in run.pairings],
        f"By size, in {out / 'front'}": [
            (f"{each.squad.size} nodes, {each.lines} lines", win_rate_text(each.evaluation))
            for each in run.front
        ],
    }
    figures = "".join(f"{title}:\n{labelled_lines(rows)}\n\n" for title, rows in tables.items() if rows)
    figures += f"A short audit. {audit_text(run.audit)}\n\n" if run.audit else ""
    return (
        f"{run.squad}\n{figures}"
        f"The search played {run.games:,} games in {run.cpu_seconds:.0f} CPU-seconds. "
        f"The squad is in {out / 'best.squad'}, and its report in {out / 'report.html'}."
    )
