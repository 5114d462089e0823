"""What a study's results come to: each cell's figures, and the tests between cells."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

from fireteam.analysis.differences import (
    Classification,
    Difference,
    classify,
    holm,
    mean_interval,
    welch_of_shares,
)
from fireteam.analysis.intervals import Interval, unpaired_difference, wilson
from fireteam.analysis.roles import BANDS, team_vector
from fireteam.storage.study_folder import RunResult
from fireteam.studies.cells import Cell, Recipe
from fireteam.studies.grids import Part
from fireteam.studies.reading import StudyFile

_SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Sample:
    """A cell with its results."""

    cell: Cell
    results: list[RunResult]

    @property
    def recipe(self) -> Recipe:
        """Its first run's. Only generic teams differ from run to run, and only in the squad."""
        return self.cell.runs[0].recipe

    @property
    def shares(self) -> bool:
        """Whether any of the squad's bots tells its allies what it senses."""
        scenario = self.recipe.scenario
        return any(
            scenario.radio.share if bot.share is None else bot.share for bot in scenario.own_side.members
        )

    @property
    def tally(self) -> tuple[int, int]:
        """The wins and the fresh games of all its runs."""
        return sum(run.wins for run in self.results), sum(run.games for run in self.results)

    @property
    def rates(self) -> list[float]:
        return [result.win_rate for result in self.results]

    @property
    def mean(self) -> float:
        return fmean(self.rates)

    @property
    def best(self) -> RunResult:
        return max(self.results, key=lambda result: result.win_rate)

    @property
    def best_ci95(self) -> tuple[float, float]:
        """The 95% interval of the best run's win rate.

        It leans high, since that run is the best of several.
        """
        return wilson(self.best.wins, self.best.games)

    @property
    def ci95(self) -> tuple[float, float]:
        """The 95% interval of the mean win rate over the runs, no narrower than the game count allows."""
        low, high = wilson(*self.tally)
        least, most = mean_interval(self.rates) if len(self.results) > 1 else (low, high)
        return max(min(low, least), 0.0), min(max(high, most), 1.0)

    @property
    def is_scored(self) -> bool:
        return self.recipe.scenario.objective.is_scored

    @property
    def scores(self) -> tuple[float, float]:
        return fmean(each.score for each in self.results), fmean(each.enemy_score for each in self.results)

    @property
    def draw_rate(self) -> float:
        return fmean(result.draws / result.games for result in self.results)

    @property
    def features(self) -> list[str]:
        """The name of each count in its team vectors."""
        return [f"{band} {role}" for role in self.results[0].roles for band in BANDS]

    @property
    def feature_roles(self) -> list[str]:
        """The role of each of those counts."""
        return [role for role in self.results[0].roles for _ in BANDS]

    @property
    def team_vectors(self) -> list[list[int]]:
        return [team_vector(result.agents) for result in self.results if result.roles]


@dataclass(frozen=True)
class Contrast:
    """Two cells that differ only on the compared axis."""

    first: Sample
    second: Sample
    test: Difference
    corrected_p: float | None  # The p-value after Holm's correction over all the contrasts in the part.
    tree: Classification | None

    @property
    def direction(self) -> int:
        """1 if the second cell clearly wins more, -1 if it clearly wins less, and otherwise 0."""
        if self.test.ci95 is None or self.corrected_p is None or self.corrected_p >= _SIGNIFICANT:
            return 0
        low, high = self.test.ci95
        return (low > 0) - (high < 0)


@dataclass(frozen=True)
class PartFindings:
    part: Part
    samples: list[Sample]
    contrasts: list[Contrast]

    def sample(self, *labels: str) -> Sample:
        return next(each for each in self.samples if tuple(each.cell.labels.values()) == labels)

    def contrast(self, *labels: str) -> Contrast:
        return next(each for each in self.contrasts if tuple(self.held(each).values()) == labels)

    def held(self, contrast: Contrast) -> dict[str, str]:
        """The labels that its two cells have in common."""
        return _without(contrast.first.cell.labels, self.part.compare)


@dataclass(frozen=True)
class Findings:
    study: StudyFile
    parts: dict[str, PartFindings]
    results: dict[str, RunResult]  # Each once, in the study's order.

    @property
    def samples(self) -> list[Sample]:
        return [sample for part in self.parts.values() for sample in part.samples]

    @property
    def digest(self) -> str:
        return hashlib.sha256("".join(each.digest for each in self.results.values()).encode()).hexdigest()

    @property
    def rules_version(self) -> int:
        """The rules version, which all of the study's runs share."""
        return next(iter(self.results.values())).rules_version

    @property
    def cpu_seconds(self) -> float:
        return round(sum(result.cpu_seconds for result in self.results.values()), 2)

    @property
    def games(self) -> int:
        return sum(result.games + result.search_games for result in self.results.values())


def findings_of(study: StudyFile, cells: list[Cell], stored: Mapping[str, RunResult]) -> Findings:
    parts = {}
    for part in study.parts:
        samples = [
            Sample(cell, [stored[run.key] for run in cell.runs]) for cell in cells if cell.part == part.name
        ]
        parts[part.name] = PartFindings(part, samples, _contrasts(samples, part.compare))
    return Findings(study, parts, {run.key: stored[run.key] for cell in cells for run in cell.runs})


def compared(first: Sample, second: Sample) -> Difference:
    """The test of two cells' win rates. Its interval is never narrower than the number of games allows."""
    return welch_of_shares(first.rates, second.rates, gain_in_games(first, second))


def gain_in_games(first: Sample, second: Sample) -> Interval:
    """The interval of the second cell's win rate less the first's, if runs differed by luck alone."""
    return unpaired_difference(first.tally, second.tally)


def _without(labels: dict[str, str], axis: str | None) -> dict[str, str]:
    return {name: label for name, label in labels.items() if name != axis}


def _contrasts(samples: list[Sample], axis: str | None) -> list[Contrast]:
    groups: dict[tuple[str, ...], list[Sample]] = {}
    for sample in samples:
        groups.setdefault(tuple(_without(sample.cell.labels, axis).values()), []).append(sample)
    pairs = [(first, second) for first, *rest in groups.values() for second in rest]
    tests = [compared(first, second) for first, second in pairs]
    return [
        Contrast(first, second, test, corrected, _tree(first, second))
        for (first, second), test, corrected in zip(
            pairs, tests, holm([test.p for test in tests]), strict=True
        )
    ]


def _tree(first: Sample, second: Sample) -> Classification | None:
    is_comparable = first.features and first.features == second.features
    return classify(first.team_vectors, second.team_vectors) if is_comparable else None
