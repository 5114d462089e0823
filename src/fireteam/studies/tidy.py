"""A study's findings as tidy tables: one row for each thing observed, and one column for each variable."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import PurePath

from fireteam.core.csv_text import Row
from fireteam.storage.study_folder import SQUADS, TABLES, RunResult
from fireteam.studies.claims import Claim
from fireteam.studies.findings import Findings, PartFindings, Sample
from fireteam.teams.generic import GENERIC

_OF_A_RUN = ("seed", "games", "wins", "losses", "draws", "win_rate", "score", "enemy_score", "search_games")


def squad_file(result: RunResult) -> str:
    return result.key + (".json" if result.squad.startswith("{") else ".squad")


def tables_of(findings: Findings, claims: list[Claim]) -> dict[str, list[Row]]:
    tables: dict[str, list[Row]] = {name: [] for name in TABLES}
    axes = [axis for part in findings.study.parts for axis in part.axes]
    for part in findings.parts.values():
        for table, labels, row in (*_sample_rows(part), *_contrast_rows(part)):
            # An axis may have the name of a column, as `games` does.
            place = {f"grid.{axis}": labels.get(axis) for axis in axes}
            tables[table].append({"part": part.part.name, **place, **row})
    tables["claims"] = [asdict(claim) for claim in claims]
    return tables


def _name_of(source: str) -> str:
    """A player's name without its folder.

    A generic team's name stays whole, since its slash is not a path's.
    """
    return source if source.lower().startswith(f"{GENERIC}:") else PurePath(source).name


def _interval(name: str, ends: tuple[float, float] | None) -> Row:
    return dict(zip((f"{name}_low", f"{name}_high"), ends or (None, None), strict=True))


def _sample_rows(part: PartFindings) -> Iterator[tuple[str, dict[str, str], Row]]:
    for sample in part.samples:
        figures = {"runs": len(sample.results), "win_rate": sample.mean, **_interval("win_rate", sample.ci95)}
        figures |= {"best_win_rate": sample.best.win_rate, "draw_rate": sample.draw_rate}
        figures |= dict(zip(("score", "enemy_score"), sample.scores, strict=True))
        yield "cells", sample.cell.labels, figures
        yield from ((table, sample.cell.labels, row) for table, row in _run_rows(sample))


def _run_rows(sample: Sample) -> Iterator[tuple[str, Row]]:
    for number, (run, result) in enumerate(zip(sample.cell.runs, sample.results, strict=True), 1):
        player = run.recipe.squad
        squad = f"{SQUADS}/{squad_file(result)}" if result.squad else player and _name_of(player.source)
        figures = {name: getattr(result, name) for name in (*_OF_A_RUN, "cpu_seconds", "digest")}
        yield "runs", {"run": number, "squad": squad, **figures}
        for generation, (best, mean) in enumerate(zip(result.best_fitness, result.mean_fitness, strict=True)):
            yield (
                "generations",
                {"run": number, "generation": generation, "best_fitness": best, "mean_fitness": mean},
            )
        for nodes, wins in result.front:
            yield "fronts", {"run": number, "nodes": nodes, "win_rate": wins / result.games}
        for agent, roles in enumerate(result.agents, 1):
            for role, probability in roles.items():
                yield "roles", {"run": number, "agent": agent, "role": role, "probability": probability}


def _contrast_rows(part: PartFindings) -> Iterator[tuple[str, dict[str, str], Row]]:
    for contrast in part.contrasts:
        test, tree, labels = contrast.test, contrast.tree, contrast.second.cell.labels
        pair: Row = {
            "compared": part.part.compare,
            "with": contrast.first.cell.labels[str(part.part.compare)],
        }
        figures = {"difference": test.difference, **_interval("difference", test.ci95)}
        figures |= {"p": test.p, "holm_p": contrast.corrected_p, "hedges_g": test.effect_size}
        yield "tests", labels, pair | figures | _interval("hedges_g", test.effect_ci95)
        if tree:
            yield (
                "trees",
                labels,
                pair | {"folds": tree.folds, "accuracy": tree.accuracy, **_interval("accuracy", tree.ci95)},
            )
