extends "records.gd"
## Memory and goal keeping, which leave your game or a crew to sense, move, aim and fire.
##
## Every `agent.think_every` seconds: call pass_time, bring the belief's own body up to date, report
## what the agent senses or is told, and carry out the orders that think returns.
## Make a new one when the agent respawns.

const FtBelief = preload("belief.gd")
const FtDrills = preload("drills.gd")
const FtFootwork = preload("footwork.gd")
const FtGrenades = preload("grenades.gd")

const _SIDESTEP_IN_RADII := 3.0
const _THERE_IN_RADII := 2.0  # It moves on before it would have to halt.
const _TAKEN_IN_RADII := 2.0  # A body this near a point leaves no room on it for another.
const _PATIENCE := 3.0  # A way round walls may take this many times as long as the straight line.
const _SPARE_SECONDS := 1.0
const _SCAN_ANGLE := deg_to_rad(80.0)

var belief: FtBelief

var _waypoint: FtPoint
var _destination: FtPoint
var _deadline := 0.0
var _hunted_until := -INF
var _side: float
var _seen_since := {}
var _fell_at := {}
var _bark := ""
var _drills: FtDrills
var _grenades: FtGrenades
var _footwork: FtFootwork


func _init(knowledge: FtBelief) -> void:
	belief = knowledge
	_side = 1.0 if belief.agent.bot % 2 == 0 else -1.0
	_drills = FtDrills.new(belief)
	_grenades = FtGrenades.new(belief)
	_footwork = FtFootwork.new(belief)


func pass_time(seconds: float) -> void:
	belief.time += seconds
	belief.hurt_age += seconds
	belief.contact_age += seconds
	belief.suspicion_age += seconds
	belief.post.fired_age += seconds
	belief.throw_in -= seconds
	for word: String in belief.signal_ages:
		belief.signal_ages[word] += seconds
	for item in belief.items:
		item.back_in -= seconds
	_age(belief.enemies, seconds)
	_age(belief.allies, seconds)


## Whether it was news.
func notice_enemy(contact: FtContact) -> bool:
	var is_news := _remember(belief.enemies, contact)
	if is_news and contact.age <= belief.contact_age:
		belief.contact_age = contact.age
		belief.contact_point = contact.position
	return is_news


func notice_ally(contact: FtContact) -> void:
	_remember(belief.allies, contact)


## For a noise, a glimpse or a fallen ally that does not give an enemy away.
func suspect(point: FtPoint) -> void:
	belief.suspicion_age = 0.0
	belief.suspicion_point = point


func notice_grenade(point: FtPoint, bursts_in: float) -> void:
	_grenades.notice(point, bursts_in)


## It may have fallen at any time before the next think, so no report from before then counts.
func forget(fallen: int) -> void:
	_fell_at[fallen] = belief.time + belief.agent.think_every
	for contacts: Array[FtContact] in [belief.enemies, belief.allies]:
		var place := _place_of(contacts, fallen)
		if place >= 0:
			contacts.remove_at(place)


## An empty spot is forgotten like anything else, and then the item is expected back.
func notice_item(item: FtItem, is_there: bool) -> void:
	var news := FtItem.new(item.id, item.kind, item.position, item.distance)
	news.back_in = 0.0 if is_there else belief.agent.memory
	belief.items = belief.items.filter(func(old: FtItem) -> bool: return old.id != item.id)
	belief.items.append(news)


## Pass each agent's intent to its allies, if they have call-outs.
func hear(ally: FtIntent) -> void:
	for word in ally.signals:
		belief.signal_ages[word] = 0.0
	if ally.rally_point:
		belief.rally_point = ally.rally_point


func think() -> FtOrders:
	var seen_since := {}
	for enemy in belief.enemies:
		if enemy.in_view:
			seen_since[enemy.id] = _seen_since.get(enemy.id, belief.time)
	_seen_since = seen_since
	var orders := FtOrders.new()
	var intent := belief.decide()
	orders.intent = intent
	orders.arrival = belief.radii(ARRIVAL_IN_RADII)
	orders.weapon = _best_weapon() if intent.target else belief.weapon
	if intent.target and intent.target.in_view:
		orders.watched = belief.time - seen_since[intent.target.id]
		orders.fire = orders.watched >= belief.agent.reaction
	_carry_out(orders)
	orders.fire = orders.fire and _can_fire(orders)
	orders.bark = "" if intent.bark == _bark else intent.bark
	_bark = intent.bark
	if intent.rally_point:
		belief.rally_point = intent.rally_point
	if belief.squad:
		belief.squad.report(belief, orders)
	return orders


func _carry_out(orders: FtOrders) -> void:
	var intent := orders.intent
	var goal := _grenades.throw(orders) if intent.goal == "throw" else _drills.run(orders)
	if goal:
		orders.destination = _pursue(goal, orders)
	orders.crouch = orders.crouch or "crouched" in intent.manners
	orders.holds_fire = orders.holds_fire or "holding_fire" in intent.manners
	if "unseen" in intent.manners:
		orders.unseen_by = belief.threat()
	if not _grenades.avoid(orders) and (goal == "fight" or "dodging" in intent.manners):
		_footwork.run(orders)
	orders.look_at = _look_at(goal, orders)


func _can_fire(orders: FtOrders) -> bool:
	if orders.holds_fire or orders.reload or belief.reloading:
		return false
	var gun: Dictionary = belief.agent.rules.guns.get(orders.weapon, {})
	return belief.length_to(orders.intent.target.position) <= gun.get("reach", INF)


func _pursue(goal: String, orders: FtOrders) -> FtPoint:
	var intent := orders.intent
	if goal == "wait" or goal == "scan":
		return null
	if goal == "move_to":
		var point := belief.level.reachable(intent.point)
		var bystander := belief.bystander
		var is_taken := bystander and bystander.distance_to(point) < belief.radii(_TAKEN_IN_RADII)
		return null if is_taken or belief.is_within(ARRIVAL_IN_RADII, point) else point
	var item := belief.nearest_item([intent.kind]) if goal == "fetch" else null
	if item:
		return item.position
	if goal in ["attack", "fight"] and intent.target:
		return _circle(orders) if intent.target.in_view else _hunt(intent.target)
	return _explore()


func _explore() -> FtPoint:
	if not _waypoint or not _is_on_the_way(_waypoint):
		_waypoint = belief.level.random_point()
	return _waypoint


## Go to where it was last sensed, then explore until there is a newer lead.
func _hunt(target: FtContact) -> FtPoint:
	if belief.time - target.age > _hunted_until:
		var point := belief.level.reachable(target.position)
		if _is_on_the_way(point):
			return point
		_hunted_until = belief.time
	return _explore()


## Keep stepping to one side, and swap sides at a wall.
func _circle(orders: FtOrders) -> FtPoint:
	var there := orders.intent.target.position
	var toward := belief.position.direction_to(there)
	var across := FtPoint.new(-toward.y, toward.x)
	orders.arrival = 0.0
	for _attempt in 2:
		var point := belief.position.moved(across, _side * belief.radii(_SIDESTEP_IN_RADII))
		if belief.level.can_walk(belief.position, point):
			return point
		_side = -_side
	return there


## Until it is there, or has taken far too long.
func _is_on_the_way(point: FtPoint) -> bool:
	if not _destination or _destination.squared_to(point) > 0.0:
		var seconds: float = belief.length_to(point) / belief.agent.speed
		_destination = point
		_deadline = belief.time + _PATIENCE * seconds + _SPARE_SECONDS
	return not belief.is_within(_THERE_IN_RADII, point) and belief.time <= _deadline


## A target in view comes before what a drill looks at, and that before a target just lost.
func _look_at(goal: String, orders: FtOrders) -> FtPoint:
	var target := orders.intent.target
	var is_fresh: bool = target and target.age <= belief.agent.persistence
	if is_fresh and not orders.holds_fire and (target.in_view or not orders.look_at):
		return target.position
	if goal != "scan":
		return orders.look_at
	var turned := belief.facing.turned(belief.handedness * _SCAN_ANGLE)
	return belief.position.moved(turned, belief.radii(1.0))


func _best_weapon() -> String:
	var away := belief.length_to(belief.target.position)
	for band: Dictionary in belief.agent.rules.bands:
		if away <= band.up_to:
			for weapon: String in band.weapons:
				if belief.ammo(weapon) > 0.0:
					return weapon
	return belief.weapon


func _age(contacts: Array[FtContact], seconds: float) -> void:
	for place in range(contacts.size() - 1, -1, -1):
		var contact := contacts[place]
		contact.age += seconds
		contact.in_view = false
		if contact.age > belief.agent.memory:
			contacts.remove_at(place)


## Whether it is news. The newest word counts, and its own eyes before a report of the same moment.
func _remember(contacts: Array[FtContact], news: FtContact) -> bool:
	if not news.in_view and belief.time - news.age <= _fell_at.get(news.id, -INF):
		return false
	var place := _place_of(contacts, news.id)
	if place < 0:
		contacts.append(news.copy())
		return true
	var old := contacts[place]
	var is_newer := news.age < old.age or (news.age == old.age and not old.in_view)
	if is_newer:
		contacts[place] = news.copy()
	return is_newer


static func _place_of(contacts: Array[FtContact], id: int) -> int:
	for place in contacts.size():
		if contacts[place].id == id:
			return place
	return -1
