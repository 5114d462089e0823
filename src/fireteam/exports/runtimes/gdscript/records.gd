extends RefCounted
## What your game and the squad tell each other. The other scripts extend this one to share it.
## Times are in seconds. Each type begins with Ft, so that none is hidden by a class of your own.

## What an unknown reading gives. Arithmetic saturates here too.
const UNKNOWN := 1000000.0
const AN_INSTANT := 1e-6  # What a sum of times may be out by.
const ARRIVAL_IN_RADII := 1.25


## In doubles, which Vector2 is not. Treat it as unchangeable.
class FtPoint:
	var x: float
	var y: float
	var vector: Vector2

	func _init(across := 0.0, down := 0.0) -> void:
		x = across
		y = down
		vector = Vector2(across, down)

	static func of(place: Vector2) -> FtPoint:
		return FtPoint.new(place.x, place.y)

	func squared_to(other: FtPoint) -> float:
		return (other.x - x) * (other.x - x) + (other.y - y) * (other.y - y)

	func distance_to(other: FtPoint) -> float:
		return sqrt(squared_to(other))

	func direction_to(other: FtPoint) -> FtPoint:
		var distance := distance_to(other)
		var inverse := 1.0 / distance if distance > 0.0 else 0.0
		return FtPoint.new((other.x - x) * inverse, (other.y - y) * inverse)

	func moved(direction: FtPoint, distance: float) -> FtPoint:
		return FtPoint.new(x + direction.x * distance, y + direction.y * distance)

	func turned(angle: float) -> FtPoint:
		return FtPoint.new(x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle))


## Another bot, as it was last sensed.
class FtContact:
	var id: int
	var position: FtPoint
	var facing: FtPoint  # A unit vector, or (0, 0) if it was only heard.
	var velocity := Vector2.ZERO
	var health := 0.0  # Its full health, less the damage known of.
	var age := 0.0
	var in_view := false
	var weapon := ""  # Only the influence nodes read this and the next.
	var bot := -1  # The scenario's bot that it shoots like. -1 is this agent, or the first enemy.
	var armour := 0.0  # Only `at_weakest` reads this.

	func _init(who: int, where: FtPoint, gaze: FtPoint = null) -> void:
		id = who
		position = where
		facing = gaze if gaze else FtPoint.new()

	func copy() -> FtContact:
		var twin := FtContact.new(id, position, facing)
		twin.velocity = velocity
		twin.health = health
		twin.age = age
		twin.in_view = in_view
		twin.weapon = weapon
		twin.bot = bot
		twin.armour = armour
		return twin


class FtItem:
	var id: int
	var kind: String  # "health", "armour" or a weapon's name.
	var position: FtPoint
	var distance: float  # On foot. -1 stands for the straight line.
	var back_in := 0.0  # Seconds until it is expected back.

	func _init(which: int, what: String, where: FtPoint, on_foot := -1.0) -> void:
		id = which
		kind = what
		position = where
		distance = on_foot


class FtIntent:
	var goal := "wait"  # As the squad writes it, except that every `get_` is "fetch" with a kind.
	var point: FtPoint  # With wishes, it is the place that the spot should be near.
	var kind := ""
	var target: FtContact
	var signals: Array[String] = []  # These two are for its allies to hear.
	var rally_point: FtPoint
	var wishes: Array[String] = []
	var wished_range := 0.0
	var manners: Array[String] = []
	var route := ""
	var kept_for := 0.0
	var is_kept := false  # Whether it stands from an earlier think.
	var bark := ""
	var play := ""
	var role := ""
	var branch := ""  # The last test that held in its tactics, as the squad's file writes it.
	var is_near_me := false  # Whether its point is wherever the agent happens to be.


class FtOrders:
	var intent: FtIntent
	var destination: FtPoint  # Walk as near as you can. Null is to stand.
	var arrival: float  # So near the destination, it is there.
	var look_at: FtPoint  # Null is to face the way it walks.
	var fire := false  # At `intent.target`, or at where it was last sensed.
	var watched := 0.0  # For how long that has been in view.
	var weapon := ""
	var holds_fire := false  # It would not fire even at an enemy in view.
	var crouch := false
	var reload := false
	var throw_at: FtPoint
	var station: FtStation  # The spot that it has chosen, if it asked for one.
	var pace := 1.0  # The share of its speed to go at.
	var unseen_by: FtPoint  # Take a route that is hidden from here, if there is one.
	var bark := ""  # Only on the think on which it changes.


## Where to hide, and where to fire from. Behind low cover they are the same.
class FtStation:
	var place: FtPoint
	var peek: FtPoint

	func _init(hidden: FtPoint, exposed: FtPoint) -> void:
		place = hidden
		peek = exposed


class FtSpotQuery:
	var wishes: Array[String] = []
	var wished_range := 0.0
	var near: FtPoint
	var is_near_me := false
	var current: FtStation  # Give this again unless another is clearly better.


## What a squad knows of one of its members.
class FtPost:
	var luck: float
	var is_alive := false
	var is_flanking := false
	var position: FtPoint  # Null until it has thought, like the next two.
	var destination: FtPoint
	var target: Variant
	var fired_age := UNKNOWN
	var fired_at: Variant

	func _init(drawn := 0.0) -> void:
		luck = drawn


## A member of a crew or one of its enemies, as it truly is, in the level's lengths.
class FtBody:
	# Your game keeps these up. With no health left, it has fallen.
	var position := Vector2.ZERO
	var velocity := Vector2.ZERO
	var facing := Vector2.RIGHT
	var health := 1.0
	var armour := 0.0
	var crouching := false
	var weapon := ""
	# The crew keeps these.
	var id := -1
	var is_ally := false
	var is_alive := false
	var speed := 1.0
	var footstep_range := 0.0
	var shot_at := -UNKNOWN
	var shot_from := Vector2.ZERO
	var shot_reach := 0.0
	var last_hit_by: FtBody:  # Weakly, or two who hit each other would never be freed.
		get:
			return _last_hit_by.get_ref()
		set(shooter):
			_last_hit_by = weakref(shooter)

	var _last_hit_by: WeakRef = weakref(null)

	func make_noise(reach: float, time: float) -> void:
		if reach > 0.0:
			shot_at = time
			shot_from = position
			shot_reach = reach


## What a member asks of its body on one frame.
class FtControls:
	var velocity := Vector2.ZERO
	var facing := Vector2.RIGHT
	var crouch := false
	var weapon := ""
	var shots := PackedVector2Array()  # A direction for each bullet or pellet.
	var aim_distance := 0.0  # These two are for a 3D game, to aim up or down by.
	var aims_low := false  # At one who crouches.
	var throw_at: FtPoint
	var begins_reload := false


class FtPickup:
	var kind: String  # "health", "armour" or a weapon's name.
	var position: Vector2
	var is_there := true

	func _init(what: String, where: Vector2) -> void:
		kind = what
		position = where


class FtGrenade:
	var position: FtPoint  # Where it lands.
	var is_ours: bool
	var lands_at: float
	var bursts_at: float


class FtMessage:
	var topic: String  # "sensed", "hurt", "fell", "item", "signal" or "rally".
	var sender: int
	var subject: int  # The id of an enemy or an item.
	var due: float
	var position: FtPoint
	var facing: FtPoint
	var word := ""  # An enemy's weapon, an item's kind, or a signal.
	var amount := 0.0  # When it was sensed, the damage, or 1 for an item that is there.

	func _init(about: String, from: int, id := -1) -> void:
		topic = about
		sender = from
		subject = id
