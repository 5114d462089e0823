extends Node
## A fighter's health, which may return after a while unhurt.

const RECOVERY_DELAY := 5.0

@export var full_health := 70.0
@export var recovery := 0.0

var _unhurt_for := 0.0

@onready var health := full_health


func _physics_process(seconds: float) -> void:
	_unhurt_for += seconds
	if health > 0.0 and _unhurt_for >= RECOVERY_DELAY:
		health = minf(health + recovery * seconds, full_health)


func hurt(damage: float) -> void:
	health = maxf(health - damage, 0.0)
	_unhurt_for = 0.0
	if health == 0.0:
		get_parent().fall()
