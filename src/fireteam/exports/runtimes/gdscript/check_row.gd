extends "level.gd"
## Reads one of check.gd's vectors, and answers for the level from it.

const FtBelief = preload("belief.gd")
const FtSquad = preload("squad.gd")

const _GOALS := [
	"wait",
	"scan",
	"explore",
	"attack",
	"move_to",
	"fetch",
	"take_cover",
	"peek",
	"suppress",
	"hold",
	"investigate",
	"search",
	"patrol",
	"throw",
	"reload",
	"play_objective",
	"fight"
]
const _WISHES := ["covered", "sees_enemy", "range", "flanks_enemy", "cuts_off", "apart"]
const _MANNERS := [
	"unseen",
	"crouched",
	"holding_fire",
	"at_nearest",
	"at_weakest",
	"at_threat",
	"at_allies_target",
	"dodging"
]
const _SIGNALS := ["alpha", "bravo"]
const _TOLERANCE := 1e-6

var _weapons: Array
var _fields: String
var _words: PackedStringArray
var _read := 0
var _scale: float
var _flip: float
var _blocked := []
var _sheltered := []
var _spots := []


func _init(fields: String, line: String, scale: float, flip: float) -> void:
	_fields = fields
	_words = line.split(" ")
	_scale = scale
	_flip = flip


func line_of_sight(start: FtPoint, end: FtPoint) -> bool:
	return [start.x, start.y, end.x, end.y] not in _blocked


func shelters(place: FtPoint, threat: FtPoint) -> bool:
	return [place.x, place.y, threat.x, threat.y] in _sheltered


func spot(_near: FtPoint, _enemy: FtPoint, in_sight: bool) -> FtPoint:
	return _spots[int(in_sight)]


func agrees(agents: Array[Dictionary]) -> bool:
	_weapons = agents[0].rules.weapons
	var me := FtBelief.new(agents[_whole()], self, _scale, _flip > 0.0)
	var squad := FtSquad.new(agents)
	squad.join(me)
	_read_myself(me)
	_read_surroundings(me)
	_read_squad(me, squad)
	var intent := me.decide()
	if intent.play != _text() or intent.role != _text() or intent.is_kept != _flag():
		return false
	return intent.is_kept or _is_expected(intent)


func _is_expected(intent: FtIntent) -> bool:
	return (
		intent.goal == _GOALS[_whole()]
		and intent.kind == _kind()
		and _is_near(intent.point, _maybe())
		and _mask(intent.wishes, _WISHES) == _whole()
		and absf(intent.wished_range - _length()) <= _TOLERANCE * _scale
		and _mask(intent.manners, _MANNERS) == _whole()
		and intent.route == _text()
		and absf(intent.kept_for - _number()) <= _TOLERANCE
		and (intent.target.id if intent.target else -1) == _whole()
		and int("alpha" in intent.signals) == _whole()
		and int("bravo" in intent.signals) == _whole()
		and _is_near(intent.rally_point, _maybe())
		and intent.bark == _text()
	)


func _read_myself(me: FtBelief) -> void:
	for field in _fields.split(" "):
		me.set(field.get_slice(":", 0), call("_" + field.get_slice(":", 1)))
	for word: String in _SIGNALS:
		me.signal_ages[word] = _number()
	for weapon: String in _weapons:
		me.rounds[weapon] = _whole()


func _read_surroundings(me: FtBelief) -> void:
	for contacts: Array in [me.enemies, me.allies]:
		for _each in _whole():
			contacts.append(_contact())
	for id in _whole():
		me.items.append(FtItem.new(id, _kind(), _point(), _length()))
	for lines: Array in [_blocked, _sheltered]:
		for _each in _whole():
			lines.append([_length(), _length() * _flip, _length(), _length() * _flip])
	_spots = [_maybe(), _maybe()]


func _read_squad(me: FtBelief, squad: FtSquad) -> void:
	squad.play = _whole()
	me.role = _text()
	me.kept_until = _number()
	for place in squad.order.size():
		squad.order[place] = _whole()
	for post in squad.posts:
		post.is_alive = _flag()
		post.fired_age = 0.0 if _flag() else UNKNOWN
		post.target = _whole()
	squad.recount()


func _contact() -> FtContact:
	var contact := FtContact.new(_whole(), _point())
	contact.facing = _direction()
	contact.health = _number()
	contact.armour = _number()
	contact.age = _number()
	contact.in_view = _flag()
	contact.weapon = _kind()
	contact.bot = contact.id
	return contact


func _number() -> float:
	var parts := _words[_read].split("p")
	_read += 1
	if parts.size() == 1:
		return parts[0].to_float()
	return parts[0].to_int() * pow(2.0, parts[1].to_int())


func _text() -> String:
	_read += 1
	return _words[_read - 1].hex_decode().get_string_from_utf8().substr(1)


func _flag() -> bool:
	return _whole() == 1


func _mask(chosen: Array[String], names: Array) -> int:
	var mask := 0
	for name in chosen:
		mask |= 1 << names.find(name)
	return mask


func _whole() -> int:
	return int(_number())


func _length() -> float:
	return _number() * _scale


func _kind() -> String:
	var number := _whole()
	return (_weapons + ["health", "armour"])[number] if number >= 0 else ""


func _direction() -> FtPoint:
	return FtPoint.new(_number(), _number() * _flip)


func _point() -> FtPoint:
	return FtPoint.new(_length(), _length() * _flip)


func _maybe() -> FtPoint:
	return _point() if _whole() == 1 else null


func _is_near(one: FtPoint, other: FtPoint) -> bool:
	return one.distance_to(other) <= _TOLERANCE * _scale if one and other else one == other
