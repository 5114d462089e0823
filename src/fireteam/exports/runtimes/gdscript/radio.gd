extends "records.gd"
## Carries each member's news to the others, in the scenario's rounds, with its delay and its loss.

var rules: Dictionary

var _draw: Callable
var _log: Array[FtMessage] = []
var _dropped := 0  # From the front of the log.
var _heard := {}  # For each listener, how many messages it has been through.


func _init(figures: Dictionary, draw: Callable = randf) -> void:
	rules = figures
	_draw = draw


func tune_in(listener: int) -> void:
	_heard[listener] = _dropped + _log.size()


func tune_out(listener: int) -> void:
	_heard.erase(listener)


func send(message: FtMessage, time: float) -> void:
	var next_round: float = ceilf(time / rules.radio_every - AN_INSTANT) * rules.radio_every
	message.due = next_round + rules.radio_delay - AN_INSTANT
	if not _repeats_the_last(message, time):
		_log.append(message)
	elif message.amount > _log[-1].amount:
		_log[-1] = message


## The oldest that has arrived for it, or null.
func receive(listener: int, time: float) -> FtMessage:
	while _heard[listener] < _dropped + _log.size():
		var message := _log[_heard[listener] - _dropped]
		if message.due > time:
			break
		_heard[listener] += 1
		if (
			message.sender != listener
			and (not rules.radio_loss or _draw.call() >= rules.radio_loss)
		):
			return message
	return null


## Drop what all have heard.
func tidy() -> void:
	var heard_by_all: int = _heard.values().min() if _heard else _dropped + _log.size()
	_log = _log.slice(heard_by_all - _dropped)
	_dropped = heard_by_all


## Of two sightings of one enemy that arrive together, only the newer would tell anyone anything.
func _repeats_the_last(message: FtMessage, time: float) -> bool:
	if message.topic != "sensed" or not _log or rules.radio_loss or message.due <= time:
		return false
	var last := _log[-1]
	return last.topic == "sensed" and last.subject == message.subject and last.due == message.due
