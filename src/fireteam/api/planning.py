"""From a study's file to its runs. Whatever is wrong with any of them is found here, before one is played."""

from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from fireteam.api.learning import DEFAULT_GAMES, check_learnable, pupil_of
from fireteam.api.squads import is_named, player_of
from fireteam.core.errors import InputError, suggest, whole_number
from fireteam.core.files import files_noted
from fireteam.core.limits import MAX_GAMES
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
from fireteam.search.methods import METHODS
from fireteam.studies.cells import SSRL, Cell, Recipe, Run, Search
from fireteam.studies.reading import MOST_RUNS, Choices, Point, StudyFile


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

    choices = point.choices
    source = beside(choices.scenario, choices.scenario.lower() in PRESETS)
    level = choices.map and beside(choices.map, choices.map.lower() in SHIPPED)
    with files_noted() as files:
        rules = load_scenario(source, map=level, share=choices.share, settings=point.settings)
    against = player_of(beside(choices.against, is_named(choices.against)), rules)
    first, *others = rules.sides
    for side in others:
        check_fit(against, rules, side)
    search: Search | None = _search(choices, rules)
    if choices.squad and choices.method != SSRL:
        search = None
    recipe = Recipe(
        rules, rules.plan.fingerprint(), files, None, search, against, choices.test_games, choices.seed
    )
    name = choices.squad or (COMMAND if choices.method == SSRL else None)
    if name and name.lower() == GENERIC and not search:
        teams = (_adjusted(player_of(each, rules), point) for each in generic_names(rules))
        return [Run(replace(recipe, squad=team), 0) for team in teams]
    squad = _adjusted(player_of(beside(name, is_named(name)), rules) if name else None, point)
    if squad:
        check_fit(pupil_of(squad, rules) if search else squad, rules, first)
    recipe = replace(recipe, squad=squad)
    return [Run(recipe, number) for number in range(choices.runs)]


def _search(choices: Choices, rules: Scenario) -> Search:
    if choices.method == SSRL:
        check_learnable(rules)
        return Search(SSRL, choices.games or DEFAULT_GAMES)
    if choices.method not in METHODS:
        raise InputError(
            f"There is no method '{choices.method}'. {suggest(choices.method, [*METHODS, SSRL])}"
        )
    method = METHODS[choices.method]
    population = method.search.checked_population(
        method.population if choices.population is None else choices.population
    )
    games = whole_number("games", choices.games or method.games, 1, MAX_GAMES // population)
    return Search(choices.method, games, population, choices.generations, tuple(checked_sets(choices.nodes)))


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
