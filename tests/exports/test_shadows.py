"""A crew that is shown the true bodies of a simulated game senses and chooses as that game's bots did."""

import cmath

import pytest

import fireteam
from tests.exports.programs import LANGUAGES, export_beside_a_host, run_script
from tests.exports.stages import shadowed, tell

GUARDS = """squad 2
role guard:
    if time < 4: search
    elif calm: patrol floor
    elif enemy_in_view and not reloading and not suppressed: wait
    elif enemy_age < 1: suppress from spot(covered, sees_enemy, near home)
    elif enemy_age < 2: move_to spot(flanks_enemy, sees_enemy, apart, range 5) unseen
    elif enemy_known: peek from spot(cuts_off, covered)
    else: play_objective
"""
GAMES = 4
# What the two still differ in is the guns' timing, the way out from a grenade, and ties.
LEAST_AGREEMENT = {
    "awareness": 0.99,
    "in_view": 0.99,
    "goal": 0.98,
    "target": 0.98,
    "spot": 0.95,
    "destination": 0.93,
}


@pytest.fixture(scope="module", params=["guards", "player"])
def games(request):
    scenario = fireteam.load_scenario("guards", side=request.param)
    squads = [fireteam.parse_squad(GUARDS, scenario), "player:flanker"][
        :: 1 if request.param == "guards" else -1
    ]
    played = [shadowed(scenario, *squads, 2 * game) for game in range(GAMES)]
    return (
        scenario,
        squads[0],
        *([each for game in part for each in game] for part in zip(*played, strict=True)),
    )


def agrees(field, truth, shown):
    wanted, found = getattr(truth, field), getattr(shown, field)
    if not isinstance(wanted, complex):
        return wanted == found
    return abs(wanted - found) < 0.3 or (cmath.isnan(found) and (field == "spot" or cmath.isnan(wanted)))


@pytest.mark.parametrize("runner", LANGUAGES)
def test_a_crew_does_as_the_simulators_bots_did(games, runner, tmp_path):
    scenario, squad, steps, truth = games
    export_beside_a_host(runner, tmp_path, "stage", scenario, tactics=squad, other=squad)
    rounds = zip(truth, tell(runner, tmp_path, steps), strict=True)
    pairs = [(wanted[bot], found[bot]) for wanted, found in rounds for bot in wanted]
    assert sum(not cmath.isnan(found.spot) for _, found in pairs) > 100
    for field, least in LEAST_AGREEMENT.items():
        assert sum(agrees(field, *pair) for pair in pairs) / len(pairs) >= least, field


def test_in_csharp_a_crew_allocates_nothing(games, tmp_path):
    """The first game is left out, in which Mono compiles each method and sets up its classes."""
    scenario, squad, steps, _ = games
    export_beside_a_host("mono", tmp_path, "stage", scenario, tactics=squad, other=squad)
    quiet = [each for each in steps if each != "show"]
    (tmp_path / "story.txt").write_text("\n".join([*quiet, "allocated", *quiet, "allocated"]))
    assert run_script("mono", tmp_path, "stage")[1][-1] == "0"
