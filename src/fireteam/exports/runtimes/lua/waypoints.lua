-- The level's graph of places to walk by. Nodes count from 1.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local MOST_WITH_WALKS = 1000 -- In a larger graph, a walk is taken to be the straight line.
local MOST_TRIED = 6

-- The list is kept sorted, with the least estimate last.
local function offer(waiting, node, estimate)
  local low, high = 1, #waiting + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    if waiting[middle].estimate > estimate then
      low = middle + 1
    else
      high = middle
    end
  end
  table.insert(waiting, low, { node = node, estimate = estimate })
end

local Waypoints = R.class()

function Waypoints.new(grid, feet, block)
  return setmetatable({ grid = grid, feet = feet, block = block, places = {}, links = {}, walks = {} }, Waypoints)
end

function Waypoints:add(place, links)
  self.places[#self.places + 1], self.links[#self.links + 1] = place, links
  self.grid:add(#self.places, place, place)
end

-- A near one from which a body can walk straight to the place, or else the nearest. nil if there are none.
function Waypoints:anchor(place)
  if #self.places == 0 then return nil end
  local function middle_of(each) return (math.floor(each / self.block) + 0.5) * self.block end -- As in the simulator.
  local near = self:nearest_to(P.new(middle_of(place.x), middle_of(place.y)))
  for rank = 1, math.min(#near, MOST_TRIED) do
    if self.feet:is_clear(self.places[near[rank]], place) then return near[rank] end
  end
  return self:nearest_to(place)[1]
end

function Waypoints:nearest_to(place)
  local near, steps = self.grid:ring(place, 0, {}), 0
  repeat
    steps = steps + 1
  until #self.grid:ring(place, steps, near) > 0
  table.sort(near, function(a, b)
    local farther = P.squared(place, self.places[a]) - P.squared(place, self.places[b])
    return farther < 0 or (farther == 0 and a < b)
  end)
  return near
end

-- How far it is on foot to each waypoint that can be reached. It is worked out once, and is nil in a large graph.
function Waypoints:walks_from(place)
  local node = #self.places <= MOST_WITH_WALKS and self:anchor(place)
  if node and not self.walks[node] then self.walks[node] = self:search(node) end
  return node and self.walks[node] or nil
end

-- Empty if there is no way. A toll gives what a length of ground costs at a place, on top of itself.
function Waypoints:path(first, last, toll)
  local costs, previous = self:search(last, first, toll)
  local found, node = {}, costs[first] and first
  while node do
    found[#found + 1], node = self.places[node], previous[node]
  end
  return found
end

-- A*, or with no goal Dijkstra's search.
function Waypoints:search(start, goal, toll)
  local places, costs, previous, tolls, is_settled = self.places, { [start] = 0 }, {}, { [start] = 0 }, {}
  local waiting = { { node = start, estimate = 0 } }
  while #waiting > 0 and waiting[#waiting].node ~= goal do
    local node = table.remove(waiting).node
    for _, other in ipairs(is_settled[node] and {} or self.links[node]) do
      tolls[other] = tolls[other] or (toll and toll(places[other]) or 0)
      local cost = costs[node] + (1 + (tolls[node] + tolls[other]) / 2) * P.distance(places[node], places[other])
      if cost < (costs[other] or math.huge) and not is_settled[other] then
        costs[other], previous[other] = cost, node
        offer(waiting, other, cost + (goal and P.distance(places[other], places[goal]) or 0))
      end
    end
    is_settled[node] = true
  end
  return costs, previous
end

return Waypoints
