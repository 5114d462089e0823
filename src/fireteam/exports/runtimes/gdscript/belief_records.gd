extends RefCounted
## What your game and the squad tell each other. belief.gd extends this, so say `Belief.Point`.
## Lengths are in your game's units, and times in seconds.

## What an unknown reading gives. Arithmetic saturates here too.
const UNKNOWN := 1000000.0


## In doubles, which Vector2 is not. Treat it as unchangeable.
class Point:
	var x: float
	var y: float

	func _init(across := 0.0, down := 0.0) -> void:
		x = across
		y = down

	func squared_to(other: Point) -> float:
		return (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y)

	func distance_to(other: Point) -> float:
		return sqrt(squared_to(other))

	func direction_to(other: Point) -> Point:
		var distance := distance_to(other)
		var inverse := 1.0 / distance if distance > 0.0 else 0.0
		return Point.new((other.x - x) * inverse, (other.y - y) * inverse)

	func moved(direction: Point, distance: float) -> Point:
		return Point.new(x + direction.x * distance, y + direction.y * distance)

	func turned(angle: float) -> Point:
		return Point.new(x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle))


## Another bot, as it was last sensed.
class Contact:
	var id: int
	var position: Point
	var facing := Point.new()  # A unit vector, or (0, 0) if it was only heard.
	var health := 0.0  # Its full health, less the damage known of.
	var age := 0.0
	var in_view := false
	var weapon := ""  # Only the influence nodes read this and the next.
	var bot := -1  # The scenario's bot that it shoots like. -1 is this agent, or the first enemy.
	var armour := 0.0  # Only `at_weakest` reads this.

	func _init(who: int, where: Point) -> void:
		id = who
		position = where

	func copy() -> Contact:
		var twin := Contact.new(id, position)
		for property: String in ["facing", "health", "age", "in_view", "weapon", "bot", "armour"]:
			twin.set(property, get(property))
		return twin


class Item:
	var id: int
	var kind: String  # "health", "armour" or a weapon's name.
	var position: Point
	var distance: float  # On foot. -1 stands for the straight line.
	var back_in := 0.0  # Seconds until it is expected back.

	func _init(which: int, what: String, where: Point, on_foot := -1.0) -> void:
		id = which
		kind = what
		position = where
		distance = on_foot


class Intent:
	var goal := "wait"  # As the squad writes it, except that every `get_` is "fetch" with a kind.
	var point: Point  # With wishes, it is the place that the spot should be near.
	var kind := ""
	var target: Contact
	var signals: Array[String] = []  # These two are for its allies to hear.
	var rally_point: Point
	var wishes: Array[String] = []
	var wished_range := 0.0
	var manners: Array[String] = []
	var route := ""
	var kept_for := 0.0
	var is_kept := false  # Whether it stands from an earlier think.
	var bark := ""
	var play := ""
	var role := ""

	## The same again, but for its call-outs, which are sent only once.
	func kept() -> Intent:
		var again := Intent.new()
		for property: String in [
			"goal",
			"point",
			"kind",
			"wishes",
			"wished_range",
			"manners",
			"route",
			"kept_for",
			"bark"
		]:
			again.set(property, get(property))
		again.is_kept = true
		return again


class Orders:
	var intent: Intent
	var destination: Point  # Walk as near as you can. Null is to stand.
	var look_at: Point  # Null is to face the way it walks.
	var fire := false  # At `intent.target`, or at where it was last sensed.
	var weapon := ""
	var holds_fire := false  # It would not fire even at an enemy in view.
	var crouch := false
	var reload := false
	var throw_at: Point
	var pace := 1.0  # The share of its speed to go at.
	var unseen := false  # Take a route that the enemy cannot see, if there is one.
	var bark := ""  # Only on the think on which it changes.


## Where to hide, and where to fire from. Behind low cover they are the same.
class FiringStation:
	var place: Point
	var peek: Point

	func _init(hidden: Point, exposed: Point) -> void:
		place = hidden
		peek = exposed


class SpotQuery:
	var wishes: Array[String] = []
	var wished_range := 0.0
	var near: Point
	var start: Point  # Where the agent is.
	var threat: Point  # Null if there is none.
	var front: Point  # A unit vector from the threat, toward what it is busy with.
	var taken: Array[Point] = []  # Where allies stand or are going.
	var current: FiringStation  # Give this again unless another is clearly better.


## What a squad knows of one of its members.
class SquadPost:
	var luck: float
	var is_alive := false
	var is_flanking := false
	var position: Point  # Null until it has thought, like the next two.
	var destination: Point
	var target: Variant
	var fired_age := UNKNOWN
	var fired_at: Variant

	func _init(drawn := 0.0) -> void:
		luck = drawn


## Questions about your level. Override them: these answers are those of an endless plain.
class Level:
	func line_of_sight(_start: Point, _end: Point) -> bool:
		return true

	## The nearest place to stand that is in the enemy's sight, or else hidden from it.
	func spot(_near: Point, _enemy: Point, _in_sight: bool) -> Point:
		return null

	## A place that can be walked to.
	func random_point() -> Point:
		return Point.new()

	## Whether low cover would hide one who crouched at the place.
	func shelters(_place: Point, _threat: Point) -> bool:
		return false

	## With null, the agent makes do with the place that the query is near.
	func best_spot(_query: SpotQuery) -> FiringStation:
		return null

	## Ground that the squad has not seen lately. The clue may be null.
	func search_point(_start: Point, _clue: Point) -> Point:
		return random_point()
