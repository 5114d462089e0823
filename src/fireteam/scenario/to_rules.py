"""A scenario's numbers, turned into the ticks and radians of its `Rules`."""

import math

from fireteam.bot.belief import NEVER, NONE
from fireteam.core.limits import MAX_BOTS, TICKS_PER_SECOND
from fireteam.core.maths import cosine_and_sine, radians, snap_health
from fireteam.scenario.fields import UNLIMITED, ticks
from fireteam.scenario.fuzzy import score_table
from fireteam.scenario.model import GameTable, Scenario
from fireteam.scenario.objectives import OBJECTIVES
from fireteam.scenario.rules import MODES, STRENGTH_STEPS, ModeRules, Profile, Rules, Scoring, WeaponRules
from fireteam.scenario.sides import SKILLS, Bot
from fireteam.scenario.weapons import Mode, Weapon

_HALF_TURN = 180.0
_STRENGTH_RANGE = 2  # Times `far`. Beyond it, a weapon counts as no weaker.
_BELOW_EVERY_COSINE = -2.0  # Rounding can leave a dot product just under -1.


def fill_rules(rules: Rules, scenario: Scenario) -> None:
    _fill_game(rules, scenario.game)
    defender = scenario.game.defender
    rules.objective.defender = list(scenario.sides).index(defender) if defender else NONE
    rules.is_encounter = scenario.is_encounter
    rules.has_recovery = any(bot.recovery for bot in scenario.bots)
    rules.radio_ticks = scenario.radio_ticks
    rules.radio_delay = ticks(scenario.radio.delay)
    rules.radio_loss = scenario.radio.loss
    placed = scenario.placed_kinds
    rules.placed_kinds = sum(1 << kind for kind, name in scenario.kind_names.items() if name in placed)
    rules.pack_health = snap_health(scenario.health_pack.health)
    rules.pack_respawn_ticks = ticks(scenario.health_pack.respawn, least=1)
    if scenario.armour:
        rules.armour_absorbs = scenario.armour.absorbs
        rules.armour_pickup = snap_health(scenario.armour.pickup)
        rules.most_armour = snap_health(scenario.armour.most)
        rules.armour_respawn_ticks = ticks(scenario.armour.respawn, least=1)
    _fill_weapons(rules, scenario)
    _fill_sides(rules, scenario)


def _fill_game(rules: Rules, game: GameTable) -> None:
    kind = OBJECTIVES[game.end]
    rules.scoring, rules.points_in_a_score = kind.scoring, kind.points_in_a_score
    rules.tick_limit = ticks(game.time_limit, least=1)
    rules.winning_points = (
        math.ceil(game.score_limit * rules.points_in_a_score) if game.score_limit else NEVER
    )
    if kind.scoring is Scoring.REACHING:
        rules.winning_points = ticks(game.reach_time, least=1)
    rules.respawn_ticks = NEVER if game.respawn is None else ticks(game.respawn, least=1)
    rules.random_starts, rules.has_safe_spawns = game.random_starts, game.safe_spawns
    rules.objective.has_place, rules.objective.radius = kind.has_place, game.zone_radius
    rules.objective.holder = NONE
    rules.think_ticks = ticks(game.think_interval, least=1)
    rules.friendly_fire, rules.cover_exposure = game.friendly_fire, game.cover_exposure
    rules.both_fall_wins = game.both_fall == "win"


def _fill_weapons(rules: Rules, scenario: Scenario) -> None:
    choice = scenario.weapon_choice
    rules.weapon_count = len(scenario.weapons)
    rules.far_distance = choice.far
    rules.strength_steps_per_length = STRENGTH_STEPS / (_STRENGTH_RANGE * choice.far)
    for index, weapon in enumerate(scenario.weapons.values()):
        _fill_weapon(rules.weapons[index], weapon)
        rules.grenades |= (weapon.fuse > 0) << index
        for number, mode in enumerate(weapon.modes):
            _fill_mode(rules.weapons[index].modes[number], mode)
            rules.tables[index * MODES + number].scores = score_table(
                (mode.close, mode.medium, mode.far),
                (choice.close, choice.medium, choice.far),
                weapon.most_rounds,
                weapon.okay_rounds,
                weapon.loads_rounds,
            ).ravel()


def _fill_weapon(rules: WeaponRules, weapon: Weapon) -> None:
    rules.mode_count = len(weapon.modes)
    rules.pickup_rounds = weapon.pickup_rounds
    rules.most_rounds = weapon.most_rounds
    rules.respawn_ticks = ticks(weapon.respawn, least=1)
    rules.magazine = weapon.magazine or NEVER
    rules.reload_ticks = ticks(weapon.reload_time)
    rules.fuse_ticks = ticks(weapon.fuse, least=1) if weapon.fuse else 0


def _fill_mode(rules: ModeRules, mode: Mode) -> None:
    rules.interval_ticks = TICKS_PER_SECOND / mode.shots_per_second
    rules.speed = mode.speed / TICKS_PER_SECOND
    rules.damage = snap_health(mode.damage)
    rules.pellets = mode.pellets
    rules.spread = radians(mode.spread)
    rules.pierces = mode.pierces
    rules.blast_damage = snap_health(mode.blast_damage)
    rules.blast_radius = mode.blast_radius
    rules.sound_range = mode.sound_range
    rules.farthest = mode.range or math.inf
    rules.effective_range = mode.effective_range or rules.farthest
    rules.rounds = mode.rounds_per_shot


def _fill_sides(rules: Rules, scenario: Scenario) -> None:
    rules.side_count = len(scenario.sides)
    for number, side in enumerate(scenario.sides.values()):
        first = rules.bot_count
        rules.bot_count += side.count
        for index, bot in enumerate(side.members, start=first):
            profile = rules.profiles[index]
            profile.side, profile.side_start, profile.side_end = number, first, rules.bot_count
            profile.shares = scenario.radio.share if bot.share is None else bot.share
            _fill_profile(profile, bot)
            _fill_encounter(profile, bot)
            _fill_loadout(profile, bot, scenario)


def _fill_profile(profile: Profile, bot: Bot) -> None:
    profile.radius = bot.radius
    profile.speed = bot.speed / TICKS_PER_SECOND
    profile.health = snap_health(bot.health)
    profile.armour = snap_health(bot.armour)
    profile.turn_cosine, profile.turn_sine = _cone(bot.turn_rate / TICKS_PER_SECOND)
    profile.aim_cosine, _ = _cone(bot.aim_tolerance)
    profile.view_cosine, _ = _cone(bot.field_of_view / 2)
    unsteadiness, slowness = SKILLS[bot.skill]
    profile.aim_noise = radians(min(bot.aim_noise + unsteadiness, _HALF_TURN / 2))
    profile.view_distance = bot.view_distance
    profile.hearing = bot.hearing
    profile.memory_ticks = ticks(bot.memory)
    profile.reaction_ticks = ticks(bot.reaction_time + slowness)
    profile.persistence_ticks = ticks(bot.aim_persistence)
    profile.collects_items = bot.collects_items
    profile.knows_items = bot.knows_items
    profile.feels_hits = bot.feels_hits
    profile.prefers_visible = bot.targeting == "visible"


def _fill_encounter(profile: Profile, bot: Bot) -> None:
    profile.sideways_pace, profile.backward_pace = bot.sideways_speed, bot.backward_speed
    profile.crouched_pace = bot.crouch_speed
    profile.slowest_pace = min(bot.sideways_speed, bot.backward_speed)
    profile.acceleration = bot.acceleration / TICKS_PER_SECOND**2 or math.inf
    profile.footstep_range = bot.footstep_range
    profile.moving_spread = radians(bot.moving_spread)
    profile.suppressed_spread = radians(bot.suppressed_spread)
    profile.suppression_ticks = ticks(bot.suppression_time, least=1)
    profile.settling_spread = radians(bot.settling_spread)
    profile.settling_ticks = ticks(bot.settling_time, least=1)
    profile.notice_ticks = bot.notice_time * TICKS_PER_SECOND
    profile.search_ticks = ticks(bot.search_time)
    profile.most_firing = bot.most_firing or MAX_BOTS
    profile.recovery = bot.recovery / TICKS_PER_SECOND
    profile.recovery_delay = ticks(bot.recovery_delay)


def _cone(degrees: float) -> tuple[float, float]:
    """The cosine and sine of an angle to either side. Half a turn or more takes in every direction."""
    return cosine_and_sine(radians(degrees)) if degrees < _HALF_TURN else (_BELOW_EVERY_COSINE, 0.0)


def _fill_loadout(profile: Profile, bot: Bot, scenario: Scenario) -> None:
    names = list(scenario.weapons)
    profile.first_weapon = min(names.index(name) for name in bot.loadout if name != scenario.grenade)
    for index, name in enumerate(names):
        rounds = bot.loadout.get(name, 0)
        profile.spends_rounds[index] = 0 if rounds == UNLIMITED else 1
        # To every formula, unlimited ammunition is a full load.
        profile.rounds[index] = rounds if isinstance(rounds, int) else scenario.weapons[name].most_rounds
