extends "records.gd"
## One member's sight, hearing and touch, which tell its mind. If it shares, it passes that on.

const FtBelief = preload("belief.gd")
const FtMind = preload("mind.gd")
const FtRadio = preload("radio.gd")

# Each multiplies its notice time.
const _AT_NO_DISTANCE := 0.1
const _AT_THE_EDGE_OF_VIEW := 2.0
const _OF_ONE_WHO_CROUCHES := 2.0
const _WARINESS := {"calm": 1.0, "suspicious": 0.5, "fighting": 0.25, "searching": 0.25}
const _HALF_NOTICED := 0.5  # From here on, a glimpse makes it suspicious.
const _FADING := 0.5  # What is left of a glimpse after each look that misses.
const _QUIET_PACE := 0.55  # Up to this share of top speed, steps make no sound.
const _GUESSED_RANGE := 0.5  # Of the distance that counts as far.
const _SHORT_OF_A_WALL := 0.9
const _UNDERFOOT_IN_RADII := 3.0

var _radio: FtRadio
var _mind: FtMind
var _me: FtBelief
var _body: FtBody
var _sensed_at := -INF
var _noticing := {}  # For each enemy, it grows to 1 while that is in sight.
var _felt := {}  # For each enemy that has just hit it, where from.
var _found := {}  # The fallen allies that it has seen.


func _init(mind: FtMind, body: FtBody, radio: FtRadio) -> void:
	_radio = radio
	_mind = mind
	_me = mind.belief
	_body = body


func sense_bodies(bodies: Array[FtBody]) -> void:
	for other in bodies:
		if other == _body:
			continue
		if not other.is_alive:
			_find_fallen(other)
		elif _is_in_view(other) and (other.is_ally or _has_noticed(other)):
			_report(other, _sighting(other))
		else:
			_listen(other)
	for shooter: int in _felt:
		_guess_shooter(shooter, _felt[shooter])
	_felt.clear()
	_sensed_at = _me.time


## It learns of one that its side threw, or that has landed in view or at its feet.
func sense_grenades(grenades: Array[FtGrenade]) -> void:
	for grenade in grenades:
		var place := grenade.position
		var is_found := _me.is_within(_UNDERFOOT_IN_RADII, place) or _can_see(place.vector)
		if (
			_me.time < grenade.bursts_at
			and (grenade.is_ours or (is_found and _me.time >= grenade.lands_at))
		):
			_mind.notice_grenade(place, grenade.bursts_at - _me.time)


func sense_pickups(pickups: Array[FtPickup]) -> void:
	var thought_there := {}
	for item in _me.items:
		thought_there[item.id] = item.back_in <= 0.0
	for id in pickups.size():
		var pickup := pickups[id]
		var is_news: bool = id not in thought_there or thought_there[id] != pickup.is_there
		if is_news and (_me.agent.knows_items or _can_see(pickup.position)):
			var item := FtItem.new(id, pickup.kind, FtPoint.of(pickup.position))
			_mind.notice_item(item, pickup.is_there)
			var message := FtMessage.new("item", _body.id, id)
			message.position = item.position
			message.word = item.kind
			message.amount = int(pickup.is_there)
			share(message, _me.time)


func share(message: FtMessage, time: float) -> void:
	if _me.agent.shares:
		_radio.send(message, time)


func feel_hit(shooter: FtBody) -> void:
	if _me.agent.feels_hits:
		_felt[shooter.id] = shooter.position


func _can_see(place: Vector2) -> bool:
	var offset := place - _body.position
	var distance := offset.length()
	if offset.dot(_body.facing) < _me.agent.view_cosine * distance:
		return false
	return distance <= _me.agent.view_distance and _me.sees(_me.position, FtPoint.of(place))


## Low cover blocks sight both ways.
func _is_in_view(other: FtBody) -> bool:
	var is_in_view := _can_see(other.position)
	if is_in_view and (other.crouching or _body.crouching):
		var there := FtPoint.of(other.position)
		is_in_view = not (other.crouching and _me.level.shelters(there, _me.position))
		is_in_view = (
			is_in_view and not (_body.crouching and _me.level.shelters(_me.position, there))
		)
	if not is_in_view and other.id in _noticing:
		_noticing[other.id] *= _FADING
	return is_in_view


func _has_noticed(enemy: FtBody) -> bool:
	if _me.agent.notice_time == 0.0 or _me.enemy_with(enemy.id):
		_noticing.erase(enemy.id)
		return true
	var needed: float = _me.agent.notice_time * _difficulty(enemy) * _WARINESS[_me.awareness()]
	var noticing: float = _noticing.get(enemy.id, 0.0) + _me.agent.think_every / needed
	_noticing[enemy.id] = noticing
	if noticing >= _HALF_NOTICED and noticing < 1.0:
		_mind.suspect(FtPoint.of(enemy.position))
	return noticing >= 1.0


## 1 for one who stands straight ahead, at the distance that the scenario calls far.
func _difficulty(enemy: FtBody) -> float:
	var offset := enemy.position - _body.position
	var turned := 1.0 - offset.normalized().dot(_body.facing)
	var aside := minf(turned / (1.0 - maxf(_me.agent.view_cosine, -1.0)), 1.0)
	var by_distance := lerpf(_AT_NO_DISTANCE, 1.0, offset.length() / _me.agent.rules.far_distance)
	var by_stance := _OF_ONE_WHO_CROUCHES if enemy.crouching else 1.0
	return by_distance * lerpf(1.0, _AT_THE_EDGE_OF_VIEW, aside) * by_stance


func _sighting(other: FtBody) -> FtContact:
	var contact := FtContact.new(other.id, FtPoint.of(other.position), FtPoint.of(other.facing))
	contact.velocity = other.velocity
	contact.weapon = other.weapon
	contact.in_view = true
	return contact


## A shot drowns its steps.
func _listen(other: FtBody) -> void:
	var is_shot := other.shot_at >= _sensed_at - AN_INSTANT and other.shot_reach > 0.0
	var place := other.shot_from if is_shot else other.position
	var reach := other.shot_reach
	if not is_shot:
		var pace := other.velocity.length() / other.speed
		reach = pace * other.footstep_range if pace > _QUIET_PACE and not other.crouching else 0.0
	reach *= _me.agent.hearing
	if reach == 0.0 or place.distance_to(_body.position) >= reach + _me.agent.radius:
		return
	var contact := FtContact.new(other.id, FtPoint.of(place))
	contact.age = _me.time - other.shot_at if is_shot else 0.0
	if _can_place(other, is_shot, contact.position):
		_report(other, contact)


## A calm one cannot place an enemy's noise, and a suspicious one places shots but not steps.
func _can_place(maker: FtBody, is_shot: bool, place: FtPoint) -> bool:
	if _me.agent.notice_time == 0.0:
		return true
	var state := _me.awareness()
	var is_vague := state == "calm" or (state == "suspicious" and not is_shot)
	if is_vague and (is_shot or not maker.is_ally):
		_mind.suspect(place)
	return maker.is_ally or not is_vague


## Its direction is known, and its distance is a guess.
func _guess_shooter(shooter: int, fired_from: Vector2) -> void:
	var known := _me.enemy_with(shooter)
	if (known and known.age < _me.time - _sensed_at) or fired_from == _body.position:
		return
	var toward := FtPoint.of(_body.position.direction_to(fired_from))
	var guess: float = _GUESSED_RANGE * _me.agent.rules.far_distance
	if known:
		guess = _me.position.distance_to(known.position)
	guess = minf(guess, _SHORT_OF_A_WALL * _me.level.distance_to_wall(_me.position, toward))
	var contact := FtContact.new(shooter, _me.position.moved(toward, guess))
	contact.age = _me.hurt_age
	_note_enemy(contact)


func _find_fallen(other: FtBody) -> void:
	if other.is_ally and other.id not in _found and _me.agent.rules.is_encounter:
		if _can_see(other.position):
			_found[other.id] = true
			_mind.suspect(FtPoint.of(other.position))


func _report(other: FtBody, contact: FtContact) -> void:
	if other.is_ally:
		_found.erase(other.id)
		_mind.notice_ally(contact)
	else:
		_note_enemy(contact)


func _note_enemy(contact: FtContact) -> void:
	if not _mind.notice_enemy(contact):
		return
	var message := FtMessage.new("sensed", _body.id, contact.id)
	message.position = contact.position
	message.facing = contact.facing
	message.word = contact.weapon
	message.amount = _me.time - contact.age
	share(message, _me.time)
