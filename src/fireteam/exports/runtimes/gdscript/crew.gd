extends "records.gd"
## A squad at work in your game, with its senses, radio, spots, routes and aim.
##
## On each frame, bring the bodies up to date, call `update`, and carry out each member's controls.
## Tell it of shots, hits and grenades as they happen. All is in the lengths of the squad's level.

const FtBelief = preload("belief.gd")
const FtGround = preload("ground.gd")
const FtMember = preload("member.gd")
const FtRadio = preload("radio.gd")
const FtSquad = preload("squad.gd")
const FtTerrain = preload("terrain.gd")

const _THINK_TOGETHER := 4  # A larger crew takes turns, which spreads its work over the frames.
const _ALLIES_AT_A_LOOK := 8.0
const _ROUND_TIME := 1.0 / 64.0
const _BURST_SECONDS := 0.05
const _FLIGHT_SHARE := 0.4  # Of a grenade's fuse.

var time := 0.0
var score_lead := 0.0
var members: Array[FtMember] = []  # Those who are alive.
var pickups: Array[FtPickup] = []
var agents: Array[Dictionary]
var rules: Dictionary
var ground: FtGround
var radio: FtRadio

var _draw: Callable
var _parts: Dictionary
var _squad: FtSquad
var _bodies: Array[FtBody] = []
var _by_id := {}
var _places := {}  # For each of its own bodies, which agent it is.
var _last_id := 0
var _grenades: Array[FtGrenade] = []
var _round_at := 0.0
var _waiting: Array[FtMember] = []  # To think in this round.
var _round_size := 0
var _round := 0


## `parts` may hold a script of your own for "ground", "radio", "senses", "arms", "legs" or "aim".
func _init(squad: Array[Dictionary], draw: Callable = randf, parts := {}) -> void:
	_draw = draw
	_parts = parts
	radio = parts.get("radio", FtRadio).new(squad[0].rules, draw)
	swap(squad)


## Play another squad from now on. Members keep what they know and carry.
func swap(squad: Array[Dictionary]) -> void:
	agents = squad
	rules = agents[0].rules
	_squad = FtSquad.new(agents, _draw)
	var terrain := _terrain_of(rules.terrain)
	if not ground or ground.terrain != terrain:
		ground = _parts.get("ground", FtGround).new(terrain, _draw)
	radio.rules = rules
	for body in _bodies:
		_give_figures(body)
	for member in members:
		member.belief.become(_agent_of(member.body), ground)
		member.arms.belong_to(member.belief.agent)
		_enlist(member)


## Bodies take the squad's agents in the order in which they are added.
func add_member(body: FtBody) -> void:
	var place := 0
	while place in _places.values():
		place += 1
	_add(body, true)
	_places[body.id] = place
	_give_figures(body)


func add_enemy(body: FtBody) -> void:
	_add(body, false)
	_give_figures(body)


func remove(body: FtBody) -> void:
	if body.is_alive:
		_fall(body)
	_bodies.erase(body)
	_by_id.erase(body.id)
	_places.erase(body.id)


func update(seconds: float) -> void:
	for body in _bodies:
		if body.is_alive and body.health <= 0.0:
			_fall(body)
		elif not body.is_alive and body.health > 0.0:
			_rise(body)
	for member in members:
		member.begin_frame(time)
	_take_turns()
	for member in members:
		if member.orders:
			member.act(time, seconds)
	time += seconds
	var rounded := snappedf(time, _ROUND_TIME)  # So that 60 frames are not a hair short of a second.
	time = rounded if absf(time - rounded) < AN_INSTANT else time


## An enemy's shot, which is heard, and which spoils the aim of those whom it comes near.
func shot(shooter: FtBody, end: Vector2) -> void:
	if shooter.is_ally:
		return
	var gun: Dictionary = rules.guns.get(shooter.weapon, rules.guns[rules.enemy_weapon])
	shooter.make_noise(gun.sound_range, time - AN_INSTANT)
	for member in members:
		member.note_shot(shooter.position, end, time)


## By either side. The shooter may be null.
func hit(shooter: FtBody, victim: FtBody, damage: float) -> void:
	victim.last_hit_by = shooter
	for member in members:
		if member.body == victim:
			member.note_being_hit(null if _is_a_blast() else shooter, time)
		elif member.body == shooter and not victim.is_ally:
			member.note_hitting(victim, damage, time)


## As it is thrown, by either side.
func grenade(thrower: FtBody, lands_at: Vector2, fuse: float) -> void:
	var thrown := FtGrenade.new()
	thrown.position = FtPoint.of(lands_at)
	thrown.is_ours = thrower and thrower.is_ally
	thrown.lands_at = time + _FLIGHT_SHARE * fuse
	thrown.bursts_at = time + fuse
	_grenades.append(thrown)


## Any other sound. It makes those in reach suspicious.
func noise(place: Vector2, reach: float) -> void:
	for member in members:
		if member.body.position.distance_to(place) < reach * member.belief.agent.hearing:
			member.mind.suspect(FtPoint.of(place))


## Crews on one level share it. A static variable would keep Godot from freeing this script.
func _terrain_of(numbers: String) -> FtTerrain:
	var key := "terrain_%d" % numbers.hash()
	var terrain: FtTerrain = get_script().get_meta(key, weakref(null)).get_ref()
	terrain = terrain if terrain else FtTerrain.new(numbers)
	get_script().set_meta(key, weakref(terrain))
	return terrain


## That tells nothing of where its thrower is.
func _is_a_blast() -> bool:
	return _grenades.any(
		func(each: FtGrenade) -> bool: return absf(each.bursts_at - time) < _BURST_SECONDS
	)


func _add(body: FtBody, is_ally: bool) -> void:
	_last_id += 1
	body.id = _last_id
	body.is_ally = is_ally
	_bodies.append(body)
	_by_id[body.id] = body


func _agent_of(body: FtBody) -> Dictionary:
	return agents[_places[body.id] % agents.size()]


func _give_figures(body: FtBody) -> void:
	body.speed = _agent_of(body).speed if body.is_ally else rules.enemy_speed
	body.footstep_range = (
		_agent_of(body).footstep_range if body.is_ally else rules.enemy_footstep_range
	)


func _rise(body: FtBody) -> void:
	body.is_alive = true
	if body.is_ally:
		var belief := FtBelief.new(_agent_of(body), ground)
		belief.time = time
		belief.draw = _draw
		members.append(FtMember.new(belief, body, radio, _parts))
		radio.tune_in(body.id)
		_enlist(members[-1])


func _enlist(member: FtMember) -> void:
	member.belief.zone = FtPoint.new(rules.zone_x, rules.zone_y)
	member.belief.zone_radius = rules.zone_radius
	member.belief.map_center = FtPoint.of(ground.terrain.extent / 2.0)
	_squad.join(member.belief)


func _fall(body: FtBody) -> void:
	body.is_alive = false
	for member: FtMember in members.duplicate():
		if member.body != body:
			member.note_death(body, time)
			continue
		_squad.leave(member.belief)
		radio.tune_out(body.id)
		members.erase(member)
		_waiting.erase(member)


func _take_turns() -> void:
	var period: float = agents[0].think_every
	if not _waiting and time >= _round_at - AN_INSTANT:
		_round_at = maxf(_round_at, time - period) + period
		_waiting = members.duplicate()
		_round_size = members.size()
		_round += 1
		radio.tidy()
		_grenades = _grenades.filter(
			func(each: FtGrenade) -> bool: return each.bursts_at > time - _BURST_SECONDS
		)
	var left := (_round_at - time) / period - AN_INSTANT
	while _waiting and _waiting.size() >= left * _round_size:
		_think(_waiting.slice(0, _THINK_TOGETHER))
		_waiting = _waiting.slice(_THINK_TOGETHER)


## All sense before any listens, so that with no delay they hear each other at once.
func _think(thinkers: Array[FtMember]) -> void:
	var holder := _holder()
	var sought := _sought()
	for member in thinkers:
		member.feel(time, _bodies)
		member.senses.sense_bodies(sought)
		member.senses.sense_grenades(_grenades)
		if pickups and member.belief.agent.collects_items:
			member.senses.sense_pickups(pickups)
	for member in thinkers:
		member.belief.score_lead = score_lead
		member.belief.objective_held = holder > 0
		member.belief.objective_lost = holder < 0
		member.listen()
		member.think(ground, _by_id)


## Every enemy, but of a large crew only a share in each round, since all look for all.
func _sought() -> Array[FtBody]:
	var shares := ceili(members.size() / _ALLIES_AT_A_LOOK)
	var sought: Array[FtBody] = []
	for body in _bodies:
		if not body.is_ally or (body.id + _round) % shares == 0:
			sought.append(body)
	return sought


## 1 if this side has the zone, -1 if the enemy has, and else 0. Its defenders hinder nobody.
func _holder() -> int:
	var is_ours := false
	var is_theirs := false
	var zone := Vector2(rules.zone_x, rules.zone_y)
	for body in _bodies:
		if (
			rules.has_zone
			and body.is_alive
			and body.position.distance_to(zone) <= rules.zone_radius
		):
			if rules.zone_scores or body.is_ally != rules.defending:
				is_ours = is_ours or body.is_ally
				is_theirs = is_theirs or not body.is_ally
	return int(is_ours) - int(is_theirs)
