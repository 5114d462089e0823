"""From a study's file to its runs. Whatever is wrong with any of them is found here, before one is played."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from pathlib import Path

from pydantic import ValidationError

from fireteam.api.learning import DEFAULT_GAMES, check_learnable, pupil_of
from fireteam.api.ordering import check_method, starting_point
from fireteam.api.squads import is_named, player_of
from fireteam.api.venues import on_level
from fireteam.core.errors import InputError, suggest
from fireteam.doctrine.generic import GENERIC, generic_names
from fireteam.doctrine.settings import Brain
from fireteam.doctrine.teams import COMMAND, Team
from fireteam.level.readers import SHIPPED
from fireteam.match.lineups import Player, check_fit
from fireteam.scenario.complaints import complaint
from fireteam.scenario.loading import load_scenario
from fireteam.scenario.model import Scenario
from fireteam.scenario.presets import PRESETS
from fireteam.search.breeding import checked_sets
from fireteam.search.methods import DEFAULT_GENERATIONS, METHODS, schedule_for
from fireteam.search.techniques import checked_techniques
from fireteam.studies.cells import SSRL, Cell, Extras, Recipe, Run, Search
from fireteam.studies.choices import MOST_RUNS, Choices
from fireteam.studies.grids import Point
from fireteam.studies.reading import StudyFile


def plan_study(study: StudyFile) -> list[Cell]:
    points = [(part.name, point) for part in study.parts for point in part.points]
    if sum(point.choices.runs for _, point in points) > MOST_RUNS:
        raise InputError(f"{study.name}: it has more than the limit of {MOST_RUNS:,} runs.")
    cells = []
    for part, point in points:
        try:
            cells.append(Cell(part, point.labels, _runs(point, study.folder)))
        except InputError as error:
            place = [part and f"parts.{part}", *(f"{axis} = {label}" for axis, label in point.labels.items())]
            raise InputError(
                ": ".join(filter(None, [study.name, ", ".join(filter(None, place)), str(error)]))
            ) from None
    for each in study.parts:
        _check_contrasts([cell for cell in cells if cell.part == each.name], each.compare, study.name)
    return cells


def _check_contrasts(cells: list[Cell], axis: str | None, name: str) -> None:
    """Equal cells share their seeds, so a test between them would compare some runs with themselves."""
    seen: dict[tuple[str, ...], Cell] = {}
    for cell in cells:
        held = (label for each, label in cell.labels.items() if each != axis)
        twin = seen.setdefault((cell.runs[0].recipe.identity, *held), cell)
        if axis and twin is not cell:
            raise InputError(
                f"{name}: {axis} = {twin.labels[axis]} and {axis} = {cell.labels[axis]} play the same runs,"
                " so they cannot be compared. Is that key overridden, or unused by this squad or method?"
            )


def _runs(point: Point, folder: Path) -> list[Run]:
    def beside(name: str, is_built_in: bool) -> str:
        return name if is_built_in else str(folder / name.replace("\\", "/"))

    def level_at(name: str) -> str:
        return beside(name, name.lower() in SHIPPED)

    def player(name: str) -> Player:
        return player_of(beside(name, is_named(name)), rules)

    choices = point.choices
    source = beside(choices.scenario, choices.scenario.lower() in PRESETS)
    files = {}
    if True:
        level = choices.map and level_at(choices.map)
        rules = load_scenario(source, map=level, share=choices.share, settings=point.settings)
        levels = [on_level(rules, level_at(name)) for name in (*choices.also_maps, choices.test_map) if name]
    extras = _extras(choices, rules, levels, player)
    against = player(choices.against)
    first, *others = rules.sides
    for opponent, side in product(filter(None, [against, extras.test_against, *extras.also_against]), others):
        check_fit(opponent, rules, side)
    search: Search | None = _search(point, rules, extras)
    if choices.squad and choices.method != SSRL:
        search = None
    if search is None or search.method == SSRL:
        if extras.test_against or extras.test_map:
            raise InputError("test_against and test_map are for what evolves. Use against and map.")
        extras = Extras()
    recipe = Recipe(
        rules,
        rules.plan.fingerprint(),
        files,
        None,
        search,
        against,
        choices.test_games,
        choices.seed,
        extras=extras,
    )
    name = choices.squad or (COMMAND if choices.method == SSRL else None)
    if name and name.lower() == GENERIC and not search:
        teams = (_adjusted(player_of(each, rules), point) for each in generic_names(rules))
        return [Run(replace(recipe, squad=team), 0) for team in teams]
    squad = _adjusted(player(name) if name else None, point)
    if squad:
        check_fit(pupil_of(squad, rules) if search else squad, rules, first)
    recipe = replace(recipe, squad=squad)
    return [Run(recipe, number) for number in range(choices.runs)]


def _extras(
    choices: Choices, rules: Scenario, levels: list[Scenario], player: Callable[[str], Player]
) -> Extras:
    start, _ = starting_point(player(choices.start) if choices.start else None, choices.fixed, rules)
    maps = [str(each.level.map) for each in levels]
    return Extras(
        start=start,
        also_against=tuple(map(player, choices.also_against)),
        test_against=player(choices.test_against) if choices.test_against else None,
        also_maps=tuple(maps[: len(choices.also_maps)]),
        test_map=maps[-1] if choices.test_map else None,
        levels=tuple(each.plan.fingerprint() for each in levels),
    )


def _search(point: Point, rules: Scenario, extras: Extras) -> Search:
    choices = point.choices
    if choices.method == SSRL:
        check_learnable(rules)
        return Search(SSRL, choices.games or DEFAULT_GAMES)
    if choices.method not in METHODS:
        raise InputError(
            f"There is no method '{choices.method}'. {suggest(choices.method, [*METHODS, SSRL])}"
        )
    techniques = checked_techniques(point.techniques)
    check_method(choices.method, extras.start, choices.target_win_rate, point.techniques)
    schedule = schedule_for(
        choices.method, choices.population, choices.games, choices.budget, techniques, bool(extras.start)
    )
    return Search(
        choices.method,
        schedule.games,
        schedule.population,
        choices.generations or (0 if choices.budget else DEFAULT_GENERATIONS[choices.method]),
        tuple(checked_sets(choices.nodes)),
        choices.budget,
        techniques.model_dump(exclude_defaults=True),
        choices.fixed,
        choices.target_win_rate,
        choices.jitter,
        choices.front,
    )


def _adjusted(player: Player | None, point: Point) -> Player | None:
    """With the study's `team` keys laid over each of its brains."""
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
