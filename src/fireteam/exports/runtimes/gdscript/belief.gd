# gdlint: disable=max-public-methods
extends "records.gd"
## What one agent knows, and the few sums from which `tactics` works out every node.
## Fields are in your game's units, and times in seconds. Readings are in the simulator's lengths.

const FtLevel = preload("level.gd")

const _TINY := 1e-300
const _FACING_COSINE := 0.9659258262890683  # Of 15 degrees.
const _HORIZON_SECONDS := 3.0
const _BEHIND_COVER := 0.25
const _LOOKING_AWAY := 0.4
# Of several, the first counts.
const _TARGET_MANNERS := ["at_allies_target", "at_weakest", "at_threat", "at_nearest"]

var agent: Dictionary
var level: FtLevel
var scale: float
var handedness: float
var time := 0.0
var position := FtPoint.new()
var facing := FtPoint.new()
var velocity := Vector2.ZERO
var health := 0.0
var armour := 0.0
var weapon := ""
var rounds := {}
var hurt_age := UNKNOWN
var score_lead := 0.0
var home := FtPoint.new()
var home_facing: FtPoint  # By default, how it first faces.
var map_center := FtPoint.new()
var zone := FtPoint.new()
var zone_radius := 0.0
var signal_ages := {"alpha": UNKNOWN, "bravo": UNKNOWN}
var rally_point: FtPoint
var enemies: Array[FtContact] = []
var allies: Array[FtContact] = []
var items: Array[FtItem] = []
var target: FtContact
var magazine := 1.0  # The share that is left.
var reloading := false
var crouching := false
var bystander: FtPoint  # Someone who stands still at its elbow.
var suppressed := false
var objective_held := false
var objective_lost := false
var has_zone: bool
var defending: bool
var markers := {}
var routes := {}
# A mind keeps these up.
var contact_age := UNKNOWN
var contact_point := FtPoint.new()
var suspicion_age := UNKNOWN
var suspicion_point := FtPoint.new()
var throw_in := 0.0  # Seconds until it can throw again.
# A squad keeps these up.
var draw: Callable = randf
var squad: RefCounted
var post := FtPost.new()
var luck := 0.0
var allies_alive := 0.0
var allies_firing := 0.0
var play := ""
var role := ""
var kept_until := -UNKNOWN

var _intent := FtIntent.new()


## `units` is your game's units in one length of the simulator.
func _init(who: Dictionary, surroundings: FtLevel, units := 1.0, y_points_down := true) -> void:
	scale = units
	handedness = 1.0 if y_points_down else -1.0
	become(who, surroundings)


## Take on an agent of any squad, and keep what it knows.
func become(who: Dictionary, surroundings: FtLevel) -> void:
	agent = who
	level = surroundings
	role = ""
	kept_until = -UNKNOWN
	has_zone = agent.rules.has_zone
	defending = agent.rules.defending
	if weapon not in agent.rules.guns and weapon:
		weapon = agent.first_weapon
	for name: String in agent.rules.markers:
		markers[name] = _in_game(agent.rules.markers[name])
	for name: String in agent.rules.routes:
		routes[name] = agent.rules.routes[name].map(_in_game)


func decide() -> FtIntent:
	target = _choose_target()
	if squad:
		squad.brief(self)
	if time < kept_until - AN_INSTANT:
		_intent.signals = []  # Call-outs are sent only once.
		_intent.rally_point = null
		_intent.is_kept = true
	else:
		_intent = FtIntent.new()
		agent.roles.get(role, agent.tactics).call(self)
		kept_until = time + _intent.kept_for if _intent.kept_for > 0.0 else -UNKNOWN
	for manner: String in _TARGET_MANNERS:
		if manner in _intent.manners:
			target = _target_in_manner(manner)
			break
	_intent.target = target
	_intent.play = play
	_intent.role = role
	return _intent


func enemy_with(id: int) -> FtContact:
	for enemy in enemies:
		if enemy.id == id:
			return enemy
	return null


func clue_time() -> float:
	return time - minf(contact_age, suspicion_age)


## Where its allies stand or are going.
func allies_goals() -> PackedVector2Array:
	var goals := PackedVector2Array()
	for ally: FtPost in squad.allies_of(self) if squad else []:
		if ally.destination:
			goals.append(ally.destination.vector)
	return goals


func nearest_item(kinds: Array) -> FtItem:
	var is_wanted := func(item: FtItem) -> bool: return item.kind in kinds and item.back_in <= 0.0
	return _least(items.filter(is_wanted), _walk_to)


#region Actions


func attack() -> FtIntent:
	return _want("attack")


func explore() -> FtIntent:
	return _want("explore")


func wait() -> FtIntent:
	return _want("wait")


func scan() -> FtIntent:
	return _want("scan")


func move_to(point: FtPoint) -> FtIntent:
	return _want_at("move_to", point)


func peek(point: FtPoint) -> FtIntent:
	return _want_at("peek", point)


func suppress(point: FtPoint) -> FtIntent:
	return _want_at("suppress", point)


func hold(point: FtPoint) -> FtIntent:
	return _want_at("hold", point)


func take_cover() -> FtIntent:
	return _want("take_cover")


func fight() -> FtIntent:
	return _want("fight")


func investigate() -> FtIntent:
	return _want("investigate")


func search() -> FtIntent:
	return _want("search")


func throw() -> FtIntent:
	return _want("throw")


func reload() -> FtIntent:
	return _want("reload")


func play_objective() -> FtIntent:
	return _want("play_objective")


func patrol(route: String) -> FtIntent:
	_intent.route = route
	return _want("patrol")


func fetch(kind: String) -> FtIntent:
	_intent.kind = kind
	return _want("fetch")


func call_out(word: String) -> void:
	if word not in _intent.signals:
		_intent.signals.append(word)


func mark_rally(point: FtPoint) -> void:
	if point:
		_intent.rally_point = point


func took(branch: String) -> void:
	_intent.branch = branch


func say(bark: String) -> void:
	_intent.bark = bark


func in_manner(manner: String) -> void:
	_intent.manners.append(manner)


func keep_for(seconds: float) -> void:
	var rate: float = agent.rules.ticks_per_second
	_intent.kept_for = floorf(maxf(seconds, 0.0) * rate + 0.5) / rate


## It only notes the wishes. The spot is chosen when the goal is carried out.
func spot(near: FtPoint, wishes: Array[String], wished_range := 0.0) -> FtPoint:
	if near:
		_intent.wishes = wishes
		_intent.wished_range = wished_range * scale
	return near


#endregion
#region Conditions


func awareness() -> String:
	if enemies:
		return "fighting"
	if contact_age <= agent.searches_for:
		return "searching"
	return "suspicious" if suspicion_age <= agent.suspects_for else "calm"


func can_hide(place: FtPoint, seer: FtPoint) -> bool:
	return not level.line_of_sight(seer, place) or level.shelters(place, seer)


func can_throw() -> bool:
	if not target or grenades() <= 0.0 or throw_in > AN_INSTANT:
		return false
	var away := length_to(target.position)
	var reach: float = agent.rules.guns[agent.rules.grenade].reach
	return agent.blast_clearance < away and away <= reach and _is_exposed(target)


func enemy_known() -> bool:
	return target != null


func armed() -> bool:
	return agent.rules.pickups.any(func(each: String) -> bool: return ammo(each) > 0.0)


func sees(start: FtPoint, end: FtPoint) -> bool:
	return level.line_of_sight(start, end)


#endregion
#region Positions. Null is one that is unknown.


func marker(name: String) -> FtPoint:
	return markers.get(name)


func objective() -> FtPoint:
	return zone if has_zone else map_center


func nearest_weapon() -> FtPoint:
	var item := nearest_item(agent.rules.weapons)
	return item.position if item else null


func clue() -> FtPoint:
	if awareness() == "calm":
		return null
	return suspicion_point if suspicion_age < contact_age else contact_point


## What to beware of: its target, or else its latest clue.
func threat() -> FtPoint:
	return target.position if target else clue()


func nearest_ally() -> FtPoint:
	return _nearest(allies).position if allies else null


func allies_center() -> FtPoint:
	var total := FtPoint.new()
	for ally in allies:
		total = total.moved(ally.position, 1.0)
	return FtPoint.new(total.x / allies.size(), total.y / allies.size()) if allies else null


func between(one: FtPoint, other: FtPoint) -> FtPoint:
	return FtPoint.new((one.x + other.x) / 2.0, (one.y + other.y) / 2.0) if one and other else null


#endregion
#region Readings and arithmetic


func ammo(gun: String) -> float:
	return rounds.get(gun, 0)


func grenades() -> float:
	return ammo(agent.rules.grenade)


func count(contacts: Array[FtContact]) -> float:
	return contacts.size()


func distance(start: FtPoint, end: FtPoint) -> float:
	return start.distance_to(end)


func signal_age(word: String) -> float:
	return signal_ages[word]


func health_distance() -> float:
	return _item_distance(["health"])


func weapon_distance() -> float:
	return _item_distance(agent.rules.weapons)


func enemy_influence() -> float:
	var total := 0.0
	for each in enemies:
		total += influence_on_me(each)
	return limit(total)


## Their fire on the enemy that bears hardest on me.
func ally_influence() -> float:
	var total := 0.0
	var rival: FtContact = _least(
		enemies, func(each: FtContact) -> float: return -influence_on_me(each)
	)
	if rival:
		for ally in allies:
			total += influence(ally, agent.bot, rival.position, rival.position)
	return limit(total)


func limit(number: float) -> float:
	return clampf(number, -UNKNOWN, UNKNOWN)


func divide(dividend: float, divisor: float) -> float:
	return 1.0 if absf(divisor) < _TINY else limit(dividend / divisor)


#endregion


func _want(goal: String) -> FtIntent:
	_intent.goal = goal
	return _intent


func _want_at(goal: String, point: FtPoint) -> FtIntent:
	_intent.point = point
	_intent.is_near_me = point and point.vector == position.vector
	return _want(goal if point else "explore")


func _in_game(place: Array) -> FtPoint:
	return FtPoint.new(place[0] * scale, place[1] * scale * handedness)


## Of those in view, if any is. Of two that are as good, it takes the nearer.
func _target_in_manner(manner: String) -> FtContact:
	var in_view := enemies.filter(func(each: FtContact) -> bool: return each.in_view)
	var choices: Array = in_view if in_view else enemies
	var lowest: Variant = choices.map(_rank.bind(manner)).min()
	var is_best := func(each: FtContact) -> bool: return _rank(each, manner) == lowest
	return _nearest(choices.filter(is_best))


## Lower is a better target.
func _rank(enemy: FtContact, manner: String) -> float:
	var there := enemy.position
	var away := position.distance_to(there)
	match manner:
		"at_allies_target":
			return -squad.allies_after(self, enemy.id) if squad else 0
		"at_weakest":
			return enemy.health + enemy.armour
		"at_threat":  # One with its back turned counts as three times as far.
			var gaze := enemy.facing
			var toward := (position.x - there.x) * gaze.x + (position.y - there.y) * gaze.y
			return away + (away - toward)
	return away


## The nearest enemy of the first of these kinds: in view, behind no wall, sensed lately, in memory.
func _choose_target() -> FtContact:
	var fresh := enemies.filter(func(each: FtContact) -> bool: return each.age <= agent.persistence)
	if agent.targeting == "visible":
		var visible := enemies.filter(func(each: FtContact) -> bool: return each.in_view)
		if not visible:
			visible = fresh.filter(_is_exposed)
		if visible:
			return _nearest(visible)
	return _nearest(fresh) if fresh else _nearest(enemies)


func _is_exposed(contact: FtContact) -> bool:
	return level.line_of_sight(position, contact.position)


func _nearest(contacts: Array) -> FtContact:
	return _least(
		contacts, func(each: FtContact) -> float: return position.squared_to(each.position)
	)


func length_to(point: FtPoint) -> float:
	return limit(position.distance_to(point) / scale) if point else UNKNOWN


func _walk_to(item: FtItem) -> float:
	return item.distance if item.distance >= 0.0 else position.distance_to(item.position)


func _item_distance(kinds: Array) -> float:
	var item := nearest_item(kinds)
	return limit(_walk_to(item) / scale) if item else UNKNOWN


func by_enemy(ahead: float, aside: float) -> FtPoint:
	if not target:
		return null
	var gaze := target.facing
	if gaze.x == 0.0 and gaze.y == 0.0:  # One that was only heard is taken to face me.
		gaze = target.position.direction_to(position)
	var direction := FtPoint.new(gaze.x * ahead - gaze.y * aside, gaze.y * ahead + gaze.x * aside)
	return target.position.moved(direction, agent.standoff * scale)


func away_from(point: FtPoint) -> FtPoint:
	return position.moved(point.direction_to(position), agent.standoff * scale) if point else null


func by_sight(in_sight: bool) -> FtPoint:
	if not target:
		return null
	var there := target.position
	if level.line_of_sight(there, position) == in_sight:
		return position
	var found := level.spot(position, there, in_sight)
	if found:
		return found
	return (
		there if in_sight else FtPoint.new(2.0 * position.x - there.x, 2.0 * position.y - there.y)
	)


func influence_on_me(foe: FtContact) -> float:
	return influence(foe, agent.rules.first_enemy, position, position)


## The damage to expect at a place in the next few seconds: less, unless the source faces `aim`.
func influence(source: FtContact, usual_bot: int, on: FtPoint, aim: FtPoint) -> float:
	var bot := usual_bot if source.bot < 0 else source.bot
	var presence := maxf(1.0 - source.age / (agent.memory + agent.think_every), 0.0)
	var damage := firepower(bot, source.weapon, source.position, on) * presence
	return damage * (1.0 if attention(source, aim) >= 0.0 else _LOOKING_AWAY)


func firepower(bot: int, gun: String, start: FtPoint, end: FtPoint) -> float:
	var table: Dictionary = agent.rules.firepower[bot]
	var rates: Array = table.get(gun, table[""])
	var place := minf(
		start.distance_to(end) / scale * agent.rules.firepower_steps, rates.size() - 1
	)
	var step := mini(int(place), rates.size() - 2)
	var rate: float = rates[step] + (rates[step + 1] - rates[step]) * (place - step)
	return rate * _HORIZON_SECONDS * (1.0 if level.line_of_sight(start, end) else _BEHIND_COVER)


func radii(number: float) -> float:
	return number * agent.radius * scale


func is_within(number_of_radii: float, point: FtPoint) -> bool:
	return position.distance_to(point) < radii(number_of_radii)


## Above 0 if it faces within 15 degrees of the point.
func attention(contact: FtContact, point: FtPoint) -> float:
	var start := contact.position
	var toward := (point.x - start.x) * contact.facing.x + (point.y - start.y) * contact.facing.y
	return toward - _FACING_COSINE * start.distance_to(point)


## The first of those that cost least, or null.
static func _least(choices: Array, cost_of: Callable) -> RefCounted:
	var best: RefCounted = null
	var lowest := INF
	for choice: RefCounted in choices:
		var cost: float = cost_of.call(choice)
		if cost < lowest:
			best = choice
			lowest = cost
	return best
