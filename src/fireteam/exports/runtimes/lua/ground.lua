-- Answers to a squad's questions (see level.lua), from the level that it was exported with and in that level's lengths.
-- Replace line_of_sight and route to answer those from your own physics and navigation.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")
local Search, best_spot = require(FOLDER .. "search"), require(FOLDER .. "spots")

-- In radii of the largest body.
local COVER_REACH = 4 -- Cover that is farther off than this is seen over.
local CLOSE_BY = 10 -- From nearer than this, one looks down over it.
local SHORT_OF_A_WALL, AT_ITS_FEET_WITHIN = 0.15, 16
local IN_SIGHT, AT_ITS_FEET = 4, 8 -- What a length of ground costs one who would go unseen, on top of itself.

local Ground = R.class()

function Ground.new(terrain, draw)
  return setmetatable({ terrain = terrain, draw = draw or math.random, search = Search.new(terrain) }, Ground)
end

function Ground:line_of_sight(start, finish) return self.terrain.walls:is_clear(start, finish) end
function Ground:can_walk(start, finish) return self.terrain.feet:is_clear(start, finish) end
function Ground:best_spot(me, query) return best_spot(self.terrain, me, query) end
function Ground:search_point(me, current) return self.search:next_place(me, current) end

-- The points to walk by, the last of which is the finish. Empty if there is no way.
function Ground:route(start, finish)
  return self:can_walk(start, finish) and { finish } or self:by_waypoints(start, finish)
end

-- Whether one who follows a route may skip a point, and go straight on to this one.
function Ground:can_cut_to(start, finish) return self:can_walk(start, finish) end

function Ground:hidden_route(start, finish, threat)
  return self:by_waypoints(start, finish, function(place)
    local nearness = 1 - P.distance(place, threat) / (AT_ITS_FEET_WITHIN * self.terrain.radius)
    return self:line_of_sight(threat, place) and IN_SIGHT + AT_ITS_FEET * math.max(nearness, 0) or 0
  end)
end

function Ground:shelters(place, threat)
  local terrain = self.terrain
  return terrain.has_low_cover
    and P.distance(place, threat) >= CLOSE_BY * terrain.radius
    and not terrain.cover:is_clear(place, P.toward(place, threat, COVER_REACH * terrain.radius))
end

function Ground:distance_to_wall(start, direction)
  local far = P.length(self.terrain.extent)
  return far * self.terrain.walls:trace(start, P.moved(start, direction, far))
end

function Ground:reachable(place)
  local terrain, anchor = self.terrain, self.terrain.waypoints:anchor(place)
  local start = anchor and terrain.waypoints.places[anchor] or P.scaled(terrain.extent, 0.5)
  local share = terrain.feet:trace(start, place)
  return share == 1 and place
    or P.toward(P.moved(start, P.to(start, place), share), start, SHORT_OF_A_WALL * terrain.radius)
end

function Ground:random_point()
  local places, extent = self.terrain.waypoints.places, self.terrain.extent
  return #places > 0 and places[math.floor(self.draw() * #places) % #places + 1]
    or self:reachable(P.new(extent.x * self.draw(), extent.y * self.draw()))
end

function Ground:spot(near, enemy, in_sight)
  local waypoints, anchor = self.terrain.waypoints, self.terrain.waypoints:anchor(near)
  local nodes = R.copy(anchor and waypoints.links[anchor] or {})
  nodes[#nodes + 1] = anchor
  return waypoints.places[
    R.least(nodes, function(node)
      local place = waypoints.places[node]
      local short = P.toward(place, near, R.ARRIVAL_IN_RADII * self.terrain.radius) -- An agent stops a little short.
      local will_do = self:line_of_sight(enemy, place) == in_sight and self:line_of_sight(enemy, short) == in_sight
      return will_do and P.squared(near, place) or nil
    end) or 0
  ]
end

function Ground:approach(start, threat)
  local last
  for _, place in ipairs(self:route(start, self:reachable(threat))) do
    if last and not self:line_of_sight(start, place) then break end
    last = place
  end
  return last or threat
end

function Ground:by_waypoints(start, finish, toll)
  local waypoints = self.terrain.waypoints
  if #waypoints.places == 0 then return { finish } end
  local places = waypoints:path(waypoints:anchor(start), waypoints:anchor(finish), toll)
  if #places > 0 then
    -- The waypoints at both ends may lie off the way, and visiting them would look like a stumble.
    places[#places + (self:can_walk(places[#places - 1] or start, finish) and 0 or 1)] = finish
    if places[2] and self:can_walk(start, places[2]) then table.remove(places, 1) end
  end
  return places
end

return Ground
