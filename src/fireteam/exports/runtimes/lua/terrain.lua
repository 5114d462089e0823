-- A level as it was baked for a squad: what stops sight and bodies, waypoints, and spots to stand.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, Spot, Grid = require(FOLDER .. "point"), require(FOLDER .. "spot"), require(FOLDER .. "grid")
local Barriers, Waypoints = require(FOLDER .. "barriers"), require(FOLDER .. "waypoints")

local CELL_IN_RADII, SPOT_CELL_IN_RADII = 8, 16

local function several(count, read)
  local list = {}
  for place = 1, count do
    list[place] = read()
  end
  return list
end

local function read_terrain(numbers)
  local next_word = numbers:gmatch("%S+")
  local function number() return tonumber(next_word()) end
  local function index() return number() + 1 end
  local function point() return P.new(number(), number()) end
  local extent, radius, block = point(), number(), number() -- The radius is the largest body's.
  local terrain = { extent = extent, radius = radius, has_low_cover = number() == 1 }
  -- Cover has the walls too, since one can crouch behind those. The feet's are where the middle of a body stops.
  for _, name in ipairs({ "walls", "cover", "feet" }) do
    terrain[name] = Barriers.new(Grid.new(extent, CELL_IN_RADII * radius))
    several(number(), function() terrain[name]:add(point(), point()) end)
  end
  terrain.waypoints = Waypoints.new(Grid.new(extent, CELL_IN_RADII * radius), terrain.feet, block)
  several(number(), function() terrain.waypoints:add(point(), several(number(), index)) end)
  local spots = several(
    number(),
    function() return Spot.new(point(), point(), index(), several(Spot.RAYS, number), radius) end
  )
  terrain.patches = several(number(), function() return spots[index()] end) -- The spots that a search looks at.
  terrain.spot_grid = Grid.new(extent, SPOT_CELL_IN_RADII * radius)
  for _, spot in ipairs(spots) do
    terrain.spot_grid:add(spot, spot.place, spot.place)
  end
  return terrain
end

local loaded = setmetatable({}, { __mode = "v" })

-- Squads on one level share it, with the walks that it has worked out.
return function(numbers)
  local terrain = loaded[numbers] or read_terrain(numbers)
  loaded[numbers] = terrain
  return terrain
end
