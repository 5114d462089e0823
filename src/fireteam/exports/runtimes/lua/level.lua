-- Questions about your level. A level is any table of these methods, and those that it lacks are answered as
-- on an endless plain. ground.lua answers all from the level that the squad was exported with.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local Level = {}

function Level:line_of_sight(_start, _finish) return true end

-- The nearest place to stand that is in the enemy's sight, or else hidden from it.
function Level:spot(_near, _enemy, _in_sight) return nil end

-- A place that can be walked to.
function Level:random_point() return P.ZERO end

-- Whether low cover would hide one who crouched at the place.
function Level:shelters(_place, _threat) return false end

function Level:distance_to_wall(_start, _direction) return R.UNKNOWN end

-- In a straight line.
function Level:can_walk(start, finish) return (self.line_of_sight or Level.line_of_sight)(self, start, finish) end

-- As near to the point as a body can get.
function Level:reachable(point) return point end

-- Where one who came from the threat would first be seen.
function Level:approach(_start, threat) return threat end

-- A station is { place, peek }: where to hide, and where to fire from. With nil, the belief that asks makes do with
-- the place that the query is near. A query is { wishes, wished_range, near, is_near_me, current }.
function Level:best_spot(_me, _query) return nil end

-- Ground that the squad has not seen lately. With nil, the agent explores.
function Level:search_point(_me, _current) return nil end

return Level
