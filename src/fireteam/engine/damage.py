"""Harm and death. The fallen are removed at the end of a tick, so no bot gains by acting first."""

from fireteam.bot.belief import forget
from fireteam.core.maths import snap_health
from fireteam.engine.crowd import lay_down
from fireteam.engine.world import Bot, Shot, World
from fireteam.jit.decorators import kernel, subroutine
from fireteam.scenario.rules import Rules, side_mask


@kernel
def in_harms_way(world: World, rules: Rules, shooter: int) -> int:
    """The mask of the bots at which a shot stops. Without friendly fire, shots pass through allies."""
    return world.crowd.living & ~(1 << shooter if rules.friendly_fire else side_mask(rules.profiles[shooter]))


@subroutine
def harm(world: World, rules: Rules, shot: Shot, victim: int, damage: float) -> None:
    """The victim learns that it is hurt, and may feel from where. The shooter learns how much it dealt."""
    shooter = shot.shooter
    hurt = world.bots[victim]
    absorbed = min(snap_health(damage * rules.armour_absorbs), hurt.vitals.armour)
    hurt.vitals.armour -= absorbed
    hurt.vitals.health -= damage - absorbed
    hurt.damage_taken += damage
    world.tallies[shot.weapon].damage += damage
    if hurt.vitals.hurt_tick != world.tick:
        hurt.vitals.hurt_tick = world.tick
        hurt.hit_by_mask = 0
    hurt.hit_by_mask |= 1 << shooter
    if hurt.vitals.health <= 0.0:
        world.anyone_fell = True
    if rules.profiles[victim].side != rules.profiles[shooter].side:
        bot = world.bots[shooter]
        bot.damage_dealt += damage
        bot.dealt_by_weapon[shot.weapon] += damage
        note_hit(bot, victim, damage)
        if rules.profiles[victim].feels_hits:
            _feel_hit(hurt, shot)


@kernel
def _feel_hit(hurt: Bot, shot: Shot) -> None:
    """The shot that was fired last counts, so the order in which one tick's shots land cannot matter."""
    hit = hurt.hits[shot.shooter]
    if not (hurt.felt_mask >> shot.shooter) & 1 or shot.fired_tick > hit.fired_tick:
        hit.x, hit.y, hit.fired_tick = shot.x, shot.y, shot.fired_tick
    hurt.felt_mask |= 1 << shot.shooter


@kernel
def note_hit(bot: Bot, victim: int, damage: float) -> None:
    bot.belief.contacts[victim].damage += damage
    bot.news.damage[victim] += damage
    bot.news.hurt_mask |= 1 << victim


@kernel
def note_death(bot: Bot, fallen: int, tick: int) -> None:
    forget(bot.belief, fallen, tick)
    bot.news.fallen_mask |= 1 << fallen


@subroutine
def remove_fallen(world: World, rules: Rules) -> None:
    """A death is known to those who had the bot in view and those who just hit it."""
    world.anyone_fell = False
    for index in range(rules.bot_count):
        fallen = world.bots[index]
        if not fallen.alive or fallen.vitals.health > 0.0:
            continue
        fallen.alive = False
        lay_down(world.crowd, index)
        fallen.vitals.health = 0.0
        fallen.deaths += 1
        fallen.respawn_tick = world.tick + rules.respawn_ticks
        for witness in range(rules.bot_count):
            bot = world.bots[witness]
            if bot.belief.contacts[index].in_view or (fallen.hit_by_mask >> witness) & 1:
                note_death(bot, index, world.tick)
