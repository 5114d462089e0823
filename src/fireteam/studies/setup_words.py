"""What a study ran, in words that are worked out from its cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from fireteam.players import name_of
from fireteam.scenario.fields import LARGEST
from fireteam.search.method_table import METHODS, schedule_for
from fireteam.search.techniques import Techniques
from fireteam.studies.cells import SSRL
from fireteam.studies.claims.evidence import FEWEST_GAMES, FEWEST_RUNS
from fireteam.studies.findings import Findings, PartFindings, Sample
from fireteam.studies.labels import bundles, dotted_keys, key_meaning, label_text, sharing_text
from fireteam.teams.generic import GENERIC
from fireteam.training.learning import DEFAULT_GAMES
from fireteam.viewer import report_words
from fireteam.viewer.report_words import counted, goal_text, listed, player_meaning, player_text, sides_text

_SHARING = {
    True: "what one bot senses reaches its allies",
    False: "a bot knows only what it senses, and any orders or call-outs",
}
_MOST_LISTED = 10
_SMALL_SEARCH = 0.1  # Of the games that its method plays by default.


class Fact(NamedTuple):
    name: str
    values: list[str]  # More than one, if the cells differ.


def _is_generic(sample: Sample) -> bool:
    """Whether its runs are the generic teams, rather than repeats of one squad."""
    return len(sample.cell.runs) > 1 and sample.cell.runs[-1].number == 0


def _squad(sample: Sample) -> str:
    search, squad, extras = sample.recipe.search, sample.recipe.squad, sample.recipe.extras
    if _is_generic(sample):
        sharing = "share" if sample.shares else "do not share"
        return f"all the {player_meaning(GENERIC)}. They are not evolved, and they {sharing} what they sense"
    if search is None:
        assert squad
        return player_text(name_of(squad))
    if search.method == SSRL:
        return "a commanded team whose leader learns which maneuver to order in which situation"
    meaning = report_words.METHODS.get(search.method)
    start = f" from {name_of(extras.start)}" if extras.start else ""
    return f"evolved{start} by the method “{search.method}”" + (f", which {meaning}" if meaning else "")


def _training(sample: Sample) -> str:
    recipe = sample.recipe
    search = recipe.format_1_search if recipe.rules_version == 1 else recipe.search
    if search is None:
        return ""
    if search.method == SSRL:
        return f"{counted(search.games, 'game')} for each run"
    limits = [counted(search.generations, "generation")] if search.generations else []
    limits += [f"at most {counted(search.budget, 'game')}"] if search.budget else []
    aim = "" if search.target_win_rate is None else f", aiming at a win rate of {search.target_win_rate:.0%}"
    return f"{search.population:,} squads at {counted(search.games, 'game')} each, for {listed(limits)}{aim}"


def _opponent(sample: Sample) -> str:
    extras = sample.recipe.extras
    trained = listed(player_text(name_of(each)) for each in (sample.recipe.against, *extras.also_against))
    tested = extras.test_against
    return f"{trained} in training, and {player_text(name_of(tested))} in the test" if tested else trained


def _level(sample: Sample) -> str:
    extras = sample.recipe.extras
    first, *others = (
        f"“{each.level.title}” ({each.plan.width:,g} by {each.plan.height:,g})"
        for each in (sample.recipe.scenario, *extras.levels)
    )
    if extras.test_map:
        return f"{listed([first, *others[:-1]])} in training, and {others[-1]} in the test"
    return f"{first}, with {listed(others)} in training too" if others else first


def _view_distance(sample: Sample) -> str:
    distance = sample.recipe.scenario.own_side.view_distance
    return "unlimited" if distance >= LARGEST else f"{distance:g}"


def _size(sample: Sample) -> str:
    runs = counted(len(sample.results), "team" if _is_generic(sample) else "run")
    return f"{runs} in a cell, each tested on {counted(sample.recipe.test_games, 'fresh game')}"


_FACTS: dict[str, Callable[[Sample], str]] = {
    "Sides": lambda sample: sides_text(sample.recipe.scenario),
    "Level": _level,
    "Goal": lambda sample: goal_text(sample.recipe.scenario),
    "Squad": _squad,
    "Training": _training,
    "Opponent": _opponent,
    "Squad's field of view": lambda sample: f"{sample.recipe.scenario.own_side.field_of_view:g}°",
    "Squad's viewing distance": _view_distance,
    "Shared perception": lambda sample: f"{sharing_text(sample.shares)}: {_SHARING[sample.shares]}",
    "Size": _size,
}


def _distinct(texts: Iterable[str]) -> list[str]:
    found = list(dict.fromkeys(texts))
    more = len(found) - _MOST_LISTED
    return [*found[:_MOST_LISTED], f"{more:,} more"] if more > 0 else found


def _facts(samples: Sequence[Sample]) -> list[Fact]:
    return [Fact(name, _distinct(map(text_of, samples))) for name, text_of in _FACTS.items()]


def _stated(facts: Iterable[Fact]) -> list[Fact]:
    return [Fact(name, list(filter(None, values))) for name, values in facts if any(values)]


def common_facts(findings: Findings) -> list[Fact]:
    """What is the same in every cell."""
    return _stated(fact for fact in _facts(findings.samples) if len(fact.values) == 1)


def part_facts(found: PartFindings, common: list[Fact]) -> list[Fact]:
    """What a part adds to the common facts, and the keys that it changes."""
    own = _stated(fact for fact in _facts(found.samples) if fact not in common)
    return [*own, *_changed_keys(found), *_named_tables(found)]


def _changed_keys(found: PartFindings) -> Iterator[Fact]:
    cells = [dotted_keys(point) for point in found.part.points]
    for key in cells[0]:
        if all(key in keys for keys in cells):
            values = listed(_distinct(keys[key] for keys in cells), "or")
            meaning = "" if values[:1].isalpha() else key_meaning(key)  # A word speaks for itself.
            yield Fact(key, [f"{values}. {meaning}" if meaning else values])


def _named_tables(found: PartFindings) -> Iterator[Fact]:
    for axis in found.part.axes:
        if tables := bundles(found.part, axis):
            lines = (f"{label_text(axis, label)}: {keys or 'no change'}" for label, keys in tables.items())
            yield Fact(axis, _distinct(lines))


def played_text(findings: Findings) -> str:
    samples = findings.samples
    scenarios = [sample.recipe.scenario for sample in samples]
    sides, levels = (
        _distinct(map(sides_text, scenarios)),
        _distinct(f"“{each.level.title}”" for each in scenarios),
    )
    axes = _distinct(axis for found in findings.parts.values() for axis in found.part.axes)
    return f"The squad played the side {', or '.join(sides)}, on the level {listed(levels, 'or')}" + (
        f", with different values of {listed(axes)}." if axes else "."
    )


def size_text(findings: Findings) -> str:
    samples, results = findings.samples, findings.results.values()
    searched = [result.search_games for result in results if result.search_games]
    training = f" A run that trains played {_span(searched)} games first." if searched else ""
    return (
        f"It has {counted(len(samples), 'cell')}, or sets of settings, with "
        f"{_span(len(each.results) for each in samples)} runs in each. Every run was tested on "
        f"{_span(result.games for result in results)} fresh games, which it never trained on.{training}"
    )


def _span(counts: Iterable[int]) -> str:
    least, *_, most = sorted([*counts] * 2)
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"


def shortcomings(findings: Findings) -> Iterator[str]:
    """The ways in which a study is too small to be trusted."""
    samples = findings.samples
    if (runs := min(len(each.results) for each in samples)) < FEWEST_RUNS:
        yield f"A cell has only {counted(runs, 'run')}. It takes {FEWEST_RUNS} to see how runs differ."
    if (games := min(each.tally[1] for each in samples)) < FEWEST_GAMES:
        yield f"A cell has only {counted(games, 'fresh game')} in all, and needs {FEWEST_GAMES} or more."
    searches = {
        (each.results[0].search_games, _usual_games(each.recipe.search.method))
        for each in samples
        if each.recipe.search
    }
    if small := [(played, usual) for played, usual in searches if played < _SMALL_SEARCH * usual]:
        played, usual = min(small)
        yield (
            f"A run trained on only {counted(played, 'game')}, where the default is about {usual:,}. "
            "Its squad may be far weaker than a full search would find."
        )


def _usual_games(method: str) -> int:
    if method == SSRL:
        return DEFAULT_GAMES
    schedule = schedule_for(method, None, None, None, Techniques(), starts_strong=False)
    return schedule.cost * METHODS[method].default_generations
