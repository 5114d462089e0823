extends "records.gd"
## One life of one agent in a crew: its senses, mind, legs and aim, joined to a body.

const FtAim = preload("aim.gd")
const FtArms = preload("arms.gd")
const FtBelief = preload("belief.gd")
const FtGround = preload("ground.gd")
const FtLegs = preload("legs.gd")
const FtMind = preload("mind.gd")
const FtRadio = preload("radio.gd")
const FtSenses = preload("senses.gd")

const _ELBOW_ROOM_IN_RADII := 4.4
const _NEIGHBOURHOOD_IN_RADII := 8.0  # From farther off, nobody can bump into it before it thinks.
const _NEAR_MISS_IN_RADII := 4.0
const _STANDING_PACE := 0.05

var body: FtBody
var belief: FtBelief
var mind: FtMind
var senses: FtSenses
var arms: FtArms
var legs: FtLegs
var aim: FtAim
var orders: FtOrders  # Null until it has thought.
var controls := FtControls.new()
var has_thought := false  # On this frame.

var _damage := {}  # That each enemy is known to have taken.
var _hurt_at := -UNKNOWN
var _health: float
var _radio: FtRadio


## `parts` may hold a script of your own for "senses", "arms", "legs" or "aim".
func _init(knowledge: FtBelief, own_body: FtBody, radio: FtRadio, parts: Dictionary) -> void:
	_radio = radio
	belief = knowledge
	body = own_body
	_health = body.health
	belief.home = FtPoint.of(body.position)
	belief.weapon = belief.agent.first_weapon
	mind = FtMind.new(belief)
	senses = parts.get("senses", FtSenses).new(mind, body, radio)
	arms = parts.get("arms", FtArms).new(belief.agent, belief.draw)
	legs = parts.get("legs", FtLegs).new(body)
	aim = parts.get("aim", FtAim).new(belief, body, arms)
	controls.facing = body.facing


## Bring the belief's own body up to date.
func feel(time: float, bodies: Array[FtBody]) -> void:
	mind.pass_time(time - belief.time)
	var tracked := aim.tracked()
	if tracked:
		mind.notice_enemy(tracked)
	belief.position = FtPoint.of(body.position)
	belief.facing = FtPoint.of(body.facing)
	belief.velocity = body.velocity
	belief.health = body.health
	belief.armour = body.armour
	belief.crouching = body.crouching
	belief.hurt_age = minf(time - _hurt_at, UNKNOWN)
	belief.rounds = arms.rounds
	belief.magazine = arms.magazine(belief.weapon)
	belief.reloading = arms.is_reloading(belief.weapon, time)
	belief.suppressed = time < arms.suppressed_until
	belief.throw_in = arms.ready_in(belief.agent.rules.grenade, time)
	_feel_for_neighbours(bodies)


func listen() -> void:
	var message := _radio.receive(body.id, belief.time)
	while message:
		match message.topic:
			"sensed":
				_hear_of(message)
			"hurt":
				_damage[message.subject] = _damage.get(message.subject, 0.0) + message.amount
			"fell":
				_forget(message.subject)
			"item":
				mind.notice_item(
					FtItem.new(message.subject, message.word, message.position),
					message.amount > 0.0
				)
			"signal":
				belief.signal_ages[message.word] = 0.0
			"rally":
				belief.rally_point = message.position
		message = _radio.receive(body.id, belief.time)


func think(ground: FtGround, bodies: Dictionary) -> void:
	for enemy in belief.enemies:
		enemy.health = maxf(belief.agent.rules.enemy_health - _damage.get(enemy.id, 0.0), 0.0)
	orders = mind.think()
	has_thought = true
	var intent := orders.intent
	_call_out(intent)
	belief.weapon = orders.weapon
	body.weapon = orders.weapon
	controls.weapon = orders.weapon
	controls.crouch = orders.crouch and belief.agent.rules.is_encounter
	controls.begins_reload = orders.reload and arms.reload(orders.weapon, belief.time)
	legs.follow(orders, belief.agent, ground)
	aim.follow(orders, bodies.get(intent.target.id) if intent.target else null)


func begin_frame(time: float) -> void:
	has_thought = false
	controls.shots.clear()
	controls.throw_at = null
	controls.begins_reload = false
	if body.health < _health:
		_hurt_at = time
	_health = body.health


func act(time: float, seconds: float) -> void:
	controls.velocity = legs.velocity(seconds)
	aim.work(controls, legs.heading, time, seconds)


## A shot that comes near spoils its aim, even if it strikes the wall beside it.
func note_shot(start: Vector2, end: Vector2, time: float) -> void:
	var nearest := Geometry2D.get_closest_point_to_segment(body.position, start, end)
	var is_near := nearest.distance_to(body.position) < belief.radii(_NEAR_MISS_IN_RADII)
	if is_near and nearest != start and belief.agent.suppressed_spread > 0.0:
		arms.suppressed_until = time + belief.agent.suppression_time


func note_being_hit(shooter: FtBody, time: float) -> void:
	_hurt_at = time
	if shooter and not shooter.is_ally:
		senses.feel_hit(shooter)


func note_hitting(enemy: FtBody, damage: float, time: float) -> void:
	_damage[enemy.id] = _damage.get(enemy.id, 0.0) + damage
	var message := FtMessage.new("hurt", body.id, enemy.id)
	message.amount = damage
	senses.share(message, time)


## A death is known to those who had the fallen in view, and to the one who last hit it.
func note_death(fallen: FtBody, time: float) -> void:
	var is_watching := func(each: FtContact) -> bool: return each.id == fallen.id and each.in_view
	if fallen.last_hit_by == body or (belief.enemies + belief.allies).any(is_watching):
		_forget(fallen.id)
		if not fallen.is_ally:
			senses.share(FtMessage.new("fell", body.id, fallen.id), time)


## These go by radio even where what it senses is not shared.
func _call_out(intent: FtIntent) -> void:
	for word in intent.signals:
		var message := FtMessage.new("signal", body.id)
		message.word = word
		_radio.send(message, belief.time)
	if intent.rally_point:
		var message := FtMessage.new("rally", body.id)
		message.position = intent.rally_point
		_radio.send(message, belief.time)


func _forget(id: int) -> void:
	mind.forget(id)
	_damage.erase(id)


func _hear_of(sighting: FtMessage) -> void:
	var known := belief.enemy_with(sighting.subject)
	var age := belief.time - sighting.amount
	if not known or age < known.age - AN_INSTANT:
		var report := FtContact.new(sighting.subject, sighting.position, sighting.facing)
		report.weapon = sighting.word
		report.age = age
		mind.notice_enemy(report)


func _feel_for_neighbours(bodies: Array[FtBody]) -> void:
	var neighbourhood := belief.radii(_NEIGHBOURHOOD_IN_RADII)
	var nearest := belief.radii(_ELBOW_ROOM_IN_RADII)
	belief.bystander = null
	legs.neighbours.clear()
	for other in bodies:
		var distance := body.position.distance_to(other.position)
		if distance < neighbourhood and other != body and other.is_alive:
			legs.neighbours.append(other)
			if distance < nearest and other.velocity.length() < _STANDING_PACE * other.speed:
				nearest = distance
				belief.bystander = FtPoint.of(other.position)
