extends "records.gd"
## The ground that a squad has searched, and where each searcher goes next.

const FtBelief = preload("belief.gd")
const FtTerrain = preload("terrain.gd")

const _STALE_SECONDS := 60.0  # Ground that was seen this long ago is as good as unseen.
const _FRESH_SECONDS := 2.0
const _MOST_RAYS := 16  # In one think. The next goes on from there.
const _FROM_THE_CLUE := 0.7  # For each length.
# In body radii. The last three are the walks that a searcher would go to avoid each.
const _UNDERFOOT := 3.0
const _ALLY_WITHIN := 30.0
const _JUST_SEEN := 400.0
const _ABOUT_TURN := 20.0
const _AN_ALLY_GOES_THERE := 80.0

var _terrain: FtTerrain
var _places := PackedVector2Array()
var _seen_at := PackedFloat64Array()
var _turn := 0


func _init(terrain: FtTerrain) -> void:
	_terrain = terrain
	for patch in terrain.patches:
		_places.append(patch.place.vector)
		_seen_at.append(-UNKNOWN)


func next(me: FtBelief, current: FtPoint) -> FtPoint:
	_look_round(me)
	var patch := _places.find(current.vector) if current else -1
	if patch < 0:
		return _best(me)
	if _is_ahead(me, current.vector) and _sees(me, current):
		_seen_at[patch] = me.time
	return _best(me) if me.time - _seen_at[patch] <= _FRESH_SECONDS else current


func _look_round(me: FtBelief) -> void:
	var rays := 0
	for _patch in _places.size():
		_turn = (_turn + 1) % _places.size()
		if me.time - _seen_at[_turn] > _FRESH_SECONDS and _is_ahead(me, _places[_turn]):
			if _sees(me, _terrain.patches[_turn].place):
				_seen_at[_turn] = me.time
			rays += 1
			if rays == _MOST_RAYS:
				return


func _is_ahead(me: FtBelief, place: Vector2) -> bool:
	var offset := place - me.position.vector
	var distance := offset.length()
	if offset.dot(me.facing.vector) >= me.agent.view_cosine * distance:
		return distance <= me.agent.view_distance
	return distance < _UNDERFOOT * me.agent.radius


## Whether it would see someone who crouched there.
func _sees(me: FtBelief, place: FtPoint) -> bool:
	return me.is_within(_UNDERFOOT, place) or not me.can_hide(place, me.position)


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
