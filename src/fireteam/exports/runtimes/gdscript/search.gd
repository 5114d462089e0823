extends "records.gd"
## The ground that a squad has searched, and where each searcher goes next.

const FtBelief = preload("belief.gd")
const FtSpot = preload("spot.gd")
const FtTerrain = preload("terrain.gd")

const _STALE_SECONDS := 60.0  # Ground that was seen this long ago is as good as unseen.
const _FRESH_SECONDS := 2.0
const _FROM_THE_CLUE := 0.7  # For each length.
# In body radii. The last three are the walks that a searcher would go to avoid each.
const _UNDERFOOT := 3.0
const _CLOSE_BY := 10.0  # From nearer than this, one looks down over low cover.
const _ALLY_WITHIN := 30.0
const _JUST_SEEN := 400.0
const _ABOUT_TURN := 20.0
const _AN_ALLY_GOES_THERE := 80.0

var _terrain: FtTerrain
var _places := PackedVector2Array()
var _seen_at := PackedFloat64Array()


func _init(terrain: FtTerrain) -> void:
	_terrain = terrain
	for patch in terrain.patches:
		_places.append(patch.place.vector)
		_seen_at.append(-UNKNOWN)


func next(me: FtBelief, current: FtPoint) -> FtPoint:
	_look_round(me)
	var patch := _places.find(current.vector) if current else -1
	return _best(me) if patch < 0 or me.time - _seen_at[patch] <= _FRESH_SECONDS else current


func _look_round(me: FtBelief) -> void:
	var here := me.position.vector
	var facing := me.facing.vector
	var cosine: float = me.agent.view_cosine
	var underfoot := me.radii(_UNDERFOOT)
	var due := me.time - _FRESH_SECONDS - AN_INSTANT
	for patch in _places.size():
		if _seen_at[patch] < due:
			var offset := _places[patch] - here
			var distance := offset.length()
			var is_ahead := offset.dot(facing) >= cosine * distance
			if distance < underfoot or (is_ahead and _sees(me, _terrain.patches[patch], distance)):
				_seen_at[patch] = me.time


## Whether it would see someone who crouched there.
func _sees(me: FtBelief, patch: FtSpot, distance: float) -> bool:
	var here := me.position.vector
	if not patch.may_see(here) or distance > me.agent.view_distance:
		return false
	var is_sheltered := patch.has_low_cover_toward(here) and distance >= _CLOSE_BY * _terrain.radius
	return not is_sheltered and me.sees(me.position, patch.place)


## Near, long unseen, ahead, toward any clue, and not where an ally is going.
func _best(me: FtBelief) -> FtPoint:
	var here := me.position.vector
	var clue := me.clue()
	var since := me.clue_time() if clue else -INF  # The enemy may have gone anywhere since.
	var walks := _terrain.walks_from(here)
	var goals := me.allies_goals()
	var just_seen := me.radii(_JUST_SEEN)
	var best: FtPoint = null
	var least := INF
	for patch in _places.size():
		var place := _places[patch]
		var cost := _FROM_THE_CLUE * place.distance_to(clue.vector) if clue else 0.0
		if _seen_at[patch] >= since:
			cost += just_seen * maxf(1.0 - (me.time - _seen_at[patch]) / _STALE_SECONDS, 0.0)
		if cost + here.distance_to(place) >= least:
			continue
		cost += _terrain.patches[patch].walk_from(here, walks) + _cost_of_going(me, place, goals)
		if cost < least:
			best = _terrain.patches[patch].place
			least = cost
	return best


func _cost_of_going(me: FtBelief, place: Vector2, goals: PackedVector2Array) -> float:
	var ahead := me.position.vector.direction_to(place).dot(me.facing.vector)
	var cost := _ABOUT_TURN * (1.0 - ahead) / 2.0
	var within := me.radii(_ALLY_WITHIN)
	for goal in goals:
		cost += _AN_ALLY_GOES_THERE * maxf(1.0 - goal.distance_to(place) / within, 0.0)
	return me.radii(cost)
