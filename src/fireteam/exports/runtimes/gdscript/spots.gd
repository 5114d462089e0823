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


func _init(terrain: FtTerrain) -> void:
	_terrain = terrain


## It looks in ever wider rings, and casts rays only for a spot that could still win.
func best(me: FtBelief, query: FtSpotQuery) -> FtStation:
	var weighing := _weighing(me, query)
	var chosen := query.current as FtSpot
	var bound := INF
	if chosen:
		var cost := _cost_of_place(weighing, chosen) + _cost_of_company(weighing, chosen)
		bound = _CLEARLY_BETTER * (cost + _cost_of_sight(weighing, chosen)) - me.radii(_MARGIN)
	var dearness := weighing.toil if query.is_near_me else _FROM_THE_PLACE
	for steps in _MOST_RINGS:
		if maxi(steps - 1, 0) * _terrain.spot_grid.size * dearness >= bound:
			break
		for number in _terrain.spot_grid.ring(weighing.near, steps):
			var spot := _terrain.spots[number]
			var cost := dearness * spot.place.vector.distance_to(weighing.near)
			if cost < bound:
				cost = _cost_of_place(weighing, spot)
			if cost >= bound or cost + _likely_cost_of_sight(weighing, spot) >= bound:
				continue
			cost += _cost_of_company(weighing, spot)
			if cost < bound:
				cost += _cost_of_sight(weighing, spot)
			if cost < bound:
				chosen = spot
				bound = cost
	return chosen


func _weighing(me: FtBelief, query: FtSpotQuery) -> FtWeighing:
	var weighing := FtWeighing.new()
	var wishes := query.wishes
	weighing.me = me
	weighing.query = query
	weighing.radius = me.agent.radius
	weighing.threat = me.threat()
	weighing.near = (me.position if query.is_near_me else me.level.reachable(query.near)).vector
	weighing.walks = _terrain.walks_from(me.position.vector)
	if not query.is_near_me:
		weighing.near_walks = _terrain.walks_from(weighing.near)
	var gun: Dictionary = me.agent.rules.guns[me.agent.first_weapon]
	weighing.reach = minf(_USEFUL_SHARE * gun.reach, me.agent.view_distance)
	weighing.is_covered = "covered" in wishes
	weighing.sees_enemy = "sees_enemy" in wishes
	weighing.has_range = "range" in wishes
	weighing.in_zone = "in_zone" in wishes
	var goes_round := "flanks_enemy" in wishes or "cuts_off" in wishes
	weighing.keeps_its_distance = query.is_near_me and not goes_round and not weighing.has_range
	if me.target and me.target.in_view and weighing.sees_enemy and not goes_round:
		weighing.toil = _TOIL_IN_A_FIREFIGHT
	if weighing.threat and "flanks_enemy" in wishes:
		weighing.front = _front(me, weighing.threat)
	if weighing.threat and "cuts_off" in wishes:
		weighing.exit = _way_out(me, weighing.threat)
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


func _cost_of_place(weighing: FtWeighing, spot: FtSpot) -> float:
	var me := weighing.me
	var cost := weighing.toil * spot.walk_from(me.position.vector, weighing.walks)
	if not weighing.query.is_near_me:
		var from_the_place := spot.walk_from(weighing.near, weighing.near_walks)
		cost = _TO_A_NAMED_PLACE * cost + _FROM_THE_PLACE * from_the_place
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


func _likely_cost_of_sight(weighing: FtWeighing, spot: FtSpot) -> float:
	if not weighing.threat:
		return 0.0
	var threat := weighing.threat.vector
	var unmet := int(weighing.is_covered and not spot.may_hide_from(threat))
	if weighing.sees_enemy:
		unmet += int(
			spot.peek.vector.distance_to(threat) > weighing.reach or not spot.may_see(threat)
		)
	return unmet * _UNMET * weighing.radius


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


## A spot on or beside one that an ally has claimed is taken.
func _cost_of_company(weighing: FtWeighing, spot: FtSpot) -> float:
	var together := _TOGETHER if "apart" in weighing.query.wishes else 0.0
	var cost := 0.0
	for goal in weighing.taken:
		var gap := minf(goal.distance_to(spot.place.vector), goal.distance_to(spot.peek.vector))
		gap /= weighing.radius
		cost += together * maxf(1.0 - gap / _APART_WITHIN, 0.0)
		cost += _TAKEN if gap < _TAKEN_WITHIN else 0.0
	return cost * weighing.radius
