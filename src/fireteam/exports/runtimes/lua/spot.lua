-- A place to stand, and what can be seen from it along a fan of rays. Those save casting most others.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local STEPS_IN_A_RADIUS, ENDLESS = 8, 999

local Spot = R.class()
Spot.RAYS = 32

-- Each ray holds how far it gets, and then two bits: whether it meets a wall, and low cover, close by.
function Spot.new(place, peek, node, rays, radius)
  return setmetatable({ place = place, peek = peek, node = node, rays = rays, radius = radius }, Spot)
end

local function has_low_cover(ray) return ray % 2 == 1 end

function Spot:walk_from(place, walks)
  return math.max(P.distance(place, self.place), walks and (walks[self.node] or math.huge) or 0)
end

function Spot:is_a_corner() return not P.same(self.peek, self.place) end
function Spot:is_by_cover() return R.first(self.rays, has_low_cover) ~= nil end
function Spot:may_see(place) return P.distance(self.peek, place) <= self:sight(math.max(self:rays_toward(place))) end

function Spot:may_hide_from(place)
  local one, other = self:rays_toward(place)
  local is_past_a_wall = P.distance(self.peek, place) > self:sight(math.min(one, other)) and not self:is_a_corner()
  return is_past_a_wall or one % 4 > 0 or other % 4 > 0
end

function Spot:has_low_cover_toward(place)
  local one, other = self:rays_toward(place)
  return has_low_cover(one) or has_low_cover(other)
end

function Spot:sight(ray)
  local steps = math.floor(ray / 4)
  return steps == ENDLESS and math.huge or steps * self.radius / STEPS_IN_A_RADIUS
end

-- They are spaced evenly round a diamond, which saves an arctangent.
function Spot:rays_toward(place)
  local across, down = place.x - self.peek.x, place.y - self.peek.y
  local slope = across == 0 and 0 or across / (math.abs(across) + math.abs(down))
  local ray = math.floor((down >= 0 and 1 - slope or 3 + slope) * Spot.RAYS / 4)
  return self.rays[ray % Spot.RAYS + 1], self.rays[(ray + 1) % Spot.RAYS + 1]
end

return Spot
