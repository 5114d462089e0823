extends "records.gd"
## Position queries. A spot's cost is the length that an agent would walk to avoid its faults.

const FtBelief = preload("belief.gd")
const FtSpot = preload("spot.gd")
const FtTerrain = preload("terrain.gd")

const _MOST_RINGS := 7
const _CLEARLY_BETTER := 0.8  # The share of the present spot's cost that another must come under,
const _MARGIN := 8.0  # by so many body radii.
const _TOIL_IN_A_FIREFIGHT := 6.0  # One who could shoot from here does not run far for cover.
const _USEFUL_SHARE := 0.85  # Of a weapon's reach.
const _WELL_INSIDE := 0.85  # Of the zone's radius.
const _MOVING := 0.25  # Of top speed.
const _FLANK_COSINE := -0.2  # Anything from a little behind square on is a whole flank.
# In body radii.
const _UNMET := 120.0  # For cover, sight or the zone, which a spot either has or lacks.
const _SEEN_BY_ANOTHER := 20.0
const _STEPPING_OUT := 15.0  # From a corner, which shows the whole body.
const _NO_COVER_AT_HAND := 15.0  # While there is no threat to take cover from.
const _WRONG_SIDE := 110.0
const _TAKEN_WITHIN := 5.0
const _TAKEN := 150.0
const _APART_WITHIN := 24.0
const _TOGETHER := 60.0
# For each length.
const _FROM_THE_PLACE := 2.0
const _TO_A_NAMED_PLACE := 0.25
const _OFF_RANGE := 2.0
const _TOWARD_THE_THREAT := 0.6

var _terrain: FtTerrain


## One query, with all that is the same for each spot.
class FtWeighing:
	var me: FtBelief
	var query: FtSpotQuery
	var radius: float
	var near: Vector2
	var threat: FtPoint
	var toil := 1.0  # The cost of each length that it walks.
	var pull := 0.0  # And of each from a named place.
	var reach: float  # Beyond which seeing the enemy is of no use.
	var front := Vector2.ZERO  # From the threat toward what it is busy with, if a flank is wished.
	var exit := Vector2.ZERO  # The threat's way out, if cutting that off is wished.
	var walks: PackedFloat32Array
	var near_walks: PackedFloat32Array
	var taken := PackedVector2Array()
	var is_covered: bool
	var sees_enemy: bool
	var has_range: bool
	var keeps_its_distance: bool
	var in_zone: bool
	var has_a_bearing: bool
	var together: float  # The cost of standing just where an ally does, if it should keep apart.
	var chosen: FtSpot
	var bound := INF  # What another must cost less than.


func _init(terrain: FtTerrain) -> void:
	_terrain = terrain


## It looks in ever wider rings, and casts rays only for a spot that could still win.
func best(me: FtBelief, query: FtSpotQuery) -> FtStation:
	var weighing := _weighing(me, query)
	var current := query.current as FtSpot
	if current:
		_weigh(weighing, [current.number])
		weighing.bound = _CLEARLY_BETTER * weighing.bound - me.radii(_MARGIN)
	var ring_cost := (
		_terrain.spot_grid.size * (weighing.toil if query.is_near_me else weighing.pull)
	)
	for steps in _MOST_RINGS:
		if maxi(steps - 1, 0) * ring_cost >= weighing.bound:
			break
		_weigh(weighing, _terrain.spot_grid.ring(weighing.near, steps))
	return weighing.chosen


## Most of a crew's time goes here, so each spot's cheapest faults come first, and without a call.
func _weigh(weighing: FtWeighing, numbers: PackedInt32Array) -> void:
	var places := _terrain.spot_places
	var nodes := _terrain.spot_nodes
	var here := weighing.me.position.vector
	var near := weighing.near
	var walks := weighing.walks
	var near_walks := weighing.near_walks
	var toil := weighing.toil
	var pull := weighing.pull
	var bound := weighing.bound
	var threat := weighing.threat.vector if weighing.threat else Vector2.ZERO
	var must_hide := weighing.threat and weighing.is_covered
	var must_see := weighing.threat and weighing.sees_enemy
	var unmet := _UNMET * weighing.radius
	for number in numbers:
		var cost := toil * maxf(here.distance_to(places[number]), walks[nodes[number]])
		if pull:
			cost += pull * maxf(near.distance_to(places[number]), near_walks[nodes[number]])
		if cost >= bound:
			continue
		var spot := _terrain.spots[number]
		var room := bound
		if must_hide or must_see:
			room -= unmet * spot.likely_faults(threat, must_hide, must_see, weighing.reach)
		if cost < room and weighing.has_a_bearing:
			cost += _cost_of_bearing(weighing, spot)
		if cost < room:
			cost += _cost_of_company(weighing, spot, room - cost)
		if cost < room:
			cost += _cost_of_sight(weighing, spot)
			if cost < bound:
				weighing.chosen = spot
				bound = cost
	weighing.bound = bound


func _weighing(me: FtBelief, query: FtSpotQuery) -> FtWeighing:
	var weighing := FtWeighing.new()
	var wishes := query.wishes
	weighing.me = me
	weighing.query = query
	weighing.radius = me.agent.radius
	weighing.threat = me.threat()
	weighing.near = (me.position if query.is_near_me else me.level.reachable(query.near)).vector
	weighing.walks = _terrain.walks_from(me.position.vector)
	var gun: Dictionary = me.agent.rules.guns[me.agent.first_weapon]
	weighing.reach = minf(_USEFUL_SHARE * gun.reach, me.agent.view_distance)
	weighing.is_covered = "covered" in wishes
	weighing.sees_enemy = "sees_enemy" in wishes
	weighing.has_range = "range" in wishes
	weighing.in_zone = "in_zone" in wishes
	weighing.together = _TOGETHER if "apart" in wishes else 0.0
	var goes_round := "flanks_enemy" in wishes or "cuts_off" in wishes
	weighing.keeps_its_distance = query.is_near_me and not goes_round and not weighing.has_range
	if me.target and me.target.in_view and weighing.sees_enemy and not goes_round:
		weighing.toil = _TOIL_IN_A_FIREFIGHT
	if not query.is_near_me:
		weighing.near_walks = _terrain.walks_from(weighing.near)
		weighing.toil *= _TO_A_NAMED_PLACE
		weighing.pull = _FROM_THE_PLACE
	if weighing.threat and "flanks_enemy" in wishes:
		weighing.front = _front(me, weighing.threat)
	if weighing.threat and "cuts_off" in wishes:
		weighing.exit = _way_out(me, weighing.threat)
	var is_placed := goes_round or weighing.has_range or weighing.in_zone
	weighing.has_a_bearing = is_placed or weighing.keeps_its_distance
	weighing.taken = me.allies_goals()
	return weighing


## An ally comes first, since an enemy turns to face a flanker, who would be sent round and round.
func _front(me: FtBelief, threat: FtPoint) -> Vector2:
	var ally: FtPoint = me.squad.nearest_pinning(me, threat) if me.squad else null
	if not ally and me.target and me.target.facing.vector:
		return me.target.facing.vector
	return threat.vector.direction_to((ally if ally else me.position).vector)


## To the place that this side defends, or the way that it moves, or else back.
func _way_out(me: FtBelief, threat: FtPoint) -> Vector2:
	if me.has_zone and me.defending:
		return threat.vector.direction_to(me.zone.vector)
	if me.target and me.target.velocity.length() > _MOVING * me.agent.rules.enemy_speed:
		return me.target.velocity.normalized()
	return -_front(me, threat)


func _cost_of_bearing(weighing: FtWeighing, spot: FtSpot) -> float:
	var me := weighing.me
	var cost := 0.0
	if weighing.in_zone and spot.place.distance_to(me.zone) > _WELL_INSIDE * me.zone_radius:
		cost += 2.0 * _UNMET * weighing.radius
	if not weighing.threat:
		return cost
	var out := spot.peek.vector - weighing.threat.vector
	var wrong_side := _WRONG_SIDE * weighing.radius
	if weighing.has_range:
		cost += _OFF_RANGE * absf(out.length() - weighing.query.wished_range)
	if weighing.front:
		cost += wrong_side * maxf(out.normalized().dot(weighing.front) - _FLANK_COSINE, 0.0)
	if weighing.exit:
		cost += wrong_side * (1.0 - out.normalized().dot(weighing.exit)) / 2.0
	if weighing.keeps_its_distance:
		var gained := me.position.vector.distance_to(weighing.threat.vector) - out.length()
		cost += _TOWARD_THE_THREAT * maxf(gained, 0.0)
	return cost


func _cost_of_sight(weighing: FtWeighing, spot: FtSpot) -> float:
	var me := weighing.me
	var threat := weighing.threat
	if not threat:
		return me.radii(_NO_COVER_AT_HAND) if weighing.is_covered and not spot.low_cover else 0.0
	var cost := 0.0
	if weighing.sees_enemy:
		if weighing.is_covered and _terrain.has_low_cover and spot.is_a_corner():
			cost += _STEPPING_OUT
		if spot.peek.distance_to(threat) > weighing.reach or not me.sees(spot.peek, threat):
			cost += _UNMET
	if weighing.is_covered:
		cost += 0.0 if me.can_hide(spot.place, threat) else _UNMET
		for enemy in me.enemies:
			if enemy != me.target and enemy.age <= me.agent.persistence:
				cost += 0.0 if me.can_hide(spot.place, enemy.position) else _SEEN_BY_ANOTHER
	return cost * weighing.radius


## A spot on or beside one that an ally has claimed is taken. It stops counting at `enough`.
func _cost_of_company(weighing: FtWeighing, spot: FtSpot, enough: float) -> float:
	var place := spot.place.vector
	var peek := spot.peek.vector
	var radius := weighing.radius
	var within := radius * (_APART_WITHIN if weighing.together else _TAKEN_WITHIN)
	var beyond := within + place.distance_to(peek)
	var cost := 0.0
	for goal in weighing.taken:
		if goal.distance_to(place) < beyond:
			var gap := minf(goal.distance_to(place), goal.distance_to(peek)) / radius
			cost += radius * weighing.together * maxf(1.0 - gap / _APART_WITHIN, 0.0)
			cost += radius * _TAKEN if gap < _TAKEN_WITHIN else 0.0
			if cost >= enough:
				break
	return cost
