extends Node
## It harms its thrower and the other side. Damage falls evenly to the edge, and only walls shelter.

var _thrower: Node
var _place: Variant
var _weapon: Dictionary
var _fuse: float


func _init(thrower: Node, place: Variant, weapon: Dictionary) -> void:
	_thrower = thrower
	_place = place
	_weapon = weapon
	_fuse = weapon.fuse
	add_child(thrower.blast_marker(place, weapon.blast_radius))


func _physics_process(seconds: float) -> void:
	_fuse -= seconds
	if _fuse > 0.0:
		return
	var game := get_parent()
	for fighter: Node in [_thrower] + (game.guards if _thrower == game.player else [game.player]):
		var gap := maxf(fighter.metres_to(_place) - fighter.RADIUS, 0.0)
		if fighter.health > 0.0 and gap < _weapon.blast_radius and fighter.is_exposed_to(_place):
			game.harm(_thrower, fighter, _weapon.blast_damage * (1.0 - gap / _weapon.blast_radius))
	queue_free()
