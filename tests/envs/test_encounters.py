"""What an encounter appends to the environments, and that no other scenario has it."""

import zlib

import numpy as np
import pytest

import fireteam
from fireteam.core.limits import MAX_MARKERS, MAX_ROUTES
from fireteam.match.spaces import choices_in, observation_names
from fireteam.sim.encounter_observations import ENCOUNTER_FEATURES
from tests.envs.test_environments import YARD, always, play_out
from tests.support import firing_range, squad

GRENADE = {"fuse": 2, "shots_per_second": 1, "damage": 0, "blast_damage": 1, "blast_radius": 30, "range": 400}
RELEASED = [
    ("juggernaut", None, 745141908),
    ("deathmatch-4v4", "rooms", 148944513),
    ("raven", None, 2994413965),
]


def names_in(scenario):
    side = scenario.side_name
    return [each.name for each in choices_in(scenario, is_alone=scenario.own_side.count == 1)], list(
        observation_names(scenario, side)
    )


@pytest.mark.parametrize(("preset", "level", "checksum"), RELEASED)
def test_other_scenarios_have_the_spaces_of_the_first_release_and_then_their_walls(preset, level, checksum):
    actions, observations = names_in(fireteam.load_scenario(preset, map=level))
    released = observations[:-24] if level else observations
    assert zlib.crc32(" ".join(actions + released).encode()) == checksum


def test_an_encounter_only_appends_and_offers_what_its_rules_have_a_use_for():
    places = {"level__markers": {"gate": [5, 5]}, "level__routes": {"beat": ["gate", [50, 50]]}}
    plain, encounter = (
        names_in(firing_range(**places)),
        names_in(firing_range(**places, enemy__most_firing=4)),
    )
    assert all(longer[: len(short)] == short for short, longer in zip(plain, encounter, strict=True))
    assert encounter[0][len(plain[0]) :] == [
        *("fight", "investigate", "search", "play_objective", "hold here"),
        *("move_to spot(flanks_enemy, range weapon_range)", "move_to spot(cuts_off)"),
        *("patrol beat", "hold gate"),
    ]


def test_a_level_with_every_marker_and_route_fits():
    markers = {f"m{number}": [1 + number / 4, 0.5] for number in range(MAX_MARKERS - 3)}
    routes = {f"r{number}": ["m0", "post"] for number in range(MAX_ROUTES - 1)}
    settings = {f"level.markers.{name}": at for name, at in markers.items()}
    settings |= {f"level.routes.{name}": stops for name, stops in routes.items()}
    env = fireteam.batched_env(fireteam.load_scenario(YARD, settings=settings), worlds=1)
    env.reset()
    assert env.action_names[-MAX_MARKERS - 1 :: MAX_MARKERS] == ("patrol rounds", "hold south_gate")
    assert env.step(always(env, env.action_names[-1])).masks[0, 0, -1]


def test_each_action_throughout_is_the_game_of_the_tactic_that_it_names():
    env = fireteam.batched_env(YARD, worlds=1, shaping=0)
    for action in env.action_names[env.action_names.index("take_cover") :]:
        last = play_out(env, action)[-1]
        game = fireteam.Game(
            YARD, fireteam.parse_squad(f"squad 2\nagent 1: {action}", YARD), seed=int(env.game_seeds[0])
        )
        game.step(10_000)
        assert (env.ticks[0], last.results[0]) == (game.tick, game.outcome["result"][0]), action
        assert last.observations[0, :, 0] == pytest.approx(
            [bot.alive * bot.position[0] / 20 for bot in game.bots[:2]]
        )
        assert (last.terminated[0], last.truncated[0]) == (True, False)


def appended(env, step, agent=0):
    """The observations of an encounter that are not 0, and the actions that are open."""
    first = env.observation_names.index("calm")
    own = slice(first, first + len(ENCOUNTER_FEATURES))
    values = zip(env.observation_names[own], step.observations[0, agent, own], strict=True)
    opened = {name for name, is_open in zip(env.action_names, step.masks[0, agent], strict=True) if is_open}
    return {name: value for name, value in values if value}, opened


def test_a_calm_guard_sees_its_objective_and_cannot_use_what_needs_a_clue():
    env = fireteam.batched_env(YARD, worlds=1)
    seen, opened = appended(env, env.reset())
    expected = {"calm": 1, "magazine": 1, "allies_alive": 1, "defending": 1}
    assert seen == pytest.approx(expected | {"objective.known": 1, "objective.down": 2 / 20})
    assert opened >= {"search", "play_objective", "patrol rounds", "hold post"}
    assert not opened & {"take_cover", "fight", "investigate", "throw", "reload", "move_to spot(cuts_off)"}
    assert not env.state()[0, -3:].any()
    step = env.step(always(env, "hold here crouched"))
    assert (appended(env, step)[0]["crouched"], env.state()[0, -3:].tolist()) == (1, [1, 1, 0])


def test_masks_and_observations_follow_the_grenade_and_the_magazine():
    rules = firing_range(
        level__starts=[[100, 500], [300, 500]],
        weapons={**firing_range().model_dump(exclude_unset=True)["weapons"], "grenade": GRENADE},
        weapons__blaster__magazine=10,
        weapons__blaster__reload_time=2,
        squad__loadout={"blaster": "unlimited", "grenade": 1},
    )
    env = fireteam.batched_env(rules, worlds=1, against=squad("wait", scenario=rules))
    seen, opened = appended(env, env.reset())
    expected = {"fighting": 1, "magazine": 1, "can_throw": 1, "clue.known": 1, "clue.across": 0.2}
    assert (seen, opened & {"throw", "fight", "reload"}) == (pytest.approx(expected), {"throw", "fight"})
    seen, opened = appended(env, env.step(always(env, "wait")))
    assert (seen["magazine"], "reload" in opened) == (pytest.approx(0.9), True)
    seen, opened = appended(env, env.step(always(env, "reload")))
    assert (seen["reloading"], "reload" in opened) == (1, False)
    for action in ("throw", "wait"):
        seen, opened = appended(env, env.step(always(env, action)))
    assert ("can_throw" in seen, "throw" in opened) == (False, False)


def test_a_grenade_in_view_is_a_danger():
    rules = firing_range(
        level__starts=[[100, 500], [300, 500]],
        weapons={**firing_range().model_dump(exclude_unset=True)["weapons"], "grenade": GRENADE},
        enemy__loadout={"blaster": "unlimited", "grenade": 1},
        enemy__view_distance=1000,
        enemy__facing=180,
    )
    env = fireteam.batched_env(
        rules, worlds=1, against=fireteam.parse_squad("squad 2\nagent 1: throw", rules)
    )
    steps = [env.reset(), *(env.step(always(env, "wait")) for _ in range(6))]
    known = np.array([appended(env, step)[0].get("danger.known", 0) for step in steps])
    assert (known[0], known.max(), known[-1]) == (0, 1, 0)
