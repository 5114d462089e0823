"""The results of both papers' studies, from the runs in `experiments/`."""

from functools import cache

from docs.generate.figures import EXPERIMENTS, stored_findings
from docs.generate.markdown import span, table
from fireteam.studies.claims import claims_of
from fireteam.studies.claims.claim import p_text

_GP, _IV = "shared-perception", "influence-vectors"
_VERDICTS = {True: "holds", False: "**does not**", None: "undecided"}


@cache
def findings(name):
    return stored_findings(name, EXPERIMENTS / name)


def claim_table(name):
    claims = claims_of(findings(name))
    has_controls = any(each.control for each in claims)
    heading = "Claim", "The paper", "Ours", *["Controls"] * has_controls, "Verdict"
    rows = [
        (
            each.claim + " †" * each.calibrated,
            each.paper,
            each.ours,
            *[each.control] * has_controls,
            _VERDICTS[each.holds],
        )
        for each in claims
    ]
    held = [each for each in claims if each.holds]
    failed, steered = sum(each.holds is False for each in claims), sum(each.calibrated for each in held)
    tally = (
        f"Of {len(claims)} claims, {len(held)} hold, {steered} of them marked †. "
        f"Contradicted: {failed}. Undecided: {len(claims) - len(held) - failed}."
    )
    return f"{tally}\n\n{table(heading, rows)}"


def gp_claims():
    return claim_table(_GP)


def iv_claims():
    return claim_table(_IV)


def with_and_without(contrast):
    test, sides = contrast.test, (contrast.first, contrast.second)
    gain = span(test.difference, test.ci95, "+") if test.ci95 else "none"
    return *(span(each.mean, each.ci95) for each in sides), gain, p_text(contrast.corrected_p)


def gp_cells():
    parts, rows = findings(_GP).parts, []
    for each in parts["evolved"].contrasts:
        scenario = each.first.cell.labels["scenario"]
        generic = parts["generic"].sample(scenario)
        bests = (f"{100 * side.best.win_rate:.1f}" for side in (each.first, each.second, generic))
        name = scenario.removeprefix("juggernaut-")
        rows.append((name, *with_and_without(each), span(generic.mean, generic.ci95), ", ".join(bests)))
    heading = "Without sharing", "With", "Gain", "Holm's p", "Generic teams", "Best of each"
    return table(("Environment", *heading), rows)


def gp_hearing():
    part = findings(_GP).parts["hearing"]
    rows = [(*part.held(each).values(), *with_and_without(each)) for each in part.contrasts]
    return table(("Hearing", "Without sharing", "With", "Gain", "Holm's p"), rows)


def scored(sample):
    return "{}, {:.1f} : {:.1f}".format(span(sample.mean, sample.ci95), *sample.scores)


def iv_maneuvers():
    parts = findings(_IV).parts
    rows = [("learned by SSRL", scored(each)) for each in parts["learned"].samples]
    rows += [
        (each.cell.labels["squad"].removeprefix("command:"), scored(each))
        for each in parts["maneuver"].samples
    ]
    return table(("Maneuver", "Win rate, and score"), rows)


def iv_delays():
    rows = [
        (each.first.cell.labels["radio.delay"], scored(each.first), scored(each.second))
        for each in findings(_IV).parts["delay"].contrasts
    ]
    return table(("`radio.delay`, s", "Authoritarian", "Mixed"), rows)


def costs():
    def row(name, runs):
        games = sum(run.games + run.search_games for run in runs)
        return name, f"{len(runs):,}", f"{games:,}", f"{sum(run.cpu_seconds for run in runs) / 3600:.2f}"

    evolved = [run for sample in findings(_GP).parts["evolved"].samples for run in sample.results]
    rows = [
        row("The GP paper's 16 cells, with their tests and roles", evolved),
        row(f"All of `{_GP}`, with generic teams and hearing", findings(_GP).results.values()),
        row(f"`{_IV}`", findings(_IV).results.values()),
    ]
    return table(("Study", "Runs", "Games", "CPU hours"), rows)


WRITERS = gp_claims, gp_cells, gp_hearing, iv_claims, iv_maneuvers, iv_delays, costs
