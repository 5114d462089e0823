"""The results of both papers' studies, from the runs in `experiments/`."""

from functools import cache

from docs.generate.figures import EXPERIMENTS, stored_findings
from docs.generate.figures import findings as experiment_parts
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
    draws = " / ".join(f"{100 * each.draw_rate:.0f}" for each in sides)
    bests = " / ".join(f"{100 * each.best.win_rate:.1f}" for each in sides)
    return *(span(each.mean, each.ci95) for each in sides), gain, p_text(contrast.corrected_p), draws, bests


def sharing_table(part, *axes):
    """A row for each pair of a part's cells that differ in sharing alone."""
    rows = [
        (*(label.removeprefix("juggernaut-") for label in part.held(each).values()), *with_and_without(each))
        for each in part.contrasts
    ]
    return table((*axes, "Without sharing", "With", "Gain", "Holm's p", "Draws", "Best team"), rows)


def gp_cells():
    return sharing_table(findings(_GP).parts["evolved"], "Environment")


def gp_generic():
    return sharing_table(findings(_GP).parts["generic"], "Environment")


def gp_race():
    (part,) = experiment_parts("sharing.toml").values()
    return sharing_table(part, "Environment")


def gp_hearing():
    return sharing_table(findings(_GP).parts["hearing"], "Hearing")


def gp_arenas():
    return sharing_table(findings(_GP).parts["arenas"], "Environment", "Arena")


def gp_rooms():
    return sharing_table(findings(_GP).parts["rooms"], "Environment")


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
        row(f"All of `{_GP}`", findings(_GP).results.values()),
        row(f"`{_IV}`", findings(_IV).results.values()),
    ]
    return table(("Study", "Runs", "Games", "CPU hours"), rows)


WRITERS = (
    gp_claims,
    gp_cells,
    gp_generic,
    gp_race,
    gp_hearing,
    gp_arenas,
    gp_rooms,
    iv_claims,
    iv_maneuvers,
    iv_delays,
    costs,
)
