extends RefCounted
## This game's numbers, in pixels. They are those of Fireteam's `juggernaut`, which the squad knows.

## A tile is 32 pixels here, and 24 lengths in the simulator.
const SCALE := 32.0 / 24.0

const TIME_LIMIT := 83.333
const RADIUS := 8.0 * SCALE
const SPEED := 60.0 * SCALE
const TURN_RATE := 12.0
const AIM_TOLERANCE := 0.2
const HALF_FIELD_OF_VIEW := PI / 4.0
const PICKUP_REACH := 18.0 * SCALE
const PICKUP_ROUNDS := 15
const MOST_ROUNDS := 50
const PACK_HEALTH := 50.0
const PACK_RESPAWN := 10.0
const WEAPON_RESPAWN := 15.0

const WALL_LAYER := 1
const SQUAD := {
	"layer": 2,
	"foes": 4,
	"health": 50.0,
	"view": 350.0 * SCALE,
	"weapon": "blaster",
	"color": Color.SKY_BLUE
}
const ENEMY := {
	"layer": 4,
	"foes": 2,
	"health": 250.0,
	"view": 700.0 * SCALE,
	"weapon": "railgun",
	"color": Color.TOMATO
}

## A weapon with no speed lands at once. `heard` is how far away.
const WEAPONS := {
	"blaster":
	{"interval": 1.0 / 3.0, "damage": 1.0, "speed": 300.0 * SCALE, "heard": 25.0 * SCALE},
	"shotgun":
	{"interval": 1.0, "damage": 1.0, "pellets": 10, "spread": 0.05, "heard": 100.0 * SCALE},
	"rocket_launcher":
	{
		"interval": 2.0 / 3.0,
		"damage": 10.0,
		"speed": 180.0 * SCALE,
		"blast": 20.0 * SCALE,
		"heard": 100.0 * SCALE
	},
	"railgun": {"interval": 1.0, "damage": 10.0, "pierces": true, "heard": 100.0 * SCALE},
}
