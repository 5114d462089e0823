"""The GP paper's claims (VII and VIII)."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from statistics import fmean

from fireteam.analysis.differences import welch_of_shares
from fireteam.analysis.intervals import Interval, wilson
from fireteam.studies.choices import Choices
from fireteam.studies.claims.claim import Claim, change_text, p_text, points_text, rate_text, unless
from fireteam.studies.claims.evidence import PAPER_RUNS, best_rate, gain, gap, relative_gain, shortfall
from fireteam.studies.claims.verdicts import Verdict, above, below, each_of, within
from fireteam.studies.findings import Findings, PartFindings, Sample

FIELDS, DISTANCES = (90, 180), (50, 200, 350, 500)
SIGHTS = tuple(product(FIELDS, DISTANCES))
APART, SHARING = "false", "true"
PAPER_P = dict(
    zip(SIGHTS, ("< 0.01", "< 0.01", "0.05", "0.95", "< 0.01", "0.30", "0.61", "0.81"), strict=True)
)

_HARDER_SIGHTS = tuple(product(FIELDS, DISTANCES[:-1]))
_PAPER_POPULATION, _PAPER_GAMES, _PAPER_GENERATIONS = 100, 20, 100
_PAPER_MEANS = {(90, 500): 0.67, (180, 500): 0.70, (90, 50): 0.119, (180, 50): 0.025}
_PAPER_BEST_GAPS = {90: 0.007, 180: 0.004}  # At distance 500.
# Win rates count as the same within one game in 20, the least that the paper's own fitness trials could show.
_MARGIN = 0.05
_MARGIN_TEXT = f"within {100 * _MARGIN:g} points of 0"
# The margin is at most this share of the paper's figure. Otherwise winning nothing would match a win rate of
# 2.5%.
_RELATIVE_MARGIN = 0.5
_MOST = 0.5
# The text says nothing of the tree for 180 and 350.
_PAPER_TELLS_APART = {sight: sight[1] <= 200 for sight in SIGHTS if sight != (180, 350)}
_TOLD_APART = 0.9
_PAPER_ROLE_SHIFTS = {"blaster_attacker": 1, "decoy": -1, "evader": -1, "health_preserver": -1}


def preset(field: int, distance: int) -> str:
    return f"juggernaut-fov{field}-view{distance}"


def claims(findings: Findings) -> Iterator[Claim]:
    evolved, generic = findings.parts["evolved"], findings.parts["generic"]
    is_paper_search = all(_is_paper_search(point.choices) for point in evolved.part.points)
    obstacle = shortfall(evolved.samples) if is_paper_search else "it needs searches of the paper's size"
    on_win_rates = (
        *_means(evolved),
        *_significance(evolved),
        _mean_gains(evolved),
        *_best_teams(evolved),
        *_trends(evolved),
        _progress(evolved),
        *_baseline(evolved, generic),
    )
    yield from (unless(obstacle, claim) for claim in on_win_rates)
    yield unless(shortfall(generic.samples), _generic_sight(generic))
    yield from (unless(obstacle, claim) for claim in (*_trees(evolved), *_role_shifts(evolved)))


def _is_paper_search(choices: Choices) -> bool:
    """Whether a search has the paper's sizes, as its claims require.

    A size that is not given counts as such.
    """
    return (
        choices.population in (None, _PAPER_POPULATION)
        and choices.games in (None, _PAPER_GAMES)
        and choices.generations in (None, _PAPER_GENERATIONS)
        and choices.budget in (None, _PAPER_POPULATION * _PAPER_GAMES * _PAPER_GENERATIONS)
    )


def _at(field: int, distance: int) -> str:
    return f"FOV {field}, distance {distance}"


def _in_each(claim: str, paper: str, criterion: str, cases: dict[tuple[int, int], Verdict]) -> Claim:
    """A calibrated claim about several environments, which holds if it does in each."""
    ours = f"{list(cases.values()).count(True)} of {len(cases)}"
    for verdict, words in ((False, "not"), (None, "undecided")):
        if sights := [f"{field}/{distance}" for (field, distance), each in cases.items() if each is verdict]:
            ours += f"; {words} at {', '.join(sights)}"
    return Claim(
        claim, paper, ours, f"To hold, {criterion} in each case.", each_of(cases.values()), calibrated=True
    )


def _means(evolved: PartFindings) -> Iterator[Claim]:
    for sight, theirs in _PAPER_MEANS.items():
        sample, margin = evolved.sample(preset(*sight), SHARING), min(_MARGIN, _RELATIVE_MARGIN * theirs)
        yield Claim(
            f"Sharing teams' mean win rate at {_at(*sight)}",
            f"{theirs:.1%}",
            rate_text(sample),
            f"To hold, our interval must lie within {100 * margin:g} points of their figure.",
            within(sample.ci95, margin, of=theirs),
            calibrated=True,
        )


def _significance(evolved: PartFindings) -> Iterator[Claim]:
    for sight, theirs in PAPER_P.items():
        contrast, helped = evolved.contrast(preset(*sight)), theirs.startswith("<")
        test, interval = contrast.test, gain(contrast.first, contrast.second)
        yield Claim(
            f"Sharing {'helps significantly' if helped else 'has no significant effect'} at {_at(*sight)}",
            f"p {theirs}",
            points_text(test.difference, interval) + ("" if test.p is None else f", p {p_text(test.p)}"),
            f"To hold, the gain's interval must lie {'above 0' if helped else _MARGIN_TEXT}.",
            above(interval) if helped else within(interval, _MARGIN),
            calibrated=sight[1] == DISTANCES[0],  # Hearing was chosen so that sharing could matter there.
        )


def _mean_gains(evolved: PartFindings) -> Claim:
    contrasts = {sight: evolved.contrast(preset(*sight)) for sight in _HARDER_SIGHTS}
    return _in_each(
        "Sharing raises the mean win rate at distances under 500",
        "higher",
        "the gain's interval must lie above 0",
        {sight: above(gain(each.first, each.second)) for sight, each in contrasts.items()},
    )


def _best_teams(evolved: PartFindings) -> Iterator[Claim]:
    contrasts = {sight: evolved.contrast(preset(*sight)) for sight in SIGHTS}
    gains = {sight: gap(best_rate(each.first), best_rate(each.second)) for sight, each in contrasts.items()}
    obstacle = shortfall(evolved.samples, PAPER_RUNS)
    claim = _in_each(
        "Sharing raises the best team's win rate there",
        "higher",
        "the interval of the gain in what one search in 20 reaches must lie above 0",
        {sight: above(gains[sight]) for sight in _HARDER_SIGHTS},
    )
    yield unless(obstacle, claim)
    for field, theirs in _PAPER_BEST_GAPS.items():
        sight = field, DISTANCES[-1]
        change = contrasts[sight].second.best.win_rate - contrasts[sight].first.best.win_rate
        claim = Claim(
            f"The best teams with and without it are almost even at {_at(*sight)}",
            f"{100 * theirs:.1f} points apart",
            points_text(change, gains[sight]),
            f"To hold, the interval of the gain in what one search in 20 reaches must lie {_MARGIN_TEXT}.",
            within(gains[sight], _MARGIN),
        )
        yield unless(obstacle, claim)


def _trends(evolved: PartFindings) -> Iterator[Claim]:
    for field in FIELDS:
        contrasts = [evolved.contrast(preset(field, distance)) for distance in DISTANCES]
        apart = [each.first for each in contrasts]
        yield Claim(
            f"Teams that do not share win more as they see farther, at FOV {field}",
            "rising",
            ", ".join(f"{sample.mean:.1%}" for sample in apart),
            "To hold, the gain's interval must lie above 0 at each step from 50 to 500.",
            each_of(above(gain(nearer, farther)) for nearer, farther in pairwise(apart)),
            calibrated=True,
        )
        gains = [relative_gain(each.first, each.second) for each in contrasts[:-1]]
        yield Claim(
            f"Sharing's relative gain grows as the distance falls, at FOV {field}",
            "falling from 50 to 350",
            ", ".join(f"{each.first.mean:.1%} to {each.second.mean:.1%}" for each in contrasts[:-1]),
            "To hold, the ratio of the means must fall at each step, anywhere within their intervals.",
            each_of(below(gap(nearer, farther)) for nearer, farther in pairwise(gains)),
            calibrated=True,
        )


def _progress(evolved: PartFindings) -> Claim:
    runs = [result for sample in evolved.samples for result in sample.results]
    improved = sum(
        run.best_fitness[-1] < run.best_fitness[0] and run.mean_fitness[-1] < run.mean_fitness[0]
        for run in runs
    )
    return Claim(
        "Best and mean fitness improve from the first generation to the last",
        "in its two sample runs",
        f"in {improved} of {len(runs)} runs",
        "To hold, the interval of the share of runs in which both do must lie above 50%.",
        above(wilson(improved, len(runs)), _MOST),
    )


def _sharing(generic: PartFindings, scenario: str) -> Sample:
    """The generic teams of the paper's claims, which we take to share."""
    return next(each for each in generic.samples if each.cell.labels["scenario"] == scenario and each.shares)


def _baseline(evolved: PartFindings, generic: PartFindings) -> Iterator[Claim]:
    """The claims that evolved teams beat generic ones.

    They count as calibrated, since the rules were chosen to leave evolution room above a hand-coded squad.
    """

    def beats_the_mean(scenario: str) -> Verdict:
        return above(gain(_sharing(generic, scenario), evolved.sample(scenario, SHARING)))

    def beats_the_best(scenario: str) -> Verdict:
        # Every generic team is played, so only its games leave the best of them in doubt.
        best = _sharing(generic, scenario).best_ci95
        return each_of(above(gap(best, best_rate(evolved.sample(scenario, way)))) for way in (APART, SHARING))

    yield _in_each(
        "Evolved sharing teams beat the generic teams on average",
        "in all eight",
        "the gain's interval must lie above 0",
        {sight: beats_the_mean(preset(*sight)) for sight in SIGHTS},
    )
    claim = _in_each(
        "At distance 500, the best evolved teams of both kinds beat the best generic one",
        "higher",
        "the interval of what one search in 20 reaches must lie above the best generic team's",
        {sight: beats_the_best(preset(*sight)) for sight in product(FIELDS, DISTANCES[-1:])},
    )
    yield unless(shortfall(evolved.samples, PAPER_RUNS), claim)


def _generic_sight(generic: PartFindings) -> Claim:
    narrow, wide = (
        [_sharing(generic, preset(field, distance)) for distance in DISTANCES] for field in FIELDS
    )
    return Claim(
        "Generic teams do better at FOV 90 than at 180",
        "better",
        " against ".join(f"{fmean(sample.mean for sample in samples):.1%}" for samples in (narrow, wide)),
        "To hold, the mean over the distances must be higher, wherever in its interval each rate lies.",
        above(gap(_range_of_mean(wide), _range_of_mean(narrow))),
    )


def _range_of_mean(samples: Iterable[Sample]) -> Interval:
    lows, highs = zip(*(sample.ci95 for sample in samples), strict=True)
    return fmean(lows), fmean(highs)


def _trees(evolved: PartFindings) -> Iterator[Claim]:
    # A tree that is grown on fewer runs than the paper's is a worse tree, which no interval allows for.
    obstacle = shortfall(evolved.samples, PAPER_RUNS)
    for sight, theirs in _PAPER_TELLS_APART.items():
        tree = evolved.contrast(preset(*sight)).tree
        claim = Claim(
            f"Roles {'tell' if theirs else 'do not fully tell'} which teams share, at {_at(*sight)}",
            "no errors" if theirs else "some errors",
            "{:.0%} right ({:.0%} to {:.0%})".format(tree.accuracy, *tree.ci95) if tree else "no tree",
            f"To hold, the interval of the tree's accuracy must lie {'above' if theirs else 'below'} 90%.",
            (above if theirs else below)(tree.ci95 if tree else None, _TOLD_APART),
        )
        yield unless(obstacle, claim)


def _role_shifts(evolved: PartFindings) -> Iterator[Claim]:
    sight = SIGHTS[0]
    for role, way in _PAPER_ROLE_SHIFTS.items():
        apart, sharing = (
            [fmean(result.roles[role]) for result in evolved.sample(preset(*sight), each).results]
            for each in (APART, SHARING)
        )
        test, word = welch_of_shares(apart, sharing), "more" if way > 0 else "less"
        yield Claim(
            f"At {_at(*sight)}, a sharing agent is {word} likely to have the role {role.replace('_', ' ')!r}",
            f"{word} likely",
            f"{fmean(sharing):.2f} against {fmean(apart):.2f}: {change_text(test.difference, test.ci95, 2)}",
            f"To hold, the interval of the change in that role must lie {'above' if way > 0 else 'below'} 0.",
            above(test.ci95) if way > 0 else below(test.ci95),
        )
