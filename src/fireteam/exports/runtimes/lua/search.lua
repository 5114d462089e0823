-- The ground that a squad has searched, and where each searcher goes next.

local FOLDER = (...):match("^(.-)[^./]*$")
local P, R = require(FOLDER .. "point"), require(FOLDER .. "records")

local STALE_SECONDS = 60 -- Ground that was seen this long ago is as good as unseen.
local FRESH_SECONDS = 2
local FROM_THE_CLUE = 0.7 -- For each length.
local UNDERFOOT, ALLY_WITHIN = 3, 30 -- In body radii.
local CLOSE_BY = 10 -- From nearer than so many, one looks down over low cover.
local JUST_SEEN, ABOUT_TURN, AN_ALLY_GOES_THERE = 400, 20, 80 -- The walks, in radii, that avoid each.

-- Whether it would see someone who crouched there.
local function sees(me, patch)
  local here, distance = me.position, P.distance(me.position, patch.place)
  return distance < me:radii(UNDERFOOT)
    or P.dot(P.to(here, patch.place), me.facing) >= me.agent.view_cosine * distance
      and distance <= me.agent.view_distance
      and not (distance >= CLOSE_BY * patch.radius and patch:has_low_cover_toward(here))
      and patch:may_see(here)
      and me:sees(here, patch.place)
end

local function cost_of_going(me, place, goals)
  local cost = ABOUT_TURN * (1 - P.dot(P.direction(me.position, place), me.facing)) / 2
  for _, goal in ipairs(goals) do
    cost = cost + AN_ALLY_GOES_THERE * math.max(1 - P.distance(goal, place) / me:radii(ALLY_WITHIN), 0)
  end
  return me:radii(cost)
end

local Search = R.class()

function Search.new(terrain)
  local seen_at = {}
  for _, patch in ipairs(terrain.patches) do
    seen_at[patch.place] = -R.UNKNOWN
  end
  return setmetatable({ terrain = terrain, seen_at = seen_at }, Search)
end

function Search:next_place(me, current)
  for _, patch in ipairs(self.terrain.patches) do
    if me.time - self.seen_at[patch.place] > FRESH_SECONDS + R.AN_INSTANT and sees(me, patch) then
      self.seen_at[patch.place] = me.time
    end
  end
  return me.time - (self.seen_at[current or 0] or me.time) > FRESH_SECONDS and current or self:best(me)
end

-- Near, long unseen, ahead, toward any clue, and not where an ally is going.
function Search:best(me)
  local clue, walks, goals = me:clue(), self.terrain.waypoints:walks_from(me.position), me:allies_goals()
  local since = clue and me:clue_time() or -math.huge -- The enemy may have gone anywhere since.
  local best = R.least(self.terrain.patches, function(patch)
    local place, seen_at = patch.place, self.seen_at[patch.place]
    return patch:walk_from(me.position, walks)
      + (clue and FROM_THE_CLUE * P.distance(place, clue) or 0)
      + (seen_at >= since and me:radii(JUST_SEEN) * math.max(1 - (me.time - seen_at) / STALE_SECONDS, 0) or 0)
      + cost_of_going(me, place, goals)
  end)
  return best and best.place
end

return Search
