extends RefCounted
## Memory and goal keeping, which leave your game only to move, aim and fire.
##
## Every `agent.think_every` seconds: call pass_time, bring the belief's own body up to date, report
## what the agent senses or is told, and carry out the orders that think returns.
## Make a new one when the agent respawns.

const Belief = preload("belief.gd")
const Drills = preload("drills.gd")
const Orders = Belief.Orders  # gdlint: ignore=constant-name

const _ARRIVAL_IN_RADII := 1.25
const _SIDESTEP_IN_RADII := 3.0
const _PATIENCE := 3.0  # A way round walls may take this many times as long as the straight line.
const _SPARE_SECONDS := 1.0
const _SCAN_ANGLE := deg_to_rad(80.0)

var belief: Belief

var _radius: float
var _waypoint: Belief.Point
var _destination: Belief.Point
var _deadline := 0.0
var _hunted_until := -INF
var _side: float
var _seen_since := {}
var _bark := ""
var _drills: Drills


func _init(knowledge: Belief) -> void:
	belief = knowledge
	_radius = belief.agent.radius * belief.scale
	_side = 1.0 if belief.agent.bot % 2 == 0 else -1.0
	if belief.agent.rules.has_drills:
		_drills = Drills.new(belief, _is_on_the_way)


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
	for contact: Belief.Contact in belief.enemies + belief.allies:
		contact.age += seconds
		contact.in_view = false
	_keep_only(func(contact: Belief.Contact) -> bool: return contact.age <= belief.agent.memory)


func notice_enemy(contact: Belief.Contact) -> void:
	_remember(belief.enemies, contact)
	if contact.age <= belief.contact_age:
		belief.contact_age = contact.age
		belief.contact_point = contact.position


## For a noise, a glimpse or a fallen ally that does not give an enemy away.
func suspect(point: Belief.Point) -> void:
	belief.suspicion_age = 0.0
	belief.suspicion_point = point


func notice_grenade(point: Belief.Point, bursts_in: float) -> void:
	if _drills:
		_drills.notice_grenade(point, bursts_in)


func notice_ally(contact: Belief.Contact) -> void:
	_remember(belief.allies, contact)


func forget(fallen: int) -> void:
	_keep_only(func(contact: Belief.Contact) -> bool: return contact.id != fallen)


## An empty spot is forgotten like anything else, and then the item is expected back.
func notice_item(item: Belief.Item, is_there: bool) -> void:
	var news := Belief.Item.new(item.id, item.kind, item.position, item.distance)
	news.back_in = 0.0 if is_there else belief.agent.memory
	belief.items = belief.items.filter(func(old: Belief.Item) -> bool: return old.id != item.id)
	belief.items.append(news)


## Pass each agent's intent to its allies, if they have call-outs.
func hear(ally: Belief.Intent) -> void:
	for word in ally.signals:
		belief.signal_ages[word] = 0.0
	if ally.rally_point:
		belief.rally_point = ally.rally_point


func think() -> Orders:
	var seen_since := {}
	for enemy in belief.enemies:
		if enemy.in_view:
			seen_since[enemy.id] = _seen_since.get(enemy.id, belief.time)
	_seen_since = seen_since
	var intent := belief.decide()
	if intent.rally_point:
		belief.rally_point = intent.rally_point
	var orders := Orders.new()
	orders.intent = intent
	orders.weapon = _best_weapon() if intent.target else belief.weapon
	if intent.target and intent.target.in_view:
		orders.fire = belief.time - seen_since[intent.target.id] >= belief.agent.reaction
	_carry_out(orders)
	if belief.squad:
		belief.squad.report(belief, orders)
	return orders


func _carry_out(orders: Orders) -> void:
	var intent := orders.intent
	var goal := _drills.run(orders) if _drills else intent.goal
	if goal:
		orders.destination = _pursue(goal, intent)
	orders.look_at = _look_at(goal, orders)
	orders.fire = orders.fire and _can_fire(orders)
	orders.bark = "" if intent.bark == _bark else intent.bark
	_bark = intent.bark


func _can_fire(orders: Orders) -> bool:
	if orders.holds_fire or orders.reload or belief.reloading:
		return false
	var reach: float = belief.agent.rules.reaches.get(orders.weapon, INF)
	return belief.length_to(orders.intent.target.position) <= reach


func _pursue(goal: String, intent: Belief.Intent) -> Belief.Point:
	if goal in ["wait", "scan"]:
		return null
	if intent.point:
		return null if _is_at(intent.point) else intent.point
	var item := belief.nearest_item([intent.kind])
	if item:
		return item.position
	if goal == "attack" and intent.target:
		return _circle(intent.target) if intent.target.in_view else _hunt(intent.target)
	return _explore()


func _explore() -> Belief.Point:
	if not _waypoint or not _is_on_the_way(_waypoint):
		_waypoint = belief.level.random_point()
	return _waypoint


## Go to where it was last sensed, then explore until there is a newer lead.
func _hunt(target: Belief.Contact) -> Belief.Point:
	if belief.time - target.age > _hunted_until:
		if _is_on_the_way(target.position):
			return target.position
		_hunted_until = belief.time
	return _explore()


## Step to one side, and swap sides at a wall.
func _circle(target: Belief.Contact) -> Belief.Point:
	var toward := belief.position.direction_to(target.position)
	var across := Belief.Point.new(-toward.y, toward.x)
	for _attempt in 2:
		var point := belief.position.moved(across, _side * _SIDESTEP_IN_RADII * _radius)
		if belief.level.line_of_sight(belief.position, point):
			return point
		_side = -_side
	return target.position


func _is_at(point: Belief.Point) -> bool:
	return belief.position.distance_to(point) < _ARRIVAL_IN_RADII * _radius


## Until it is there, or has taken far too long.
func _is_on_the_way(point: Belief.Point) -> bool:
	if not _destination or _destination.squared_to(point) > 0.0:
		var speed: float = belief.agent.speed * belief.scale
		var seconds := belief.position.distance_to(point) / speed
		_destination = point
		_deadline = belief.time + _PATIENCE * seconds + _SPARE_SECONDS
	return not _is_at(point) and belief.time <= _deadline


## A target in view comes before what a drill looks at, and that before a target just lost.
func _look_at(goal: String, orders: Orders) -> Belief.Point:
	var target := orders.intent.target
	var is_fresh: bool = target and target.age <= belief.agent.persistence
	if is_fresh and not orders.holds_fire and (target.in_view or not orders.look_at):
		return target.position
	if goal != "scan":
		return orders.look_at
	return belief.position.moved(belief.facing.turned(belief.handedness * _SCAN_ANGLE), _radius)


func _best_weapon() -> String:
	for band: Dictionary in belief.agent.rules.bands:
		for weapon: String in band.weapons:
			if belief.length_to(belief.target.position) <= band.up_to and belief.ammo(weapon) > 0.0:
				return weapon
	return belief.weapon


func _keep_only(test: Callable) -> void:
	belief.enemies = belief.enemies.filter(test)
	belief.allies = belief.allies.filter(test)


## The newest word counts, and its own eyes before a report of the same moment.
static func _remember(contacts: Array[Belief.Contact], news: Belief.Contact) -> void:
	for place in contacts.size():
		var old := contacts[place]
		if old.id == news.id:
			if news.age < old.age or (news.age == old.age and not old.in_view):
				contacts[place] = news.copy()
			return
	contacts.append(news.copy())
