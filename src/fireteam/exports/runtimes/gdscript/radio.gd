extends "records.gd"
## Carries each member's news to the others, after the scenario's delay and with its loss.

var _rules: Dictionary
var _draw: Callable
var _inboxes := {}


## What one member has learned at first hand since it last spoke. Most is by an enemy's id.
class FtNews:
	var due: float
	var sightings := {}
	var sensed_at := {}
	var damage := {}
	var fallen: Array[int] = []
	var items := {}  # For each item, whether it is there.
	var calls := FtIntent.new()

	func is_empty() -> bool:
		return not (sightings or damage or fallen or items or calls.signals or calls.rally_point)


func _init(rules: Dictionary, draw: Callable = randf) -> void:
	_rules = rules
	_draw = draw


func tune_in(listener: int) -> void:
	_inboxes[listener] = []


func tune_out(listener: int) -> void:
	_inboxes.erase(listener)


func send(sender: int, news: FtNews, time: float) -> void:
	news.due = time + _rules.radio_delay - AN_INSTANT
	var loss: float = _rules.radio_loss
	for listener: int in _inboxes:
		if listener != sender and (loss == 0.0 or _draw.call() >= loss):
			_inboxes[listener].append(news)


## All that has arrived, oldest first.
func receive(listener: int, time: float) -> Array:
	var inbox: Array = _inboxes[listener]
	var count := 0
	while count < inbox.size() and inbox[count].due <= time:
		count += 1
	_inboxes[listener] = inbox.slice(count)
	return inbox.slice(0, count)
