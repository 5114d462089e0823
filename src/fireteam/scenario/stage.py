"""From a scenario to the read-only record that all of its games share."""

from fireteam.core.belief import HEALTH_PACK
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.maths import cosine_and_sine, radians
from fireteam.core.records import Record, allocate
from fireteam.level.geometry import Level, nearest_reachable
from fireteam.level.layout import Layout, line_up
from fireteam.scenario.fuzzy import score_table
from fireteam.scenario.model import HEALTH_KIND, UNLIMITED, Scenario, Side, Weapon, ticks
from fireteam.scenario.rules import Profile, Rules, WeaponRules

_HALF_TURN = 180.0
_BELOW_EVERY_COSINE = -2.0  # Rounding can leave a dot product just under -1.
_HEALTH_GRID = 1024.0


class Stage(Record):
    level: Level
    layout: Layout
    rules: Rules


def build_stage(scenario: Scenario) -> Stage:
    stage = allocate(Stage)
    stage.level.width = scenario.level.width
    stage.level.height = scenario.level.height
    _fill_game(stage.rules, scenario)
    _fill_weapons(stage.rules, scenario)
    _fill_sides(stage, scenario)
    _fill_items(stage.layout, stage.level, scenario)
    return stage


def snap_health(amount: float) -> float:
    """On a binary grid, sums are exact, so the order of one tick's hits cannot matter."""
    return round(amount * _HEALTH_GRID) / _HEALTH_GRID


def _fill_game(rules: Rules, scenario: Scenario) -> None:
    rules.tick_limit = ticks(scenario.game.time_limit, least=1)
    rules.think_ticks = ticks(scenario.game.think_interval, least=1)
    rules.friendly_fire = scenario.game.friendly_fire
    rules.both_fall_wins = scenario.game.both_fall == "win"
    rules.share = scenario.radio.share
    rules.pack_health = snap_health(scenario.health_pack.health)
    rules.pack_respawn_ticks = ticks(scenario.health_pack.respawn, least=1)


def _fill_weapons(rules: Rules, scenario: Scenario) -> None:
    choice = scenario.weapon_choice
    rules.weapon_count = len(scenario.weapons)
    rules.far_distance = choice.far
    for index, weapon in enumerate(scenario.weapons.values()):
        _fill_weapon(rules.weapons[index], weapon)
        rules.tables[index].scores = score_table(
            (weapon.close, weapon.medium, weapon.far),
            (choice.close, choice.medium, choice.far),
            weapon.most_rounds,
            weapon.okay_rounds,
            weapon.loads_rounds,
        ).ravel()


def _fill_weapon(rules: WeaponRules, weapon: Weapon) -> None:
    rules.reload_ticks = ticks(1 / weapon.shots_per_second, least=1)
    rules.speed = weapon.speed / TICKS_PER_SECOND
    rules.damage = snap_health(weapon.damage)
    rules.pellets = weapon.pellets
    rules.spread = radians(weapon.spread)
    rules.pierces = weapon.pierces
    rules.blast_damage = snap_health(weapon.blast_damage)
    rules.blast_radius = weapon.blast_radius
    rules.sound_range = weapon.sound_range
    rules.pickup_rounds = weapon.pickup_rounds
    rules.most_rounds = weapon.most_rounds
    rules.respawn_ticks = ticks(weapon.respawn, least=1)


def _fill_sides(stage: Stage, scenario: Scenario) -> None:
    rules = stage.rules
    for number, (side, start) in enumerate(zip(scenario.sides.values(), scenario.level.starts, strict=True)):
        members = range(rules.bot_count, rules.bot_count + side.count)
        rules.bot_count = members.stop
        line_up([stage.layout.starts[index] for index in members], stage.level, side.radius, *start)
        for index in members:
            profile = rules.profiles[index]
            profile.side = number
            profile.side_start = members.start
            profile.side_end = members.stop
            _fill_profile(profile, side)
            _fill_loadout(profile, side, scenario)


def _fill_profile(profile: Profile, side: Side) -> None:
    profile.radius = side.radius
    profile.speed = side.speed / TICKS_PER_SECOND
    profile.health = snap_health(side.health)
    profile.turn_cosine, profile.turn_sine = _cone(side.turn_rate / TICKS_PER_SECOND)
    profile.aim_cosine, _ = _cone(side.aim_tolerance)
    profile.view_cosine, _ = _cone(side.field_of_view / 2)
    profile.aim_noise = radians(side.aim_noise)
    profile.view_distance = side.view_distance
    profile.hearing = side.hearing
    profile.memory_ticks = ticks(side.memory)
    profile.reaction_ticks = ticks(side.reaction_time)
    profile.persistence_ticks = ticks(side.aim_persistence)
    profile.collects_items = side.collects_items


def _cone(degrees: float) -> tuple[float, float]:
    """The cosine and sine of an angle to either side. Half a turn or more takes in every direction."""
    return cosine_and_sine(radians(degrees)) if degrees < _HALF_TURN else (_BELOW_EVERY_COSINE, 0.0)


def _fill_loadout(profile: Profile, side: Side, scenario: Scenario) -> None:
    names = list(scenario.weapons)
    profile.first_weapon = min(names.index(name) for name in side.loadout)
    for index, name in enumerate(names):
        rounds = side.loadout.get(name, 0)
        profile.rounds_per_shot[index] = 0 if rounds == UNLIMITED else 1
        # To every formula, unlimited ammunition is a full load.
        profile.rounds[index] = rounds if isinstance(rounds, int) else scenario.weapons[name].most_rounds


def _fill_items(layout: Layout, level: Level, scenario: Scenario) -> None:
    radius = max(side.radius for side in scenario.sides.values())
    layout.item_count = len(scenario.level.items)
    for index, item in enumerate(scenario.level.items):
        spot = layout.items[index]
        spot.x, spot.y = nearest_reachable(level, radius, *item.at)
        spot.kind = HEALTH_PACK if item.kind == HEALTH_KIND else list(scenario.weapons).index(item.kind)
