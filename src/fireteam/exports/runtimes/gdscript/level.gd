extends "records.gd"
## Questions about your level. These answers are those of an endless plain, so override them, or use
## ground.gd, which answers all from the level that the squad was exported with.


func line_of_sight(_start: FtPoint, _end: FtPoint) -> bool:
	return true


## The nearest place to stand that is in the enemy's sight, or else hidden from it.
func spot(_near: FtPoint, _enemy: FtPoint, _in_sight: bool) -> FtPoint:
	return null


## A place that can be walked to.
func random_point() -> FtPoint:
	return FtPoint.new()


## Whether low cover would hide one who crouched at the place.
func shelters(_place: FtPoint, _threat: FtPoint) -> bool:
	return false


func distance_to_wall(_start: FtPoint, _direction: FtPoint) -> float:
	return UNKNOWN


## In a straight line.
func can_walk(start: FtPoint, end: FtPoint) -> bool:
	return line_of_sight(start, end)


## As near to the point as a body can get.
func reachable(point: FtPoint) -> FtPoint:
	return point


## Where one who came from the threat would first be seen.
func approach(_start: FtPoint, threat: FtPoint) -> FtPoint:
	return threat


## `me` is the belief that asks. With null, it makes do with the place that the query is near.
func best_spot(_me: RefCounted, _query: FtSpotQuery) -> FtStation:
	return null


## Ground that the squad has not seen lately. With null, the agent explores.
func search_point(_me: RefCounted, _current: FtPoint) -> FtPoint:
	return null
