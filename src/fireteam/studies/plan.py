"""From a study's file to its runs. Whatever is wrong with any of them is found here, before one is played."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import product

from pydantic import ValidationError

from fireteam.core.errors import InputError, suggest
from fireteam.match.lineups import Player, check_fit
from fireteam.players import player_of
from fireteam.scenario.error_messages import complaint
from fireteam.scenario.model import Scenario
from fireteam.search.method_table import (
    METHODS,
    NUMBERS,
    RACE,
    check_method,
    schedule_for,
    starts_strong,
    usual_jitter,
)
from fireteam.search.techniques import checked_techniques
from fireteam.storage import format_1
from fireteam.studies.cells import SSRL, Cell, Extras, Recipe, Run, Search
from fireteam.studies.choices import MOST_RUNS, Choices
from fireteam.studies.grids import Point
from fireteam.studies.reading import StudyFile
from fireteam.studies.sources import Sources
from fireteam.teams.generic import GENERIC, generic_names
from fireteam.teams.settings import Brain
from fireteam.teams.team import COMMAND, Team
from fireteam.training.learning import DEFAULT_GAMES, check_learnable, pupil_of
from fireteam.training.node_sets import named_sets, usual_sets
from fireteam.training.start_squad import starting_point


def plan_study(study: StudyFile, sources: Sources | None = None) -> list[Cell]:
    sources = sources or Sources(study.folder)
    points = [(part.name, point) for part in study.parts for point in part.points]
    _check_size(study.name, points, sources)
    cells = []
    for part, point in points:
        with _naming(study.name, part, point):
            cells.append(Cell(part, point.labels, _runs(point, sources, study.every_set)))
    for each in study.parts:
        _check_contrasts([cell for cell in cells if cell.part == each.name], each.compare, study.name)
    return cells


@contextmanager
def _naming(study: str, part: str, point: Point) -> Iterator[None]:
    """Prefix any InputError with the study, the part and the cell that it is about."""
    try:
        yield
    except InputError as error:
        place = [part and f"parts.{part}", *(f"{axis} = {label}" for axis, label in point.labels.items())]
        raise InputError(
            ": ".join(filter(None, [study, ", ".join(filter(None, place)), str(error)]))
        ) from None


def _is_generic(choices: Choices) -> bool:
    return (choices.squad or "").lower() == GENERIC and choices.method != SSRL


def _check_size(study: str, points: list[tuple[str, Point]], sources: Sources) -> None:
    """Refuse a study with too many runs, before any run is built.

    Only the scenarios of generic teams are read, since the number of such teams depends on the weapons.
    """
    runs = sum(point.choices.runs for _, point in points if not _is_generic(point.choices))
    for part, point in points:
        if runs <= MOST_RUNS and _is_generic(point.choices):
            with _naming(study, part, point):
                runs += len(generic_names(sources.levels_of(point)[0]))
    if runs > MOST_RUNS:
        raise InputError(f"{study}: it has more than the limit of {MOST_RUNS:,} runs.")


def _check_contrasts(cells: list[Cell], axis: str | None, name: str) -> None:
    """Refuse to compare two identical cells.

    They share their seeds, so runs would be tested against themselves.
    """
    seen: dict[tuple[str, ...], Cell] = {}
    for cell in cells:
        held = (label for each, label in cell.labels.items() if each != axis)
        recipe = cell.runs[0].recipe
        # Cells that differ only in a dropped technique are alike now, but their stored runs are not.
        switches = recipe.format_1_search.techniques if recipe.format_1_search else {}
        twin = seen.setdefault((recipe.identity, *switches, *held), cell)
        if axis and twin is not cell:
            raise InputError(
                f"{name}: {axis} = {twin.labels[axis]} and {axis} = {cell.labels[axis]} play the same runs,"
                " so they cannot be compared. Is that key overridden, or unused by this squad or method?"
            )


def _runs(point: Point, sources: Sources, every_set: Sequence[str]) -> list[Run]:
    choices = point.choices
    scenario, *levels = sources.levels_of(point)
    player = partial(sources.player, scenario=scenario)
    extras = _extras(choices, scenario, levels, player)
    against = player(choices.against or scenario.opponent)
    first, others = scenario.side_name, scenario.other_sides
    for opponent, side in product(filter(None, [against, extras.test_against, *extras.also_against]), others):
        check_fit(opponent, scenario, side)
    search: Search | None = _search(point, scenario, extras, every_set)
    if choices.squad and choices.method != SSRL:
        search = None
    if search is None or search.method == SSRL:
        if extras.test_against or extras.test_map:
            raise InputError("test_against and test_map are for what evolves. Use against and map.")
        extras = Extras(also_against=extras.also_against if search else ())
    recipe = Recipe(scenario, None, search, against, choices.test_games, choices.seed)
    recipe = replace(recipe, extras=extras, format_1_search=search and _as_in_format_1(search, point))
    name = choices.squad or (COMMAND if choices.method == SSRL else None)
    if _is_generic(choices):
        teams = (_adjusted(player_of(each, scenario), point) for each in generic_names(scenario))
        return [Run(replace(recipe, squad=team), 0) for team in teams]
    squad = _adjusted(player(name) if name else None, point)
    if squad:
        check_fit(pupil_of(squad, scenario) if search else squad, scenario, first)
    recipe = replace(recipe, squad=squad)
    return [Run(recipe, number) for number in range(choices.runs)]


def _extras(
    choices: Choices, scenario: Scenario, levels: list[Scenario], player: Callable[[str], Player]
) -> Extras:
    source = player(choices.start) if choices.start else None
    start, _ = starting_point(source, choices.fixed, scenario, keeps_text=choices.method == NUMBERS)
    return Extras(
        start=start,
        also_against=tuple(map(player, choices.also_against)),
        test_against=player(choices.test_against) if choices.test_against else None,
        also_maps=tuple(levels[: len(choices.also_maps)]),
        test_map=levels[-1] if choices.test_map else None,
    )


def _search(point: Point, scenario: Scenario, extras: Extras, every_set: Sequence[str]) -> Search:
    choices = point.choices
    if choices.method == SSRL:
        check_learnable(scenario)
        return Search(SSRL, choices.games or DEFAULT_GAMES)
    if choices.method not in METHODS:
        raise InputError(
            f"There is no method '{choices.method}'. {suggest(choices.method, [*METHODS, SSRL])}"
        )
    techniques = checked_techniques(point.techniques)
    check_method(choices.method, extras.start, choices.target_win_rate, point.techniques)
    nodes = _node_sets(choices, scenario, every_set)
    schedule = schedule_for(
        choices.method,
        choices.population,
        choices.games,
        choices.budget,
        techniques,
        starts_strong(extras.start, nodes),
    )
    return Search(
        choices.method,
        schedule.games,
        schedule.population,
        choices.generations or (0 if choices.budget else METHODS[choices.method].default_generations),
        tuple(nodes),
        choices.budget,
        techniques.model_dump(exclude_defaults=True),
        choices.fixed,
        choices.target_win_rate,
        choices.jitter if "jitter" in choices.model_fields_set else usual_jitter(choices.method, scenario),
        choices.front,
    )


def _as_in_format_1(search: Search, point: Point) -> Search:
    choices = point.choices
    if search.method == RACE:
        search = replace(search, techniques=format_1.changed_techniques(point.techniques))
        population, games = format_1.race_sizes(choices.budget, has_start=bool(choices.start))
        search = replace(search, population=choices.population or population, games=choices.games or games)
    sets = named_sets(choices.nodes or (), format_1.NODE_SETS) if search.nodes else ()
    return replace(search, nodes=tuple(sets))


def _node_sets(choices: Choices, scenario: Scenario, every_set: Sequence[str]) -> list[str]:
    if choices.nodes is None:
        return usual_sets([choices.against or scenario.opponent, *choices.also_against])
    return named_sets(choices.nodes, every_set)


def _adjusted(player: Player | None, point: Point) -> Player | None:
    """The player with the study's `team` keys applied to each of its brains."""
    if not point.team:
        return player
    if not isinstance(player, Team) or "brain" in point.team:
        raise InputError(
            "team: its keys change the settings of a built-in squad or a team file. Name one as squad."
        )

    def changed(brain: Brain) -> Brain:
        keys = brain.model_dump()
        for key, value in point.team.items():
            table, _, name = key.partition(".")
            if name and isinstance(keys.get(table), dict):
                keys[table][name] = value
            else:
                keys[key] = value
        try:
            return Brain.model_validate(keys)
        except ValidationError as error:
            raise InputError(f"team.{complaint(error, Brain)}") from None

    apart = {number: changed(brain) for number, brain in player.apart.items()}
    team = replace(player, common=changed(player.common), apart=apart)
    for key, problem in team.problems():
        raise InputError(f"team.{key}: {problem}")
    return team
