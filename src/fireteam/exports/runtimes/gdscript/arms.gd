extends "records.gd"
## One member's weapons: rounds, magazines, rates of fire, and how far its shots stray.

var rounds: Dictionary
var suppressed_until := -INF

var _agent: Dictionary
var _draw: Callable
var _spent := {}
var _ready_at := {}
var _reloaded_at := {}


func _init(agent: Dictionary, draw: Callable = randf) -> void:
	_draw = draw
	rounds = agent.loadout.duplicate()
	belong_to(agent)


## For a change of squad. It keeps what it has of a weapon that it carried before.
func belong_to(agent: Dictionary) -> void:
	_agent = agent
	for weapon: String in agent.loadout:
		rounds[weapon] = rounds.get(weapon, agent.loadout[weapon])


## The share that is left.
func magazine(weapon: String) -> float:
	return 1.0 - _spent.get(weapon, 0.0) / _agent.rules.guns[weapon].magazine


func is_reloading(weapon: String, time: float) -> bool:
	return time < _reloaded_at.get(weapon, -INF) - AN_INSTANT


func ready_in(weapon: String, time: float) -> float:
	return _ready_at.get(weapon, -UNKNOWN) - time


func can_fire(weapon: String, time: float) -> bool:
	return ready_in(weapon, time) <= AN_INSTANT and rounds.get(weapon, 0.0) > 0.0


## Whether it had to. It begins when the weapon would next have been ready.
func reload(weapon: String, time: float) -> bool:
	var gun: Dictionary = _agent.rules.guns[weapon]
	if _spent.get(weapon, 0.0) == 0.0 or gun.magazine >= UNKNOWN:
		return false
	_spent[weapon] = 0.0
	_ready_at[weapon] = maxf(_ready_at[weapon], time) + gun.reload_time
	_reloaded_at[weapon] = _ready_at[weapon]
	return true


## Whether that emptied the magazine. A shot on the first frame that it could be loses no time.
func spend(weapon: String, time: float, frame: float) -> bool:
	var gun: Dictionary = _agent.rules.guns[weapon]
	var late := -ready_in(weapon, time)
	_ready_at[weapon] = time + maxf(gun.interval, gun.fuse) - (late if late < frame else 0.0)
	if weapon not in _agent.unlimited:
		rounds[weapon] -= gun.rounds
	if gun.magazine < UNKNOWN:
		_spent[weapon] = _spent.get(weapon, 0.0) + gun.rounds
	return _spent.get(weapon, 0.0) + gun.rounds > gun.magazine and reload(weapon, time)


## In radians. Moving, near misses and a target that has only just appeared all spoil its aim.
func aim_error(speed: float, watched: float, time: float) -> float:
	var noise: float = _agent.aim_noise + _agent.added_aim_noise
	noise += _agent.moving_spread * speed / _agent.speed
	noise += _agent.suppressed_spread if time < suppressed_until else 0.0
	noise += _agent.settling_spread * maxf(1.0 - watched / _agent.settling_time, 0.0)
	return minf(deg_to_rad(noise), PI / 2.0) * (2.0 * _draw.call() - 1.0)


## In radians, for one pellet.
func scatter(weapon: String) -> float:
	return deg_to_rad(_agent.rules.guns[weapon].spread) * (_draw.call() + _draw.call() - 1.0)
