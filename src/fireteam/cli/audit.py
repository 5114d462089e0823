"""The `audit` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import fireteam
from fireteam.cli import options
from fireteam.cli.terminal import labelled_lines, print_result, show_in_browser, win_rate_text

if TYPE_CHECKING:
    from fireteam import Audit


def audit(
    scenario: options.ScenarioName,
    squad: options.SquadName,
    budget: Annotated[int, Option(metavar="GAMES", help="For the search for a counter.")] = 20_000,
    games: Annotated[int, Option(help="Fresh games against each opponent.")] = 500,
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Start that search from random trees alone.")
    ] = False,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For a page with a replay, and the counter.")
    ] = None,
    level: options.Map = None,
    solid: options.Solid = None,
    floor: options.Floor = None,
    share: options.Share = None,
    side: options.Side = None,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    browser: options.Browser = True,
    as_json: options.Json = False,
) -> None:
    """Try to break a squad, and report its worst case and how it feels."""
    loaded = options.scenario_from(scenario, level, solid, floor, share, side, settings)
    found = fireteam.audit(
        loaded, squad, budget=budget, games=games, seed=seed, from_scratch=from_scratch, out=out, jobs=jobs
    )
    counter = f"\n\nThe best counter found:\n\n{found.counter}" if found.counter else "\n"
    where = (
        f"{out / 'audit.html'} has a replay of its worst case."
        if out
        else "--out DIR saves a replay of its worst case."
    )
    print_result(as_json, found.to_dict(), f"{audit_text(found)}{counter}\n{where}")
    if out:
        show_in_browser(out / "audit.html", browser and not as_json)


def audit_text(found: "Audit") -> str:
    feel = found.feel
    habits = [
        ("reversals", f"{feel.reversals_per_minute:.1f} a minute"),
        ("huddling", f"{feel.huddling:.0%} of its life"),
        ("idling", f"{feel.idling:.0%} of a fight"),
        ("firing", f"at most {feel.most_firing} at once"),
    ]
    if feel.fight_seconds is not None:
        habits.append(
            ("pace", f"{feel.seconds_to_contact:.1f} s to first contact, then {feel.fight_seconds:.1f} s")
        )
    rates = labelled_lines([(name, win_rate_text(record)) for name, record in found.records.items()])
    return (
        f"At worst it wins {found.worst_win_rate:.1%}, against {found.worst_opponent}:\n{rates}\n"
        f"That took {found.games:,} games. A longer search for a counter may hold it to far less.\n\n"
        f"How it feels:\n{labelled_lines(habits)}" + "".join(f"\nWarning: {each}" for each in found.warnings)
    )
