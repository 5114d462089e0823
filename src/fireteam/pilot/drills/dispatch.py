"""Running the drill for a brain's intent, in the manner that it asks for."""

from fireteam.bot.belief import NEVER, NONE, distance_to
from fireteam.bot.intent import GoalKind, Intent, Manner, SpotWish
from fireteam.core.maths import length
from fireteam.jit.decorators import kernel, subroutine
from fireteam.pilot.drills.chosen_target import CHOOSES_A_TARGET, chosen_target
from fireteam.pilot.drills.cover import Station, fire_from, hide_at, station_for, take_up
from fireteam.pilot.drills.grenades import avoid_danger, throw
from fireteam.pilot.drills.hidden_route import keep_out_of_sight
from fireteam.pilot.drills.searching import investigate, patrol, search
from fireteam.pilot.drills.state import Scene
from fireteam.pilot.drills.steps import stay, walk_to
from fireteam.pilot.drills.watching import watch
from fireteam.pilot.steering import at_ease
from fireteam.scenario.rules import Scoring

_FIRING_POSITION = SpotWish.COVERED | SpotWish.SEES_ENEMY


@kernel
def run_drill(scene: Scene, intent: Intent) -> None:
    """Set the drill's step, and the pilot's stance. A plain goal with no manner passes through unchanged."""
    drill, belief = scene.drill, scene.belief
    drill.step = intent
    at_ease(scene.pilot)
    _note_change(scene, intent)
    if intent.manners & CHOOSES_A_TARGET:
        belief.target = drill.step.target = chosen_target(scene, intent.manners)
    post = scene.board.posts[belief.me]
    post.x, post.y, post.target = belief.body.x, belief.body.y, belief.target
    post.goal_x, post.goal_y = post.x, post.y
    _pursue(scene, intent)
    _in_the_manner(scene, intent.manners)
    if belief.tick < belief.danger.tick:
        avoid_danger(scene)
    if drill.step.goal == GoalKind.MOVE_TO:
        post.goal_x, post.goal_y = drill.step.x, drill.step.y
    post.is_posted, post.is_flanking = True, intent.wishes & (SpotWish.FLANKS_ENEMY | SpotWish.CUTS_OFF) != 0


@kernel
def _note_change(scene: Scene, intent: Intent) -> None:
    drill, belief = scene.drill, scene.belief
    if intent.kept_ticks == 0 or intent.decided_tick == belief.tick:
        drill.is_near_me = intent.x == belief.body.x and intent.y == belief.body.y
    if intent.goal != drill.goal or (intent.goal == GoalKind.PATROL and intent.route != drill.route):
        drill.route = intent.route
        drill.goal, drill.stop, drill.patch, drill.arrival_tick = intent.goal, NONE, NONE, NEVER


@subroutine
def _pursue(scene: Scene, intent: Intent) -> None:
    goal, body = intent.goal, scene.belief.body
    if goal in (GoalKind.PEEK, GoalKind.SUPPRESS, GoalKind.HOLD):
        fire_from(scene, _station(scene, intent), goal)
    elif goal == GoalKind.MOVE_TO and intent.wishes != 0:
        take_up(scene, _station(scene, intent), intent.wishes)
    elif goal == GoalKind.TAKE_COVER:
        scene.drill.is_near_me = True
        hide_at(scene, station_for(scene, SpotWish.COVERED.value, 0.0, body.x, body.y))
    elif goal == GoalKind.PLAY_OBJECTIVE:
        _play_objective(scene)
    elif goal == GoalKind.INVESTIGATE:
        investigate(scene)
    elif goal == GoalKind.SEARCH:
        search(scene)
    elif goal == GoalKind.PATROL:
        patrol(scene, intent.route)
    elif goal == GoalKind.THROW:
        throw(scene)
    elif goal == GoalKind.RELOAD:
        stay(scene)
        scene.pilot.controls.reloads, scene.pilot.controls.crouches = True, scene.belief.stance.is_crouched


@kernel
def _station(scene: Scene, intent: Intent) -> Station:
    return station_for(scene, intent.wishes, intent.wished_range, intent.x, intent.y)


@subroutine
def _play_objective(scene: Scene) -> None:
    """Guard the place or take it. With no place, a defender holds its ground and anyone else hunts."""
    belief, goal = scene.belief, scene.belief.objective
    is_defender = goal.defender == scene.rules.profiles[belief.me].side
    scene.drill.is_near_me = False
    if not goal.has_place and not is_defender:
        if belief.target != NONE and belief.contacts[belief.target].in_view:
            scene.drill.step.goal = GoalKind.ATTACK
        else:
            investigate(scene)
    elif is_defender and scene.rules.scoring != Scoring.HOLDING:
        x, y = (goal.x, goal.y) if goal.has_place else (belief.home_x, belief.home_y)
        wishes = SpotWish.COVERED.value if belief.target == NONE else _FIRING_POSITION
        fire_from(scene, station_for(scene, wishes, 0.0, x, y), GoalKind.HOLD.value)
    else:
        _take_the_zone(scene)


@kernel
def _take_the_zone(scene: Scene) -> None:
    """From a spot within it if there is one, and otherwise from its middle."""
    belief, zone = scene.belief, scene.belief.objective
    station = station_for(scene, SpotWish.COVERED | SpotWish.IN_ZONE, 0.0, zone.x, zone.y)
    is_inside = length(station.x - zone.x, station.y - zone.y) < zone.radius
    if is_inside and length(station.peek_x - zone.x, station.peek_y - zone.y) < zone.radius:
        fire_from(scene, station, GoalKind.HOLD.value)
    elif distance_to(belief, zone.x, zone.y) > zone.radius / 2.0:
        walk_to(scene, zone.x, zone.y)
    else:
        stay(scene)
        watch(scene)


@kernel
def _in_the_manner(scene: Scene, manners: int) -> None:
    pilot = scene.pilot
    pilot.controls.crouches |= manners & Manner.CROUCHED != 0
    if manners & Manner.HOLDING_FIRE:
        pilot.holds_fire, pilot.holds_trigger = True, False
    if manners & Manner.UNSEEN and scene.drill.step.goal == GoalKind.MOVE_TO:
        keep_out_of_sight(scene)
