"""The GP paper's claims (VII and VIII)."""

from collections.abc import Iterator
from itertools import pairwise, product
from statistics import fmean

from fireteam.analysis.differences import welch
from fireteam.studies.claims.claim import ENOUGH_RUNS, Claim, p_text, points_text, rate_text, verdict
from fireteam.studies.findings import Findings, PartFindings, Sample

FIELDS, DISTANCES = (90, 180), (50, 200, 350, 500)
SIGHTS = tuple(product(FIELDS, DISTANCES))
APART, SHARING = "false", "true"
PAPER_P = dict(
    zip(SIGHTS, ("< 0.01", "< 0.01", "0.05", "0.95", "< 0.01", "0.30", "0.61", "0.81"), strict=True)
)

_PAPER_MEANS = {(90, 500): 0.67, (180, 500): 0.70, (90, 50): 0.119, (180, 50): 0.025}
_PAPER_BEST_GAPS = {90: 0.007, 180: 0.004}  # At distance 500.
_ALMOST_EVEN = 0.05
# The text says nothing of the tree for 180 and 350.
_PAPER_TELLS_APART = {sight: sight[1] <= 200 for sight in SIGHTS if sight != (180, 350)}
_TOLD_APART = 0.9
_PAPER_ROLE_SHIFTS = {"blaster_attacker": 1, "decoy": -1, "evader": -1, "health_preserver": -1}


def preset(field: int, distance: int) -> str:
    return f"juggernaut-fov{field}-view{distance}"


def claims(findings: Findings) -> Iterator[Claim]:
    evolved, generic = findings.parts["evolved"], findings.parts["generic"]
    yield from _means(evolved)
    yield from _significance(evolved)
    yield from _directions(evolved)
    yield from _trends(evolved)
    yield from _baseline(evolved, generic)
    yield from _behaviours(evolved)


def _at(field: int, distance: int) -> str:
    return f"FOV {field}, distance {distance}"


def _count(claim: str, paper: str, cases: dict[tuple[int, int], bool], calibrated: bool = False) -> Claim:
    """A claim about several environments holds if it does in each."""
    misses = ", ".join(f"{field}/{distance}" for (field, distance), holds in cases.items() if not holds)
    ours = f"{sum(cases.values())} of {len(cases)}" + (f"; not at {misses}" if misses else "")
    return Claim(claim, paper, ours, "It does in each.", all(cases.values()), calibrated)


def _means(evolved: PartFindings) -> Iterator[Claim]:
    for sight, theirs in _PAPER_MEANS.items():
        sample = evolved.sample(preset(*sight), SHARING)
        runs, is_within = len(sample.results), sample.ci95[0] <= theirs <= sample.ci95[1]
        holds = is_within if runs >= (ENOUGH_RUNS if is_within else 2) else None
        claim = f"Sharing teams' mean win rate at {_at(*sight)}"
        yield Claim(claim, f"{theirs:.1%}", rate_text(sample), "Our interval includes theirs.", holds, True)


def _significance(evolved: PartFindings) -> Iterator[Claim]:
    for sight, theirs in PAPER_P.items():
        contrast = evolved.contrast(preset(*sight))
        test, helped = contrast.test, theirs.startswith("<")
        yield Claim(
            f"Sharing {'helps significantly' if helped else 'has no significant effect'} at {_at(*sight)}",
            f"p {theirs}",
            f"{points_text(test.difference)}, " + ("no test" if test.p is None else f"p {p_text(test.p)}"),
            "A gain, with p under 0.05, uncorrected as theirs is." if helped else "p is 0.05 or more.",
            verdict(test, int(helped), len(contrast.first.results)),
            calibrated=sight[1] == DISTANCES[0],  # Hearing was chosen so that sharing could matter there.
        )


def _directions(evolved: PartFindings) -> Iterator[Claim]:
    contrasts = {sight: evolved.contrast(preset(*sight)) for sight in SIGHTS}
    harder = {sight: each for sight, each in contrasts.items() if sight[1] < DISTANCES[-1]}
    means = {sight: each.test.difference > 0 for sight, each in harder.items()}
    yield _count("Sharing raises the mean win rate at distances under 500", "higher", means, True)
    bests = {sight: each.second.best.win_rate - each.first.best.win_rate for sight, each in contrasts.items()}
    yield _count(
        "Sharing raises the best team's win rate there",
        "higher",
        {sight: bests[sight] > 0 for sight in harder},
        True,
    )
    for field, theirs in _PAPER_BEST_GAPS.items():
        gap = bests[field, DISTANCES[-1]]
        claim = f"The best teams with and without it are almost even at {_at(field, DISTANCES[-1])}"
        yield Claim(
            claim,
            f"{100 * theirs:.1f} points apart",
            points_text(gap),
            "Within 5 points.",
            abs(gap) <= _ALMOST_EVEN,
        )


def _trends(evolved: PartFindings) -> Iterator[Claim]:
    for field in FIELDS:
        contrasts = [evolved.contrast(preset(field, distance)) for distance in DISTANCES]
        apart = [each.first.mean for each in contrasts]
        yield Claim(
            f"Teams that do not share win more as they see farther, at FOV {field}",
            "rising",
            ", ".join(f"{mean:.1%}" for mean in apart),
            "It rises at each step from 50 to 500.",
            all(nearer < farther for nearer, farther in pairwise(apart)),
            calibrated=True,
        )
        # This orders as the gain in percent does, and is defined when one side never wins.
        shares = [
            each.second.mean / total if (total := each.first.mean + each.second.mean) else 0.5
            for each in contrasts[:-1]
        ]
        yield Claim(
            f"Sharing's relative gain grows as the distance falls, at FOV {field}",
            "falling from 50 to 350",
            ", ".join(f"{each.first.mean:.1%} to {each.second.mean:.1%}" for each in contrasts[:-1]),
            "The ratio of the means falls at each step.",
            all(nearer > farther for nearer, farther in pairwise(shares)),
            calibrated=True,
        )
    runs = [result for sample in evolved.samples for result in sample.results]
    improved = sum(
        run.best_fitness[-1] < run.best_fitness[0] and run.mean_fitness[-1] < run.mean_fitness[0]
        for run in runs
    )
    claim = "Best and mean fitness improve from the first generation to the last"
    yield Claim(
        claim,
        "in its two sample runs",
        f"in {improved} of {len(runs)} runs",
        "In most runs.",
        2 * improved > len(runs),
    )


def _baseline(evolved: PartFindings, generic: PartFindings) -> Iterator[Claim]:
    """The rules were chosen to leave evolution room above a hand-coded squad."""

    def of(sight: tuple[int, int]) -> Sample:
        return generic.sample(preset(*sight))

    means = {sight: evolved.sample(preset(*sight), SHARING).mean > of(sight).mean for sight in SIGHTS}
    yield _count("Evolved sharing teams beat the generic teams on average", "in all eight", means, True)
    bests = {
        sight: all(
            evolved.sample(preset(*sight), way).best.win_rate > of(sight).best.win_rate
            for way in (APART, SHARING)
        )
        for sight in product(FIELDS, DISTANCES[-1:])
    }
    yield _count(
        "At distance 500, the best evolved teams of both kinds beat the best generic one",
        "higher",
        bests,
        True,
    )
    narrow, wide = (fmean(of((field, distance)).mean for distance in DISTANCES) for field in FIELDS)
    claim, ours = "Generic teams do better at FOV 90 than at 180", f"{narrow:.1%} against {wide:.1%}"
    yield Claim(claim, "better", ours, "By the mean over the four distances.", narrow > wide)


def _behaviours(evolved: PartFindings) -> Iterator[Claim]:
    for sight, theirs in _PAPER_TELLS_APART.items():
        contrast = evolved.contrast(preset(*sight))
        tree, is_enough = contrast.tree, len(contrast.first.results) >= ENOUGH_RUNS
        yield Claim(
            f"Roles {'tell' if theirs else 'do not fully tell'} which teams share, at {_at(*sight)}",
            "no errors" if theirs else "some errors",
            f"{tree.accuracy:.0%} right" if tree else "no tree",
            f"The tree's cross-validated accuracy is {'at least' if theirs else 'under'} 90%.",
            (tree.accuracy >= _TOLD_APART) == theirs if tree and is_enough else None,
        )
    sight = SIGHTS[0]
    for role, way in _PAPER_ROLE_SHIFTS.items():
        apart, sharing = (
            [fmean(result.roles[role]) for result in evolved.sample(preset(*sight), each).results]
            for each in (APART, SHARING)
        )
        test, word = welch(apart, sharing), "more" if way > 0 else "less"
        yield Claim(
            f"At {_at(*sight)}, a sharing agent is {word} likely to have the role {role.replace('_', ' ')!r}",
            f"{word} likely",
            f"{fmean(sharing):.2f} against {fmean(apart):.2f}, p {p_text(test.p)}",
            "By the runs' mean probabilities, with p under 0.05.",
            verdict(test, way, len(apart)),
        )
