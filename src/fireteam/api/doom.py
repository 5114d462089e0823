"""A squad against the built-in bots of ViZDoom."""

from collections.abc import Callable

from fireteam.bridges.doom.arms import arms_of, doom_scenario
from fireteam.bridges.doom.match import play_match
from fireteam.bridges.doom.process import launcher, running
from fireteam.bridges.doom.wad import bots_file, player_name, wad_of
from fireteam.bridges.mirror import Mirror
from fireteam.core.errors import InputError, amount, whole_number
from fireteam.core.limits import MAX_SEED
from fireteam.match.runner import ready_stage
from fireteam.players import SquadLike, name_of, player_of
from fireteam.scenario.loading import ScenarioLike, load_scenario
from fireteam.viewer.replay import Replay
from fireteam.viewer.replay_data import replay_data

_MOST_MINUTES = 60
_MOST_SKILL = 100
_DOOM_SEEDS = 2**31


def doom(
    scenario: ScenarioLike,
    squad: SquadLike,
    *,
    side: str | None = None,
    skill: int = 50,
    minutes: float = 3.0,
    seed: int = 0,
    open_port: bool = False,
    on_second: Callable[[int], None] | None = None,
) -> Replay:
    """Play one match. `skill` is the `aiming`, `perfection`, `reaction` and `isp` of Doom's bots.

    A seed does not repeat a match, since the players' actions land when they happen to.
    """
    given = load_scenario(scenario, side=side)
    skill, seed = whole_number("skill", skill, 0, _MOST_SKILL), whole_number("seed", seed, 0, MAX_SEED)
    if amount("minutes", minutes, _MOST_MINUTES) == 0:
        raise InputError("minutes must be above 0.")
    scenario, arms = doom_scenario(given, 60.0 * minutes), arms_of(given)
    player, prefix, stage = player_of(squad, scenario), launcher(open_port), ready_stage(scenario)
    own, rivals = scenario.own_bots, scenario.other_bots
    wad, mirror = wad_of(scenario, stage, arms), Mirror(scenario, stage, player, own, seed)
    names = {"names": list(map(player_name, own)), "rivals": list(map(player_name, rivals))}
    with running(prefix, wad, bots_file(rivals, skill), {**names, "seed": seed % _DOOM_SEEDS}) as game:
        recording = play_match(game, mirror, arms, on_second or (lambda _: None))
    title = f"{name_of(squad)} against Doom's bots at {skill}"
    return Replay(replay_data(mirror, recording, title), mirror.outcome)
